//! Dirt as bytes: whether there is any, and if so every node. See docs/dirt.md.

use super::{Dirt, NODES, Node};
use spall_core::Result;
use spall_core::container::Format;

const FORMAT: Format = Format { name: "dirt", magic: *b"SPDI", version: 1 };

impl Dirt {
    pub fn to_bytes(&self) -> Vec<u8> {
        let is_dirty = self.cover() > 0.0;
        FORMAT.write(|writer| {
            writer.flag(is_dirty);
            if is_dirty {
                writer.bytes(bytemuck::cast_slice(&self.nodes));
            }
        })
    }

    /// Changes nothing unless the file is sound.
    pub fn restore(&mut self, file: &[u8]) -> Result<()> {
        let mut reader = FORMAT.open(file)?;
        let bytes = if reader.flag()? { reader.bytes(NODES * size_of::<Node>())? } else { &[] };
        reader.finish()?;
        self.nodes.fill([0; 5]);
        bytemuck::cast_slice_mut(&mut self.nodes)[..bytes.len()].copy_from_slice(bytes);
        self.forget_color_if_clean();
        Ok(())
    }
}
