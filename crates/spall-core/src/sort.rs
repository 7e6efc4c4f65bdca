//! Sorting by a float key. Every caller shares one compiled sort, which keeps the module small.

/// Sorts `items` by rising `key`. Equal keys keep their order.
pub fn by_float<T: Copy>(items: &mut [T], key: impl Fn(&T) -> f64) {
    by_integer(items, |item| {
        let bits = key(item).to_bits();
        if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }
    });
}

/// Sorts `items` by rising `key`. Equal keys keep their order.
pub fn by_integer<T: Copy>(items: &mut [T], key: impl Fn(&T) -> u64) {
    if items.len() < 2 {
        return;
    }
    let order = sorted(items.iter().map(key).zip(0..).collect());
    let unsorted = items.to_vec();
    for (item, (_, from)) in items.iter_mut().zip(order) {
        *item = unsorted[from as usize];
    }
}

#[inline(never)]
fn sorted(mut keys: Vec<(u64, u32)>) -> Vec<(u64, u32)> {
    keys.sort_unstable();
    keys
}
