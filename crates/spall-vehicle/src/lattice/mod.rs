//! A grid of displacements over a body, which dents whatever lies in it. No cell is ever inside out.

pub mod blocks;

mod cells;
mod dent;
mod format;
mod metal;
mod patch;
mod quad;

use glam::{DVec3, UVec3, Vec3, Vec4};

use spall_core::bounds::Bounds;
use spall_core::{Error, Result};

pub const MAX_LATTICE_NODES: usize = 262_144;
/// How far from its body's origin a lattice may reach, in meters.
pub const MAX_LATTICE_SIZE: f64 = 1000.0;

pub use dent::Push;
pub use metal::{Metal, Zone};
pub use patch::Patch;
pub(crate) use quad::fade_each;

/// A displacement, and how scratched the paint is, from 0 to 1.
pub type Node = [f32; 4];

/// Nodes along each side of a chunk, which is the unit of tracking changes.
const CHUNK_SIDE: u32 = 4;

#[derive(Debug, Clone, PartialEq)]
pub struct Lattice {
    bounds: Bounds,
    counts: UVec3,
    nodes: Vec<Node>,
}

impl Lattice {
    /// `counts` are nodes along the body's own X, Y and Z. The outermost lie on the box.
    pub fn new(bounds: Bounds, counts: UVec3) -> Result<Self> {
        if counts.min_element() < 4 {
            return Err(Error::BadOption { name: "resolution", expected: "at least 4 nodes each way" });
        }
        Error::check_limit("a lattice's nodes", counts.as_dvec3().element_product() as usize, MAX_LATTICE_NODES)?;
        let reach = bounds.min.abs().max(bounds.max.abs());
        if !(bounds.size().cmpge(DVec3::splat(0.01)).all() && reach.cmple(DVec3::splat(MAX_LATTICE_SIZE)).all()) {
            return Err(Error::BadOption {
                name: "box",
                expected: "at least 1 cm each way, and within 1 km of the body",
            });
        }
        Ok(Self { bounds, counts, nodes: vec![[0.0; 4]; counts.element_product() as usize] })
    }

    /// A copy of a lattice, from what `nodes` gave.
    pub fn from_nodes(bounds: Bounds, counts: UVec3, values: &[f32]) -> Result<Self> {
        let mut lattice = Self::new(bounds, counts)?;
        if values.len() != 4 * lattice.nodes.len() || !values.iter().all(|value| value.is_finite()) {
            return Err(Error::BadOption { name: "nodes", expected: "four finite numbers for each node" });
        }
        lattice.nodes.as_flattened_mut().copy_from_slice(values);
        Ok(lattice)
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn counts(&self) -> UVec3 {
        self.counts
    }

    pub fn cell_size(&self) -> DVec3 {
        self.bounds.size() / (self.counts - 1).as_dvec3()
    }

    /// In the order of `index`.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// X runs fastest, then Z, so each height is one row of the atlas.
    #[inline]
    pub fn index(&self, node: UVec3) -> usize {
        (node.x + self.counts.x * (node.z + self.counts.z * node.y)) as usize
    }

    /// Trilinear. A point outside the box moves as the nearest point of the box does.
    pub fn displacement_at(&self, point: DVec3) -> DVec3 {
        self.sample(point).truncate().as_dvec3()
    }

    /// The displacement and the scratch amount.
    pub fn sample(&self, point: DVec3) -> Vec4 {
        let place = ((point - self.bounds.min) / self.cell_size()).max(DVec3::ZERO).min((self.counts - 1).as_dvec3());
        let cell = place.as_uvec3().min(self.counts - 2);
        let share = (place - cell.as_dvec3()).as_vec3();
        let blend = |a: Vec4, b: Vec4, share: f32| a + (b - a) * share;
        let along_x = |y, z| {
            let at = self.index(cell + UVec3::new(0, y, z));
            blend(self.nodes[at].into(), self.nodes[at + 1].into(), share.x)
        };
        let along_z = |y| blend(along_x(y, 0), along_x(y, 1), share.z);
        blend(along_z(0), along_z(1), share.y)
    }

    pub fn repair(&mut self) {
        self.nodes.fill([0.0; 4]);
    }

    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh64::xxh64(bytemuck::cast_slice(&self.nodes), 0)
    }

    /// How many chunks hold a node that differs from `earlier`, which `nodes` gave.
    pub fn chunks_changed_since(&self, earlier: &[Node]) -> usize {
        let is_changed = |chunk: &UVec3| {
            let first = chunk * CHUNK_SIDE;
            let nodes = grid(first, (first + CHUNK_SIDE).min(self.counts));
            nodes.map(|node| self.index(node)).any(|at| earlier.get(at).unwrap_or(&[0.0; 4]) != &self.nodes[at])
        };
        grid(UVec3::ZERO, (self.counts + CHUNK_SIDE - 1) / CHUNK_SIDE).filter(is_changed).count()
    }

    /// Each node with its undented place, in the order of `index`.
    fn rest_places(&self) -> impl Iterator<Item = (UVec3, Vec3)> + use<> {
        let (min, cell) = (self.bounds.min.as_vec3(), self.cell_size().as_vec3());
        grid(UVec3::ZERO, self.counts).map(move |node| (node, min + node.as_vec3() * cell))
    }
}

/// From `first` up to `end`, which must be past it each way, in the order of `Lattice::index`.
fn grid(first: UVec3, end: UVec3) -> impl Iterator<Item = UVec3> {
    std::iter::successors(Some(first), move |&UVec3 { x, y, z }| {
        if x + 1 < end.x {
            Some(UVec3::new(x + 1, y, z))
        } else if z + 1 < end.z {
            Some(UVec3::new(first.x, y, z + 1))
        } else {
            (y + 1 < end.y).then_some(UVec3::new(first.x, y + 1, first.z))
        }
    })
}

/// Falls smoothly from 1 at 0 to 0 at 1.
#[inline]
fn fade(distance: f32) -> f32 {
    let t = distance.clamp(0.0, 1.0);
    1.0 - t * t * (3.0 - 2.0 * t)
}

#[cfg(test)]
mod tests;
