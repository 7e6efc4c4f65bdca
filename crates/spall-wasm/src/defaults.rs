use spall_core::asset::LeafDefaults;
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;

#[wasm_bindgen]
impl AssetHandle {
    /// For each leaf, or for none: density, bond health, and 1 if it is anchored. 0 stands for no value.
    #[wasm_bindgen(js_name = leafDefaults)]
    pub fn leaf_defaults(&self) -> Vec<f64> {
        let row = |leaf: &LeafDefaults| {
            [leaf.density.unwrap_or(0.0), leaf.bond_health.unwrap_or(0.0), leaf.is_anchored.into()]
        };
        self.0.defaults.leaves.iter().flat_map(row).collect()
    }

    #[wasm_bindgen(js_name = setLeafDefaults)]
    pub fn set_leaf_defaults(&mut self, table: &[f64]) {
        let given = |value: f64| (value > 0.0).then_some(value);
        let leaf = |row: &[f64]| LeafDefaults {
            density: given(row[0]),
            bond_health: given(row[1]),
            is_anchored: row[2] > 0.0,
        };
        self.0.defaults.leaves = table.chunks_exact(3).map(leaf).collect();
    }

    #[wasm_bindgen(js_name = defaultOptions)]
    pub fn default_options(&self) -> String {
        self.0.defaults.options.clone()
    }

    #[wasm_bindgen(js_name = setDefaultOptions)]
    pub fn set_default_options(&mut self, json: String) {
        self.0.defaults.options = json;
    }
}
