//! What only cars need. It is a module of its own, so that other games do not download it.

#![forbid(unsafe_code)]

pub mod dirt;
pub mod lattice;
