//! The load that each bond carries, and what fails under it. docs/stress.md describes the model.
//!
//! An island that is disturbed gets a task, which copies it into a model, solves that, and writes the loads back, all
//! within each step's budget. Positions and directions are those that the instances had in the world when spawned.

mod failure;
mod fetch;
mod focus;
mod hinges;
mod inertia;
mod joint;
mod model;
mod report;
mod solver;
mod task;

use std::collections::VecDeque;

use glam::{DAffine3, DQuat, DVec3};

use super::{FOUNDATION, Graph, Placed};
use crate::NONE;
pub use failure::Strain;
pub use joint::Joint;
pub use report::Load;
use solver::{Meter, Screw, ZERO, add_scaled};
use task::Task;

/// Moduli are counted in this unit, which keeps springs well within 32-bit floats.
const MODULUS: f64 = 1e10;

/// In pascals, but for the density and the friction.
#[derive(Debug, Clone, Copy)]
pub struct Material {
    /// Of the leaves that have none of their own.
    pub density: f64,
    /// Young's modulus.
    pub stiffness: f64,
    pub compression: f64,
    pub tension: f64,
    pub shear: f64,
    pub friction: f64,
}

/// What stress needs of an instance.
pub struct Bearing {
    material: Material,
    rotation: DQuat,
    gravity: DVec3,
}

/// What stress needs of a chunk.
#[derive(Default)]
pub struct Weight {
    mass: f64,
    centroid: DVec3,
    /// Its mean moment of inertia.
    inertia: f64,
    /// The gap that a unit of stress opens in a meter of it.
    give: f32,
    /// Its mean level cross-section.
    footprint: f64,
    /// Few chunks have any, and the rest are quicker to read without.
    outside: Option<Box<Outside>>,
    /// The last answer, from which the next one starts.
    motion: Screw,
    /// The last model that took it in, and as which body.
    model: u32,
    body: u32,
}

/// Loads on a chunk from outside, about its centroid.
#[derive(Default)]
struct Outside {
    /// What stays.
    pressed: Screw,
    /// What only the next answer takes.
    struck: Screw,
}

/// What stress needs of an island.
#[derive(Default)]
pub struct Loading {
    /// Rises whenever it loses a bond.
    pub cuts: u64,
    /// The serial of its task, or 0.
    task: u32,
    /// Whether something has changed since its last model was begun.
    is_stale: bool,
    /// Whether a model was begun that has given no answer.
    is_open: bool,
    /// The stress that may be its last answer's error.
    floor: f32,
    /// Any one of its nodes.
    member: u32,
    spin: DVec3,
}

#[derive(Default)]
pub struct Stress {
    /// Nodes whose islands need a new answer. Which islands those are is known only after the search.
    disturbed: Vec<u32>,
    tasks: VecDeque<Task>,
    meter: Meter,
    serial: u32,
    /// Ever.
    pub work: u64,
    pub answers: u64,
}

/// Not inlined, since none of its many callers is in a hurry.
#[inline(never)]
fn rotated(rotation: DQuat, vector: DVec3) -> DVec3 {
    rotation * vector
}

impl Stress {
    pub fn has_work(&self) -> bool {
        self.tasks.len() + self.disturbed.len() > 0
    }

    fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1).max(1);
        self.serial
    }
}

impl Weight {
    /// Its weight and what rests on it, about its centroid.
    #[inline(always)]
    fn steady_load(&self, gravity: DVec3) -> Screw {
        let [force, moment] = self.outside.as_ref().map_or(ZERO, |outside| outside.pressed);
        [force + gravity * self.mass, moment]
    }
}

impl Graph {
    /// Makes an instance carry loads. Call it again when any of this changes, or the instance has new chunks.
    /// `gravity` is in its own space, and every mass is multiplied by `heaviness`.
    pub fn bear(&mut self, placed: Placed, material: Material, heaviness: f64, gravity: DVec3) {
        let Placed { instance, asset, position, rotation } = placed;
        let scale = self.instances[instance].scale;
        let placing = DAffine3::from_scale_rotation_translation(scale, rotation, position);
        let (up, density) = (rotated(rotation.inverse(), DVec3::Y), material.density * heaviness);
        self.instances[instance].bearing =
            Some(Box::new(Bearing { material, rotation, gravity: rotated(rotation, gravity) }));
        for (leaf, &node) in (0..).zip(&self.instances[instance].nodes).filter(|&(_, &node)| node != NONE) {
            let (mass, node_volume) =
                (asset.relative_mass(leaf, material.density).scaled(scale), self.nodes[node].volume);
            let weight = self.nodes[node].weight.get_or_insert_default();
            let spread = mass.spread.x_axis.x + mass.spread.y_axis.y + mass.spread.z_axis.z;
            weight.give = (MODULUS / material.stiffness) as f32;
            weight.mass = mass.volume * density;
            weight.centroid = position + rotated(rotation, mass.centroid);
            weight.inertia = spread * density / 1.5;
            weight.footprint = node_volume / (12.0 * up.dot(mass.spread * up) / mass.volume).sqrt();
            self.stress.disturbed.push(node);
        }
        for (face, &bond) in asset.bonds.iter().zip(&self.instances[instance].bonds) {
            let bond = &mut self.bonds[bond];
            if bond.joint.is_none() {
                bond.joint =
                    Some(Joint::new(face, face.between.map(|leaf| &asset.leaf(leaf).mesh), &placing, bond.area));
            }
        }
    }

    /// A force, and its moment about the leaf's centroid, both in the instance's space. A steady load replaces the leaf's last,
    /// and a blow counts in one answer.
    pub fn press(&mut self, instance: u32, leaf: u32, load: Screw, is_blow: bool) {
        let node = self.node_of([instance, leaf]);
        let (true, Some(bearing)) = (node != NONE, &self.instances[instance].bearing) else { return };
        let Some(weight) = &mut self.nodes[node].weight else { return };
        let load = load.map(|half| rotated(bearing.rotation, half));
        let outside = weight.outside.get_or_insert_default();
        if is_blow {
            outside.struck = add_scaled(&outside.struck, &load, 1.0);
        } else {
            outside.pressed = load;
        }
        self.disturb(node);
    }

    /// Sets the angular velocity, in the instance's space, of the loose island that has this leaf.
    pub fn spin(&mut self, instance: u32, leaf: u32, spin: DVec3) {
        let node = self.node_of([instance, leaf]);
        if let (true, Some(bearing)) = (node != NONE, &self.instances[instance].bearing) {
            self.islands[self.nodes[node].island].loading.spin = rotated(bearing.rotation, spin);
            self.disturb(node);
        }
    }

    #[inline(never)]
    pub(super) fn disturb(&mut self, node: u32) {
        if node != FOUNDATION && self.nodes[node].weight.is_some() {
            self.stress.disturbed.push(node);
        }
    }

    /// The instance's damage has been replaced, so no answer from before may break its bonds.
    pub(super) fn forget_loads(&mut self, instance: u32) {
        for &node in self.instances[instance].nodes.iter().filter(|&&node| node != NONE) {
            let Some(weight) = &mut self.nodes[node].weight else { continue };
            weight.outside.iter_mut().for_each(|outside| outside.struck = ZERO);
            self.stress.disturbed.push(node);
            for edge in &self.nodes[node].edges {
                self.bonds[edge.bond].joint.iter_mut().for_each(|joint| joint.model = 0);
            }
        }
    }

    /// Spends about `budget` on the islands that need an answer, in turn. Returns how many have a task left.
    pub fn solve_stress(&mut self, budget: u64) -> usize {
        if !self.assign_tasks() {
            return self.stress.tasks.len().max(1);
        }
        let (meter, budget) = (self.stress.meter.clone(), budget.min(1 << 60) as i64);
        meter.0.set(budget);
        for _ in 0..self.stress.tasks.len() {
            if !meter.is_spent()
                && let Some(mut task) = self.stress.tasks.pop_front()
                && self.islands[task.island].loading.task == task.serial
                && self.advance(&mut task, &meter)
            {
                self.stress.tasks.push_back(task);
            }
        }
        self.stress.work += (budget - meter.0.get()) as u64;
        self.stress.tasks.len()
    }

    /// Returns false if the islands are not known yet.
    fn assign_tasks(&mut self) -> bool {
        if self.is_searching() {
            return false;
        }
        while let Some(member) = self.stress.disturbed.pop() {
            let node = &self.nodes[member];
            if node.weight.is_none() || self.islands[node.island].node_count < 2 {
                continue;
            }
            let loading = &mut self.islands[node.island].loading;
            (loading.is_stale, loading.member) = (true, member);
            if loading.task == 0 {
                loading.task = self.stress.next_serial();
                self.stress.tasks.push_back(Task::new(node.island, loading.task));
            }
        }
        true
    }
}
