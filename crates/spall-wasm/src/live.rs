use glam::{DVec3, Vec3};
use spall_core::asset::live::{Hit, Job, Style, Sweep};
use spall_core::cut::Plane;
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;
use crate::graph::{GraphHandle, damage_row};
use crate::refusal;

#[wasm_bindgen]
pub struct CutHandle(Job);

#[wasm_bindgen]
impl CutHandle {
    /// `hit` is its style, point, normal, radius, least size, pieces and seed.
    #[wasm_bindgen(constructor)]
    pub fn new(asset: &AssetHandle, leaves: Vec<u32>, hit: &[f64]) -> Self {
        let [point, normal]: [Vec3; 2] = [1, 4].map(|at| DVec3::from_slice(&hit[at..]).as_vec3());
        let (style, radius, least_size) = (Style::ALL[hit[0] as usize], hit[7] as f32, hit[8] as f32);
        let (pieces, seed) = (hit[9] as u32, hit[10] as u32);
        Self(Job::new(&asset.0, Hit { style, point, normal, radius, least_size, pieces, seed, leaves }))
    }

    pub fn advance(&mut self, asset: &AssetHandle, budget: f64) -> usize {
        self.0.advance(&asset.0, budget as usize, true)
    }

    #[wasm_bindgen(js_name = isDone)]
    pub fn is_done(&self) -> bool {
        self.0.is_done()
    }
}

#[wasm_bindgen]
impl AssetHandle {
    pub fn fork(&self, x: f64, y: f64, z: f64) -> AssetHandle {
        Self(self.0.fork(DVec3::new(x, y, z)))
    }

    #[wasm_bindgen(js_name = readyForCuts)]
    pub fn ready_for_cuts(&self) -> AssetHandle {
        Self(self.0.ready_for_cuts())
    }

    #[wasm_bindgen(js_name = finishCut)]
    pub fn finish_cut(&mut self, cut: CutHandle) -> bool {
        self.0.finish(cut.0)
    }

    /// For each leaf: the leaf that it is named after, the one that it was cut from, and 1 if it has been cut.
    pub fn lineage(&self) -> Vec<u32> {
        self.0
            .live
            .iter()
            .flat_map(|live| &live.leaves)
            .flat_map(|leaf| [leaf.name, leaf.source, leaf.is_cut.into()])
            .collect()
    }

    #[wasm_bindgen(js_name = withCuts)]
    pub fn with_cuts(&self, checkpoint: &[u8], has_sites: bool) -> Vec<u8> {
        self.0.with_cuts(checkpoint, has_sites)
    }

    #[wasm_bindgen(js_name = takeCuts)]
    pub fn take_cuts(&mut self, file: &[u8]) -> Result<Option<Vec<u8>>, JsValue> {
        self.0.take_cuts(file).map_err(refusal)
    }

    /// Those of `leaves` whose chunks a blade may have gone through.
    #[wasm_bindgen(js_name = leavesInSweep)]
    pub fn leaves_in_sweep(&self, leaves: &[u32], planes: &[f64]) -> Vec<u32> {
        self.0.leaves_in(&sweep(planes), leaves)
    }
}

#[wasm_bindgen]
impl GraphHandle {
    pub fn grow(&mut self, instance: u32, asset: &AssetHandle) -> Vec<u32> {
        self.graph.grow(instance, &asset.0)
    }

    pub fn sever(&mut self, instance: u32, asset: &AssetHandle, leaves: &[u32], planes: &[f64]) -> Vec<f64> {
        damage_row(self.graph.sever(instance, &asset.0, leaves, &sweep(planes))).into()
    }
}

/// The blade's plane and then the edges, each as a normal and an offset.
fn sweep(planes: &[f64]) -> Sweep {
    let plane = |row: &[f64]| Plane { normal: DVec3::from_slice(row), offset: row[3] };
    Sweep { plane: plane(planes), edges: planes[4..].chunks_exact(4).map(plane).collect() }
}
