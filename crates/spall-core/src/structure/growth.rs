//! Brings an instance up to date with the cuts of its asset, and lets a blade through its bonds.

use super::{Bond, Damage, Graph, Instance, Node};
use crate::NONE;
use crate::asset::Asset;
use crate::asset::live::{Sweep, covered_share};

/// A blade that leaves less of a face than this has gone through it.
const LEFT_BY_ROUNDING: f64 = 0.02;

impl Graph {
    /// Whether the bond is inside one chunk, and so cannot break.
    pub(super) fn is_seam(&self, bond: u32) -> bool {
        let [[a, first], [b, second]] = self.bonds[bond].ends;
        let names = &self.instances[a].names;
        a == b && !names.is_empty() && names[first as usize] == names[second as usize]
    }

    /// Pieces take the place of each leaf that was cut, and its bonds' health. Its anchors and links are dropped.
    /// Returns the anchored leaves that were not cut, and the pieces of those that were and still held.
    pub fn grow(&mut self, instance: u32, asset: &Asset) -> Vec<u32> {
        let Some(live) = &asset.live else { return Vec::new() };
        let Instance { scale, strength, asset_bonds, .. } = self.instances[instance];
        let (known, growth) = (self.instances[instance].nodes.len() as u32, scale.element_product().abs());
        let is_cut = |leaf: u32| live.leaves[leaf as usize].is_cut;
        let known_source = |mut leaf: u32| {
            while leaf >= known {
                leaf = live.leaves[leaf as usize].source;
            }
            leaf
        };
        for leaf in known..asset.leaves.len() as u32 {
            let source = self.node_of([instance, known_source(leaf)]);
            let volume = asset.leaf(leaf).mass.volume * growth;
            let node = if source == NONE || is_cut(leaf) { NONE } else { self.add_piece(source, leaf, volume) };
            self.instances[instance].nodes.push(node);
        }

        let mut shares: Vec<f64> = Vec::new();
        let mut added = Vec::new();
        for (face, &source) in asset.bonds.iter().zip(&live.bond_sources).skip(asset_bonds) {
            let share = match (source as usize).checked_sub(asset_bonds) {
                _ if source == NONE => 1.0,
                Some(at) => shares[at],
                None => {
                    let old = &self.bonds[self.instances[instance].bonds[source as usize]];
                    old.health / old.full_health
                }
            };
            let area = face.area * growth * (face.normal / scale).length();
            let ends = face.between.map(|leaf| [instance, leaf]);
            let bond = Bond {
                ends,
                centroids: [(face.centroid * scale).as_vec3(); 2],
                full_health: face
                    .between
                    .map(|leaf| strength.health_of(asset, leaf))
                    .into_iter()
                    .fold(f64::MAX, f64::min),
                joules_per_health: strength.joules_per_health(area),
                area,
                ..Bond::default()
            };
            let holds = share > 0.0 && ends.iter().all(|&end| self.node_of(end) != NONE);
            let bond = if holds { self.add_bond(bond) } else { self.bonds.insert(bond) };
            self.bonds[bond].health *= share;
            shares.push(share);
            added.push(bond);
        }

        let own = &mut self.instances[instance];
        own.bonds.splice(asset_bonds..asset_bonds, added);
        own.asset_bonds = asset.bonds.len();
        own.names = live.leaves.iter().map(|leaf| leaf.name).collect();
        own.leaves_under = Default::default();
        let (mut anchored, mut was_held) = (Vec::new(), vec![false; known as usize]);
        for bond in std::mem::take(&mut own.anchors) {
            let leaf = self.bonds[bond].ends[0][1];
            if is_cut(leaf) {
                was_held[leaf as usize] = self.bonds[bond].health > 0.0;
                self.forget_bond(bond);
            } else {
                anchored.push(leaf);
                self.instances[instance].anchors.push(bond);
            }
        }
        anchored.extend(
            (known..asset.leaves.len() as u32).filter(|&leaf| !is_cut(leaf) && was_held[known_source(leaf) as usize]),
        );
        for link in self.instances[instance].links.clone() {
            let ends = self.bonds[link].ends;
            if is_cut(ends[self.bonds[link].side_of(instance)][1]) {
                ends.iter().for_each(|&[owner, _]| self.instances[owner].links.retain(|&kept| kept != link));
                self.forget_bond(link);
            }
        }
        (0..known).filter(|&leaf| is_cut(leaf)).for_each(|leaf| self.remove_leaf(instance, leaf));
        anchored
    }

    fn add_piece(&mut self, source: u32, leaf: u32, volume: f64) -> u32 {
        let Node { instance, island, level, .. } = self.nodes[source];
        self.interrupt_search(island);
        let node = self.nodes.insert(Node { instance, leaf, island, level, volume, ..Node::default() });
        self.visits.resize(self.visits.len().max(node as usize + 1), (0, 0));
        self.islands[island].node_count += 1;
        self.islands[island].volume += volume;
        // The pieces of one leaf need not hang together.
        self.seed(island, node);
        node
    }

    /// Wears each bond of `leaves` that leads across the blade's plane by the share of it that the blade went through.
    pub fn sever(&mut self, instance: u32, asset: &Asset, leaves: &[u32], sweep: &Sweep) -> Damage {
        let mut damage = Damage { instance, ..Damage::default() };
        let is_behind = |leaf: u32| sweep.plane.distance(asset.leaf(leaf).mass.centroid) <= 0.0;
        for &leaf in leaves.iter().filter(|&&leaf| is_behind(leaf)) {
            let node = self.node_of([instance, leaf]);
            for edge in if node == NONE { Vec::new() } else { self.nodes[node].edges.clone() } {
                let Bond { ends, centroids, health, full_health, .. } = self.bonds[edge.bond];
                if ends.iter().all(|end| end[0] == instance) && !ends.iter().all(|end| is_behind(end[1])) {
                    let share = covered_share(
                        sweep,
                        asset.leaf(leaf),
                        centroids[0].as_dvec3() / self.instances[instance].scale,
                    );
                    let left = health - share * full_health;
                    self.wear_to(
                        edge.bond,
                        if left < LEFT_BY_ROUNDING * share * full_health { 0.0 } else { left },
                        &mut damage,
                    );
                }
            }
        }
        damage
    }
}
