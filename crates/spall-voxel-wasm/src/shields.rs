use glam::{DMat3, DQuat, DVec3};
use spall_glue::refusal;
use spall_voxel::edit::{Edit, Frame, Shields};
use wasm_bindgen::prelude::*;

use crate::grid::GridHandle;
use crate::piece::MatterHandle;

#[wasm_bindgen]
#[derive(Default)]
pub struct ShieldsHandle(Shields);

#[wasm_bindgen]
impl ShieldsHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `frame` is the center, the rotation and the voxel's size.
    pub fn add(&mut self, piece: &GridHandle, matter: &MatterHandle, frame: &[f64], energy: f64, reach: f64) {
        let turn = DMat3::from_quat(DQuat::from_slice(&frame[3..]).normalize());
        let frame = Frame { center: DVec3::from_slice(frame), turn, voxel_size: frame[7] };
        self.0.add(&piece.grid, &matter.toughness, frame, energy, reach);
    }

    #[wasm_bindgen(js_name = shadowOn)]
    pub fn shadow_on(
        &self,
        index: usize,
        piece: &GridHandle,
        matter: &MatterHandle,
        edit: &[f64],
    ) -> Result<Vec<u32>, JsValue> {
        Ok(self.0.shadow_on(index, &piece.grid, &matter.toughness, &Edit::read(edit).map_err(refusal)?))
    }
}
