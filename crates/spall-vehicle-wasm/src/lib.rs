//! Bindings, with no logic, for `ts/kernel/vehicle`.

mod blocks;
mod dirt;
mod lattice;
