//! The last answer, bond by bond.

use glam::DVec3;

use super::solver::{Screw, add_scaled};
use super::{Graph, rotated};
use crate::NONE;
use crate::structure::{ChunkName, Instance};

/// A bond's load, as one of its instances sees it. Vectors are in that instance's space.
#[derive(Debug, Clone, Copy, Default)]
pub struct Load {
    pub leaf: u32,
    pub other: ChunkName,
    pub point: DVec3,
    /// What the other end does to the leaf, about `point`.
    pub force: DVec3,
    pub moment: DVec3,
    /// The highest of each, in pascals.
    pub compression: f64,
    pub tension: f64,
    pub shear: f64,
    /// 1 at its limit.
    pub usage: f64,
    pub is_cracked: bool,
}

impl Graph {
    /// The loads on an instance's bonds, anchors and links, and whether all are up to date.
    pub fn loads(&mut self, instance: u32) -> (Vec<Load>, bool) {
        let mut has_converged = self.assign_tasks();
        self.show_progress();
        let Instance { bonds, anchors, links, bearing: Some(bearing), .. } = &self.instances[instance] else {
            return (Vec::new(), false);
        };
        let (mut loads, back) = (Vec::new(), bearing.rotation.inverse());
        for &index in [bonds, anchors, links].into_iter().flatten() {
            let bond = &self.bonds[index];
            let (side, is_anchor) = (bond.side_of(instance), bond.ends[1][0] == NONE);
            let is_borne = |&[instance, _]: &ChunkName| self.instances[instance].bearing.is_some();
            if bond.health == 0.0 || !(is_anchor || (bond.joint.is_some() && bond.ends.iter().all(is_borne))) {
                continue;
            }
            let node = self.node_of(bond.ends[side]);
            let island = &self.islands[self.nodes[node].island];
            has_converged &= island.node_count < 2 || !(island.loading.is_stale || island.loading.is_open);
            let mut load = Load { leaf: bond.ends[side][1], other: bond.ends[1 - side], ..Load::default() };
            let [force, moment] = if let Some(joint) = &bond.joint {
                let (stresses, limits) = self.judge(index, island.loading.floor.max(1e-6));
                load.is_cracked = bond.is_cracked();
                let [compression, tension, usage] = if load.is_cracked {
                    [stresses.bearing(&limits), 0.0, stresses.cracked_usage(&limits)]
                } else {
                    [
                        stresses.bending + stresses.pressure,
                        stresses.bending - stresses.pressure,
                        stresses.usage(&limits),
                    ]
                };
                [load.compression, load.tension, load.shear, load.usage] =
                    [compression, tension, stresses.shear, usage].map(|value| value.max(0.0).into());
                joint.load_on(side)
            } else {
                let (reaction, footprint) = (self.reaction(node), self.weight(node).footprint);
                let stress = reaction[0] / footprint;
                (load.compression, load.tension, load.shear) =
                    (stress.y.max(0.0), (-stress.y).max(0.0), stress.with_y(0.0).length());
                reaction
            };
            loads.push(Load {
                point: bond.centroids[side].as_dvec3(),
                force: rotated(back, force),
                moment: rotated(back, moment),
                ..load
            });
        }
        (loads, has_converged)
    }

    /// What the foundation does to an anchored chunk, about its centroid: it balances all else.
    fn reaction(&self, index: u32) -> Screw {
        let (node, weight) = (&self.nodes[index], self.weight(index));
        let mut sum = weight.steady_load(self.bearing(node.instance).gravity).map(|half| -half);
        for bond in node.edges.iter().map(|edge| &self.bonds[edge.bond]) {
            let Some(joint) = &bond.joint else { continue };
            let [force, moment] = joint.load_on(usize::from(bond.ends[0] != [node.instance, node.leaf]));
            sum = add_scaled(&sum, &[force, moment + (joint.point - weight.centroid).cross(force)], -1.0);
        }
        sum
    }
}
