//! Trims the hulls of neighbors that overlap, so that the physics does not throw them apart.
//!
//! A plane is chosen for each such pair, where it costs the two solids least, and each hull keeps its own side. If
//! that loses much of a solid, the parts of the loss that are clear of the other hull become hulls of their own.

use glam::DVec3;

use super::Hull;
use crate::cut::Plane;
use crate::sort;

/// An overlap under this share of both hulls' widths is halved, with no look at the solids.
const SHALLOW: f64 = 0.01;
/// The share of a solid that is worth a hull.
const WORTH_A_HULL: f64 = 0.012;
const AXES_TRIED: usize = 6;

/// Gives points spread evenly through a solid. It is called only when they are needed.
pub type Filling<'a> = &'a dyn Fn() -> &'a [DVec3];

#[derive(Clone, Copy)]
struct Overlap {
    axis: DVec3,
    /// The low and high ends of each hull along the axis.
    extents: [[f64; 2]; 2],
}

impl Overlap {
    fn along(axis: DVec3, hulls: [&Hull; 2]) -> Self {
        Self { axis, extents: hulls.map(|hull| hull.extent(axis)) }
    }

    fn depth(&self) -> f64 {
        self.extents[0][1] - self.extents[1][0]
    }

    fn plane_at(&self, share: f64) -> Plane {
        Plane { normal: self.axis, offset: self.extents[1][0] + share * self.depth() }
    }
}

/// Whether the hulls are more than `tolerance` into each other. `hint` is a likely axis from the first to the second.
pub fn overlap(hulls: [&Hull; 2], hint: DVec3, tolerance: f64) -> bool {
    let is_clear = |axis: DVec3| Overlap::along(axis, hulls).depth() <= tolerance;
    !is_clear(hint)
        && hulls[0].bounds().grown(-tolerance).overlaps(&hulls[1].bounds())
        && !face_axes(hulls).any(is_clear)
        && (pierces(hulls[0], hulls[1], tolerance) || pierces(hulls[1], hulls[0], tolerance))
}

fn face_axes([first, second]: [&Hull; 2]) -> impl Iterator<Item = DVec3> {
    first.normals().chain(second.normals().map(|normal| -normal))
}

/// Whether an edge of `first` goes into `second`, or a line from its middle to a corner does.
fn pierces(first: &Hull, second: &Hull, tolerance: f64) -> bool {
    let (walls, middle) = (second.walls(), first.middle());
    let enters = |from: DVec3, to: DVec3| {
        let (mut start, mut end) = (0.0f64, 1.0f64);
        walls.iter().all(|wall| {
            let [a, b] = [from, to].map(|point| wall.distance(point) + 0.25 * tolerance);
            match (a > 0.0, b > 0.0) {
                (true, true) => return false,
                (true, false) => start = start.max(a / (a - b)),
                (false, true) => end = end.min(a / (a - b)),
                (false, false) => {}
            }
            start < end
        })
    };
    first.edges().any(|[from, to]| enters(from, to)) || first.points.iter().any(|p| enters(middle, p.as_dvec3()))
}

/// The plane that has the first of two overlapping hulls behind it, and the second in front.
pub fn dividing_plane(hulls: [&Hull; 2], hint: DVec3, fillings: [Filling; 2]) -> Plane {
    let mut overlaps: Vec<Overlap> = face_axes(hulls).map(|axis| Overlap::along(axis, hulls)).collect();
    sort::by_float(&mut overlaps, Overlap::depth);
    overlaps.dedup_by(|a, b| a.axis.dot(b.axis) > 0.999);
    overlaps.truncate(AXES_TRIED);
    overlaps.push(Overlap::along(hint, hulls));
    let least = overlaps[0];
    if least.extents.iter().all(|[low, high]| least.depth() < SHALLOW * (high - low)) {
        return least.plane_at(0.5);
    }

    let held = [0, 1].map(|side| hulls[side].holding(fillings[side]()));
    let cost = |overlap: &Overlap, plane: &Plane| {
        let loss = |side: usize| {
            let (sign, [low, high]) = (1.0 - 2.0 * side as f64, overlap.extents[side]);
            let lost = held[side].iter().filter(|&&point| sign * plane.distance(point) > 0.0).count();
            // The depth of the cut settles what the points are too few to see.
            let cut = ([high - plane.offset, plane.offset - low][side] / (high - low)).clamp(0.0, 1.0);
            lost as f64 / fillings[side]().len().max(1) as f64 + 0.05 * cut * cut
        };
        loss(0) + loss(1)
    };
    let trials =
        overlaps.iter().flat_map(|overlap| (0..=8).map(move |step| (overlap, overlap.plane_at(f64::from(step) / 8.0))));
    trials.min_by_key(|(overlap, plane)| cost(overlap, plane).to_bits()).map_or(least.plane_at(0.5), |(_, plane)| plane)
}

/// Adds to `kept` what is behind `plane`, and what is worth keeping of the rest and is outside `other`.
pub fn trim(hull: &Hull, plane: &Plane, other: &Hull, filling: Filling, kept: &mut Vec<Hull>) {
    kept.extend(hull.behind(plane));
    let [low, high] = hull.extent(plane.normal);
    if high - plane.offset < SHALLOW * (high - low) {
        return;
    }
    let mut lost = hull.holding(filling());
    lost.retain(|&point| plane.distance(point) > 0.0);
    let least = WORTH_A_HULL * filling().len() as f64;
    if lost.len() as f64 <= least {
        return;
    }
    let (walls, mut rest) = (other.walls(), hull.behind(&plane.flipped()));
    let saved = |wall: &Plane, lost: &[DVec3]| lost.iter().filter(|&&point| wall.distance(point) > 0.0).count();
    while let Some(hull) = rest
        && let Some(wall) = walls.iter().max_by_key(|wall| saved(wall, &lost))
        && saved(wall, &lost) as f64 > least
    {
        kept.extend(hull.behind(&wall.flipped()));
        rest = hull.behind(wall);
        lost.retain(|&point| wall.distance(point) <= 0.0);
    }
}
