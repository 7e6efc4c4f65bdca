//! Bindings, with no logic. Large arrays stay in the module, and `ts/kernel` copies them out by address.

mod assembly;
mod asset;
mod defaults;
mod format;
mod graph;
mod join;
mod live;
mod mesh;
mod pattern;
mod progress;
mod saving;
mod stress;

use spall_glue::{refusal, span, vectors};
