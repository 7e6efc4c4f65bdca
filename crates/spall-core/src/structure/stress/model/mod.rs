//! A copy of one island as bodies and springs, which stays the same while the graph goes on changing.

mod intake;

use std::cell::RefCell;
use std::rc::Rc;

use glam::DVec3;

use super::fetch::{FEW_CHUNKS, batch};
use super::hinges::Hinge;
use super::inertia::Whole;
use super::solver::{self, Chunk, Local, Meter, STILL, Screw, Spring, ZERO, add_scaled, plus};
use super::{FOUNDATION, Graph, Weight};
use crate::NONE;
use crate::structure::Edge;

/// The solver's error is taken to be this share of the mean pressure on the foundation.
const NOISE: f64 = 1e-3;
/// An answer has converged when an iteration changes its stresses by less than this share, as a root mean square.
const TOLERANCE: f64 = 5e-3;
const FOCUSED_TOLERANCE: f64 = 2e-2;
/// With fewer springs than this, iterations are cheap, and the tolerance is tighter.
const MANY_SPRINGS: f64 = 15_000.0;
/// Springs are made in batches of about this many, while their chunks are still in the cache.
const MOST_MET: usize = 64;

#[derive(Default)]
pub struct Model {
    pub serial: u32,
    pub origin: DVec3,
    /// For each body. The first is the ground, or the one chunk of a loose island that is held still.
    pub nodes: Vec<u32>,
    pub motions: RefCell<Vec<Screw>>,
    chunks: Vec<Chunk>,
    pub springs: Vec<Spring>,
    /// For each spring: its bond, and 1 if the bond's first end is `high`, or else -1.
    pub bonds: Vec<(u32, f32)>,
    pub hinges: Vec<Hinge>,
    /// Springs of hinges that gave way, in order.
    pub lost: Vec<usize>,
    pub floor: f32,
    /// Nodes, and the blows that they had when they were taken in.
    pub blows: Vec<(u32, Screw)>,
    /// How often it has been solved.
    pub rounds: usize,
    pub is_standing: bool,
    pub is_focused: bool,
    /// The bodies before this one are the lumps of a focused model.
    pub first_chunk: u32,
    /// Nodes to start from, and nodes that were reached, in order. Breadth first keeps the envelope narrow.
    pub starts: Vec<u32>,
    pub reached: Vec<u32>,
    next: usize,
    /// Nodes that were just taken in, with each of their edges to an earlier body.
    met: Vec<(u32, Edge)>,
    /// Those before this one have been read ahead, or are too few to be worth it.
    fetched: usize,
    /// Of a loose island. Each chunk is taken off once its inertia is among the loads.
    whole: Whole,
    total_load: f64,
    ground_area: f64,
}

#[inline(always)]
fn narrowed([force, moment]: Screw) -> Local {
    [force.as_vec3a(), moment.as_vec3a()]
}

/// The same load about a point that is `offset` farther on.
#[inline(never)]
pub fn load_about([force, moment]: Screw, offset: DVec3) -> Screw {
    [force, moment - offset.cross(force)]
}

impl Graph {
    #[inline(never)]
    pub(super) fn begin_model(&mut self, island: u32) -> Model {
        let (mut starts, count) = (Vec::new(), self.islands[island].node_count + 1);
        if self.islands[island].standing {
            for instance in self.instances.iter().filter(|instance| instance.home == island) {
                if count <= FEW_CHUNKS && instance.nodes.len() <= 2 * count {
                    self.fetch_instance(instance);
                }
                let live =
                    instance.anchors.iter().rev().map(|&bond| &self.bonds[bond]).filter(|bond| bond.health > 0.0);
                live.for_each(|bond| starts.push(self.node_of(bond.ends[0])));
            }
        } else {
            starts.push(self.islands[island].loading.member);
        }
        starts.retain(|&node| self.nodes[node].weight.is_some() && self.nodes[node].island == island);
        let first = starts.last().copied().unwrap_or(NONE);
        let origin = if first == NONE { DVec3::ZERO } else { self.weight(first).centroid };
        let serial = self.stress.next_serial();
        let mut model = Model {
            serial,
            origin,
            starts,
            fetched: if count <= FEW_CHUNKS { count } else { 0 },
            is_standing: self.islands[island].standing,
            motions: Vec::with_capacity(count).into(),
            nodes: Vec::with_capacity(count),
            reached: Vec::with_capacity(count),
            chunks: Vec::with_capacity(count),
            springs: Vec::with_capacity(3 * count),
            bonds: Vec::with_capacity(3 * count),
            ..Model::default()
        };
        model.add_still_body(first, origin, ZERO);
        model
    }

    /// Of a node that is known to have one.
    #[inline(never)]
    pub(super) fn weight(&self, node: u32) -> &Weight {
        self.nodes[node].weight.as_ref().expect("a chunk under stress")
    }

    /// Returns whether the model is whole. If the island `has_changed` since it was begun, it gets some of the change.
    pub(super) fn gather(&mut self, model: &mut Model, island: u32, meter: &Meter, has_changed: bool) -> bool {
        while !meter.is_spent() {
            if let Some(&node) = model.reached.get(model.next) {
                let ahead = batch(&model.reached, model.next, &mut model.fetched);
                if !ahead.is_empty() {
                    self.fetch_neighbors(ahead, true);
                }
                model.next += 1;
                if !has_changed || self.still_joins(model, node, island) {
                    self.take_in(model, node);
                }
                meter.spend(45 + 18 * self.nodes[node].edges.len());
                if model.met.len() >= MOST_MET || model.next == model.reached.len() || meter.is_spent() {
                    self.add_springs(model);
                }
            } else if let Some(start) = model.starts.pop() {
                if self.nodes[start].island == island {
                    self.body_of(model, start, !model.is_standing);
                }
            } else if !model.whole.chunks.is_empty() {
                model.add_inertia(self.islands[island].loading.spin, meter);
            } else {
                self.finish_model(model, island);
                return true;
            }
        }
        false
    }

    /// Whether a node that was reached can have a body. If it has lost the bond that led to it, another may lead there.
    fn still_joins(&mut self, model: &Model, index: u32, island: u32) -> bool {
        let body_in_model = |node: u32| {
            let weight = self.nodes[node].weight.as_ref().filter(|weight| weight.model == model.serial);
            weight.filter(|_| self.nodes[node].island == island).map(|weight| weight.body)
        };
        if body_in_model(index) != Some(NONE) {
            return body_in_model(index) == Some(0);
        }
        let mut joints = self.nodes[index].edges.iter().filter(|edge| self.bonds[edge.bond].joint.is_some());
        let joins = joints.any(|edge| body_in_model(edge.neighbor).is_some_and(|body| body != NONE));
        if !joins {
            self.nodes[index].weight.iter_mut().for_each(|weight| weight.model = 0);
        }
        joins
    }

    /// Notes that the model has reached a node. Returns its body, or `NONE` if it has none yet.
    #[inline(never)]
    pub(super) fn body_of(&mut self, model: &mut Model, index: u32, is_held: bool) -> u32 {
        let node = &mut self.nodes[index];
        let Some(weight) = &mut node.weight else { return NONE };
        if weight.model != model.serial {
            let is_held = is_held || node.edges.iter().any(|edge| edge.neighbor == FOUNDATION);
            (weight.model, weight.body) = (model.serial, if is_held { 0 } else { NONE });
            model.reached.push(index);
        }
        weight.body
    }

    fn finish_model(&mut self, model: &mut Model, island: u32) {
        // Blows that came later are left for the next answer.
        for (node, blow) in &model.blows {
            let outside = self.nodes[*node].weight.as_mut().and_then(|weight| weight.outside.as_mut());
            if let Some(outside) = outside.filter(|outside| outside.struck != ZERO) {
                outside.struck = add_scaled(&outside.struck, blow, -1.0);
            }
        }
        let floor = (NOISE * model.total_load / model.ground_area).max(1e-6) as f32;
        model.floor = if model.is_focused { self.islands[island].loading.floor } else { floor };
        model.hinges.iter_mut().for_each(|hinge| hinge.limits.floor = model.floor);
    }
}

impl Model {
    /// `load` is about `centroid`, and `motion` about the model's origin.
    #[inline(always)]
    fn add_body(&mut self, node: u32, centroid: DVec3, load: Screw, motion: Screw) {
        self.nodes.push(node);
        self.chunks.push(Chunk { centroid: (centroid - self.origin).as_vec3a(), load: narrowed(load) });
        self.motions.get_mut().push(motion);
        self.total_load += f64::from(load[0].as_vec3a().length());
    }

    #[inline(never)]
    pub fn add_still_body(&mut self, node: u32, centroid: DVec3, load: Screw) {
        self.add_body(node, centroid, load, ZERO);
    }

    fn add_inertia(&mut self, spin: DVec3, meter: &Meter) {
        let flight = self.whole.flight(spin);
        while !meter.is_spent()
            && let Some(chunk) = self.whole.chunks.pop()
        {
            let load = &mut self.chunks[self.whole.chunks.len()].load;
            *load = plus(*load, narrowed(flight.load_on(&chunk)));
            self.total_load += f64::from(load[0].length());
            meter.spend(6);
        }
    }

    /// Finds its motions, and tells whether they converged.
    pub async fn solve(self: Rc<Self>, meter: Meter) -> bool {
        let share = (self.springs.len() as f64 / MANY_SPRINGS).clamp(0.04, 1.0);
        let tolerance = if self.is_focused { FOCUSED_TOLERANCE } else { TOLERANCE * share * share };
        // In free fall, nothing has a load.
        let is_idle =
            self.springs.is_empty() || (!self.is_standing && self.chunks.iter().all(|chunk| chunk.load == STILL));
        let has_converged = is_idle
            || solver::solve(&self.springs, &self.chunks, &self.motions, tolerance, self.is_standing, &meter).await;
        meter.each(self.hinges.len(), 20 * self.hinges.len(), |range| self.judge_hinges(range)).await;
        has_converged
    }

    /// What a spring carries, with the motions as they are now.
    #[inline(never)]
    pub fn load(&self, spring: usize) -> Local {
        self.springs[spring].load(self.springs[spring].stretch(&self.motions.borrow()))
    }
}
