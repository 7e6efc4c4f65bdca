//! Bindings, with no logic, for `ts/kernel/vehicle`.

mod blocks;
mod lattice;
