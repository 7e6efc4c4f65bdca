//! Assets: chunks and the bonds between them. An asset never changes, and all its instances share it.

pub mod assemble;
mod bricks;
pub mod contacts;
mod defaults;
mod distance;
mod format;
mod hash;
mod hulls;
pub mod join;
mod levels;
mod masonry;
mod outer_hull;
mod tiles;

use std::cell::OnceCell;

use glam::DVec3;

use crate::bounds::Bounds;
pub use crate::cut::Bond;
use crate::cut::Piece;
use crate::hull::Hull;
use crate::mesh::{Mass, Mesh, Repairs};
pub use defaults::{Defaults, LeafDefaults};
pub use masonry::{Masonry, Opening};

pub struct Chunk {
    pub id: String,
    pub parent: Option<u32>,
    pub depth: u32,
    pub mesh: Mesh,
    pub mass: Mass,
    pub bounds: Bounds,
    hulls: OnceCell<Vec<Hull>>,
}

impl Chunk {
    pub(crate) fn new(id: String, Piece { mesh, mass, bounds, .. }: Piece) -> Self {
        Self { id, parent: None, depth: 0, mesh, mass, bounds, hulls: OnceCell::new() }
    }
}

pub struct Asset {
    /// Parents come before their children.
    pub chunks: Vec<Chunk>,
    /// The chunks with no children.
    pub leaves: Vec<u32>,
    /// Between leaves, as indices of `leaves`.
    pub bonds: Vec<Bond>,
    pub interior_material: u32,
    pub bounds: Bounds,
    pub repairs: Repairs,
    pub defaults: Defaults,
    /// Whether it was put together from parts, as masonry is, and not cut from one mesh.
    pub is_authored: bool,
    outer_hull: OnceCell<Option<Hull>>,
    fitting: OnceCell<hulls::Fitting>,
}

impl Asset {
    pub(crate) fn new(chunks: Vec<Chunk>, bonds: Vec<Bond>, interior_material: u32) -> Self {
        let mut is_leaf = vec![true; chunks.len()];
        chunks.iter().filter_map(|chunk| chunk.parent).for_each(|parent| is_leaf[parent as usize] = false);
        let leaves = (0..chunks.len() as u32).filter(|&chunk| is_leaf[chunk as usize]).collect();
        let bounds = chunks.iter().fold(Bounds::EMPTY, |bounds, chunk| bounds.union(chunk.bounds));
        Self {
            chunks,
            leaves,
            bonds,
            interior_material,
            bounds,
            repairs: Repairs::default(),
            defaults: Defaults::default(),
            is_authored: false,
            outer_hull: OnceCell::new(),
            fitting: OnceCell::new(),
        }
    }

    pub fn leaf(&self, leaf: u32) -> &Chunk {
        &self.chunks[self.leaves[leaf as usize] as usize]
    }

    /// The one of `leaves` that `point` is in or nearest to, and about how far it is, on an instance of this `scale`.
    pub fn nearest_leaf(&self, leaves: &[u32], point: DVec3, scale: DVec3) -> Option<(u32, f64)> {
        let (local, shrink) = (point / scale, scale.abs().min_element());
        let mut by_box: Vec<(u32, f64)> =
            leaves.iter().map(|&leaf| (leaf, self.leaf(leaf).bounds.distance_to(local))).collect();
        crate::sort::by_float(&mut by_box, |&(_, distance)| distance);
        let mut best: Option<(u32, f64)> = None;
        for (leaf, to_box) in by_box {
            if best.is_some_and(|(_, distance)| distance.max(0.0) < to_box) {
                break;
            }
            let heights = self.hulls(self.leaves[leaf as usize]).iter().map(|hull| hull.height_of(local));
            let height = heights.reduce(f64::min).unwrap_or(to_box);
            let distance = if to_box > 0.0 { height.max(to_box) } else { height };
            if best.is_none_or(|(_, least)| distance < least) {
                best = Some((leaf, distance));
            }
        }
        best.map(|(leaf, distance)| (leaf, distance.max(0.0) * shrink))
    }
}
