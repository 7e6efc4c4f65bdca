//! Pairs up the edges of triangles. A *half edge*, `3 * triangle + corner`, runs from that corner to the next.

use crate::buckets::Buckets;

/// No other triangle has this edge.
pub const FREE: u32 = u32::MAX;
/// More than one other has it.
pub const CROWDED: u32 = u32::MAX - 1;

pub fn ends(triangles: &[[u32; 3]], half: usize) -> [u32; 2] {
    [triangles[half / 3][half % 3], triangles[half / 3][(half + 1) % 3]]
}

/// For each half edge, the other one between the same points, whichever way it runs.
pub fn mates(triangles: &[[u32; 3]], point_count: usize) -> Vec<u32> {
    let keyed = (0..3 * triangles.len()).map(|half| {
        let [a, b] = ends(triangles, half);
        (a.min(b), u64::from(a.max(b)) << 32 | half as u64)
    });
    let mut by_point = Buckets::new(point_count, keyed);
    let mut mates = vec![FREE; 3 * triangles.len()];
    for point in 0..point_count {
        let range = by_point.range(point);
        let keys = &mut by_point.items[range];
        keys.sort_unstable();
        for shared in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
            match *shared {
                [_] => {}
                [a, b] => (mates[a as u32 as usize], mates[b as u32 as usize]) = (b as u32, a as u32),
                _ => shared.iter().for_each(|&key| mates[key as u32 as usize] = CROWDED),
            }
        }
    }
    mates
}

/// What is left of directed edges when opposite ones have canceled.
pub fn uncanceled(edges: impl Iterator<Item = [u32; 2]>) -> Vec<[u32; 2]> {
    let mut keys: Vec<u64> =
        edges.map(|[a, b]| u64::from(a.min(b)) << 32 | u64::from(a.max(b)) << 1 | u64::from(a > b)).collect();
    keys.sort_unstable();
    let mut left = Vec::new();
    for shared in keys.chunk_by(|a, b| a >> 1 == b >> 1) {
        let (low, high) = ((shared[0] >> 32) as u32, shared[0] as u32 >> 1);
        let rising: i32 = shared.iter().map(|key| if key & 1 == 0 { 1 } else { -1 }).sum();
        left.extend((0..rising.abs()).map(|_| if rising > 0 { [low, high] } else { [high, low] }));
    }
    left
}
