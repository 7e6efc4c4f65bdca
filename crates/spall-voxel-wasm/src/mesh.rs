use spall_glue::span;
use spall_voxel::mesh::{ClearSet, Mesher};
use spall_voxel::tile::{Tile, tile_at};
use wasm_bindgen::prelude::*;

use crate::grid::GridHandle;

#[wasm_bindgen]
#[derive(Default)]
pub struct MesherHandle {
    mesher: Mesher,
}

#[wasm_bindgen]
impl MesherHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Where the quads are, until the next call.
    pub fn mesh(&mut self, grid: &GridHandle, key: u32, clear: &[u32]) -> Vec<u32> {
        span(self.mesher.mesh(&grid.grid, tile_at(key), &ClearSet::try_from(clear).unwrap_or_default())).into()
    }
}

#[wasm_bindgen]
impl GridHandle {
    #[wasm_bindgen(js_name = countIn)]
    pub fn count_in(&self, key: u32) -> u32 {
        self.grid.tile(tile_at(key)).map_or(0, Tile::count)
    }
}
