//! Bonds the standing chunks of two instances where they touch, which makes the two one structure.

use glam::{DAffine3, DQuat, DVec3};

use super::stress::Joint;
use super::{Bond, Graph};
use crate::NONE;
use crate::asset::Asset;
use crate::asset::contacts::find_bonds_across;
use crate::bounds::Bounds;
use crate::box_tree::BoxTree;
use crate::mesh::Mesh;

/// An instance where it stands in the world.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub instance: u32,
    pub asset: &'a Asset,
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Graph {
    /// Returns how many links hold. A chunk that no longer stands gets broken ones where it stood, so that the state
    /// is the same whether the neighbor came before the damage or after. Of the second, leaves before `first_leaf` are left out.
    pub fn link(&mut self, mut pair: [Placed; 2], first_leaf: u32, gap: f64) -> usize {
        let mut firsts = [0, first_leaf];
        // A slight contact may be found from one side only, and a restore makes the two's cuts in another order.
        if first_leaf > 0 && pair[0].position.to_array() > pair[1].position.to_array() {
            pair.reverse();
            firsts.reverse();
        }
        let boxes = pair.map(|placed| self.box_of(placed, placed.asset.bounds).grown(gap));
        let overlap = boxes[0].overlap(boxes[1]);
        let near = [(pair[0], firsts[0]), (pair[1], firsts[1])].map(|(placed, first)| {
            let mut leaves = self.leaves_within(placed, &overlap);
            leaves.retain(|&(leaf, _)| leaf >= first && !placed.asset.is_cut(leaf));
            leaves
        });
        let trees = near.each_ref().map(|leaves| BoxTree::new(leaves.iter().map(|(_, bounds)| bounds.grown(gap))));

        // Meshes have 32-bit floats, so they are compared near the origin.
        let (origin, mut leaves, mut meshes) = (overlap.center(), Vec::new(), Vec::new());
        for side in [0, 1] {
            for &(leaf, _) in near[side].iter().filter(|(_, bounds)| !trees[1 - side].overlapping(bounds).is_empty()) {
                leaves.push((side, leaf));
                meshes.push(self.mesh_of(pair[side], leaf, origin));
            }
        }
        let mut count = 0;
        let split = leaves.partition_point(|&(side, _)| side == 0);
        for found in find_bonds_across(&meshes.iter().collect::<Vec<_>>(), split, gap) {
            let ends = found.between.map(|at| leaves[at as usize].1);
            let link = self.add_link(pair, ends, found.area, found.centroid + origin);
            let sides = found.between.map(|at| &meshes[at as usize]);
            self.bonds[link].joint = Some(Joint::new(&found, sides, &DAffine3::from_translation(origin), found.area));
            count += usize::from(self.bonds[link].health > 0.0);
        }
        count
    }

    fn box_of(&self, placed: Placed, bounds: Bounds) -> Bounds {
        let scale = self.instances[placed.instance].scale;
        let center = placed.position + placed.rotation * (bounds.center() * scale);
        let half = glam::DMat3::from_quat(placed.rotation).abs() * (0.5 * bounds.size() * scale.abs());
        Bounds { min: center - half, max: center + half }
    }

    fn leaves_within(&self, placed: Placed, within: &Bounds) -> Vec<(u32, Bounds)> {
        let leaves = 0..placed.asset.leaves.len() as u32;
        let boxed = leaves.map(|leaf| (leaf, self.box_of(placed, placed.asset.leaf(leaf).bounds)));
        boxed.filter(|(_, bounds)| bounds.overlaps(within)).collect()
    }

    fn mesh_of(&self, placed: Placed, leaf: u32, origin: DVec3) -> Mesh {
        let (scale, mesh) = (self.instances[placed.instance].scale, &placed.asset.leaf(leaf).mesh);
        let place = |point: DVec3| (placed.position - origin + placed.rotation * (point * scale)).as_vec3();
        let mut triangles = mesh.triangles.clone();
        if scale.element_product() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        Mesh {
            positions: mesh.positions.iter().map(|point| place(point.as_dvec3())).collect(),
            triangles,
            ..Mesh::default()
        }
    }

    /// A link is as weak as the weaker side's own bond would be.
    pub(super) fn add_link(&mut self, pair: [Placed; 2], leaves: [u32; 2], area: f64, centroid: DVec3) -> u32 {
        let ends = [0, 1].map(|side| [pair[side].instance, leaves[side]]);
        let [a, b] = [0, 1].map(|side| {
            let strength = self.instances[pair[side].instance].strength;
            (strength.health_of(pair[side].asset, leaves[side]), strength.joules_per_health(area))
        });
        let (full_health, joules_per_health) = if (a.0 * a.1, a.0) <= (b.0 * b.1, b.0) { a } else { b };
        let centroids = pair.map(|placed| (placed.rotation.inverse() * (centroid - placed.position)).as_vec3());
        let bond = Bond { ends, centroids, full_health, joules_per_health, area, ..Bond::default() };
        let nodes = ends.map(|end| self.node_of(end));
        let bond = if nodes.iter().all(|&node| node != NONE && self.islands[self.nodes[node].island].standing) {
            self.merge_islands(nodes.map(|node| self.nodes[node].island));
            self.add_bond(bond)
        } else {
            self.bonds.insert(bond)
        };
        pair.iter().for_each(|placed| self.instances[placed.instance].links.push(bond));
        bond
    }
}
