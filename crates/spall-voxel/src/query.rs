//! Rays and nearest voxels. Points are in units of voxels, so voxel 0 reaches from 0 to 1.

use glam::{DVec3, IVec3};

use crate::grid::Grid;
use crate::tile::{SIDE, tile_of};

/// The voxels along a ray, each joined to the last by a face (Amanatides and Woo, 1987).
pub(crate) struct Walk {
    pub voxel: IVec3,
    step: IVec3,
    next: DVec3,
    stride: DVec3,
}

impl Walk {
    /// `direction` is not zero, and `origin` lies in `voxel`.
    pub fn new(voxel: IVec3, origin: DVec3, direction: DVec3) -> Self {
        let stride = direction.abs().recip();
        let inside = (origin - voxel.as_dvec3()).clamp(DVec3::ZERO, DVec3::ONE);
        let ahead = DVec3::select(direction.cmpgt(DVec3::ZERO), 1.0 - inside, inside);
        let next = DVec3::select(stride.cmplt(DVec3::INFINITY), ahead * stride, DVec3::INFINITY);
        Self { voxel, step: direction.signum().as_ivec3(), next, stride }
    }

    /// Moves on one voxel. Returns how many times `direction` it has come, and the axis that it crossed.
    #[inline]
    pub fn advance(&mut self) -> (f64, usize) {
        let axis = self.next.min_position();
        let along = self.next[axis];
        self.next[axis] += self.stride[axis];
        self.voxel[axis] += self.step[axis];
        (along, axis)
    }
}

pub struct RayHit {
    pub voxel: IVec3,
    /// Of the face, which looks against the ray.
    pub axis: usize,
    pub distance: f64,
}

/// `direction` is of length 1. A ray that starts in a voxel hits it at once.
pub fn cast_ray(grid: &Grid, origin: DVec3, direction: DVec3, range: f64) -> Option<RayHit> {
    first_along(grid.extent(), origin, direction, range, |voxel| grid.get(voxel) != 0)
}

/// The first solid voxel along a ray, of those in the box from `min` to `max`.
pub(crate) fn first_along(
    (min, max): (IVec3, IVec3),
    origin: DVec3,
    direction: DVec3,
    range: f64,
    is_solid: impl Fn(IVec3) -> bool,
) -> Option<RayHit> {
    let (mut start, mut end, mut axis) = (0.0, range, direction.abs().max_position());
    for slab in 0..3 {
        let (low, high) = (f64::from(min[slab]) - origin[slab], f64::from(max[slab] + 1) - origin[slab]);
        if direction[slab] == 0.0 {
            (low <= 0.0 && high > 0.0).then_some(())?;
            continue;
        }
        let (a, b) = (low / direction[slab], high / direction[slab]);
        if a.min(b) >= start {
            (start, axis) = (a.min(b), slab);
        }
        end = end.min(a.max(b));
    }
    (start < end).then_some(())?;
    let entry = origin + direction * start;
    let mut walk = Walk::new(entry.floor().as_ivec3().clamp(min, max), entry, direction);
    let mut distance = start;
    while distance < end && walk.voxel.clamp(min, max) == walk.voxel {
        if is_solid(walk.voxel) {
            return Some(RayHit { voxel: walk.voxel, axis, distance });
        }
        let (along, crossed) = walk.advance();
        (distance, axis) = (start + along, crossed);
    }
    None
}

/// The voxel whose cube is nearest to `point`, and how near, if it is within `range`.
pub fn nearest(grid: &Grid, point: DVec3, range: f64) -> Option<(IVec3, f64)> {
    let gap = |low: IVec3, side: i32| (point - point.clamp(low.as_dvec3(), (low + side).as_dvec3())).length_squared();
    let (min, max) = grid.extent();
    let clip = |point: DVec3| point.floor().as_ivec3().clamp(min, max);
    let home = clip(point);
    let mut best = (None, range * range);
    // The point's own tile goes first, and as a rule leaves the others out of range.
    for at in std::iter::once(tile_of(home)).chain(grid.tiles_within(clip(point - range - 1.0), clip(point + range))) {
        let corner = at * SIDE;
        let Some(tile) = grid.tile(at).filter(|_| gap(corner, SIDE) <= best.1) else { continue };
        let column = (home.x - corner.x).clamp(0, 15) as u32;
        for (row, &bits) in (0..).zip(tile.solid()).filter(|&(_, &bits)| bits != 0) {
            let after = (bits >> column != 0).then(|| column + (bits >> column).trailing_zeros());
            let before = (bits & ((1 << column) - 1)).checked_ilog2();
            for x in after.into_iter().chain(before) {
                let voxel = corner + IVec3::new(x as i32, row & 15, row >> 4);
                let squared = gap(voxel, 1);
                if squared < best.1 || (best.0.is_none() && squared == best.1) {
                    best = (Some(voxel), squared);
                }
            }
        }
    }
    Some((best.0?, best.1.sqrt()))
}
