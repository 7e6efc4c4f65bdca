use glam::IVec3;
use spall_glue::refusal;
use spall_voxel::import::Placement;
use wasm_bindgen::prelude::*;

use crate::grid::GridHandle;

/// Three axes, three signs and a shift.
fn read_placement(values: &[i32]) -> Placement {
    let axis = [0, 1, 2].map(|index| values[index] as usize);
    Placement { axis, sign: IVec3::from_slice(&values[3..]), shift: IVec3::from_slice(&values[6..]) }
}

#[wasm_bindgen]
impl GridHandle {
    #[wasm_bindgen(js_name = setListed)]
    pub fn set_listed(&mut self, list: &[u8], placement: &[i32]) -> Result<(), JsValue> {
        self.grid.set_listed(list, &read_placement(placement)).map_err(refusal)
    }

    #[wasm_bindgen(js_name = setLayer)]
    pub fn set_layer(&mut self, z: i32, cells: &[u8]) -> Result<(), JsValue> {
        self.grid.set_layer(z, cells).map_err(refusal)
    }

    pub fn stamp(&mut self, source: &GridHandle, placement: &[i32]) -> Result<(), JsValue> {
        self.grid.stamp(&source.grid, &read_placement(placement)).map_err(refusal)
    }

    #[wasm_bindgen(js_name = filledBox)]
    pub fn filled_box(&self) -> Vec<i32> {
        self.grid.filled_box().iter().flatten().flat_map(IVec3::to_array).collect()
    }
}
