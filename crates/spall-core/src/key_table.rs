//! A small open-addressed map from three words to an index. The cutter's inner loops spend their time here,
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

pub struct KeyTable {
    slots: Vec<(Key, u32)>,
    count: usize,
}

impl KeyTable {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { slots: vec![([0; 3], NONE); (2 * capacity).next_power_of_two().max(16)], count: 0 }
    }

    pub fn get(&self, key: Key) -> Option<u32> {
        Some(self.slots[self.find(key)].1).filter(|&value| value != NONE)
    }

    /// The value stored under `key`. If there is none, stores `fresh` and returns it.
    #[inline]
    pub fn get_or_insert(&mut self, key: Key, fresh: u32) -> u32 {
        let slot = self.find(key);
        if self.slots[slot].1 != NONE {
            return self.slots[slot].1;
        }
        self.slots[slot] = (key, fresh);
        self.count += 1;
        if 2 * self.count > self.slots.len() {
            self.grow();
        }
        fresh
    }

    #[inline]
    fn find(&self, key: Key) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (hash_key(key) >> 36) as usize & mask;
        loop {
            let (held, value) = self.slots[slot];
            if value == NONE || (held[0] ^ key[0]) | (held[1] ^ key[1]) | (held[2] ^ key[2]) == 0 {
                return slot;
            }
            slot = (slot + 1) & mask;
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        let larger = vec![([0; 3], NONE); 2 * self.slots.len()];
        for (key, value) in std::mem::replace(&mut self.slots, larger) {
            if value != NONE {
                let slot = self.find(key);
                self.slots[slot] = (key, value);
            }
        }
    }
}
