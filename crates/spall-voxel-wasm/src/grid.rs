use glam::IVec3;
use spall_glue::refusal;
use spall_voxel::grid::Grid;
use spall_voxel::tile::key_of;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct GridHandle {
    pub(crate) grid: Grid,
}

#[wasm_bindgen]
impl GridHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(x: i32, y: i32, z: i32) -> Result<Self, JsValue> {
        Ok(Self { grid: Grid::new(IVec3::new(x, y, z)).map_err(refusal)? })
    }

    pub fn copy(&self) -> Self {
        Self { grid: self.grid.clone() }
    }

    pub fn size(&self) -> Vec<i32> {
        self.grid.size().to_array().into()
    }

    pub fn count(&self) -> u32 {
        self.grid.count()
    }

    pub fn get(&self, x: i32, y: i32, z: i32) -> u8 {
        self.grid.get(IVec3::new(x, y, z))
    }

    pub fn set(&mut self, x: i32, y: i32, z: i32, index: u8) -> Result<(), JsValue> {
        self.grid.set(IVec3::new(x, y, z), index).map_err(refusal)
    }

    pub fn fill(&mut self, corners: &[i32], index: u8) -> Result<(), JsValue> {
        self.grid.fill(IVec3::from_slice(corners), IVec3::from_slice(&corners[3..]), index).map_err(refusal)
    }

    pub fn tiles(&self) -> Vec<u32> {
        self.grid.tiles().map(|(at, _)| key_of(at)).collect()
    }

    #[wasm_bindgen(js_name = takeChanged)]
    pub fn take_changed(&mut self) -> Vec<u32> {
        self.grid.take_changed()
    }
}
