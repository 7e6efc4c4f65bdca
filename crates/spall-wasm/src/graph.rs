use glam::{DQuat, DVec3};
use spall_core::structure::{Budget, Damage, Graph, Hit, HitPointRule, Placed, Strength};
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;

#[wasm_bindgen]
#[derive(Default)]
pub struct GraphHandle {
    pub(crate) graph: Graph,
    hit: Option<Hit>,
    near: Vec<(u32, f64)>,
}

#[wasm_bindgen]
impl GraphHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `strength` is bond health or 0, joules, and joules for each square meter.
    #[wasm_bindgen(js_name = addInstance)]
    pub fn add_instance(&mut self, asset: &AssetHandle, scale: &[f64], strength: &[f64], is_held: bool) -> u32 {
        let bond_health = (strength[0] > 0.0).then_some(strength[0]);
        let strength = Strength { bond_health, joules: strength[1], joules_per_area: strength[2] };
        self.graph.add_instance(&asset.0, DVec3::from_slice(scale), strength, is_held)
    }

    #[wasm_bindgen(js_name = setAnchors)]
    pub fn set_anchors(&mut self, instance: u32, asset: &AssetHandle, leaves: &[u32]) {
        self.graph.set_anchors(instance, &asset.0, leaves);
    }

    /// `places` has for each of the two: its instance, position and rotation.
    pub fn link(
        &mut self,
        first: &AssetHandle,
        second: &AssetHandle,
        places: &[f64],
        first_leaf: u32,
        gap: f64,
    ) -> usize {
        let pair = [(first, places), (second, &places[8..])].map(|(asset, row)| Placed {
            instance: row[0] as u32,
            asset: &asset.0,
            position: DVec3::from_slice(&row[1..]),
            rotation: DQuat::from_slice(&row[4..]),
        });
        self.graph.link(pair, first_leaf, gap)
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

    #[wasm_bindgen(js_name = reachAround)]
    pub fn reach_around(&mut self, instance: u32, leaves: &[u32], x: f64, y: f64, z: f64) {
        let hit = self.hit.get_or_insert_with(|| self.graph.start_hit());
        self.graph.reach_around(hit, instance, leaves, DVec3::new(x, y, z));
    }

    /// A row of damage for each instance that was reached.
    pub fn strike(&mut self, joules: f64) -> Vec<f64> {
        let damages = self.hit.take().map_or(Vec::new(), |hit| self.graph.strike(hit, joules));
        damages.into_iter().flat_map(damage_row).collect()
    }

    #[wasm_bindgen(js_name = damageLeaves)]
    pub fn damage_leaves(&mut self, instance: u32, leaves: &[u32], health: f64) -> Vec<f64> {
        damage_row(self.graph.damage_leaves(instance, leaves, health)).into()
    }

    pub fn shatter(&mut self, instance: u32) {
        self.graph.shatter(instance);
    }

    #[wasm_bindgen(js_name = hitPointsTaken)]
    pub fn hit_points_taken(&self, instance: u32) -> f64 {
        self.graph.hit_points_taken(instance)
    }

    /// `query` is a point, a scale and a radius.
    #[wasm_bindgen(js_name = reachLeaves)]
    pub fn reach_leaves(&mut self, asset: &AssetHandle, leaves: &[u32], query: &[f64]) {
        let (point, scale) = (DVec3::from_slice(query), DVec3::from_slice(&query[3..]));
        self.near.extend(asset.0.leaves_within(leaves, point, scale, query[6]));
    }

    /// `rule` has the fields of `HitPointRule` in order. `touched` is a leaf at a distance of 0, if there is one.
    /// Returns a row of damage, and then the leaves that the threshold reached.
    pub fn wound(&mut self, instance: u32, asset: &AssetHandle, points: f64, rule: &[f64], touched: i32) -> Vec<f64> {
        let rule = HitPointRule {
            threshold: rule[0],
            accumulates: rule[1] > 0.0,
            fades_by: rule[2],
            support_depth: rule[3] as u32,
            immune_depths: rule[4] as u32,
        };
        let mut near = std::mem::take(&mut self.near);
        near.extend(u32::try_from(touched).map(|leaf| (leaf, 0.0)));
        let (damage, reached) = self.graph.wound(instance, &asset.0, &near, points, rule);
        damage_row(damage).into_iter().chain(reached.into_iter().map(f64::from)).collect()
    }

    /// 1 if a search is still to end. Then for each split: a count, and that many pairs of instance and leaf.
    #[wasm_bindgen(js_name = splitIslands)]
    pub fn split_islands(&mut self, budget: f64, drops_unreached: bool) -> Vec<u32> {
        let splits = self.graph.split_islands(Budget { bonds: budget as u64, drops_unreached });
        let mut table = vec![self.graph.is_searching().into()];
        for split in splits {
            table.push(split.len() as u32);
            table.extend_from_slice(split.as_flattened());
        }
        table
    }

    /// For each: its leaf, the other instance and leaf or -1 twice, its centroid, its health and its full health.
    #[wasm_bindgen(js_name = liveBonds)]
    pub fn live_bonds(&self, instance: u32) -> Vec<f64> {
        let mut table = Vec::new();
        for bond in self.graph.live_bonds(instance) {
            let ([other, leaf], DVec3 { x, y, z }) = (bond.other.map(|index| f64::from(index as i32)), bond.centroid);
            table.extend([bond.leaf.into(), other, leaf, x, y, z, bond.health, bond.full_health]);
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

/// The instance, health lost, joules spent and bonds broken.
pub(crate) fn damage_row(damage: Damage) -> [f64; 4] {
    [damage.instance.into(), damage.health, damage.joules, damage.bonds_broken.into()]
}
