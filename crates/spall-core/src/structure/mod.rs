//! The support graph: every instance's chunks, the bonds that still hold them, and the islands that they form.
//!
//! The foundation is a node like any other, with no slot of its own. A bond to it is an anchor.

mod damage;
mod islands;

use glam::DVec3;
use xxhash_rust::xxh64::Xxh64;

use crate::NONE;
use crate::asset::Asset;
use crate::slab::Slab;
pub use damage::{Damage, Hit};
pub use islands::Split;

const FOUNDATION: u32 = NONE;

/// How hard an instance's bonds are to break.
#[derive(Debug, Clone, Copy)]
pub struct Strength {
    /// Without one, each bond has the asset's, or 1.
    pub bond_health: Option<f64>,
    /// One unit of health takes this many joules...
    pub joules: f64,
    /// ...and this many more for each square meter of the bond.
    pub joules_per_area: f64,
}

#[derive(Default)]
struct Instance {
    /// For each leaf of the asset. `NONE` once it is gone.
    nodes: Vec<u32>,
}

#[derive(Default)]
struct Node {
    instance: u32,
    leaf: u32,
    island: u32,
    volume: f64,
    bonds: Vec<u32>,
    /// The island search that last reached it, and through which front.
    visit: (u64, u32),
}

#[derive(Default)]
struct Bond {
    nodes: [u32; 2],
    health: f64,
    joules_per_health: f64,
    area: f64,
    /// In its instance's space, scaled.
    centroid: DVec3,
    last_hit: u64,
}

impl Bond {
    fn other(&self, node: u32) -> u32 {
        self.nodes[usize::from(self.nodes[0] == node)]
    }
}

#[derive(Default)]
struct Island {
    node_count: usize,
    volume: f64,
    /// Whether it reaches the foundation.
    standing: bool,
    /// An asset may have chunks that no bond joins. They stay one island until its first break, when all the
    /// nodes of this instance are searched.
    unsearched: Option<u32>,
    /// Nodes that have lost a bond since the last search.
    seeds: Vec<u32>,
}

#[derive(Default)]
pub struct Graph {
    instances: Slab<Instance>,
    nodes: Slab<Node>,
    bonds: Slab<Bond>,
    islands: Slab<Island>,
    /// Islands with seeds.
    cracked: Vec<u32>,
    hit_count: u64,
    search_count: u64,
    /// Bonds looked at by island searches, ever.
    pub bonds_visited: u64,
}

impl Graph {
    /// Returns the new instance and its one island. `anchored` are leaves that the foundation holds.
    pub fn add_instance(&mut self, asset: &Asset, scale: DVec3, strength: Strength, anchored: &[u32]) -> (u32, u32) {
        let instance = self.instances.insert(Instance::default());
        let island = Island { standing: !anchored.is_empty(), unsearched: Some(instance), ..Island::default() };
        let island = self.islands.insert(island);
        let growth = scale.element_product().abs();
        for leaf in 0..asset.leaves.len() as u32 {
            let volume = asset.leaf(leaf).mass.volume * growth;
            let node = self.nodes.insert(Node { instance, leaf, island, volume, ..Node::default() });
            self.instances[instance].nodes.push(node);
            self.islands[island].node_count += 1;
            self.islands[island].volume += volume;
        }
        let health = |leaf| strength.bond_health.or(asset.defaults.of_leaf(leaf).bond_health).unwrap_or(1.0);
        for bond in &asset.bonds {
            let health = health(bond.between[0]).min(health(bond.between[1]));
            let nodes = bond.between.map(|leaf| self.instances[instance].nodes[leaf as usize]);
            self.add_bond(
                nodes,
                bond.area * growth * (bond.normal / scale).length(),
                bond.centroid * scale,
                health,
                strength,
            );
        }
        for &leaf in anchored {
            let (chunk, node) = (asset.leaf(leaf), self.instances[instance].nodes[leaf as usize]);
            // The hold is as wide as the chunk's average cross-section.
            let area = self.nodes[node].volume / (chunk.bounds.size() * scale).abs().max_element();
            self.add_bond([node, FOUNDATION], area, chunk.mass.centroid * scale, health(leaf), strength);
        }
        (instance, island)
    }

    fn add_bond(&mut self, nodes: [u32; 2], area: f64, centroid: DVec3, health: f64, strength: Strength) {
        let joules_per_health = strength.joules + strength.joules_per_area * area;
        let bond = Bond { nodes, health, joules_per_health, area, centroid, last_hit: 0 };
        let bond = self.bonds.insert(bond);
        nodes.into_iter().filter(|&node| node != FOUNDATION).for_each(|node| self.nodes[node].bonds.push(bond));
    }

    pub fn remove_instance(&mut self, instance: u32) {
        (0..self.instances[instance].nodes.len() as u32).for_each(|leaf| self.remove_leaf(instance, leaf));
        self.instances.remove(instance);
    }

    /// Takes a chunk out of the graph. An island goes with its last chunk.
    pub fn remove_leaf(&mut self, instance: u32, leaf: u32) {
        let node = std::mem::replace(&mut self.instances[instance].nodes[leaf as usize], NONE);
        if node == NONE {
            return;
        }
        while let Some(&bond) = self.nodes[node].bonds.last() {
            self.break_bond(bond);
        }
        let Node { island: index, volume, .. } = self.nodes.remove(node);
        // Seeds may still name this slot. The search knows them by their island.
        self.nodes[node].island = NONE;
        let island = &mut self.islands[index];
        island.volume -= volume;
        island.node_count -= 1;
        if island.node_count == 0 {
            self.islands.remove(index);
        }
    }

    fn break_bond(&mut self, bond: u32) {
        let nodes = self.bonds.remove(bond).nodes;
        for node in nodes.into_iter().filter(|&node| node != FOUNDATION) {
            self.nodes[node].bonds.retain(|&other| other != bond);
        }
        let island = self.nodes[nodes[0]].island;
        if self.islands[island].seeds.is_empty() {
            self.cracked.push(island);
        }
        self.islands[island].seeds.extend(nodes);
    }

    pub fn node_count(&self) -> usize {
        self.nodes.count()
    }

    pub fn bond_count(&self) -> usize {
        self.bonds.count()
    }

    /// Of which leaves are left and each of their bonds' health. It does not depend on what else the graph holds.
    pub fn hash(&self, instance: u32) -> u64 {
        let mut hasher = Xxh64::new(0);
        for &node in &self.instances[instance].nodes {
            let bonds = if node == NONE { &[][..] } else { &self.nodes[node].bonds };
            hasher.update(&(if node == NONE { NONE } else { bonds.len() as u32 }).to_le_bytes());
            for bond in bonds.iter().map(|&bond| &self.bonds[bond]) {
                let other = bond.other(node);
                hasher.update(&(if other == FOUNDATION { NONE } else { self.nodes[other].leaf }).to_le_bytes());
                hasher.update(&bond.health.to_le_bytes());
            }
        }
        hasher.digest()
    }
}

#[cfg(test)]
mod tests;
