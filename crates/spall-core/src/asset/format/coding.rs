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
    #[inline(never)]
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

/// Refuses NaN, and any number that is larger in size than a limit.
pub struct ItemReader<'a> {
    item_bytes: usize,
    /// For the even and the odd 32-bit words of an item, the most that each may be without its sign.
    limits: [u32; 2],
    distinct: Vec<&'a [u8]>,
}

impl<'a> ItemReader<'a> {
    pub fn of_f32(item_size: usize, limit: f32) -> Self {
        Self { item_bytes: 4 * item_size, limits: [limit.to_bits(); 2], distinct: Vec::new() }
    }

    pub fn of_f64(item_size: usize, limit: f64) -> Self {
        Self { item_bytes: 8 * item_size, limits: [u32::MAX, (limit.to_bits() >> 32) as u32], distinct: Vec::new() }
    }

    /// Fills `items`, whose length is a whole number of them.
    pub fn read<T: Pod>(&mut self, input: &mut Reader<'a>, items: &mut [T]) -> Result<()> {
        self.read_bytes(input, bytemuck::cast_slice_mut(items))
    }

    #[inline(never)]
    fn read_bytes(&mut self, input: &mut Reader<'a>, items: &mut [u8]) -> Result<()> {
        // Loading spends most of its time here, and a copy of unknown length is a call out of the module.
        match self.item_bytes {
            8 => self.read_sized(input, items, 8),
            12 => self.read_sized(input, items, 12),
            size => self.read_sized(input, items, size),
        }
    }

    #[inline(always)]
    fn read_sized(&mut self, input: &mut Reader<'a>, items: &mut [u8], size: usize) -> Result<()> {
        let mut is_sound = true;
        for item in items.chunks_exact_mut(size) {
            let back = input.varint()? as usize;
            let source = if back == 0 {
                let bytes = input.bytes(size)?;
                for (at, &word) in bytes.as_chunks().0.iter().enumerate() {
                    is_sound &= u32::from_le_bytes(word) & (u32::MAX >> 1) <= self.limits[at % 2];
                }
                self.distinct.push(bytes);
                bytes
            } else {
                self.distinct.get(self.distinct.len().wrapping_sub(back)).ok_or_else(|| input.malformed("indices"))?
            };
            item.copy_from_slice(&source[..size]);
        }
        input.check(is_sound, "numbers")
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
