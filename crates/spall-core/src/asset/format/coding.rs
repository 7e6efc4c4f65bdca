//! Lossless codes for the two things that fill an asset: items that repeat, and indices that stay near each other.
//!
//! A point of a crack is in several faces of several chunks, and in their hulls; a cut face has one normal. So each
//! distinct item is stored once, where it first comes, and after that as how many distinct items back it was.

use bytemuck::Pod;
use xxhash_rust::xxh64::xxh64;

use crate::Result;
use crate::container::{Reader, Writer};
use crate::key_table::KeyTable;

pub struct ItemWriter {
    item_bytes: usize,
    distinct: Vec<u8>,
    index_of: KeyTable,
}

impl ItemWriter {
    pub fn new(item_bytes: usize) -> Self {
        Self { item_bytes, distinct: Vec::new(), index_of: KeyTable::with_capacity(0) }
    }

    pub fn write<T: Pod>(&mut self, out: &mut Writer, items: &[T]) {
        self.write_bytes(out, bytemuck::cast_slice(items));
    }

    fn write_bytes(&mut self, out: &mut Writer, items: &[u8]) {
        for item in items.chunks_exact(self.item_bytes) {
            let (hash, count) = (xxh64(item, 0), self.distinct.len() / item.len());
            let index = self.index_of.get_or_insert([hash as u32, (hash >> 32) as u32, 0], count as u32) as usize;
            if self.distinct[index * item.len()..].starts_with(item) {
                out.count(count - index);
            } else {
                out.count(0);
                out.bytes(item);
                self.distinct.extend_from_slice(item);
            }
        }
    }
}

/// Items are read as 32-bit words, and each distinct one is checked once.
pub struct ItemReader {
    item_words: usize,
    is_sound: fn(&[u8]) -> bool,
    distinct: Vec<u32>,
}

impl ItemReader {
    pub fn new(item_words: usize, is_sound: fn(&[u8]) -> bool) -> Self {
        Self { item_words, is_sound, distinct: Vec::new() }
    }

    /// Fills `items`, whose length is a whole number of them.
    pub fn read<T: Pod>(&mut self, input: &mut Reader, items: &mut [T]) -> Result<()> {
        self.read_words(input, bytemuck::cast_slice_mut(items))
    }

    fn read_words(&mut self, input: &mut Reader, words: &mut [u32]) -> Result<()> {
        let size = self.item_words;
        for item in words.chunks_exact_mut(size) {
            let back = input.varint()? as usize;
            if back == 0 {
                let bytes = input.bytes(4 * size)?;
                input.check((self.is_sound)(bytes), "numbers")?;
                self.distinct.extend(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
            }
            let start = self.distinct.len().checked_sub(back.max(1).saturating_mul(size));
            let source = &self.distinct[start.ok_or_else(|| input.malformed("indices"))?..];
            // A copy of unknown length is a call out of the module, which costs more than the rest of the loop.
            match (item, source) {
                ([x, y, z], &[a, b, c, ..]) => (*x, *y, *z) = (a, b, c),
                ([x, y], &[a, b, ..]) => (*x, *y) = (a, b),
                (item, _) => item.copy_from_slice(&source[..size]),
            }
        }
        Ok(())
    }
}

/// Each index as its step from the last one, with the sign in the lowest bit.
pub fn write_triangles(out: &mut Writer, triangles: &[[u32; 3]]) {
    let mut last = 0;
    for &index in triangles.as_flattened() {
        let step = index.wrapping_sub(last) as i32;
        out.varint(((step << 1) ^ (step >> 31)) as u32);
        last = index;
    }
}

pub fn read_triangles(input: &mut Reader, count: usize, vertices: usize) -> Result<Vec<[u32; 3]>> {
    input.check((1..=input.remaining() / 3).contains(&count), "lengths")?;
    let (mut triangles, mut last, mut highest) = (vec![[0; 3]; count], 0u32, 0);
    for index in triangles.as_flattened_mut() {
        let coded = input.varint()?;
        last = last.wrapping_add((coded >> 1) ^ (coded & 1).wrapping_neg());
        (*index, highest) = (last, highest.max(last));
    }
    input.check((highest as usize) < vertices, "indices").map(|()| triangles)
}
