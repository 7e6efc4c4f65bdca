//! Cuts made in play, on one instance's own copy of its asset. docs/live-fracture.md describes the model.
//!
//! A cut leaf stays on the list, and its pieces are added at the end, so every number that the graph holds stays good.
//! Leaves that share a name are one chunk. So what a hit leaves alone stays whole, and yet is kept in convex cells
//! that are cheap to collide with and to cut again. The copy depends on its cuts alone, and never on damage.

mod aim;
mod faces;
mod format;
mod job;
mod names;
mod outlines;

use std::rc::Rc;

use glam::{DVec3, Mat3, Vec3};

use super::{Asset, Bond};
use crate::NONE;
use crate::mesh::{Mesh, Solid};
pub use faces::{Sweep, covered_share};
pub use job::Job;

/// A leaf with more triangles is divided before play, into cells of about the second number.
const HEAVY_TRIANGLES: [usize; 2] = [6000, 3000];
/// One with more than this is kept welded.
const WELDED_TRIANGLES: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    Cells,
    Splinters,
    Radial,
    Blade,
}

impl Style {
    /// Stored by position.
    pub const ALL: [Self; 4] = [Self::Cells, Self::Splinters, Self::Radial, Self::Blade];
}

/// What a cut is made from. Lengths are on the instance, after its scale.
#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    pub style: Style,
    pub point: Vec3,
    /// Of a blade's plane.
    pub normal: Vec3,
    pub radius: f32,
    /// No two sites are nearer.
    pub least_size: f32,
    pub pieces: u32,
    pub seed: u32,
    /// Those that it may cut, in order.
    pub leaves: Vec<u32>,
}

/// How one chunk is cut, in the asset's space.
#[derive(Debug, Clone, Default, PartialEq)]
struct Part {
    leaves: Vec<u32>,
    sites: Vec<Vec3>,
    /// The cells of the first so many sites become chunks. The others are what is left.
    inner: u32,
}

#[derive(Debug, Clone, PartialEq)]
struct Cut {
    hit: Hit,
    metric: Mat3,
    parts: Vec<Part>,
    /// Of the leaves that it made.
    names: Vec<u32>,
}

#[derive(Debug, Clone, Copy)]
pub struct LiveLeaf {
    /// The leaf whose chunk's ID it goes by.
    pub name: u32,
    /// The leaf that it is a piece of, or `NONE`.
    pub source: u32,
    pub is_cut: bool,
}

#[derive(Clone)]
pub struct Live {
    pub leaves: Vec<LiveLeaf>,
    /// For each bond, the one that it is a part of, or `NONE`.
    pub bond_sources: Vec<u32>,
    scale: DVec3,
    cuts: Vec<Rc<Cut>>,
}

impl Asset {
    /// A copy that can be cut, for an instance of this scale. It shares the chunks, and has the same hash.
    pub fn fork(&self, scale: DVec3) -> Self {
        let live = self.live.as_deref().cloned().unwrap_or_else(|| {
            // These are trimmed against their neighbors, which only the whole asset can do.
            (0..self.chunks.len() as u32).for_each(|chunk| _ = self.hulls(chunk));
            let leaves = (0..self.leaves.len() as u32).map(|name| LiveLeaf { name, source: NONE, is_cut: false });
            let bond_sources = vec![NONE; self.bonds.len()];
            Live { leaves: leaves.collect(), bond_sources, scale, cuts: Vec::new() }
        });
        Self {
            chunks: self.chunks.clone(),
            leaves: self.leaves.clone(),
            bonds: self.bonds.clone(),
            defaults: self.defaults.clone(),
            outer_hull: self.outer_hull().cloned().into(),
            fitting: Default::default(),
            hash: self.hash().into(),
            live: Some(Box::new(Live { scale, ..live })),
            ..*self
        }
    }

    /// A copy whose heavy leaves are divided, so that a hit costs what it reaches. Saves count on its very leaves.
    pub fn ready_for_cuts(&self) -> Self {
        let mut asset = self.fork(DVec3::ONE);
        for leaf in 0..self.leaves.len() as u32 {
            let triangles = self.leaf(leaf).mesh.triangles.len();
            if triangles > HEAVY_TRIANGLES[0] {
                let mut job = Job::dividing(self, leaf, triangles.div_ceil(HEAVY_TRIANGLES[1]));
                job.advance(&asset, usize::MAX, true);
                asset.finish(job);
                asset.close_gap(leaf);
            }
        }
        for leaf in (0..asset.leaves.len() as u32).map(|leaf| asset.leaf(leaf)) {
            if leaf.mesh.triangles.len() > WELDED_TRIANGLES
                && let Some(solid) = asset.weld(leaf.mesh.clone())
            {
                _ = leaf.solid.set(Box::new(solid));
            }
        }
        asset
    }

    #[inline(never)]
    fn weld(&self, mesh: Mesh) -> Option<Solid> {
        Solid::of_chunk(mesh, self.interior_material).ok()
    }

    /// If `leaf` was just cut, gives its place to the last of its pieces, as if the asset had always had those.
    fn close_gap(&mut self, leaf: u32) {
        let Some(live) = self.live.as_mut().filter(|live| live.leaves[leaf as usize].is_cut) else { return };
        let (slot, last) = (self.leaves[leaf as usize] as usize, self.leaves.len() as u32 - 1);
        let old = self.chunks.swap_remove(slot);
        self.leaves.pop();
        live.leaves.swap_remove(leaf as usize);
        if !self.defaults.leaves.is_empty() {
            self.defaults.leaves.pop();
        }
        for (index, piece) in live.leaves.iter_mut().enumerate().filter(|(_, piece)| piece.source == leaf) {
            (piece.source, piece.name) = (NONE, leaf);
            if let Some(chunk) = Rc::get_mut(&mut self.chunks[self.leaves[index] as usize]) {
                chunk.parent = old.parent;
                if index == leaf as usize {
                    chunk.id.clone_from(&old.id);
                }
            }
        }
        self.bonds.retain(|bond| !bond.between.contains(&leaf));
        for Bond { between, .. } in &mut self.bonds {
            *between = between.map(|end| if end == last { leaf } else { end });
        }
        live.bond_sources = vec![NONE; self.bonds.len()];
        live.cuts.clear();
        self.hash = crate::random::mix(self.hash() ^ u64::from(last)).into();
    }

    /// The leaf whose chunk's ID this one goes by.
    pub fn name_of(&self, leaf: u32) -> u32 {
        self.live.as_ref().map_or(leaf, |live| live.leaves[leaf as usize].name)
    }

    pub fn is_cut(&self, leaf: u32) -> bool {
        self.live.as_ref().is_some_and(|live| live.leaves[leaf as usize].is_cut)
    }

    fn live_scale(&self) -> DVec3 {
        self.live.as_ref().map_or(DVec3::ONE, |live| live.scale)
    }
}
