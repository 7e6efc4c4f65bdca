//! Bindings, with no logic, for `ts/kernel/voxel`.

mod grid;
mod import;
mod mesh;
