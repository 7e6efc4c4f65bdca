use spall_core::asset::Asset;
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;
use crate::refusal;

#[wasm_bindgen]
impl AssetHandle {
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(file: &[u8]) -> Result<AssetHandle, JsValue> {
        Asset::from_bytes(file).map(Self).map_err(refusal)
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Result<Vec<u8>, JsValue> {
        self.0.to_bytes().map_err(refusal)
    }

    /// Of each attribute.
    #[wasm_bindgen(js_name = itemSizes)]
    pub fn item_sizes(&self) -> Vec<u32> {
        self.0.chunks[0].mesh.layout.iter().map(|attribute| attribute.item_size as u32).collect()
    }

    #[wasm_bindgen(js_name = attributeName)]
    pub fn attribute_name(&self, index: usize) -> String {
        self.0.chunks[0].mesh.layout[index].name.clone()
    }
}
