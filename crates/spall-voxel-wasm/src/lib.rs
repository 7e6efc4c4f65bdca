//! Bindings, with no logic, for `ts/kernel/voxel`.

mod format;
mod grid;
mod import;
mod mesh;
mod piece;
mod shields;
