//! Assets: chunks and the bonds between them. An asset never changes, and all its instances share it.
//! One that is cut in play gets a fork of its own.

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
pub mod live;
mod masonry;
mod nearest;
mod outer_hull;
mod tiles;

use std::cell::OnceCell;
use std::rc::Rc;

use crate::bounds::Bounds;
pub use crate::cut::Bond;
use crate::cut::Piece;
use crate::hull::Hull;
use crate::mesh::{Mass, Mesh, Repairs, Solid};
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
    merged_hull: OnceCell<Option<Hull>>,
    /// A small piece that a hit has cut, whose hull may be coarse.
    is_from_crater: bool,
    /// Welded ahead of play, if it is heavy and may be cut in it.
    solid: OnceCell<Box<Solid>>,
}

impl Chunk {
    pub(crate) fn new(id: String, Piece { mesh, mass, bounds, .. }: Piece) -> Self {
        let (hulls, merged_hull, solid) = Default::default();
        Self { id, parent: None, depth: 0, mesh, mass, bounds, hulls, merged_hull, solid, is_from_crater: false }
    }
}

pub struct Asset {
    /// Parents come before their children. Forks share them.
    pub chunks: Vec<Rc<Chunk>>,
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
    hash: OnceCell<u64>,
    /// Only in a fork.
    pub live: Option<Box<live::Live>>,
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
            chunks: chunks.into_iter().map(Rc::new).collect(),
            leaves,
            bonds,
            interior_material,
            bounds,
            repairs: Repairs::default(),
            defaults: Defaults::default(),
            is_authored: false,
            hash: OnceCell::new(),
            live: None,
            outer_hull: OnceCell::new(),
            fitting: OnceCell::new(),
        }
    }

    pub fn leaf(&self, leaf: u32) -> &Chunk {
        &self.chunks[self.leaves[leaf as usize] as usize]
    }
}
