//! Spall's voxels. The same input gives the same bytes on every platform.

#![forbid(unsafe_code)]

pub mod grid;
pub mod import;
pub mod mesh;
pub mod tile;
