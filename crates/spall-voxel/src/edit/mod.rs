//! Edits of a live grid. Each is a row of numbers in units of voxels, which is also how it crosses a network.

mod blast;
mod brush;
mod partition;
mod shields;
mod voxel_set;

use std::collections::BTreeMap;

use glam::{DQuat, DVec3, IVec3};
use spall_core::{Error, Result};

use crate::crumbs::Crumbs;
use crate::grid::Grid;
use crate::tile::{Mask, NO_VOXELS, SIDE, bounds_of, cell_of, for_each_cell, key_of, tile_at, tile_of};
use blast::Blast;
use brush::Brush;
pub use shields::{Frame, Shields};

const MAX_CHUNKS: usize = 256;

pub struct Edit(Kind);

enum Kind {
    Carve(Brush),
    Add(Brush, u8),
    Paint(Brush, u8),
    /// The face between a voxel and the next one along the axis.
    Connect {
        voxel: IVec3,
        axis: usize,
        is_joined: bool,
    },
    Cut {
        center: DVec3,
        normal: DVec3,
        radius: f64,
    },
    Fracture {
        center: DVec3,
        radius: f64,
        count: usize,
        seed: u64,
    },
    /// With the shadow that other pieces cast on this one.
    Blast(Blast, Vec<u32>),
}

#[derive(Default)]
pub struct Effect {
    pub removed: Crumbs,
    pub added: u32,
    pub painted: u32,
    /// Those that were disconnected or joined.
    pub faces: u32,
    pub joules: f64,
}

impl Edit {
    /// `ts/kernel/voxel/edits.ts` writes the rows.
    pub fn read(row: &[f64]) -> Result<Self> {
        let kind = row.iter().all(|value| value.abs() < 1e100).then(|| read_kind(row)).flatten();
        kind.map(Self).ok_or(Error::BadOption { name: "edit", expected: "one that this release knows" })
    }

    /// Whether it has anything to act on. Fails if it would add more than a grid may hold.
    pub fn reaches(&self, grid: &Grid) -> Result<bool> {
        let selects = |brush: &Brush, is_solid: bool| {
            brush.tiles(grid, !is_solid).into_iter().any(|at| brush.select(grid, at, is_solid) != NO_VOXELS)
        };
        Ok(match self.0 {
            Kind::Carve(brush) | Kind::Paint(brush, _) => selects(&brush, true),
            Kind::Add(brush, _) => {
                grid.check_room(brush.tiles(grid, true))?;
                selects(&brush, false)
            }
            Kind::Connect { voxel, axis, .. } => grid.get(voxel) != 0 && grid.get(voxel + IVec3::AXES[axis]) != 0,
            Kind::Cut { center, normal, radius } => {
                selects(&Brush::Disc { center, normal, radius, half_width: 0.87 }, true)
            }
            Kind::Fracture { center, radius, .. } | Kind::Blast(Blast { center, radius, .. }, _) => {
                selects(&Brush::Capsule { from: center, to: center, radius }, true)
            }
        })
    }

    /// `toughness` is in joules for one face, by palette index. An edit that would pass a limit does nothing.
    pub fn apply(&self, grid: &mut Grid, is_anchored: bool, toughness: &[f64; 256]) -> Effect {
        let mut effect = Effect::default();
        match self.0 {
            Kind::Carve(brush) => {
                for at in brush.tiles(grid, false) {
                    carve(grid, at, &brush.select(grid, at, true), &mut effect.removed);
                }
            }
            Kind::Add(brush, index) if self.reaches(grid) == Ok(true) => {
                grid.doubt_growth(is_anchored);
                effect.added = color(grid, &brush, index, false);
            }
            Kind::Add(..) => {}
            Kind::Paint(brush, index) => effect.painted = color(grid, &brush, index, true),
            Kind::Connect { voxel, axis, is_joined } => {
                effect.faces = grid.set_cut(voxel, axis, !is_joined).into();
                if effect.faces > 0 && !is_joined {
                    grid.doubt((voxel, voxel));
                }
            }
            Kind::Cut { center, normal, radius } => effect.faces = partition::cut(grid, center, normal, radius),
            Kind::Fracture { center, radius, count, seed } => {
                effect.faces = partition::fracture(grid, center, radius, count, seed);
            }
            Kind::Blast(blast, ref shadow) => {
                let (voxels, joules) = blast.strike(grid, toughness, shadow);
                effect.joules = joules;
                for (key, mask) in by_tile(&voxels) {
                    carve(grid, tile_at(key), &mask, &mut effect.removed);
                }
            }
        }
        effect
    }
}

fn carve(grid: &mut Grid, at: IVec3, mask: &Mask, removed: &mut Crumbs) {
    removed.gather(grid, at, mask);
    if let Some(bounds) = grid.remove(at, mask) {
        grid.doubt(bounds);
    }
}

/// Gives `index` to the solid voxels in a brush, or else to the empty ones. Returns how many they are.
fn color(grid: &mut Grid, brush: &Brush, index: u8, is_solid: bool) -> u32 {
    let mut count = 0;
    for at in brush.tiles(grid, !is_solid) {
        let mask = brush.select(grid, at, is_solid);
        let Some((min, max)) = bounds_of(&mask) else { continue };
        count += mask.iter().map(|bits| bits.count_ones()).sum::<u32>();
        grid.change_tile(at, |tile| for_each_cell(&mask, |cell| tile.set(cell, index)));
        grid.touch(at * SIDE + min, at * SIDE + max);
        if !is_solid {
            grid.doubt((at * SIDE + min, at * SIDE + max));
        }
    }
    count
}

fn by_tile(voxels: &[IVec3]) -> BTreeMap<u32, Box<Mask>> {
    let mut masks = BTreeMap::new();
    for &voxel in voxels {
        let mask = masks.entry(key_of(tile_of(voxel))).or_insert_with(|| Box::new(NO_VOXELS));
        mask[cell_of(voxel) >> 4] |= 1 << (voxel.x & 15);
    }
    masks
}

fn read_kind(row: &[f64]) -> Option<Kind> {
    let chunks = |count: f64| (count as usize).min(MAX_CHUNKS);
    Some(match *row {
        [0.0, ref brush @ ..] => Kind::Carve(read_brush(brush)?),
        [1.0, index @ 1.0..=255.0, ref brush @ ..] => Kind::Add(read_brush(brush)?, index as u8),
        [2.0, index @ 1.0..=255.0, ref brush @ ..] => Kind::Paint(read_brush(brush)?, index as u8),
        [3.0, x, y, z, axis @ 0.0..=2.0, joins] => {
            let voxel = DVec3::new(x, y, z).as_ivec3().clamp(IVec3::NEG_ONE, IVec3::splat(1 << 20));
            Kind::Connect { voxel, axis: axis as usize, is_joined: joins == 1.0 }
        }
        [4.0, x, y, z, a, b, c, radius] => {
            Kind::Cut { center: DVec3::new(x, y, z), normal: DVec3::new(a, b, c), radius }
        }
        [5.0, x, y, z, radius, count, seed] => {
            Kind::Fracture { center: DVec3::new(x, y, z), radius, count: chunks(count), seed: seed as u64 }
        }
        [6.0, x, y, z, radius, energy, budget, price, count, a, b, c, height, ref shadow @ ..] => {
            let (center, floor) = (DVec3::new(x, y, z), (DVec3::new(a, b, c), height));
            let blast = Blast { center, radius, energy, budget, price, chunks: chunks(count), floor };
            Kind::Blast(blast, shadow.iter().map(|&length| length as u32).collect())
        }
        _ => return None,
    })
}

fn read_brush(row: &[f64]) -> Option<Brush> {
    let vector = |at: usize| DVec3::from_slice(&row[at..]);
    Some(match *row {
        [0.0, _, _, _, _, _, _, radius] => Brush::Capsule { from: vector(1), to: vector(4), radius },
        [1.0, _, _, _, _, _, _, x, y, z, w] => {
            Brush::Box { center: vector(1), half: vector(4), rotation: DQuat::from_xyzw(x, y, z, w) }
        }
        [2.0, _, _, _, _, _, _, radius, half_width] => {
            Brush::Disc { center: vector(1), normal: vector(4), radius, half_width }
        }
        _ => return None,
    })
}
