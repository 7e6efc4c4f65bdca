//! A cube of 16 voxels a side: the unit of storage, of search, of colliders and of meshes.

use std::cell::Cell;

use glam::IVec3;
use xxhash_rust::xxh64::xxh64;

use crate::measure::Measure;

pub const SIDE: i32 = 16;
pub const ROWS: usize = 256;
pub const CELLS: usize = 4096;

/// One bit for each voxel of a tile: bit `x` of row `y + 16 z`.
pub type Mask = [u16; ROWS];
pub const NO_VOXELS: Mask = [0; ROWS];

#[derive(Clone)]
pub struct Tile {
    cells: [u8; CELLS],
    solid: Mask,
    count: u32,
    /// For each axis, the voxels that are disconnected from the next one along it. Both are always solid.
    cuts: Option<Box<[Mask; 3]>>,
    /// What was worked out since the last change. A measure comes with the hash of the densities that it is for.
    hash: Cell<Option<u64>>,
    pub(crate) measure: Cell<Option<(u64, Measure)>>,
}

/// The tile that holds a voxel.
#[inline]
pub fn tile_of(voxel: IVec3) -> IVec3 {
    voxel >> 4
}

/// Where a voxel is in its tile's cells: `x + 16 y + 256 z`.
#[inline]
pub fn cell_of(voxel: IVec3) -> usize {
    ((voxel.x & 15) | (voxel.y & 15) << 4 | (voxel.z & 15) << 8) as usize
}

/// The reverse of `cell_of`, from the tile's low corner.
#[inline]
pub fn place_of(cell: usize) -> IVec3 {
    IVec3::new(cell as i32 & 15, cell as i32 >> 4 & 15, cell as i32 >> 8)
}

/// How a tile is named across the boundary and in files: `x + 256 y + 65536 z`.
pub fn key_of(tile: IVec3) -> u32 {
    (tile.x | tile.y << 8 | tile.z << 16) as u32
}

pub fn tile_at(key: u32) -> IVec3 {
    IVec3::new(key as i32 & 255, key as i32 >> 8 & 255, key as i32 >> 16 & 255)
}

#[inline]
pub fn has(mask: &Mask, cell: usize) -> bool {
    mask[cell >> 4] >> (cell & 15) & 1 == 1
}

/// Calls `visit` with each cell that is set, in rising order.
#[inline]
pub fn for_each_cell(mask: &Mask, mut visit: impl FnMut(usize)) {
    for (row, &bits) in mask.iter().enumerate() {
        let mut left = bits;
        while left != 0 {
            visit(row << 4 | left.trailing_zeros() as usize);
            left &= left - 1;
        }
    }
}

/// The least and the greatest place that is set, from the tile's low corner.
pub fn bounds_of(mask: &Mask) -> Option<(IVec3, IVec3)> {
    let mut filled = [0u16; 3];
    for (row, &bits) in mask.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
        filled = [filled[0] | bits, filled[1] | 1 << (row & 15), filled[2] | 1 << (row >> 4)];
    }
    let min = IVec3::from_array(filled.map(|bits| bits.trailing_zeros() as i32));
    (filled[0] != 0).then(|| (min, 15 - IVec3::from_array(filled.map(|bits| bits.leading_zeros() as i32))))
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            cells: [0; CELLS],
            solid: NO_VOXELS,
            count: 0,
            cuts: None,
            hash: Cell::new(None),
            measure: Cell::new(None),
        }
    }
}

impl Tile {
    /// Palette indices, where 0 is empty.
    #[inline]
    pub fn cells(&self) -> &[u8; CELLS] {
        &self.cells
    }

    #[inline]
    pub fn solid(&self) -> &Mask {
        &self.solid
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline]
    pub fn cuts(&self, axis: usize) -> &Mask {
        self.cuts.as_ref().map_or(&NO_VOXELS, |cuts| &cuts[axis])
    }

    pub fn has_cuts(&self) -> bool {
        self.cuts.as_ref().is_some_and(|cuts| **cuts != [NO_VOXELS; 3])
    }

    pub fn hash(&self) -> u64 {
        let hash = self.hash.get().unwrap_or_else(|| {
            let cuts = self.cuts.as_ref().filter(|_| self.has_cuts());
            xxh64(&self.cells, cuts.map_or(0, |cuts| xxh64(bytemuck::cast_slice(cuts.as_flattened()), 0)))
        });
        self.hash.set(Some(hash));
        hash
    }

    /// Call it before any change.
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.hash.set(None);
        self.measure.set(None);
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: usize, index: u8) {
        if (self.cells[cell] == 0) != (index == 0) {
            self.solid[cell >> 4] ^= 1 << (cell & 15);
            self.count = if index == 0 { self.count - 1 } else { self.count + 1 };
        }
        self.cells[cell] = index;
    }

    pub(crate) fn set_cut(&mut self, cell: usize, axis: usize, is_cut: bool) {
        if has(self.cuts(axis), cell) != is_cut {
            self.cuts.get_or_insert_with(|| Box::new([NO_VOXELS; 3]))[axis][cell >> 4] ^= 1 << (cell & 15);
        }
    }
}
