//! Bindings, with no logic. Large arrays stay in the module, and `ts/kernel` copies them out by address.

mod assembly;
mod asset;
mod blocks;
mod defaults;
mod format;
mod graph;
mod join;
mod lattice;
mod mesh;
mod pattern;
mod progress;
mod saving;

use glam::DVec3;
use wasm_bindgen::prelude::*;

/// Thrown as the string `code message`.
fn refusal(error: spall_core::Error) -> JsValue {
    format!("{} {error}", error.code()).into()
}

/// An array's address, and its length, both in 32-bit words.
fn span<T: bytemuck::Pod>(items: &[T]) -> [u32; 2] {
    [(items.as_ptr() as usize / 4) as u32, (size_of_val(items) / 4) as u32]
}

fn vectors(values: &[f64]) -> Vec<DVec3> {
    values.chunks_exact(3).map(DVec3::from_slice).collect()
}
