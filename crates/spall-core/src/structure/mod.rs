//! The support graph: every instance's chunks, the bonds that still hold them, and the islands that they form.
//!
//! The foundation is a node like any other, with no slot of its own. A bond to it is an anchor, and a bond between
//! two instances is a link. A broken bond stays on record with no health, so that damage can be hashed and saved.

mod checkpoint;
mod damage;
mod growth;
mod hit_points;
mod instances;
mod islands;
mod links;
mod props;
mod search;
mod stress;
mod wear;

use std::collections::VecDeque;

use glam::{DVec3, Vec3};

use crate::NONE;
use crate::buckets::Buckets;
use crate::slab::Slab;
pub use checkpoint::{Checkpoint, Placement, Stance};
pub use damage::{Damage, Hit};
pub use hit_points::HitPointRule;
pub use instances::Strength;
pub use islands::{Budget, Split};
pub use links::Placed;
pub use stress::{Load, Material, Strain};

const FOUNDATION: u32 = NONE;

#[derive(Default)]
struct Instance {
    scale: DVec3,
    strength: Strength,
    /// Whether it was made to stand on the foundation.
    is_held: bool,
    /// The island of its chunks that still stand.
    home: u32,
    /// For each leaf of the asset. `NONE` once it is gone.
    nodes: Vec<u32>,
    /// One for each of the asset's, and then the glue.
    bonds: Vec<u32>,
    /// How many of the asset's bonds it knows. A fork's grow.
    asset_bonds: usize,
    /// For each leaf of a fork, the chunk that it is in.
    names: Vec<u32>,
    /// An asset may have chunks that no bond joins. Glue keeps them one island until the first break.
    glue: Vec<u32>,
    /// In order of their leaves.
    anchors: Vec<u32>,
    links: Vec<u32>,
    /// For each chunk, the hit points that it has taken: infinite once it is broken. Empty until the first.
    wounds: Vec<f64>,
    /// For each chunk, from the first hit points on.
    leaves_under: Buckets<u32>,
    /// Only with stress, like a node's weight and a bond's joint.
    bearing: Option<Box<stress::Bearing>>,
}

#[derive(Clone, Copy)]
struct Edge {
    neighbor: u32,
    bond: u32,
}

#[derive(Default)]
struct Node {
    instance: u32,
    leaf: u32,
    island: u32,
    /// Bonds between it and an anchor when its instance was whole. It only guides the search.
    level: u32,
    volume: f64,
    /// Its bonds that still hold.
    edges: Vec<Edge>,
    weight: Option<Box<stress::Weight>>,
}

/// A chunk as its instance and leaf. The foundation is `[NONE; 2]`.
pub type ChunkName = [u32; 2];

#[derive(Default)]
struct Bond {
    /// The foundation is never first.
    ends: [ChunkName; 2],
    /// In the space of each end's instance, scaled.
    centroids: [Vec3; 2],
    health: f64,
    full_health: f64,
    joules_per_health: f64,
    area: f64,
    last_hit: u64,
    joint: Option<Box<stress::Joint>>,
}

impl Bond {
    fn side_of(&self, instance: u32) -> usize {
        usize::from(self.ends[0][0] != instance)
    }
}

#[derive(Default)]
struct Island {
    node_count: usize,
    volume: f64,
    /// Whether it reaches the foundation.
    standing: bool,
    /// Nodes that have lost a bond since the last search. If the island has come apart, each part has one.
    seeds: Vec<u32>,
    loading: stress::Loading,
}

/// A bond that still holds, as one of its instances sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LiveBond {
    pub leaf: u32,
    pub other: ChunkName,
    pub centroid: DVec3,
    pub health: f64,
    pub full_health: f64,
}

#[derive(Default)]
pub struct Graph {
    instances: Slab<Instance>,
    nodes: Slab<Node>,
    /// For each node, the search that last reached it, and through which front. Apart, because it is read most.
    visits: Vec<(u32, u32)>,
    bonds: Slab<Bond>,
    islands: Slab<Island>,
    /// Islands with seeds.
    cracked: VecDeque<u32>,
    /// A search that ran out of budget.
    paused: Option<search::Search>,
    live_bonds: usize,
    hit_count: u64,
    search_count: u32,
    /// Bonds looked at by island searches, ever.
    pub bonds_visited: u64,
    pub stress: stress::Stress,
}

impl Graph {
    fn node_of(&self, [instance, leaf]: ChunkName) -> u32 {
        if instance == NONE { FOUNDATION } else { self.instances[instance].nodes[leaf as usize] }
    }

    /// Both ends must be present.
    fn add_bond(&mut self, bond: Bond) -> u32 {
        let [a, b] = bond.ends.map(|end| self.node_of(end));
        let bond = self.bonds.insert(Bond { health: bond.full_health, ..bond });
        self.nodes[a].edges.push(Edge { neighbor: b, bond });
        if b != FOUNDATION {
            self.nodes[b].edges.push(Edge { neighbor: a, bond });
        }
        self.live_bonds += 1;
        bond
    }

    /// Ends a bond's hold, if it still has one.
    fn snap(&mut self, bond: u32) {
        if std::mem::take(&mut self.bonds[bond].health) == 0.0 {
            return;
        }
        let nodes = self.bonds[bond].ends.map(|end| self.node_of(end));
        let island = self.nodes[nodes[0]].island;
        for node in nodes {
            if node != FOUNDATION {
                self.nodes[node].edges.retain(|edge| edge.bond != bond);
            }
            self.seed(island, node);
        }
        self.live_bonds -= 1;
    }

    /// Snaps a bond by force, which the glue of its instances does not survive.
    fn break_bond(&mut self, bond: u32) {
        self.snap(bond);
        for [instance, _] in self.bonds[bond].ends.into_iter().filter(|&[instance, _]| instance != NONE) {
            self.dissolve_glue(instance);
        }
    }

    fn dissolve_glue(&mut self, instance: u32) {
        std::mem::take(&mut self.instances[instance].glue).into_iter().for_each(|bond| self.snap(bond));
    }

    /// Takes a bond off the record, as if it had never been.
    fn forget_bond(&mut self, bond: u32) {
        self.snap(bond);
        self.bonds.remove(bond);
    }

    fn seed(&mut self, island: u32, node: u32) {
        if self.islands[island].seeds.is_empty() {
            self.cracked.push_back(island);
        }
        self.islands[island].seeds.push(node);
        self.islands[island].loading.cuts += 1;
        self.disturb(node);
    }

    pub fn node_count(&self) -> usize {
        self.nodes.count()
    }

    pub fn bond_count(&self) -> usize {
        self.live_bonds
    }

    /// An instance's own bonds, anchors and links. Glue and seams are left out.
    pub fn live_bonds(&self, instance: u32) -> impl Iterator<Item = LiveBond> {
        let Instance { bonds, glue, anchors, links, .. } = &self.instances[instance];
        let all = bonds[..bonds.len() - glue.len()].iter().chain(anchors).chain(links);
        let all = all.filter(|&&bond| !self.is_seam(bond));
        all.map(|&bond| &self.bonds[bond]).filter(|bond| bond.health > 0.0).map(move |bond| {
            let side = bond.side_of(instance);
            LiveBond {
                leaf: bond.ends[side][1],
                other: bond.ends[1 - side],
                centroid: bond.centroids[side].as_dvec3(),
                health: bond.health,
                full_health: bond.full_health,
            }
        })
    }
}

#[cfg(test)]
mod tests;
