use glam::DVec3;
use spall_core::structure::{Graph, Hit, Strength};
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;

#[wasm_bindgen]
#[derive(Default)]
pub struct GraphHandle {
    graph: Graph,
    hit: Option<Hit>,
}

#[wasm_bindgen]
impl GraphHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the instance and its island. `strength` is bond health, joules, and joules for each square meter.
    #[wasm_bindgen(js_name = addInstance)]
    pub fn add_instance(&mut self, asset: &AssetHandle, scale: &[f64], strength: &[f64], anchored: &[u32]) -> Vec<u32> {
        let strength = Strength {
            bond_health: (strength[0] > 0.0).then_some(strength[0]),
            joules: strength[1],
            joules_per_area: strength[2],
        };
        <[u32; 2]>::from(self.graph.add_instance(&asset.0, DVec3::from_slice(scale), strength, anchored)).into()
    }

    #[wasm_bindgen(js_name = removeInstance)]
    pub fn remove_instance(&mut self, instance: u32) {
        self.graph.remove_instance(instance);
    }

    #[wasm_bindgen(js_name = removeLeaves)]
    pub fn remove_leaves(&mut self, instance: u32, leaves: &[u32]) {
        leaves.iter().for_each(|&leaf| self.graph.remove_leaf(instance, leaf));
    }

    pub fn reach(&mut self, instance: u32, leaves: &[u32], x: f64, y: f64, z: f64, radius: f64) {
        let hit = self.hit.get_or_insert_with(|| self.graph.start_hit());
        self.graph.reach(hit, instance, leaves, DVec3::new(x, y, z), radius);
    }

    /// For each instance that was reached: itself, health lost, joules spent and bonds broken.
    pub fn strike(&mut self, joules: f64) -> Vec<f64> {
        let damages = self.hit.take().map_or(Vec::new(), |hit| self.graph.strike(hit, joules));
        damages.iter().flat_map(|d| [d.instance.into(), d.health, d.joules, d.bonds_broken.into()]).collect()
    }

    /// For each split: the old island, the new one, a count, and that many pairs of instance and leaf.
    #[wasm_bindgen(js_name = splitIslands)]
    pub fn split_islands(&mut self) -> Vec<u32> {
        let mut table = Vec::new();
        for split in self.graph.split_islands() {
            table.extend([split.from, split.island, split.chunks.len() as u32]);
            table.extend(split.chunks.as_flattened());
        }
        table
    }

    pub fn hash(&self, instance: u32) -> u64 {
        self.graph.hash(instance)
    }

    /// Nodes, bonds, and bonds visited.
    pub fn counts(&self) -> Vec<f64> {
        vec![self.graph.node_count() as f64, self.graph.bond_count() as f64, self.graph.bonds_visited as f64]
    }
}
