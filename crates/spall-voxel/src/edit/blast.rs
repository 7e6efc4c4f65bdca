//! What a hit's energy breaks. It spreads over a half sphere, and breaks a voxel if it is as dense there as the voxel is
//! tough, nothing that holds is in the way, and enough is left to pay for it. The nearest voxels go first.

use std::f64::consts::TAU;

use glam::{DVec3, IVec3};

use super::brush::Brush;
use super::partition::Sites;
use super::voxel_set::VoxelSet;
use crate::crumbs::noise;
use crate::grid::{Grid, between};
use crate::query::Walk;
use crate::tile::{SIDE, for_each_cell, place_of};

/// The farthest that a hit breaks anything, in voxels. It bounds the work and the memory.
pub const MAX_REACH: f64 = 96.0;
/// How much farther than it is a voxel may seem, which makes the rim ragged.
const RAGGEDNESS: f64 = 0.15;
/// A hit on a surface may lie this far under it, by rounding.
pub const SKIN: f64 = 0.1;
/// Within this share of the hole's radius, nothing is left as rubble.
const CORE: f64 = 0.45;
const VOXELS_IN_CHUNK: usize = 40;

#[derive(Clone, Copy)]
pub struct Blast {
    pub center: DVec3,
    pub radius: f64,
    pub energy: f64,
    /// Of the energy, what other pieces have left.
    pub budget: f64,
    /// What a voxel costs, as a share of the toughness of one face.
    pub price: f64,
    /// The most chunks of rubble to leave.
    pub chunks: usize,
    /// A plane, as its normal and its distance along that. Nothing under it breaks.
    pub floor: (DVec3, f64),
}

/// Whether the energy, spread over a half sphere of `distance` voxels, parts a face of that toughness.
pub fn is_dense_enough(energy: f64, distance: f64, toughness: f64) -> bool {
    energy >= toughness * (TAU * distance * distance).max(1.0)
}

impl Blast {
    /// The voxels to remove, and the energy that it took. `toughness` is in joules for one face, by palette index.
    /// `shadow` has the lengths of runs of candidates that other pieces leave bare and hide, by turns.
    pub fn strike(&self, grid: &Grid, toughness: &[f64; 256], shadow: &[u32]) -> (Vec<IVec3>, f64) {
        let (min, max) = self.sphere(toughness).bounds(grid);
        let mut set = VoxelSet::new(min, max);

        let (mut broken, mut spent) = (Vec::new(), 0.0);
        for packed in self.nearest_first(grid, min, toughness, shadow) {
            let voxel = min + IVec3::new(packed as i32 & 255, packed as i32 >> 8 & 255, packed as i32 >> 16 & 255);
            let cost = toughness[grid.get(voxel) as usize] * self.price;
            if spent + cost <= self.budget && self.sees(grid, &set, voxel) {
                spent += cost;
                set.insert(voxel);
                broken.push(voxel);
            }
        }
        self.spare_rubble(grid, &set, &mut broken);
        (broken, spent)
    }

    fn sphere(&self, toughness: &[f64; 256]) -> Brush {
        let weakest = toughness[1..].iter().copied().fold(f64::INFINITY, f64::min);
        let radius = self.radius.min(MAX_REACH).min((self.energy / (TAU * weakest)).sqrt());
        // The voxel that was hit is in reach even if it is wider than the radius.
        Brush::Capsule { from: self.center, to: self.center, radius: radius.max(0.87) }
    }

    /// The voxels that the energy is dense enough for, always in the same order.
    pub fn for_each_candidate(&self, grid: &Grid, toughness: &[f64; 256], mut visit: impl FnMut(IVec3)) {
        let sphere = self.sphere(toughness);
        for at in sphere.tiles(grid, false) {
            for_each_cell(&sphere.select(grid, at, true), |cell| {
                let voxel = at * SIDE + place_of(cell);
                let seeming = self.distance_to(voxel) * (1.0 + RAGGEDNESS * (noise(voxel) >> 56) as f64 / 256.0);
                let is_above = (voxel.as_dvec3() + 0.5).dot(self.floor.0) >= self.floor.1;
                if is_above && is_dense_enough(self.energy, seeming, toughness[grid.get(voxel) as usize]) {
                    visit(voxel);
                }
            });
        }
    }

    /// The candidates that are in no shadow, each as its distance over its place from `min`.
    fn nearest_first(&self, grid: &Grid, min: IVec3, toughness: &[f64; 256], shadow: &[u32]) -> Vec<u64> {
        let runs = shadow.iter().enumerate();
        let mut is_shaded = runs.flat_map(|(run, &length)| std::iter::repeat_n(run % 2 == 1, length as usize));
        let mut found = Vec::new();
        self.for_each_candidate(grid, toughness, |voxel| {
            if is_shaded.next() != Some(true) {
                let (place, distance) = ((voxel - min).as_u64vec3(), self.distance_to(voxel) as f32);
                found.push(u64::from(distance.to_bits()) << 32 | place.z << 16 | place.y << 8 | place.x);
            }
        });
        found.sort_unstable();
        found
    }

    fn distance_to(&self, voxel: IVec3) -> f64 {
        (voxel.as_dvec3() + 0.5).distance(self.center)
    }

    /// Whether the way back to the center is clear, or leads to a broken voxel before a solid one.
    fn sees(&self, grid: &Grid, broken: &VoxelSet, voxel: IVec3) -> bool {
        let (from, distance) = (voxel.as_dvec3() + 0.5, self.distance_to(voxel));
        if distance < 0.5 {
            return true;
        }
        let mut walk = Walk::new(voxel, from, (self.center - from) / distance);
        while walk.advance().0 < distance - SKIN {
            if grid.get(walk.voxel) != 0 {
                return broken.has(walk.voxel);
            }
        }
        true
    }

    /// Leaves Voronoi chunks in the outer part of the hole, with a voxel's gap around each, so that they can fall out.
    fn spare_rubble(&self, grid: &Grid, set: &VoxelSet, broken: &mut Vec<IVec3>) {
        let core = CORE * broken.last().map_or(0.0, |&voxel| self.distance_to(voxel));
        let is_clear = |voxel: IVec3| set.has(voxel) || grid.get(voxel) == 0;
        // Edges and corners count, or the ragged rim would hold on to the chunks.
        let is_spare = |&voxel: &IVec3| self.distance_to(voxel) > core && between(voxel - 1, voxel + 1).all(is_clear);
        let (spare, rest): (Vec<IVec3>, Vec<IVec3>) = broken.iter().copied().partition(is_spare);
        let count = self.chunks.min(spare.len() / VOXELS_IN_CHUNK);
        // A lone chunk would be a ring or a bowl, and plug the hole.
        if count < 3 {
            return;
        }
        let mut sites = Sites::new(count, noise(broken[0]));
        spare.iter().for_each(|&voxel| sites.offer(voxel));
        let is_inner = |voxel: IVec3| {
            let label = sites.nearest(voxel);
            IVec3::AXES.iter().all(|&step| !set.has(voxel + step) || sites.nearest(voxel + step) == label)
        };
        *broken = rest;
        broken.extend(spare.into_iter().filter(|&voxel| !is_inner(voxel)));
    }
}
