//! Fills grids in bulk: from a file's list of voxels, from dense layers, and from other grids.

use glam::IVec3;
use spall_core::Result;

use crate::grid::Grid;
use crate::tile::{SIDE, for_each_cell, place_of};

/// Quarter turns and mirrors, and then a shift: component `i` of a point becomes `sign[i] * point[axis[i]] + shift[i]`.
pub struct Placement {
    pub axis: [usize; 3],
    pub sign: IVec3,
    pub shift: IVec3,
}

impl Placement {
    /// A voxel is the unit box above its coordinates, so a mirror takes `q` to `-q - 1`.
    fn voxel(&self, voxel: IVec3) -> IVec3 {
        IVec3::from_array(self.axis.map(|axis| voxel[axis])) * self.sign + self.shift + self.sign.min(IVec3::ZERO)
    }
}

impl Grid {
    /// Takes four bytes a voxel: three coordinates and a palette index.
    pub fn set_listed(&mut self, list: &[u8], placement: &Placement) -> Result<()> {
        list.chunks_exact(4).filter(|entry| entry[3] != 0).try_for_each(|entry| {
            self.set(placement.voxel(IVec3::new(entry[0].into(), entry[1].into(), entry[2].into())), entry[3])
        })
    }

    /// Takes the palette indices at one `z`, in rows along X.
    pub fn set_layer(&mut self, z: i32, cells: &[u8]) -> Result<()> {
        for (y, row) in (0..).zip(cells.chunks(self.size().x as usize)) {
            (0..).zip(row).try_for_each(|(x, &index)| self.set(IVec3::new(x, y, z), index))?;
        }
        Ok(())
    }

    /// Writes the voxels of `source` over this grid's.
    pub fn stamp(&mut self, source: &Self, placement: &Placement) -> Result<()> {
        let mut result = Ok(());
        for (at, tile) in source.tiles() {
            for_each_cell(tile.solid(), |cell| {
                if result.is_ok() {
                    result = self.set(placement.voxel(at * SIDE + place_of(cell)), tile.cells()[cell]);
                }
            });
        }
        result
    }

    /// The low and high corners of the box around the voxels. None if there are none.
    pub fn filled_box(&self) -> Option<[IVec3; 2]> {
        let (mut low, mut high) = (IVec3::MAX, IVec3::MIN);
        for (at, tile) in self.tiles() {
            for (row, &bits) in tile.solid().iter().enumerate().filter(|(_, bits)| **bits != 0) {
                let start = at * SIDE + place_of(row << 4);
                low = low.min(start + IVec3::X * bits.trailing_zeros() as i32);
                high = high.max(start + IVec3::new(16 - bits.leading_zeros() as i32, 1, 1));
            }
        }
        (self.count() > 0).then_some([low, high])
    }
}
