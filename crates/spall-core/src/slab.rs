//! A vector whose freed slots are used again, so that indices stay valid and memory stays flat.

use std::ops::{Index, IndexMut};

#[derive(Default)]
pub struct Slab<T> {
    items: Vec<T>,
    free: Vec<u32>,
}

impl<T: Default> Slab<T> {
    pub fn insert(&mut self, item: T) -> u32 {
        let Some(slot) = self.free.pop() else {
            self.items.push(item);
            return self.items.len() as u32 - 1;
        };
        self[slot] = item;
        slot
    }

    /// Leaves the default value in the slot.
    pub fn remove(&mut self, slot: u32) -> T {
        self.free.push(slot);
        std::mem::take(&mut self[slot])
    }

    /// Free slots are among them, with the default value.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.items.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut()
    }

    pub fn count(&self) -> usize {
        self.items.len() - self.free.len()
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: u32) -> &T {
        &self.items[slot as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.items[slot as usize]
    }
}
