//! Brings instances and their anchors into the graph, and takes them out.

use glam::DVec3;

use super::{Bond, FOUNDATION, Graph, Instance, Island, Node};
use crate::NONE;
use crate::asset::Asset;
use crate::disjoint_sets::DisjointSets;

/// Glue gives way to any hit that reaches it, and takes none of its energy to speak of.
const GLUE_HEALTH: f64 = 1e-30;

/// How hard an instance's bonds are to break.
#[derive(Debug, Clone, Copy, Default)]
pub struct Strength {
    /// Without one, each bond has the asset's, or 1.
    pub bond_health: Option<f64>,
    /// One unit of health takes this many joules...
    pub joules: f64,
    /// ...and this many more for each square meter of the bond.
    pub joules_per_area: f64,
}

impl Strength {
    pub(super) fn health_of(&self, asset: &Asset, leaf: u32) -> f64 {
        self.bond_health.or(asset.defaults.of_leaf(leaf).bond_health).unwrap_or(1.0)
    }

    pub(super) fn joules_per_health(&self, area: f64) -> f64 {
        (self.joules + self.joules_per_area * area).max(f64::MIN_POSITIVE)
    }
}

impl Graph {
    /// A new instance is one island. One that `is_held` must be given its anchors before the next search.
    pub fn add_instance(&mut self, asset: &Asset, scale: DVec3, strength: Strength, is_held: bool) -> u32 {
        let (home, count) = (self.islands.insert(Island::default()), asset.leaves.len());
        let instance = self.instances.insert(Instance { scale, strength, is_held, home, ..Instance::default() });
        let (growth, mut total) = (scale.element_product().abs(), 0.0);
        let mut degrees = vec![0; count];
        asset.bonds.iter().flat_map(|bond| bond.between).for_each(|leaf| degrees[leaf as usize] += 1);
        for (leaf, degree) in (0..).zip(degrees) {
            let (volume, edges) = (asset.leaf(leaf).mass.volume * growth, Vec::with_capacity(degree));
            let node =
                self.nodes.insert(Node { instance, leaf, island: home, level: NONE, volume, edges, weight: None });
            self.visits.resize(self.visits.len().max(node as usize + 1), (0, 0));
            self.instances[instance].nodes.push(node);
            total += volume;
        }
        self.islands[home] = Island { node_count: count, volume: total, standing: is_held, ..Island::default() };

        let mut join = |between: [u32; 2], centroid: DVec3, area: f64, full_health: f64| {
            let bond = self.add_bond(Bond {
                ends: between.map(|leaf| [instance, leaf]),
                centroids: [(centroid * scale).as_vec3(); 2],
                full_health,
                joules_per_health: strength.joules_per_health(area),
                area,
                ..Bond::default()
            });
            self.instances[instance].bonds.push(bond);
            bond
        };
        let mut joined = DisjointSets::new(count);
        for bond in &asset.bonds {
            let [a, b] = bond.between;
            let health = strength.health_of(asset, a).min(strength.health_of(asset, b));
            join(bond.between, bond.centroid, bond.area * growth * (bond.normal / scale).length(), health);
            joined.join(a, b);
        }
        let strays = (1..count as u32).filter(|&leaf| joined.root(leaf) == leaf);
        let glue = strays.map(|leaf| join([0, leaf], asset.leaf(leaf).mass.centroid, 1.0, GLUE_HEALTH)).collect();
        let own = &mut self.instances[instance];
        (own.glue, own.asset_bonds) = (glue, asset.bonds.len());
        own.names = asset.live.iter().flat_map(|live| &live.leaves).map(|leaf| leaf.name).collect();
        instance
    }

    /// Makes `leaves`, which must be in order, the anchored ones of a held instance. An anchor that it already has
    /// keeps its health, and a leaf that no longer stands gets no new one.
    pub fn set_anchors(&mut self, instance: u32, asset: &Asset, leaves: &[u32]) {
        let Instance { scale, strength, home, .. } = self.instances[instance];
        self.interrupt_search(home);
        let mut kept = vec![NONE; leaves.len()];
        for bond in std::mem::take(&mut self.instances[instance].anchors) {
            match leaves.binary_search(&self.bonds[bond].ends[0][1]) {
                Ok(at) => kept[at] = bond,
                Err(_) => self.forget_bond(bond),
            }
        }
        let is_standing = |graph: &Self, node: u32| node != NONE && graph.islands[graph.nodes[node].island].standing;
        for (&leaf, kept) in leaves.iter().zip(kept) {
            let (chunk, node) = (asset.leaf(leaf), self.node_of([instance, leaf]));
            if kept != NONE || !is_standing(self, node) {
                self.instances[instance].anchors.extend((kept != NONE).then_some(kept));
                continue;
            }
            // The hold is as wide as the chunk's average cross-section.
            let area = self.nodes[node].volume / (chunk.bounds.size() * scale).abs().max_element();
            let bond = self.add_bond(Bond {
                ends: [[instance, leaf], [NONE; 2]],
                centroids: [(chunk.mass.centroid * scale).as_vec3(); 2],
                full_health: strength.health_of(asset, leaf),
                joules_per_health: strength.joules_per_health(area),
                area,
                ..Bond::default()
            });
            self.instances[instance].anchors.push(bond);
        }
        self.measure_levels(instance, leaves);
        // With nothing to hold it, only a search can tell whether it stands.
        let first = self.node_of([instance, 0]);
        if leaves.is_empty() && is_standing(self, first) {
            [first, FOUNDATION].into_iter().for_each(|node| self.seed(self.nodes[first].island, node));
        }
    }

    fn measure_levels(&mut self, instance: u32, anchored: &[u32]) {
        let present = |&node: &u32| node != NONE;
        for node in self.instances[instance].nodes.iter().copied().filter(present) {
            self.nodes[node].level = NONE;
        }
        let mut reached: Vec<u32> =
            anchored.iter().map(|&leaf| self.node_of([instance, leaf])).filter(present).collect();
        reached.iter().for_each(|&node| self.nodes[node].level = 0);
        let mut next = 0;
        while let Some(&node) = reached.get(next) {
            for index in 0..self.nodes[node].edges.len() {
                let (neighbor, level) = (self.nodes[node].edges[index].neighbor, self.nodes[node].level + 1);
                if neighbor != FOUNDATION
                    && self.nodes[neighbor].instance == instance
                    && self.nodes[neighbor].level == NONE
                {
                    self.nodes[neighbor].level = level;
                    reached.push(neighbor);
                }
            }
            next += 1;
        }
    }

    pub fn remove_instance(&mut self, instance: u32) {
        (0..self.instances[instance].nodes.len() as u32).for_each(|leaf| self.remove_leaf(instance, leaf));
        let Instance { bonds, anchors, links, .. } = self.instances.remove(instance);
        for &link in &links {
            let [other, _] = self.bonds[link].ends[1 - self.bonds[link].side_of(instance)];
            self.instances[other].links.retain(|&kept| kept != link);
        }
        [bonds, anchors, links].into_iter().flatten().for_each(|bond| self.forget_bond(bond));
    }

    /// Takes a chunk out of the graph. An island goes with its last chunk.
    pub fn remove_leaf(&mut self, instance: u32, leaf: u32) {
        let node = self.node_of([instance, leaf]);
        if node == NONE {
            return;
        }
        self.dissolve_glue(instance);
        while let Some(edge) = self.nodes[node].edges.last() {
            self.snap(edge.bond);
        }
        self.instances[instance].nodes[leaf as usize] = NONE;
        let Node { island, volume, .. } = self.nodes.remove(node);
        // Seeds and a paused search may still name this slot. They know it by its island.
        self.nodes[node].island = NONE;
        self.visits[node as usize] = (0, 0);
        self.shrink_island(island, 1, volume);
    }
}
