//! An island is seldom in the cache, and a walk over it would wait for memory at each chunk and bond in turn.
//! WebAssembly cannot prefetch, so short loops read a batch ahead, and their waits overlap.

use std::hint::black_box;

use super::{FOUNDATION, Graph};
use crate::NONE;
use crate::structure::Instance;

const BATCH: usize = 32;
/// So many fit in the cache.
pub const FEW_CHUNKS: usize = 1500;

/// The batch that starts at `at`, if the last one ended there.
pub fn batch<'a, T>(items: &'a [T], at: usize, end: &mut usize) -> &'a [T] {
    if at < *end {
        return &[];
    }
    *end = items.len().min(at + BATCH);
    &items[at..*end]
}

impl Graph {
    #[inline(always)]
    fn fetch_node(&self, node: u32) -> bool {
        let node = &self.nodes[node];
        let Some(weight) = &node.weight else { return false };
        let ends = weight.mass + weight.motion[0].x;
        (ends == 0.0) ^ (weight.model == node.edges.first().map_or(0, |edge| edge.bond))
    }

    #[inline(always)]
    fn fetch_bond(&self, bond: u32) -> bool {
        let bond = &self.bonds[bond];
        let Some(joint) = &bond.joint else { return false };
        (bond.health == joint.point.x) ^ (joint.model == bond.ends[0][0])
    }

    /// Reads all of an instance in the order in which it lies in memory, which is several times as quick as batches.
    #[inline(never)]
    pub(super) fn fetch_instance(&self, Instance { nodes, bonds, .. }: &Instance) {
        black_box(nodes.iter().filter(|&&node| node != NONE).fold(false, |sum, &node| sum ^ self.fetch_node(node)));
        black_box(bonds.iter().fold(false, |sum, &bond| sum ^ self.fetch_bond(bond)));
    }

    #[inline(never)]
    pub(super) fn fetch_neighbors(&self, nodes: &[u32], with_bonds: bool) {
        let mut sum = false;
        for &node in nodes {
            for edge in self.nodes[node].edges.iter().filter(|edge| edge.neighbor != FOUNDATION) {
                sum ^= self.fetch_node(edge.neighbor) ^ (with_bonds && self.fetch_bond(edge.bond));
            }
        }
        black_box(sum);
    }

    #[inline(never)]
    pub(super) fn fetch_bonds(&self, bonds: &[(u32, f32)]) {
        black_box(bonds.iter().fold(false, |sum, &(bond, _)| sum ^ self.fetch_bond(bond)));
    }
}
