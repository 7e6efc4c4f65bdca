use glam::DVec3;
use spall_core::asset::{Asset, Masonry, Opening};
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;
use crate::refusal;

#[wasm_bindgen]
impl AssetHandle {
    /// `shape` is the size, and then each opening's x, y, width and height.
    pub fn masonry(rows: usize, columns: usize, is_staggered: bool, shape: &[f64]) -> Result<AssetHandle, JsValue> {
        let openings = shape[3..].as_chunks().0.iter().map(|&[x, y, width, height]| Opening { x, y, width, height });
        let wall =
            Masonry { rows, columns, size: DVec3::from_slice(shape), is_staggered, openings: openings.collect() };
        Asset::masonry(&wall).map(Self).map_err(refusal)
    }
}
