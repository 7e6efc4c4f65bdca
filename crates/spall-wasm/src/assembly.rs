use glam::Vec3;
use spall_core::asset::LeafDefaults;
use spall_core::asset::assemble::{Assembly, Part};
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;
use crate::mesh::MeshInput;
use crate::pattern::unpack_levels;
use crate::refusal;

#[wasm_bindgen]
pub struct AssemblyHandle(Assembly);

#[wasm_bindgen]
impl AssemblyHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(interior_material: u32) -> Self {
        Self(Assembly::new(interior_material))
    }

    /// `collider` holds the points of all the part's hulls, and `ends` the count of points up to the end of each.
    pub fn add(
        &mut self,
        id: String,
        input: MeshInput,
        density: Option<f64>,
        collider: &[f32],
        ends: &[u32],
    ) -> Result<(), JsValue> {
        let points: &[Vec3] = bytemuck::cast_slice(collider);
        let starts = [0].iter().chain(ends);
        let sets: Vec<_> = starts.zip(ends).map(|(&start, &end)| &points[start as usize..end as usize]).collect();
        let defaults = LeafDefaults { density, ..LeafDefaults::default() };
        self.0.add(Part { id, mesh: input.mesh, repair: input.repair, defaults, collider: &sets }).map_err(refusal)
    }

    pub fn finish(self, gap: Option<f64>, levels: &[f64], seed: f64) -> Result<AssetHandle, JsValue> {
        self.0.finish_in_levels(gap, &unpack_levels(levels), seed.to_bits()).map(AssetHandle).map_err(refusal)
    }
}
