//! Finds the leaves around a point.

use glam::DVec3;

use super::Asset;

/// A point this near a leaf, as a share of its diagonal, is on it. Hits come from ray casts, which round.
const ON_SURFACE: f64 = 1e-4;

impl Asset {
    /// Those of `leaves` within `radius` of `point`, each with about how far it is, on an instance of this `scale`.
    pub fn leaves_within(&self, leaves: &[u32], point: DVec3, scale: DVec3, radius: f64) -> Vec<(u32, f64)> {
        let (local, shrink) = (point / scale, scale.abs().min_element());
        let distance = |&leaf: &u32| {
            let bounds = self.leaf(leaf).bounds;
            let slack = ON_SURFACE * (bounds.size() * scale).length();
            let to_box = ((local.max(bounds.min).min(bounds.max) - local) * scale).length();
            let hulls = (to_box <= radius + slack).then(|| self.hulls(self.leaves[leaf as usize]))?;
            let height = hulls.iter().map(|hull| hull.height_of(local) * shrink).reduce(f64::min);
            let distance = (to_box.max(height.unwrap_or(0.0)) - slack).max(0.0);
            (distance <= radius).then_some((leaf, distance))
        };
        leaves.iter().filter_map(distance).collect()
    }
}
