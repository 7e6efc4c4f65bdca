//! The shadows that the pieces in one blast cast on each other. A voxel casts one if it is too tough to break.

use glam::{DMat3, DVec3, IVec3};

use super::blast::{MAX_REACH, SKIN, is_dense_enough};
use super::brush::Brush;
use super::voxel_set::VoxelSet;
use super::{Edit, Kind};
use crate::grid::{Grid, between};
use crate::query::first_along;
use crate::tile::{SIDE, for_each_cell, place_of};

/// Where a blast is for one piece.
#[derive(Clone, Copy)]
pub struct Frame {
    /// In its grid.
    pub center: DVec3,
    /// From its grid to the world.
    pub turn: DMat3,
    pub voxel_size: f64,
}

/// The voxels of one piece that hold.
struct Shield {
    piece: usize,
    voxels: VoxelSet,
    bounds: (IVec3, IVec3),
    /// None of them is nearer to the center, in meters.
    gap: f64,
}

#[derive(Default)]
pub struct Shields {
    frames: Vec<Frame>,
    list: Vec<Shield>,
}

impl Shields {
    /// Call it for every piece before any is struck. Pieces are numbered in that order. `reach` is in meters.
    pub fn add(&mut self, grid: &Grid, toughness: &[f64; 256], frame: Frame, energy: f64, reach: f64) {
        let (piece, Frame { center, voxel_size, .. }) = (self.frames.len(), frame);
        self.frames.push(frame);
        // A blast inside a steel barrel's own voxels is that barrel going off.
        let around = |shift: f64| (center + shift).floor().clamp(DVec3::NEG_ONE, grid.size().as_dvec3()).as_ivec3();
        if between(around(-SKIN), around(SKIN)).all(|voxel| grid.get(voxel) != 0) {
            return;
        }
        let sphere = Brush::Capsule { from: center, to: center, radius: (reach / voxel_size + 1.0).min(MAX_REACH) };
        let mut holding = Vec::new();
        for at in sphere.tiles(grid, false) {
            for_each_cell(&sphere.select(grid, at, true), |cell| {
                let voxel = at * SIDE + place_of(cell);
                let distance = (voxel.as_dvec3() + 0.5).distance(center);
                if !is_dense_enough(energy, distance, toughness[grid.get(voxel) as usize]) {
                    holding.push(voxel);
                }
            });
        }
        let Some(&first) = holding.first() else { return };
        let bounds = holding.iter().fold((first, first), |(min, max), &voxel| (min.min(voxel), max.max(voxel)));
        let mut voxels = VoxelSet::new(bounds.0, bounds.1);
        holding.into_iter().for_each(|voxel| voxels.insert(voxel));
        let gap = center.distance(center.clamp(bounds.0.as_dvec3(), (bounds.1 + 1).as_dvec3())) * voxel_size;
        self.list.push(Shield { piece, voxels, bounds, gap });
    }

    /// The shadow of the others on one piece, to be put at the end of its blast's row. Empty if there is none.
    pub fn shadow_on(&self, piece: usize, grid: &Grid, toughness: &[f64; 256], edit: &Edit) -> Vec<u32> {
        let others: Vec<&Shield> = self.list.iter().filter(|shield| shield.piece != piece).collect();
        let (Kind::Blast(blast, _), Some(frame), false) = (&edit.0, self.frames.get(piece), others.is_empty()) else {
            return Vec::new();
        };
        let (mut runs, mut length) = (Vec::new(), 0);
        blast.for_each_candidate(grid, toughness, |voxel| {
            let arm = frame.turn * (voxel.as_dvec3() + 0.5 - frame.center) * frame.voxel_size;
            let distance = arm.length();
            let is_shaded = others.iter().any(|shield| shield.gap < distance && self.blocks(shield, arm, distance));
            if is_shaded != (runs.len() % 2 == 1) {
                runs.push(std::mem::take(&mut length));
            }
            length += 1;
        });
        if runs.len() % 2 == 1 {
            runs.push(length);
        }
        runs
    }

    /// `arm` leads from the center to a voxel, in the world, and is `distance` long.
    fn blocks(&self, shield: &Shield, arm: DVec3, distance: f64) -> bool {
        let Frame { center, turn, voxel_size } = self.frames[shield.piece];
        let direction = turn.transpose() * arm / distance;
        let range = distance / voxel_size - SKIN;
        first_along(shield.bounds, center + direction * SKIN, direction, range, |voxel| shield.voxels.has(voxel))
            .is_some()
    }
}
