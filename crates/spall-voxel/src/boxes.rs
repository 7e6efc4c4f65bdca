//! Covers voxels exactly with few boxes, for colliders. Greedy: each box grows along X, then Z, then Y.

use glam::IVec3;

use crate::grid::{Grid, between};
use crate::tile::{SIDE, Tile};

/// The low corner and the size, in voxels.
pub type Cuboid = [IVec3; 2];

/// Voxels along the side of a window, which may start anywhere.
pub const WINDOW: i32 = 32;
/// Tiles along the side of a block.
pub const BLOCK: i32 = 4;

/// The voxels of the window whose low corner is `corner`.
pub fn window(grid: &Grid, corner: IVec3) -> Vec<Cuboid> {
    let mut rows = vec![0; (WINDOW * WINDOW) as usize];
    for at in grid.tiles_within(corner, corner + WINDOW - 1) {
        let (from, solid) = (at * SIDE - corner, grid.tile(at).map_or(&[][..], |tile| tile.solid()));
        for (row, &bits) in (0..).zip(solid) {
            let (y, z) = (from.y + (row & 15), from.z + (row >> 4));
            if (0..WINDOW).contains(&y) && (0..WINDOW).contains(&z) {
                rows[(y + WINDOW * z) as usize] |= (u64::from(bits) << (from.x + SIDE) >> SIDE) as u32;
            }
        }
    }
    merge(&mut rows, WINDOW as usize, corner, IVec3::ONE)
}

/// The level layers that fill a tile from side to side, merged over a block: floors, and all that is buried.
pub fn slabs(grid: &Grid, block: IVec3) -> Vec<Cuboid> {
    const HEIGHT: i32 = BLOCK * SIDE;
    let mut rows = [0; (HEIGHT * BLOCK) as usize];
    for at in between(IVec3::ZERO, IVec3::splat(BLOCK - 1)) {
        let layers = grid.tile(block * BLOCK + at).map_or(0, full_layers);
        for y in 0..SIDE {
            rows[(at.y * SIDE + y + HEIGHT * at.z) as usize] |= u32::from(layers >> y & 1) << at.x;
        }
    }
    merge(&mut rows, HEIGHT as usize, block * HEIGHT, IVec3::new(SIDE, 1, SIDE))
}

/// What the slabs leave of one tile.
pub fn details(grid: &Grid, at: IVec3) -> Vec<Cuboid> {
    let Some(tile) = grid.tile(at) else { return Vec::new() };
    let layers = full_layers(tile);
    let mut rows: [u32; 256] =
        std::array::from_fn(|row| if layers >> (row & 15) & 1 == 1 { 0 } else { tile.solid()[row].into() });
    merge(&mut rows, SIDE as usize, at * SIDE, IVec3::ONE)
}

fn full_layers(tile: &Tile) -> u16 {
    let mut common = [u16::MAX; 16];
    for slice in tile.solid().as_chunks::<16>().0 {
        common = std::array::from_fn(|y| common[y] & slice[y]);
    }
    (0..16).fold(0, |layers, y| layers | u16::from(common[y] == u16::MAX) << y)
}

/// Uses up `rows`, where bit `x` of row `y + height z` is a cell of the size `cell`.
fn merge(rows: &mut [u32], height: usize, corner: IVec3, cell: IVec3) -> Vec<Cuboid> {
    let depth = rows.len() / height;
    let mut boxes = Vec::new();
    for y in 0..height {
        for z in 0..depth {
            while let bits @ 1.. = rows[y + height * z] {
                let x = bits.trailing_zeros();
                let width = (bits >> x).trailing_ones();
                let run = u32::MAX >> (32 - width) << x;
                let holds = |y: usize, z: usize| rows[y + height * z] & run == run;
                let far = (z + 1..depth).find(|&z| !holds(y, z)).unwrap_or(depth);
                let top = (y + 1..height).find(|&y| !(z..far).all(|z| holds(y, z))).unwrap_or(height);
                for z in z..far {
                    rows[y + height * z..top + height * z].iter_mut().for_each(|row| *row &= !run);
                }
                let low = IVec3::new(x as i32, y as i32, z as i32);
                boxes.push([corner + low * cell, IVec3::new(width as i32, (top - y) as i32, (far - z) as i32) * cell]);
            }
        }
    }
    boxes
}
