//! Welds boundary points that miss each other by rounding or quantization.

use glam::DVec3;

use super::edges::{FREE, ends, mates};
use crate::bounds::Bounds;
use crate::disjoint_sets::DisjointSets;
use crate::mesh::{Surface, Triangle};
use crate::sort;

/// Of the mesh's size: a little over one step of the coarsest quantization in common use, which is 12 bits.
const WIDEST_GAP: f64 = 3e-4;
/// A gap that is not much shorter than the edges beside it is a feature.
const SHARE_OF_EDGE: f64 = 0.1;

/// Returns how many points were moved onto another.
pub fn weld(surface: &mut Surface, triangles: &mut Vec<Triangle>, bounds: &Bounds) -> u32 {
    let reach = reach_of_points(surface, triangles, bounds);
    // Slanted, so that a boundary along an axis does not all sort alike.
    let sweep = |point: u32| surface.points[point as usize].dot(DVec3::new(0.48, 0.6, 0.64));
    let mut loose: Vec<u32> = (0..reach.len() as u32).filter(|&point| reach[point as usize] > 0.0).collect();
    sort::by_float(&mut loose, |&point| sweep(point));

    let (mut sets, mut welded) = (DisjointSets::new(reach.len()), 0);
    for (rank, &a) in loose.iter().enumerate() {
        if sets.root(a) != a {
            continue;
        }
        for &b in loose[rank + 1..].iter().take_while(|&&b| sweep(b) - sweep(a) <= reach[a as usize]) {
            let gap = surface.points[a as usize].distance(surface.points[b as usize]);
            if gap <= reach[a as usize].min(reach[b as usize]) && sets.root(a) != sets.root(b) {
                sets.join(a, b);
                welded += 1;
            }
        }
    }
    if welded > 0 {
        surface.point_of.iter_mut().for_each(|point| *point = sets.root(*point));
        triangles.retain(|triangle| !surface.is_collapsed(triangle));
    }
    welded
}

/// How far each point may look for its twin. 0 for those that are not on a boundary.
fn reach_of_points(surface: &Surface, triangles: &[Triangle], bounds: &Bounds) -> Vec<f64> {
    let points: Vec<[u32; 3]> = triangles.iter().map(|triangle| surface.points_of(triangle)).collect();
    let (noise, widest) = (2.0 * bounds.rounding(), WIDEST_GAP * bounds.diagonal());
    let mut reach = vec![0.0; surface.points.len()];
    for (half, _) in mates(&points, surface.points.len()).into_iter().enumerate().filter(|&(_, mate)| mate == FREE) {
        let ends = ends(&points, half).map(|point| point as usize);
        let limit = (SHARE_OF_EDGE * surface.points[ends[0]].distance(surface.points[ends[1]])).min(widest).max(noise);
        ends.into_iter().for_each(|end| reach[end] = if reach[end] == 0.0 { limit } else { limit.min(reach[end]) });
    }
    reach
}
