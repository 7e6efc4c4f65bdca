//! Groups leaves into tiles of near neighbors. Colliders are built tile by tile, so a hit rebuilds few of them.

use super::Asset;
use crate::bounds::Bounds;
use crate::sort;

impl Asset {
    /// Each leaf's tile, numbered from 0. No tile has more than `most_leaves`.
    pub fn tiles(&self, most_leaves: usize) -> Vec<u32> {
        let mut leaves: Vec<u32> = (0..self.leaves.len() as u32).collect();
        let mut tile_of = vec![0; leaves.len()];
        let (mut pending, mut tile) = (vec![&mut leaves[..]], 0);
        let center = |leaf: &u32| self.leaf(*leaf).mass.centroid;
        while let Some(group) = pending.pop() {
            let tiles = group.len().div_ceil(most_leaves.max(1));
            if tiles <= 1 {
                group.iter().for_each(|&leaf| tile_of[leaf as usize] = tile);
                tile += 1;
                continue;
            }
            let axis = Bounds::of(group.iter().map(center)).size().max_position();
            sort::by_float(group, |leaf| center(leaf)[axis]);
            let middle = group.len() * (tiles / 2) / tiles;
            pending.extend(<[_; 2]>::from(group.split_at_mut(middle)));
        }
        tile_of
    }
}
