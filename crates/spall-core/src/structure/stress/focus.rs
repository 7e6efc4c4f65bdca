//! A small model for following a collapse: the chunks around what is failing, with all else as a few rigid lumps.
//!
//! What is still joined by another way is one lump, so the bonds in focus get none of the load that could go round
//! them. Where there is no other way, they get all of it, as they must.

use super::fetch::batch;
use super::model::{Model, load_about};
use super::solver::{Meter, Screw, ZERO, add_scaled};
use super::{FOUNDATION, Graph};

/// How many bonds away from a hot one a chunk is still in focus.
const RINGS: usize = 2;

/// How far the search for a model's lumps has come.
#[derive(Default)]
pub struct Focus {
    /// The nodes that were reached before this one are in focus, and the rest are in the lump that is being made.
    size: usize,
    rings: usize,
    /// The next node in focus to look past, and the next of the lump.
    at: usize,
    next: usize,
    fetched: usize,
    load: Screw,
    is_held: bool,
}

impl Graph {
    /// Turns a model that was just begun into one around `hot`.
    pub(super) fn begin_focus(&mut self, model: &mut Model, island: u32, hot: &[u32]) -> Focus {
        for &node in hot {
            if self.nodes[node].island == island {
                self.body_of(model, node, false);
            }
        }
        model.starts.clear();
        model.is_focused = true;
        Focus { size: model.reached.len(), ..Focus::default() }
    }

    /// Returns whether the model can be gathered, or nothing if it would not be much smaller than the island.
    pub(super) fn focus(&mut self, model: &mut Model, focus: &mut Focus, island: u32, meter: &Meter) -> Option<bool> {
        while !meter.is_spent() {
            meter.spend(45);
            if focus.rings < RINGS {
                if focus.at < focus.size {
                    self.reach_past(model, model.reached[focus.at], usize::MAX);
                    focus.at += 1;
                } else if 3 * model.reached.len() > self.islands[island].node_count {
                    return None;
                } else {
                    (focus.rings, focus.size) = (focus.rings + 1, model.reached.len());
                    focus.next = focus.size;
                }
            } else if let Some(&node) = model.reached.get(focus.next) {
                self.fetch_neighbors(batch(&model.reached, focus.next, &mut focus.fetched), false);
                self.add_to_lump(model, focus, node);
            } else if focus.next > focus.size {
                self.close_lump(model, focus);
            } else if focus.at < focus.size {
                // One neighbor at a time, since each may be in a lump of its own.
                self.reach_past(model, model.reached[focus.at], focus.size + 1);
                focus.at += usize::from(model.reached.len() == focus.size);
            } else {
                model.first_chunk = model.nodes.len() as u32;
                return Some(true);
            }
        }
        Some(false)
    }

    /// Stops when the model has reached `most` nodes.
    #[inline(never)]
    fn reach_past(&mut self, model: &mut Model, node: u32, most: usize) {
        for edge in 0..self.nodes[node].edges.len() {
            let neighbor = self.nodes[node].edges[edge].neighbor;
            if neighbor != FOUNDATION && model.reached.len() < most {
                self.body_of(model, neighbor, false);
            }
        }
    }

    fn add_to_lump(&mut self, model: &mut Model, focus: &mut Focus, node: u32) {
        let weight = self.weight(node);
        let own = weight.steady_load(self.bearing(self.nodes[node].instance).gravity);
        focus.load = add_scaled(&focus.load, &load_about(own, model.origin - weight.centroid), 1.0);
        focus.is_held |= weight.body == 0;
        focus.next += 1;
        self.reach_past(model, node, usize::MAX);
    }

    fn close_lump(&mut self, model: &mut Model, focus: &mut Focus) {
        let body = if focus.is_held { 0 } else { model.nodes.len() as u32 };
        if !focus.is_held {
            let node = model.reached[focus.size];
            let centroid = self.weight(node).centroid;
            model.add_still_body(node, centroid, load_about(focus.load, centroid - model.origin));
        }
        for &node in &model.reached[focus.size..] {
            self.nodes[node].weight.iter_mut().for_each(|weight| weight.body = body);
        }
        self.stress.meter.spend(4 * (focus.next - focus.size));
        model.reached.truncate(focus.size);
        (focus.next, focus.fetched, focus.load, focus.is_held) = (focus.size, 0, ZERO, false);
    }
}
