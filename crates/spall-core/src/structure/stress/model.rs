//! A copy of one island as bodies and springs, which stays the same while the graph goes on changing.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{DMat3, DVec3};

use super::joint::{Cracked, Joint, Limits};
use super::solver::{self, Local, Meter, STILL, Screw, Spring, ZERO, add_scaled};
use super::{FOUNDATION, Graph, Weight};
use crate::NONE;
use crate::structure::Node;

/// The solver's error is taken to be this share of the mean pressure on the foundation.
const NOISE: f64 = 1e-3;
/// A hinge that must be softer than this is no longer holding anything.
const SOFTEST: f32 = 1e-3;
/// Springs that may be solved again in the search for hinges, in all.
const HINGE_ALLOWANCE: usize = 60_000;
const MOST_ROUNDS: usize = 60;
/// An answer has converged when an iteration changes its stresses by less than this share, as a root mean square.
const TOLERANCE: f64 = 5e-3;
const FOCUSED_TOLERANCE: f64 = 2e-2;
/// With fewer springs than this, iterations are cheap, and the tolerance is tighter.
const MANY_SPRINGS: f64 = 15_000.0;

struct Hinge {
    spring: usize,
    joint: Joint,
    limits: Limits,
    softness: f32,
}

#[derive(Default)]
pub struct Model {
    pub serial: u32,
    pub origin: DVec3,
    /// For each body. The first is the ground, or the one chunk of a loose island that is held still.
    pub nodes: Vec<u32>,
    pub motions: RefCell<Vec<Screw>>,
    loads: Vec<Screw>,
    pub springs: Vec<Spring>,
    /// For each spring: its bond, and 1 if the bond's first end is `high`, or else -1.
    pub bonds: Vec<(u32, f32)>,
    hinges: Vec<Hinge>,
    /// Springs of hinges that gave way.
    pub lost: Vec<usize>,
    pub floor: f32,
    pub has_blows: bool,
    /// How often it has been solved.
    rounds: usize,
    pub is_focused: bool,
    /// The bodies before this one are the lumps of a focused model.
    pub first_chunk: u32,
    /// Nodes to start from, and nodes that were reached, in order. Breadth first keeps the envelope narrow.
    pub starts: Vec<u32>,
    pub reached: Vec<u32>,
    next: usize,
    total_load: f64,
    ground_area: f64,
}

/// The same motion about a point that is `offset` farther on.
#[inline(never)]
pub fn motion_about([shift, turn]: Screw, offset: DVec3) -> Screw {
    [shift + turn.cross(offset), turn]
}

/// The same load about a point that is `offset` farther on.
#[inline(never)]
pub fn load_about([force, moment]: Screw, offset: DVec3) -> Screw {
    [force, moment - offset.cross(force)]
}

impl Graph {
    #[inline(never)]
    pub(super) fn begin_model(&mut self, island: u32) -> Model {
        let mut starts = Vec::new();
        if self.islands[island].standing {
            for instance in self.instances.iter().filter(|instance| instance.home == island) {
                let live = instance.anchors.iter().map(|&bond| &self.bonds[bond]).filter(|bond| bond.health > 0.0);
                live.for_each(|bond| starts.push(self.node_of(bond.ends[0])));
            }
            starts.reverse();
        } else {
            starts.push(self.islands[island].loading.member);
        }
        starts.retain(|&node| self.nodes[node].weight.is_some() && self.nodes[node].island == island);
        let first = starts.last().copied().unwrap_or(NONE);
        let origin = if first == NONE { DVec3::ZERO } else { self.weight(first).centroid };
        let (serial, count) = (self.stress.next_serial(), self.islands[island].node_count + 1);
        let mut model = Model { serial, origin, starts, springs: Vec::with_capacity(3 * count), ..Model::default() };
        model.add_body(first, ZERO, ZERO);
        model
    }

    /// Of a node that is known to have one.
    #[inline(never)]
    pub(super) fn weight(&self, node: u32) -> &Weight {
        self.nodes[node].weight.as_ref().expect("a chunk under stress")
    }

    /// Returns whether the model is whole.
    pub(super) fn gather(&mut self, model: &mut Model, island: u32, meter: &Meter, may_pause: bool) -> bool {
        let is_standing = self.islands[island].standing;
        while !(may_pause && meter.is_spent()) {
            if let Some(&node) = model.reached.get(model.next) {
                model.next += 1;
                self.take_in(model, node, is_standing);
                meter.spend(16 + 6 * self.nodes[node].edges.len());
            } else if let Some(start) = model.starts.pop() {
                self.body_of(model, start, true);
            } else {
                self.finish_model(model, island);
                return true;
            }
        }
        false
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

    fn take_in(&mut self, model: &mut Model, node: u32, is_standing: bool) {
        let Some(weight) = &mut self.nodes[node].weight else { return };
        let struck = if model.is_focused { ZERO } else { weight.struck };
        model.has_blows |= struck != ZERO;
        if weight.body == NONE {
            weight.body = model.nodes.len() as u32;
        }
        let Weight { body, centroid, mass, give, motion, pressed, .. } = **weight;
        let Node { instance, leaf, .. } = self.nodes[node];
        let mut load = add_scaled(&pressed, &struck, 1.0);
        if is_standing {
            load[0] += self.bearing(instance).gravity * mass;
        }
        let load = load_about(load, model.origin - centroid);
        if body == 0 {
            model.loads[0] = load;
        } else {
            model.add_body(
                node,
                load,
                if is_standing && !model.is_focused { motion_about(motion, model.origin) } else { ZERO },
            );
        }

        for at in 0..self.nodes[node].edges.len() {
            let edge = self.nodes[node].edges[at];
            if edge.neighbor == FOUNDATION {
                continue;
            }
            let Some(other) = &self.nodes[edge.neighbor].weight else { continue };
            let (other_centroid, other_give, mut low) = (other.centroid, other.give, other.body);
            // Glue has no joint.
            if other.model != model.serial && self.bonds[edge.bond].joint.is_some() {
                low = self.body_of(model, edge.neighbor, false);
            }
            if low > body || (low == body && model.is_focused) {
                continue;
            }
            let bond = &mut self.bonds[edge.bond];
            let (sign, is_cracked) = (if bond.ends[0] == [instance, leaf] { 1.0 } else { -1.0 }, bond.is_cracked());
            let Some(joint) = &mut bond.joint else { continue };
            if low == body {
                // The bond may have carried something before both ends were anchored.
                joint.take_load(STILL, 1.0);
                continue;
            }
            joint.model = model.serial;
            // An anchored chunk is part of the foundation, and does not yield.
            let beyond = if low == 0 && is_standing { 0.0 } else { joint.depth_to(other_centroid) * other_give };
            model.ground_area += if low == 0 { joint.area.into() } else { 0.0 };
            model.springs.push(joint.spring(model.origin, joint.depth_to(centroid) * give + beyond, [body, low]));
            model.bonds.push((edge.bond, sign));
            if low < model.first_chunk {
                // In a group with a lump, a chunk could not move at all.
                model.springs.last_mut().into_iter().for_each(|spring| spring.grip = 0.0);
            }
            if is_cracked {
                let (joint, limits) = (**joint, self.limits(edge.bond, 0.0));
                model.hinges.push(Hinge { spring: model.springs.len() - 1, joint, limits, softness: 1.0 });
            }
        }
    }

    fn finish_model(&mut self, model: &mut Model, island: u32) {
        if !self.islands[island].standing && !model.springs.is_empty() {
            self.add_inertia(model, self.islands[island].loading.spin);
        }
        for &node in if model.has_blows { &model.reached[..] } else { &[] } {
            self.nodes[node].weight.iter_mut().for_each(|weight| weight.struck = ZERO);
        }
        let floor = (NOISE * model.total_load / model.ground_area).max(1e-6) as f32;
        model.floor = if model.is_focused { self.islands[island].loading.floor } else { floor };
        model.hinges.iter_mut().for_each(|hinge| hinge.limits.floor = model.floor);
    }

    /// A loose island gives way to its loads as one body. What each chunk needs to keep up is a load on its bonds.
    fn add_inertia(&self, model: &mut Model, spin: DVec3) {
        let weights = || model.nodes.iter().map(|&node| self.weight(node));
        let (mut mass, mut center, mut inertia, mut total) = (0.0, DVec3::ZERO, DMat3::ZERO, ZERO);
        for weight in weights() {
            mass += weight.mass;
            center += (weight.centroid - center) * (weight.mass / mass);
        }
        let pushing = |weight: &Weight, acceleration: DVec3, turning: DVec3| {
            load_about([acceleration * -weight.mass, turning * -weight.inertia], model.origin - weight.centroid)
        };
        for (weight, load) in weights().zip(&mut model.loads) {
            let arm = weight.centroid - center;
            *load = add_scaled(load, &pushing(weight, spin.cross(spin.cross(arm)), DVec3::ZERO), 1.0);
            total = add_scaled(&total, load, 1.0);
            inertia += DMat3::IDENTITY * (weight.inertia + weight.mass * arm.dot(arm));
            inertia -= DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z) * weight.mass;
        }
        let turning = inertia.inverse() * load_about(total, center - model.origin)[1];
        for (weight, load) in weights().zip(&mut model.loads) {
            let acceleration = total[0] / mass + turning.cross(weight.centroid - center);
            *load = add_scaled(load, &pushing(weight, acceleration, turning), 1.0);
            model.total_load += load[0].length();
        }
    }
}

impl Model {
    #[inline(never)]
    pub fn add_body(&mut self, node: u32, load: Screw, motion: Screw) {
        self.nodes.push(node);
        self.loads.push(load);
        self.motions.get_mut().push(motion);
        self.total_load += load[0].length();
    }

    /// Finds its motions, and tells whether they converged.
    pub async fn solve(self: Rc<Self>, meter: Meter) -> bool {
        let share = (self.springs.len() as f64 / MANY_SPRINGS).clamp(0.04, 1.0);
        let tolerance = if self.is_focused { FOCUSED_TOLERANCE } else { TOLERANCE * share * share };
        meter.spend(20 * self.hinges.len());
        self.springs.is_empty() || solver::solve(&self.springs, &self.loads, &self.motions, tolerance, &meter).await
    }

    /// What a spring carries, with the motions as they are now.
    #[inline(never)]
    pub fn load(&self, spring: usize) -> Local {
        self.springs[spring].load(self.springs[spring].stretch(&self.motions.borrow()))
    }

    /// A cracked joint takes no more moment than puts its thrust at its edge. One that has more is softened, and the
    /// rest is solved again. If all then hold, the structure stands, by the lower bound theorem (Heyman, 1966).
    /// Returns whether any was softened, so that there is more to solve.
    pub fn soften_hinges(&mut self) -> bool {
        self.rounds += 1;
        let is_last_round = self.rounds >= MOST_ROUNDS || (self.rounds + 1) * self.springs.len() > HINGE_ALLOWANCE;
        let mut rocking = Vec::new();
        for index in 0..if self.is_focused { 0 } else { self.hinges.len() } {
            let load = self.load(self.hinges[index].spring);
            let hinge = &mut self.hinges[index];
            hinge.joint.take_load(load, self.bonds[hinge.spring].1);
            match hinge.joint.stresses().when_cracked(&hinge.limits) {
                Cracked::Holds => (),
                Cracked::Fails => return false,
                Cracked::Rocks(_) if is_last_round || hinge.softness < SOFTEST => self.lost.push(hinge.spring),
                Cracked::Rocks(offset) => rocking.push((index, 0.92 / offset)),
            }
        }
        if !self.lost.is_empty() {
            return false;
        }
        for &(index, share) in &rocking {
            // The rest of the structure resists too, so the moment falls by far less than the stiffness.
            let (hinge, factor) = (&mut self.hinges[index], (share * share * share).max(0.25));
            hinge.softness *= factor;
            let spring = &mut self.springs[hinge.spring];
            (spring.turning, spring.grip) = (spring.turning * factor, spring.grip * factor);
        }
        !rocking.is_empty()
    }
}
