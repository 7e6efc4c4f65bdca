use spall_glue::refusal;
use spall_voxel::format::{self, StoredPiece};
use wasm_bindgen::prelude::*;

use crate::grid::GridHandle;

/// A shape's state on its way into a file, or out of one.
#[wasm_bindgen]
pub struct StateHandle {
    numbers: Vec<f64>,
    pieces: Vec<StoredPiece>,
}

#[wasm_bindgen]
impl StateHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(numbers: Vec<f64>) -> Self {
        Self { numbers, pieces: Vec::new() }
    }

    pub fn add(&mut self, numbers: Vec<f64>, piece: &GridHandle) {
        self.pieces.push(StoredPiece { numbers, grid: piece.grid.clone() });
    }

    pub fn write(&self, original: &GridHandle) -> Vec<u8> {
        format::write(&original.grid, &self.numbers, &self.pieces)
    }

    pub fn read(original: &GridHandle, file: &[u8]) -> Result<Self, JsValue> {
        format::read(&original.grid, file).map(|(numbers, pieces)| Self { numbers, pieces }).map_err(refusal)
    }

    /// Those of the piece that was taken last, or before that the shape's.
    pub fn numbers(&self) -> Vec<f64> {
        self.numbers.clone()
    }

    /// From the last to the first.
    #[wasm_bindgen(js_name = takePiece)]
    pub fn take_piece(&mut self) -> Option<GridHandle> {
        let StoredPiece { numbers, grid } = self.pieces.pop()?;
        self.numbers = numbers;
        Some(GridHandle { grid })
    }
}
