//! Splits a surface into shells: groups of triangles joined by a point.

use std::ops::Range;

use super::closure::{place, residue_of};
use super::{Surface, Triangle};
use crate::bounds::Bounds;
use crate::buckets::Buckets;
use crate::disjoint_sets::DisjointSets;

pub(crate) struct Shell {
    pub triangles: Range<usize>,
    pub point_count: usize,
    pub bounds: Bounds,
    /// Negative when the faces look inward. Meaningful only when `closed`.
    pub volume: f64,
    pub closed: bool,
}

/// Reorders the surface's triangles so that each shell's are together.
pub(crate) fn find_shells(surface: &mut Surface) -> Vec<Shell> {
    let mut sets = DisjointSets::new(surface.points.len());
    surface.triangles.iter().for_each(|triangle| sets.join_three(surface.points_of(triangle)));
    let (shell_of, count) = sets.label();
    let places: Vec<_> = (0..surface.points.len() as u32).map(place).collect();
    if count == 1 && !surface.triangles.is_empty() {
        let extent = (Bounds::of(surface.points.iter().copied()), surface.points.len());
        return vec![measure(surface, &places, 0..surface.triangles.len(), extent)];
    }
    let mut extents = vec![(Bounds::EMPTY, 0); count];
    for (&point, &shell) in surface.points.iter().zip(shell_of) {
        let (bounds, point_count) = extents[shell as usize];
        extents[shell as usize] = (bounds.including(point), point_count + 1);
    }

    let labeled = surface.triangles.iter().map(|t| (shell_of[surface.points_of(t)[0] as usize], *t));
    let mut grouped = Buckets::new(count, labeled);
    surface.triangles = std::mem::take(&mut grouped.items);
    let used = (0..count).filter(|&shell| !grouped.range(shell).is_empty());
    used.map(|shell| measure(surface, &places, grouped.range(shell), extents[shell])).collect()
}

fn measure(
    surface: &Surface,
    places: &[[u64; 2]],
    triangles: Range<usize>,
    (bounds, point_count): (Bounds, usize),
) -> Shell {
    let (origin, points, point_of) = (bounds.center(), &surface.points[..places.len()], &surface.point_of[..]);
    let (mut volume, mut residue) = (0.0, 0u64);
    for Triangle { vertices, .. } in &surface.triangles[triangles.clone()] {
        let [a, b, c] = [0, 1, 2].map(|k| point_of[vertices[k] as usize] as usize);
        volume += (points[a] - origin).dot((points[b] - points[a]).cross(points[c] - points[a]));
        residue = residue.wrapping_add(residue_of([places[a], places[b], places[c]]));
    }
    Shell { triangles, point_count, bounds, volume: volume / 6.0, closed: residue == 0 }
}
