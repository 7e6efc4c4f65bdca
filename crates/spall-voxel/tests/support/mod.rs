use glam::IVec3;
use spall_core::random::Random;
use spall_voxel::grid::{Grid, between};

/// No side is a whole number of tiles.
pub const SIZE: IVec3 = IVec3::new(37, 21, 19);

pub fn voxel_in(random: &mut Random) -> IVec3 {
    IVec3::from_array(SIZE.to_array().map(|side| random.below(side as usize) as i32))
}

fn everywhere() -> impl Iterator<Item = IVec3> {
    between(IVec3::ZERO, SIZE - 1)
}

pub fn solids(grid: &Grid) -> Vec<IVec3> {
    everywhere().filter(|&voxel| grid.get(voxel) != 0).collect()
}

/// A floor, boxes of three colors, and specks.
pub fn ruin(random: &mut Random) -> Grid {
    let mut grid = Grid::new(SIZE).unwrap();
    grid.fill(IVec3::ZERO, SIZE.with_y(1), 1).unwrap();
    for count in 0..120 {
        let low = voxel_in(random);
        let size = if count < 40 { voxel_in(random) / 2 } else { IVec3::ZERO };
        grid.fill(low, low + size, random.below(4) as u8).unwrap();
    }
    grid
}
