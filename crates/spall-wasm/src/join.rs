use glam::{DAffine3, DQuat, DVec3};
use spall_core::asset::join::{Joinery, Placement};
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;
use crate::mesh::MeshInput;
use crate::refusal;

#[wasm_bindgen]
pub struct JoineryHandle(Joinery);

#[wasm_bindgen]
impl JoineryHandle {
    /// Only the attributes of `example` count.
    #[wasm_bindgen(constructor)]
    pub fn new(example: MeshInput, interior_material: u32) -> Self {
        Self(Joinery::new(example.mesh.layout, interior_material))
    }

    /// `pose` is a position and then a unit quaternion.
    pub fn add(
        &mut self,
        source: &AssetHandle,
        prefix: &str,
        pose: &[f64],
        first_material: u32,
    ) -> Result<(), JsValue> {
        let pose = DAffine3::from_rotation_translation(DQuat::from_slice(&pose[3..]), DVec3::from_slice(pose));
        self.0.add(&source.0, Placement { prefix, pose, first_material }).map_err(refusal)
    }

    pub fn finish(self, gap: f64) -> AssetHandle {
        AssetHandle(self.0.finish(gap))
    }
}
