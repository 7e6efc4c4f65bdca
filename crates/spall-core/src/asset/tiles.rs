//! Groups leaves into tiles of near neighbors. Colliders are built tile by tile, so a hit rebuilds few of them.

use super::Asset;
use crate::bounds::Bounds;
use crate::sort;

impl Asset {
    /// Each leaf's tile, numbered from 0. A tile has about `most_leaves` at most, except that the leaves of one
    /// largest fragment stay together, so that its own hulls can stand for them.
    pub fn tiles(&self, most_leaves: usize) -> Vec<u32> {
        let mut roots: Vec<u32> = (0..self.chunks.len() as u32).collect();
        roots.retain(|&chunk| self.chunks[chunk as usize].parent.is_none());
        let most_roots = (most_leaves as u64 * roots.len() as u64 / self.leaves.len().max(1) as u64).max(1) as usize;
        let mut tile_of = vec![0; self.chunks.len()];
        let (mut pending, mut tile) = (vec![&mut roots[..]], 0);
        let center = |chunk: &u32| self.chunks[*chunk as usize].mass.centroid;
        while let Some(group) = pending.pop() {
            let tiles = group.len().div_ceil(most_roots);
            if tiles <= 1 {
                group.iter().for_each(|&chunk| tile_of[chunk as usize] = tile);
                tile += 1;
                continue;
            }
            let axis = Bounds::of(group.iter().map(center)).size().max_position();
            sort::by_float(group, |chunk| center(chunk)[axis]);
            let middle = (group.len() as u64 * (tiles / 2) as u64 / tiles as u64) as usize;
            pending.extend(<[_; 2]>::from(group.split_at_mut(middle)));
        }
        for (index, chunk) in self.chunks.iter().enumerate() {
            tile_of[index] = tile_of[chunk.parent.map_or(index, |parent| parent as usize)];
        }
        self.leaves.iter().map(|&chunk| tile_of[chunk as usize]).collect()
    }
}
