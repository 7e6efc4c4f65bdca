//! The volumes that edits act on. A voxel is in one if its center is.

use glam::{DQuat, DVec3, IVec3};

use crate::grid::{Grid, between};
use crate::tile::{Mask, NO_VOXELS, SIDE, cell_of, tile_of};

/// A center that lies on the surface is inside, whatever the rounding.
const SLACK: f64 = 1e-9;
/// From a tile's middle to its farthest voxel's center, and a little more.
pub const TILE_RADIUS: f64 = 13.0;

#[derive(Clone, Copy)]
pub enum Brush {
    /// A sphere if its ends are the same.
    Capsule {
        from: DVec3,
        to: DVec3,
        radius: f64,
    },
    Box {
        center: DVec3,
        half: DVec3,
        rotation: DQuat,
    },
    /// `normal` is of length 1.
    Disc {
        center: DVec3,
        normal: DVec3,
        radius: f64,
        half_width: f64,
    },
}

impl Brush {
    /// Negative inside. It changes no faster than the point moves.
    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        match *self {
            Self::Capsule { from, to, radius } => {
                let (along, arm) = (to - from, point - from);
                let share = if from == to { 0.0 } else { (arm.dot(along) / along.length_squared()).clamp(0.0, 1.0) };
                (arm - along * share).length() - radius
            }
            Self::Box { center, half, rotation } => {
                ((rotation.conjugate() * (point - center)).abs() - half).max_element()
            }
            Self::Disc { center, normal, radius, half_width } => {
                let height = (point - center).dot(normal);
                (height.abs() - half_width).max((point - center - normal * height).length() - radius)
            }
        }
    }

    #[inline]
    pub fn holds(&self, voxel: IVec3) -> bool {
        self.distance(voxel.as_dvec3() + 0.5) <= SLACK
    }

    /// A box of the grid's voxels that holds all those in it. `min` is past `max` if there are none.
    pub fn bounds(&self, grid: &Grid) -> (IVec3, IVec3) {
        let (low, high) = match *self {
            Self::Capsule { from, to, radius } => (from.min(to) - radius, from.max(to) + radius),
            Self::Box { center, half, rotation } => {
                let reach: DVec3 = DVec3::AXES.iter().map(|&axis| (rotation * (axis * half)).abs()).sum();
                (center - reach, center + reach)
            }
            Self::Disc { center, radius, half_width, .. } => {
                (center - radius - half_width, center + radius + half_width)
            }
        };
        let size = grid.size();
        (low.floor().as_ivec3().clamp(IVec3::ZERO, size), high.floor().as_ivec3().clamp(IVec3::NEG_ONE, size - 1))
    }

    /// The tiles that it may reach: those that hold voxels, or `with_empty` all.
    pub fn tiles(&self, grid: &Grid, with_empty: bool) -> Vec<IVec3> {
        let (min, max) = self.bounds(grid);
        let mut tiles =
            if with_empty { between(tile_of(min), tile_of(max)).collect() } else { grid.tiles_within(min, max) };
        tiles.retain(|&at| self.distance((at * SIDE + 8).as_dvec3()) <= TILE_RADIUS);
        tiles
    }

    /// The voxels of one tile that are in it and in the grid, and are solid or else empty.
    pub fn select(&self, grid: &Grid, at: IVec3, is_solid: bool) -> Mask {
        let (min, max) = self.bounds(grid);
        let (min, max) = (min.max(at * SIDE), max.min(at * SIDE + 15));
        let is_buried = self.distance((at * SIDE + 8).as_dvec3()) < -TILE_RADIUS;
        let solid = grid.tile(at).map_or(&NO_VOXELS, |tile| tile.solid());
        let mut mask = NO_VOXELS;
        for start in between(min, max.with_x(min.x.min(max.x))) {
            let row = cell_of(start) >> 4;
            let wanted = if is_solid { solid[row] } else { !solid[row] };
            for x in (min.x..=max.x).filter(|x| wanted >> (x & 15) & 1 == 1) {
                mask[row] |= u16::from(is_buried || self.holds(start.with_x(x))) << (x & 15);
            }
        }
        mask
    }
}
