//! A small chained map from three words to an index. The cutter's inner loops spend their time here,
//! and it cannot be iterated, so its order cannot leak into a result.

use crate::NONE;

pub type Key = [u32; 3];

/// Its high bits are the well-mixed ones.
#[inline]
pub fn hash_key(key: Key) -> u64 {
    // Round floats have all their information in the high bits, so each word is folded down first.
    let fold = |word: u32| u64::from(word ^ (word >> 17));
    let hash = (fold(key[0]) << 32 | fold(key[1])).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash ^ (hash >> 32) ^ fold(key[2])).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

struct Entry {
    key: Key,
    value: u32,
    /// An earlier one in the same slot.
    next: u32,
}

/// The slots are one word each and the entries lie in order of arrival, so little memory is cleared or touched.
pub struct KeyTable {
    slots: Vec<u32>,
    entries: Vec<Entry>,
}

impl KeyTable {
    #[inline(never)]
    pub fn with_capacity(capacity: usize) -> Self {
        Self { slots: vec![NONE; (2 * capacity).next_power_of_two().max(16)], entries: Vec::with_capacity(capacity) }
    }

    pub fn get(&self, key: Key) -> Option<u32> {
        self.find(key, self.slots[self.slot_of(key)])
    }

    /// The value stored under `key`. If there is none, stores `fresh` and returns it.
    #[inline(never)]
    pub fn get_or_insert(&mut self, key: Key, fresh: u32) -> u32 {
        let slot = self.slot_of(key);
        if let Some(value) = self.find(key, self.slots[slot]) {
            return value;
        }
        let next = std::mem::replace(&mut self.slots[slot], self.entries.len() as u32);
        self.entries.push(Entry { key, value: fresh, next });
        if 2 * self.entries.len() > self.slots.len() {
            self.grow();
        }
        fresh
    }

    #[inline]
    fn slot_of(&self, key: Key) -> usize {
        (hash_key(key) >> 36) as usize & (self.slots.len() - 1)
    }

    #[inline]
    fn find(&self, key: Key, mut index: u32) -> Option<u32> {
        loop {
            let Entry { key: held, value, next } = self.entries.get(index as usize)?;
            if (held[0] ^ key[0]) | (held[1] ^ key[1]) | (held[2] ^ key[2]) == 0 {
                return Some(*value);
            }
            index = *next;
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.slots = vec![NONE; 4 * self.slots.len()];
        for index in 0..self.entries.len() {
            let slot = self.slot_of(self.entries[index].key);
            self.entries[index].next = std::mem::replace(&mut self.slots[slot], index as u32);
        }
    }
}
