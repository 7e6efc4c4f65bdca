//! What an asset carries to its instances. None of it is geometry, so none of it is in the asset's hash.

use super::Asset;
use crate::mesh::Mass;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Defaults {
    /// One for each leaf, or none at all.
    pub leaves: Vec<LeafDefaults>,
    /// Options of `spawn`, the hit-point template among them, as a JSON object. Only the facade reads it. May be empty.
    pub options: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LeafDefaults {
    /// In kg/m³. Without one, the leaf has its instance's.
    pub density: Option<f64>,
    /// A bond has the lesser of its two leaves' values.
    pub bond_health: Option<f64>,
    pub is_anchored: bool,
}

impl Defaults {
    pub fn of_leaf(&self, leaf: u32) -> LeafDefaults {
        self.leaves.get(leaf as usize).copied().unwrap_or_default()
    }
}

impl Asset {
    /// The leaf's mass properties in units of `density`, which it has unless it has its own.
    pub fn relative_mass(&self, leaf: u32, density: f64) -> Mass {
        let Mass { volume, centroid, spread } = self.leaf(leaf).mass;
        let weight = self.defaults.of_leaf(leaf).density.map_or(1.0, |own| own / density);
        Mass { volume: volume * weight, centroid, spread: spread * weight }
    }
}
