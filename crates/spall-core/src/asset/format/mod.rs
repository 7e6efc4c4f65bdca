//! An asset as a file, which docs/file-format.md describes. A round trip changes no bit of it.

mod coding;
mod read;
mod write;

use crate::container::Format;

const FORMAT: Format = Format { name: "asset", magic: *b"SPAL", version: 1 };

const HEAD: [u8; 4] = *b"HEAD";
const CHUNKS: [u8; 4] = *b"CHNK";
const MESHES: [u8; 4] = *b"MESH";
const HULLS: [u8; 4] = *b"HULL";
const BONDS: [u8; 4] = *b"BOND";
const REPAIRS: [u8; 4] = *b"REPR";
const DEFAULTS: [u8; 4] = *b"DFLT";

#[cfg(test)]
mod tests;
