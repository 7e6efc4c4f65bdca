//! Fewer hulls for an unbroken asset: one for all of it if it is convex, or else one for each chunk that is nearly so.

use glam::Vec3;

use super::Asset;
use crate::hull::{Hull, convex_hull};
use crate::mesh::{Mass, area_vector};

/// Enough that a round thing still rolls.
const MOST_CORNERS: usize = 255;
/// What that many corners may shave off a round thing, as a share of its volume.
const SHAVED: f64 = 0.04;
/// The share of the hull that may be air, if that is under a quarter of an average leaf.
const AIR: f64 = 0.01;
/// How far the volume may lie otherwise in the hull than in the asset.
const SPREAD_TOLERANCE: f64 = 0.04;
/// The mean depth of a hollow that a merged hull may cover, as shares of the asset's diagonal and of the chunk's.
const SHALLOW: [f64; 2] = [0.04, 0.12];
/// The hollow of a larger share of an asset is the asset's own, such as that of a dish.
const LEAST_CHUNKS_TO_MERGE: usize = 8;

impl Asset {
    /// One hull around a chunk's several, if they leave only a shallow hollow. It may overlap the neighbors' hulls.
    pub fn merged_hull(&self, index: u32) -> Option<&Hull> {
        let chunk = &self.chunks[index as usize];
        let build = || {
            let hulls = Some(self.hulls(index)).filter(|hulls| hulls.len() > 1)?;
            let points: Vec<Vec3> = hulls.iter().flat_map(|hull| &hull.points).copied().collect();
            let merged = convex_hull(&points, 64)?;
            let air = merged.volume() - hulls.iter().map(Hull::volume).sum::<f64>();
            let area: f64 = merged.corners().map(|corners| area_vector(corners).length()).sum();
            let depth = (SHALLOW[0] * self.bounds.diagonal()).min(SHALLOW[1] * chunk.bounds.diagonal());
            (air <= 0.5 * area * depth).then_some(merged)
        };
        // Parts that an artist gave, and their colliders, keep their hollows.
        let may_merge = !self.is_authored && self.chunks.len() >= LEAST_CHUNKS_TO_MERGE;
        may_merge.then(|| chunk.merged_hull.get_or_init(build).as_ref())?
    }

    /// One hull for the whole asset, if it is convex.
    pub fn outer_hull(&self) -> Option<&Hull> {
        let build = || {
            let roots = self.chunks.iter().filter(|chunk| chunk.parent.is_none());
            let points: Vec<Vec3> = roots.clone().flat_map(|chunk| &chunk.mesh.positions).copied().collect();
            let own = Mass::sum(roots.map(|chunk| chunk.mass));
            let most = 1.0 + AIR.min(0.25 / self.leaves.len() as f64);
            // A rough hull is enough to tell most shapes that are not convex.
            convex_hull(&points, 12).filter(|rough| rough.volume() <= most * own.volume)?;
            let hull = convex_hull(&points, MOST_CORNERS)?;
            let filled = Mass::of_triangles(hull.corners(), own.centroid);
            // Shells that overlap count twice, which can make up for a hollow in the volume but not in the spread.
            let is_spread_alike = (0..3).all(|axis| {
                let [hull, own] = [filled, own].map(|mass| mass.spread.col(axis)[axis] / mass.volume);
                (hull - own).abs() <= SPREAD_TOLERANCE * own
            });
            let least = if hull.points.len() > MOST_CORNERS / 2 { 1.0 - SHAVED } else { 1.0 - AIR };
            ((least..=most).contains(&(filled.volume / own.volume)) && is_spread_alike).then_some(hull)
        };
        self.outer_hull.get_or_init(build).as_ref()
    }
}
