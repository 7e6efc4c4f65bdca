//! Room in the blocks for parts that have left the body.
//!
//! A hole is a box of the undented body that the tree cuts around, so it follows later dents. Its walls only approach
//! the dented part, so each block that still touches a part is shaved by one plane.

use glam::{DVec3, Vec3};

use super::Cell;
use super::cut::Cut;
use super::shape::walls_of;
use spall_core::hull::{Hull, convex_hull};

/// Shares of the lattice's longest side: what is too thin to keep beside a hole, and the room left around a part.
const SLIVER: f32 = 0.014;
const GAP: f32 = 0.0025;

#[derive(Debug, Clone, Copy, Default)]
pub struct Cutouts<'a> {
    /// Low and high corners, oldest first. A plan holds only while holes are added at the end.
    pub holes: &'a [[Vec3; 2]],
    /// Undented convex point sets. Each is answered with the hull of its dented shape, which the blocks keep clear of.
    pub parts: &'a [&'a [Vec3]],
    /// Convex point sets that the blocks keep clear of, where they are now.
    pub obstacles: &'a [&'a [Vec3]],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Meeting {
    Clear,
    Inside,
    Crossed(Cut),
}

/// How a cell meets the first hole that it overlaps. The cut is the one that sets most of the cell apart.
pub(super) fn meeting(holes: &[[Vec3; 2]], cell: &Cell, length: f32) -> Meeting {
    let overlaps = |[low, high]: &&[Vec3; 2]| (high.min(cell.max) - low.max(cell.min)).min_element() > GAP * length;
    let Some([low, high]) = holes.iter().find(overlaps) else { return Meeting::Clear };
    let mut best = (Meeting::Inside, 0.0);
    for axis in 0..3 {
        for (at, beside) in [(low[axis], low[axis] - cell.min[axis]), (high[axis], cell.max[axis] - high[axis])] {
            let share = beside / (cell.max[axis] - cell.min[axis]);
            if beside > SLIVER * length && share > best.1 {
                best = (Meeting::Crossed((axis as u32, at)), share);
            }
        }
    }
    best.0
}

/// The hulls that no block may touch.
pub(super) struct Clearance {
    hulls: Vec<Hull>,
    gap: f32,
}

impl Clearance {
    pub fn new(hulls: Vec<Hull>, length: f32) -> Self {
        Self { hulls, gap: GAP * length }
    }

    /// Whether a cell's block might touch one, if no point of it has moved by more than `reach`.
    pub fn is_near(&self, cell: &Cell, reach: f32) -> bool {
        let margin = DVec3::splat((reach + self.gap).into());
        self.hulls.iter().map(Hull::bounds).any(|bounds| {
            (cell.min.as_dvec3() - margin).cmplt(bounds.max).all()
                && (cell.max.as_dvec3() + margin).cmpgt(bounds.min).all()
        })
    }

    /// `None` if nothing is left of it.
    pub fn shave(&self, block: Hull) -> Option<Hull> {
        self.hulls.iter().try_fold(block, |block, hull| match self.parting_plane(&block, hull) {
            Some((normal, offset)) => behind(&block, normal, offset),
            None => Some(block),
        })
    }

    /// The plane that takes least off the block, or `None` if they are apart already.
    fn parting_plane(&self, block: &Hull, hull: &Hull) -> Option<(Vec3, f32)> {
        let axes = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let outward = walls_of(block).flatten().map(|wall| Vec3::from(wall.normal));
        let inward = walls_of(hull).flatten().map(|wall| Vec3::from(-wall.normal));
        let mut best = (None, f32::MAX);
        for normal in axes.chain(outward).chain(inward) {
            let offset = hull.extent(normal.as_dvec3())[0] as f32 - self.gap;
            let depth = block.extent(normal.as_dvec3())[1] as f32 - offset;
            if depth < 0.25 * self.gap {
                return None;
            }
            if depth < best.1 {
                best = (Some((normal, offset)), depth);
            }
        }
        best.0
    }
}

fn behind(hull: &Hull, normal: Vec3, offset: f32) -> Option<Hull> {
    let mut points: Vec<Vec3> = hull.points.iter().copied().filter(|point| point.dot(normal) <= offset).collect();
    for &[a, b, c] in &hull.triangles {
        for ends in [[a, b], [b, c], [c, a]] {
            let [from, to] = ends.map(|end| hull.points[end as usize]);
            let (start, end) = (from.dot(normal) - offset, to.dot(normal) - offset);
            if start < 0.0 && end > 0.0 {
                points.push(from.lerp(to, start / (start - end)));
            }
        }
    }
    convex_hull(&points, hull.points.len() + 4)
}
