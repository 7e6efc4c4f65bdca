//! Bindings, with no logic, for `ts/kernel/voxel`.

mod format;
mod grid;
mod piece;
mod import;
mod mesh;
