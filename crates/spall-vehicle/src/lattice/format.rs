//! A lattice as bytes: its box, its node counts, and each node that is not zero. See docs/dents.md.

use glam::{DVec3, UVec3};

use super::{Lattice, Node};
use crate::lattice::MAX_LATTICE_SIZE;
use spall_core::container::Format;
use spall_core::{Error, Result};

const FORMAT: Format = Format { name: "lattice", magic: *b"SPLT", version: 1 };
/// Boxes come from colliders, which a game may compute with other rounding next time.
const BOX_TOLERANCE: f64 = 0.01;

impl Lattice {
    pub fn to_bytes(&self) -> Vec<u8> {
        let damaged = || self.nodes.iter().enumerate().filter(|(_, node)| node.map(f32::to_bits) != [0; 4]);
        FORMAT.write(|writer| {
            writer.pod([self.bounds.min, self.bounds.max]);
            writer.pod(self.counts);
            writer.count(damaged().count());
            for (at, &node) in damaged() {
                writer.count(at);
                writer.pod(node);
            }
        })
    }

    /// A lattice like this one, with the file's dents.
    pub fn with_bytes(&self, file: &[u8]) -> Result<Self> {
        let mut reader = FORMAT.open(file)?;
        let [min, max]: [DVec3; 2] = reader.floats(MAX_LATTICE_SIZE)?;
        if reader.pod::<UVec3>()? != self.counts {
            return Err(Error::WrongCheckpoint("another lattice resolution"));
        }
        if !min.abs_diff_eq(self.bounds.min, BOX_TOLERANCE) || !max.abs_diff_eq(self.bounds.max, BOX_TOLERANCE) {
            return Err(Error::WrongCheckpoint("another lattice box"));
        }
        let mut lattice = self.clone();
        lattice.repair();
        for _ in 0..reader.count(size_of::<Node>())? {
            let (at, node): (u32, Node) = (reader.index(self.nodes.len())?, reader.pod()?);
            let is_finite = node.iter().all(|value| value.abs() <= MAX_LATTICE_SIZE as f32);
            reader.check(is_finite && (0.0..=1.0).contains(&node[3]), "numbers")?;
            lattice.nodes[at as usize] = node;
        }
        reader.check(lattice.has_no_inverted_cell(), "cells")?;
        reader.finish().map(|()| lattice)
    }
}
