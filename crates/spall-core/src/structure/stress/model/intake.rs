//! Turns the chunks that a model's walk reaches into bodies, and their bonds into springs.

use glam::DVec3;

use super::{Model, narrowed};
use crate::NONE;
use crate::structure::stress::hinges::Hinge;
use crate::structure::stress::inertia::Mass;
use crate::structure::stress::solver::{STILL, ZERO, add_scaled};
use crate::structure::stress::{FOUNDATION, Graph, Weight};

impl Graph {
    /// Gives a node its body, and reaches its neighbors.
    #[inline(never)]
    pub(super) fn take_in(&mut self, model: &mut Model, node: u32) {
        let is_standing = model.is_standing;
        let instance = self.nodes[node].instance;
        let gravity = if is_standing { self.bearing(instance).gravity } else { DVec3::ZERO };
        let Some(weight) = &mut self.nodes[node].weight else { return };
        if weight.body == NONE {
            weight.body = model.nodes.len() as u32;
        }
        let (body, mut load) = (weight.body, weight.steady_load(gravity));
        if let Some(outside) = weight.outside.as_ref().filter(|outside| !model.is_focused && outside.struck != ZERO) {
            model.blows.push((node, outside.struck));
            load = add_scaled(&load, &outside.struck, 1.0);
        }
        if !is_standing && model.whole.chunks.len() == body as usize {
            let Weight { mass, centroid, inertia, .. } = **weight;
            model.whole.add(Mass { mass, centroid: centroid - model.origin, inertia }, load);
        }
        if body == 0 {
            model.chunks[0].load = narrowed(load);
        } else {
            let goes_on = is_standing && !model.is_focused;
            let Weight { centroid, motion: [shift, turn], .. } = **weight;
            model.add_body(node, centroid, load, if goes_on { [shift + turn.cross(model.origin), turn] } else { ZERO });
        }

        for at in 0..self.nodes[node].edges.len() {
            let edge = self.nodes[node].edges[at];
            if edge.neighbor == FOUNDATION {
                continue;
            }
            let Some(other) = &self.nodes[edge.neighbor].weight else { continue };
            let mut low = other.body;
            if other.model != model.serial {
                // Glue has no joint.
                if self.bonds[edge.bond].joint.is_none() {
                    continue;
                }
                low = self.body_of(model, edge.neighbor, false);
            }
            if low < body || (low == body && !model.is_focused) {
                model.met.push((node, edge));
            }
        }
    }

    /// Makes the springs of the bonds that were met. Apart from the walk, their waits for memory overlap.
    #[inline(never)]
    pub(super) fn add_springs(&mut self, model: &mut Model) {
        for &(node, edge) in &model.met {
            let (node, bond) = (&self.nodes[node], &mut self.bonds[edge.bond]);
            let sign = if bond.ends[0] == [node.instance, node.leaf] { 1.0 } else { -1.0 };
            let is_cracked = bond.is_cracked();
            let (Some(own), Some(other), Some(joint)) =
                (&node.weight, &self.nodes[edge.neighbor].weight, &mut bond.joint)
            else {
                continue;
            };
            if own.body == 0 {
                // The bond may have carried something before both ends were anchored.
                joint.take_load(STILL, 1.0);
                continue;
            }
            joint.model = model.serial;
            let mut give = joint.depth_to(own.centroid) * own.give;
            if other.body == 0 {
                model.ground_area += f64::from(joint.area);
            }
            // An anchored chunk is part of the foundation, and does not yield.
            if other.body > 0 || !model.is_standing {
                give += joint.depth_to(other.centroid) * other.give;
            }
            let mut spring = joint.spring(model.origin, give, [own.body, other.body]);
            if other.body < model.first_chunk {
                // In a group with a lump, a chunk could not move at all.
                spring.grip = 0.0;
            }
            model.springs.push(spring);
            model.bonds.push((edge.bond, sign));
            if is_cracked && !model.is_focused {
                let (joint, limits) = (**joint, self.limits(edge.bond, 0.0));
                model.hinges.push(Hinge::new(model.springs.len() - 1, joint, limits));
            }
        }
        model.met.clear();
    }
}
