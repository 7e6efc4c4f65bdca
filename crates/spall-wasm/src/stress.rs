use glam::{DQuat, DVec3};
use spall_core::structure::{Material, Placed};
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;
use crate::graph::GraphHandle;

#[wasm_bindgen]
impl GraphHandle {
    /// `row` has a position, a rotation, gravity, the heaviness, and the fields of `Material` in order.
    pub fn bear(&mut self, instance: u32, asset: &AssetHandle, row: &[f64]) {
        let &[heaviness, density, stiffness, compression, tension, shear, friction] = &row[10..] else { return };
        let (position, rotation) = (DVec3::from_slice(row), DQuat::from_slice(&row[3..]));
        let material = Material { density, stiffness, compression, tension, shear, friction };
        let placed = Placed { instance, asset: &asset.0, position, rotation };
        self.graph.bear(placed, material, heaviness, DVec3::from_slice(&row[7..]));
    }

    /// `load` is a force and a moment.
    pub fn press(&mut self, instance: u32, leaf: u32, load: &[f64], is_blow: bool) {
        self.graph.press(instance, leaf, [DVec3::from_slice(load), DVec3::from_slice(&load[3..])], is_blow);
    }

    pub fn spin(&mut self, instance: u32, leaf: u32, x: f64, y: f64, z: f64) {
        self.graph.spin(instance, leaf, DVec3::new(x, y, z));
    }

    #[wasm_bindgen(js_name = hasStressWork)]
    pub fn has_stress_work(&self) -> bool {
        self.graph.stress.has_work()
    }

    #[wasm_bindgen(js_name = solveStress)]
    pub fn solve_stress(&mut self, budget: f64) -> usize {
        self.graph.solve_stress(budget as u64)
    }

    /// For each instance, the fields of `Strain` in order.
    #[wasm_bindgen(js_name = wearOverloaded)]
    pub fn wear_overloaded(&mut self, seconds: f64, rate: f64) -> Vec<f64> {
        let mut table = Vec::new();
        for strain in self.graph.wear_overloaded(seconds, rate) {
            let DVec3 { x, y, z } = strain.point;
            table.extend_from_slice(&[strain.instance.into(), strain.leaf.into(), x, y, z]);
            table.extend_from_slice(&[strain.usage, strain.health, strain.cracked.into(), strain.broken.into()]);
        }
        table
    }

    /// 1 if it has converged. Then for each bond, the fields of `Load` in order, with -1 twice for the foundation.
    pub fn loads(&mut self, instance: u32) -> Vec<f64> {
        let (loads, has_converged) = self.graph.loads(instance);
        let mut table = vec![has_converged.into()];
        for load in loads {
            let [other, leaf] = load.other.map(|index| f64::from(index as i32));
            table.extend_from_slice(&[load.leaf.into(), other, leaf]);
            table.extend_from_slice(bytemuck::cast_slice(&[load.point, load.force, load.moment]));
            table.extend_from_slice(&[load.compression, load.tension, load.shear, load.usage, load.is_cracked.into()]);
        }
        table
    }

    /// Work done and answers found, ever.
    #[wasm_bindgen(js_name = stressCounts)]
    pub fn stress_counts(&self) -> Vec<f64> {
        vec![self.graph.stress.work as f64, self.graph.stress.answers as f64]
    }
}
