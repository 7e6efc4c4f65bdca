//! How errors and arrays cross the boundary of any of the modules.

use glam::DVec3;
use wasm_bindgen::prelude::*;

/// Thrown as the string `code message`.
pub fn refusal(error: spall_core::Error) -> JsValue {
    format!("{} {error}", error.code()).into()
}

/// An array's address, and its length, both in 32-bit words.
pub fn span<T: bytemuck::Pod>(items: &[T]) -> [u32; 2] {
    [(items.as_ptr() as usize / 4) as u32, (size_of_val(items) / 4) as u32]
}

pub fn vectors(values: &[f64]) -> Vec<DVec3> {
    values.chunks_exact(3).map(DVec3::from_slice).collect()
}
