//! Voxels that leave the world: all are counted, and an even sample is kept for particles.

use glam::IVec3;
use spall_core::random::Random;

use crate::grid::Grid;
use crate::tile::{Mask, SIDE, for_each_cell, place_of};

const MOST_KEPT: usize = 192;

#[derive(Default)]
pub struct Crumbs {
    /// By palette index, or empty if there are none.
    pub counts: Vec<u32>,
    pub sample: Vec<(IVec3, u8)>,
    /// Only voxels whose noise has these bits clear are kept.
    sieve: u64,
}

/// Random bits that depend on the voxel alone.
#[inline]
pub(crate) fn noise(voxel: IVec3) -> u64 {
    Random::new(voxel.x as u64 | (voxel.y as u64) << 16 | (voxel.z as u64) << 32).bits()
}

impl Crumbs {
    /// All of a grid.
    pub fn of(grid: &Grid) -> Self {
        let mut crumbs = Self::default();
        for (at, tile) in grid.tiles() {
            crumbs.gather(grid, at, tile.solid());
        }
        crumbs
    }

    /// Call it before the voxels are removed.
    pub(crate) fn gather(&mut self, grid: &Grid, at: IVec3, mask: &Mask) {
        if let Some(tile) = grid.tile(at) {
            for_each_cell(mask, |cell| self.add(at * SIDE + place_of(cell), tile.cells()[cell]));
        }
    }

    fn add(&mut self, voxel: IVec3, index: u8) {
        self.counts.resize(256, 0);
        self.counts[index as usize] += 1;
        if noise(voxel) & self.sieve != 0 {
            return;
        }
        self.sample.push((voxel, index));
        if self.sample.len() > MOST_KEPT {
            self.sieve = self.sieve << 1 | 1;
            self.sample.retain(|&(kept, _)| noise(kept) & self.sieve == 0);
        }
    }
}
