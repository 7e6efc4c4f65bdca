//! Spall's voxels. The same input gives the same bytes on every platform.

#![forbid(unsafe_code)]

pub mod boxes;
pub mod crumbs;
pub mod edit;
pub mod format;
pub mod grid;
pub mod import;
pub mod measure;
pub mod mesh;
pub mod query;
pub mod regions;
pub mod tile;
