//! Numbers the items that one piece after another uses, from 0 in each, with nothing cleared between pieces.

pub struct Numbering {
    serial_of: Vec<u32>,
    first_serial: u32,
    /// One longer than it can be filled, so that `number` may write before it knows whether the item is new.
    items: Vec<u32>,
    count: u32,
}

impl Numbering {
    pub fn new(all_items: usize) -> Self {
        Self { serial_of: vec![0; all_items], first_serial: 1, items: vec![0; all_items + 1], count: 0 }
    }

    pub fn restart(&mut self) {
        self.first_serial += std::mem::take(&mut self.count);
    }

    /// Replaces each item by its number. No processor can guess which are new, so it does not branch on that.
    pub fn number(&mut self, items: &mut [u32]) {
        let (serial_of, numbered) = (&mut self.serial_of[..], &mut self.items[..]);
        let (first, mut count) = (self.first_serial, self.count);
        for item in items {
            let serial = &mut serial_of[*item as usize];
            let is_new = *serial < first;
            *serial = std::hint::select_unpredictable(is_new, first + count, *serial);
            numbered[count as usize] = std::mem::replace(item, *serial - first);
            count += u32::from(is_new);
        }
        self.count = count;
    }

    /// Of an item that has been numbered since the restart.
    pub fn number_of(&self, item: u32) -> u32 {
        self.serial_of[item as usize] - self.first_serial
    }

    /// In order of their numbers.
    pub fn items(&self) -> &[u32] {
        &self.items[..self.count as usize]
    }
}
