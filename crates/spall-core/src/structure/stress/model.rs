//! A copy of one island as bodies and springs, which stays the same while the graph goes on changing.

use glam::{DMat3, DVec3};

use super::joint::{Cracked, Joint, Limits};
use super::solver::{self, Meter, Screw, Spring, ZERO, add_scaled};
use super::{FOUNDATION, Graph, Weight};
use crate::NONE;

/// The solver's error is taken to be this share of the mean pressure on the foundation.
const NOISE: f64 = 1e-3;
/// Moduli are counted in this unit, which keeps springs well within 32-bit floats.
const MODULUS: f64 = 1e10;
/// A hinge that must be softer than this is no longer holding anything.
const SOFTEST: f32 = 1e-3;
/// Springs that may be solved again in the search for hinges, in all.
const HINGE_ALLOWANCE: usize = 60_000;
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
    pub motions: Vec<Screw>,
    loads: Vec<Screw>,
    pub springs: Vec<Spring>,
    /// For each spring: its bond, and 1 if the bond's first end is `high`, or else -1.
    pub bonds: Vec<(u32, f32)>,
    hinges: Vec<Hinge>,
    /// Springs of hinges that gave way.
    pub lost: Vec<usize>,
    pub floor: f32,
    pub has_blows: bool,
    pub has_converged: bool,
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
    pub(super) fn begin_model(&mut self, island: u32) -> Box<Model> {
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
        Box::new(model)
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
                meter.spend(24 + 14 * self.nodes[node].edges.len());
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
        let Weight { body, centroid, mass, motion, pressed, .. } = **weight;
        let (instance, mut load) = (self.nodes[node].instance, add_scaled(&pressed, &struck, 1.0));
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

        let own_give = (MODULUS / self.bearing(instance).material.stiffness) as f32;
        for at in 0..self.nodes[node].edges.len() {
            let edge = self.nodes[node].edges[at];
            // Anchors and glue have no joint.
            if self.bonds[edge.bond].joint.is_none() {
                continue;
            }
            let low = self.body_of(model, edge.neighbor, false);
            if low == 0 && body == 0 && !model.is_focused {
                // The bond may have carried something before both ends were anchored.
                self.bonds[edge.bond].joint.iter_mut().for_each(|joint| joint.take_load(ZERO, 1.0));
            }
            if low >= body {
                continue;
            }
            let other_give = (MODULUS / self.bearing(self.nodes[edge.neighbor].instance).material.stiffness) as f32;
            let (other_centroid, name) = (self.weight(edge.neighbor).centroid, [instance, self.nodes[node].leaf]);
            let bond = &mut self.bonds[edge.bond];
            let (sign, is_cracked) = (if bond.ends[0] == name { 1.0 } else { -1.0 }, bond.is_cracked());
            let Some(joint) = &mut bond.joint else { continue };
            joint.model = model.serial;
            // An anchored chunk is part of the foundation, and does not yield.
            let beyond = if low == 0 && is_standing { 0.0 } else { joint.depth_to(other_centroid) * other_give };
            model.ground_area += if low == 0 { joint.area.into() } else { 0.0 };
            model.springs.push(joint.spring(model.origin, joint.depth_to(centroid) * own_give + beyond, [body, low]));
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
        self.motions.push(motion);
        self.total_load += load[0].length();
    }

    /// A cracked joint takes no more moment than puts its thrust at its edge. One that has more is softened, and the
    /// rest is solved again. If all then hold, the structure stands, by the lower bound theorem (Heyman, 1966).
    pub async fn solve(mut self: Box<Self>, meter: Meter) -> Box<Self> {
        self.has_converged = self.springs.is_empty();
        let rounds = if self.has_converged { 0 } else { (HINGE_ALLOWANCE / self.springs.len()).clamp(1, 60) };
        let share = (self.springs.len() as f64 / MANY_SPRINGS).clamp(0.01, 1.0);
        let tolerance = if self.is_focused { FOCUSED_TOLERANCE } else { TOLERANCE * share * share };
        for round in 1..=rounds {
            self.has_converged =
                solver::solve(&mut self.springs, &self.loads, &mut self.motions, tolerance, &meter).await;
            meter.spend(20 * self.hinges.len());
            if !self.has_converged || self.is_focused || !self.soften_hinges(round == rounds) {
                break;
            }
        }
        self
    }

    /// Returns whether any was softened, so that there is more to solve.
    fn soften_hinges(&mut self, is_last_round: bool) -> bool {
        let mut rocking = Vec::new();
        for (index, hinge) in self.hinges.iter_mut().enumerate() {
            hinge.joint.take_load(self.springs[hinge.spring].load(&self.motions), self.bonds[hinge.spring].1);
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
            self.springs[hinge.spring].turning *= factor;
            self.springs[hinge.spring].grip *= factor;
        }
        !rocking.is_empty()
    }
}
