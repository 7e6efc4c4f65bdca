//! Spall's geometry and graphs. The same input and seed give the same bytes on every platform.

#![forbid(unsafe_code)]

pub mod asset;
pub mod bounds;
pub mod container;
pub mod cut;
pub mod disjoint_sets;
pub mod error;
pub mod hull;
pub mod limits;
pub mod mesh;
pub mod pattern;
pub mod progress;
pub mod random;
pub mod save;
pub mod sort;
pub mod structure;

mod box_tree;
mod buckets;
mod few;
mod frame;
mod key_table;
mod numbering;
mod polygon;
mod slab;

pub use error::{Error, Result};

/// Marks an index that refers to nothing.
pub const NONE: u32 = u32::MAX;
