//! A flood fill inside one tile, a row of 16 voxels at a time.

use crate::tile::{CELLS, Mask, NO_VOXELS, ROWS, Tile};

/// The voxels of `tile` that are joined, within it, to the solid voxels `bits` of `row`.
pub fn flood(tile: &Tile, row: usize, bits: u16, stack: &mut Vec<(u8, u16)>) -> Mask {
    if tile.count() as usize == CELLS && !tile.has_cuts() {
        return [u16::MAX; ROWS];
    }
    let (solid, cuts) = (tile.solid(), [0, 1, 2].map(|axis| tile.cuts(axis)));
    let mut found = NO_VOXELS;
    let mut reach = |row: usize, bits: u16, stack: &mut Vec<(u8, u16)>| {
        let fresh = bits & solid[row] & !found[row];
        if fresh != 0 {
            let run = spread(fresh, solid[row] & solid[row] >> 1 & !cuts[0][row]);
            found[row] |= run;
            stack.push((row as u8, run));
        }
    };
    reach(row, bits, stack);
    while let Some((row, bits)) = stack.pop() {
        let row = row as usize;
        for (axis, step, place) in [(1, 1, row & 15), (2, 16, row >> 4)] {
            if place > 0 {
                reach(row - step, bits & !cuts[axis][row - step], stack);
            }
            if place < 15 {
                reach(row + step, bits & !cuts[axis][row], stack);
            }
        }
    }
    found
}

/// Spreads `bits` both ways along a row, where bit `x` of `links` joins `x` to `x + 1`. A Kogge-Stone fill.
#[inline]
fn spread(mut bits: u16, mut links: u16) -> u16 {
    for shift in [1, 2, 4, 8] {
        bits |= (bits & links) << shift | (bits >> shift & links);
        links &= links >> shift;
    }
    bits
}
