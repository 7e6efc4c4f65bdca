//! A small model for following a collapse: the chunks around what is failing, with all else as a few rigid lumps.
//!
//! What is still joined by another way is one lump, so the bonds in focus get none of the load that could go round
//! them. Where there is no other way, they get all of it, as they must.

use super::model::{Model, load_about};
use super::solver::{ZERO, add_scaled};
use super::{FOUNDATION, Graph};

/// How many bonds away from a hot one a chunk is still in focus.
const RINGS: usize = 2;

impl Graph {
    /// Turns a model that was just begun into one around `hot`. Returns false if that would not be much smaller.
    pub(super) fn focus(&mut self, model: &mut Model, island: u32, hot: &[u32]) -> bool {
        for &node in hot {
            if self.nodes[node].island == island {
                self.body_of(model, node, false);
            }
        }
        let mut done = 0;
        for _ in 0..RINGS {
            let ring = done..model.reached.len();
            done = ring.end;
            ring.for_each(|at| self.reach_past(model, model.reached[at]));
        }
        let size = model.reached.len();
        if 3 * size > self.islands[island].node_count {
            return false;
        }
        for at in 0..size {
            for edge in 0..self.nodes[model.reached[at]].edges.len() {
                let neighbor = self.nodes[model.reached[at]].edges[edge].neighbor;
                if neighbor != FOUNDATION {
                    self.body_of(model, neighbor, false);
                    self.make_lump(model, size);
                }
            }
        }
        model.starts.clear();
        (model.is_focused, model.first_chunk) = (true, model.nodes.len() as u32);
        true
    }

    #[inline(never)]
    fn reach_past(&mut self, model: &mut Model, node: u32) {
        for edge in 0..self.nodes[node].edges.len() {
            let neighbor = self.nodes[node].edges[edge].neighbor;
            if neighbor != FOUNDATION {
                self.body_of(model, neighbor, false);
            }
        }
    }

    /// If a node was reached after the first `size`, makes one body of all that is out of focus and joined to it.
    fn make_lump(&mut self, model: &mut Model, size: usize) {
        let (mut load, mut is_held, mut next) = (ZERO, false, size);
        while let Some(&node) = model.reached.get(next) {
            let weight = self.weight(node);
            let own =
                [weight.pressed[0] + self.bearing(self.nodes[node].instance).gravity * weight.mass, weight.pressed[1]];
            load = add_scaled(&load, &load_about(own, model.origin - weight.centroid), 1.0);
            is_held |= weight.body == 0;
            self.reach_past(model, node);
            next += 1;
        }
        self.stress.meter.spend(25 * (next - size));
        let body = if is_held { 0 } else { model.nodes.len() as u32 };
        if next > size && !is_held {
            model.add_body(model.reached[size], load, ZERO);
        }
        for &node in &model.reached[size..] {
            self.nodes[node].weight.iter_mut().for_each(|weight| weight.body = body);
        }
        model.reached.truncate(size);
    }
}
