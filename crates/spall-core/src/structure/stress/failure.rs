//! An overloaded bond loses health until it cracks. A cracked one holds for as long as a dry joint would.

use glam::DVec3;

use super::joint::{Cracked, Limits, Stresses};
use super::task::Task;
use super::{Bearing, Graph};
use crate::structure::Bond;
use crate::structure::wear::to_grade;

/// The share of its health at which a bond is cracked. It is an exact grade, so a checkpoint holds it in two bytes.
const CRACKED: f64 = 1.0 / 64.0;
const LEAST_WEAR: f64 = 1.0 / 8192.0;
/// The most seconds of waiting for an answer that are made up for.
const MOST_OWED: f64 = 0.5;
/// A blow wears bonds as much as the same load would in this many seconds.
const BLOW_SECONDS: f64 = 0.3;

/// What overload did to one instance in a step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Strain {
    pub instance: u32,
    /// Of the bond that is furthest over its limit: a leaf, the place in the instance's space, and load over limit.
    pub leaf: u32,
    pub point: DVec3,
    pub usage: f64,
    pub health: f64,
    pub cracked: u32,
    pub broken: u32,
}

impl Bond {
    pub(super) fn is_cracked(&self) -> bool {
        self.health <= self.full_health * CRACKED
    }
}

impl Graph {
    /// Of an instance that is known to have one.
    #[inline(never)]
    pub(super) fn bearing(&self, instance: u32) -> &Bearing {
        self.instances[instance].bearing.as_ref().expect("an instance under stress")
    }

    #[inline(never)]
    pub(super) fn limits(&self, bond: u32, floor: f32) -> Limits {
        let Bond { ends, health, full_health, .. } = &self.bonds[bond];
        let floor = if self.is_seam(bond) { 1e30 } else { floor };
        Limits::new(ends.map(|[instance, _]| &self.bearing(instance).material), health / full_health, floor)
    }

    /// The bond must have a joint.
    #[inline(never)]
    pub(super) fn judge(&self, bond: u32, floor: f32) -> (Stresses, Limits) {
        (self.bonds[bond].joint.as_ref().expect("a bond under stress").stresses(), self.limits(bond, floor))
    }

    /// Past 1, the bond cannot stay as it is.
    #[inline(never)]
    pub(super) fn overload(&self, bond: u32, floor: f32) -> f32 {
        let (stresses, limits) = self.judge(bond, floor);
        if self.bonds[bond].is_cracked() {
            stresses.cracked_usage(&limits).max(stresses.offset(&limits)).min(1e6)
        } else {
            stresses.usage(&limits)
        }
    }

    /// Wears overloaded bonds for one step. At twice its limit, a bond loses `rate` of its health a second.
    /// At a rate of 0 nothing fails.
    pub fn wear_overloaded(&mut self, seconds: f64, rate: f64) -> Vec<Strain> {
        let (mut strains, mut tasks) = (Vec::new(), std::mem::take(&mut self.stress.tasks));
        for task in &mut tasks {
            task.waited += 1;
            if !task.is_answered() {
                continue;
            }
            task.overloaded.retain(|&bond| {
                let Bond { health, joint, ends, .. } = &self.bonds[bond];
                let is_current = *health > 0.0 && joint.as_ref().is_some_and(|joint| joint.model == task.model);
                let stays = is_current && self.nodes[self.node_of(ends[0])].island == task.island;
                rate > 0.0 && stays && self.overload(bond, task.floor) > 1.0
            });
            let owed = (seconds * f64::from(task.waited)).min(MOST_OWED.max(seconds));
            let dose = rate * if task.has_blows { BLOW_SECONDS } else { owed };
            self.wear_island(task, dose, &mut strains);
            task.waited = 0;
        }
        self.stress.tasks = tasks;
        strains
    }

    /// `dose` is the share of its health that a bond at twice its limit loses.
    fn wear_island(&mut self, task: &mut Task, mut dose: f64, strains: &mut Vec<Strain>) {
        let usage_of = |graph: &Self, bond: u32| f64::from(graph.overload(bond, task.floor));
        // The first bond to go changes the loads on the rest, so those that are far behind it wait for a new answer.
        // The longer an answer takes, the fewer are kept waiting.
        for &bond in task.overloaded.iter().filter(|&&bond| !self.bonds[bond].is_cracked()) {
            let Bond { health, full_health, .. } = self.bonds[bond];
            let patience = f64::from(task.waited) * f64::from(task.waited) + 1.0;
            dose = dose.min(patience / (usage_of(self, bond) * health / full_health - 1.0).max(1e-9));
        }
        for &index in &task.overloaded {
            let usage = if self.bonds[index].is_cracked() { 1.0 } else { usage_of(self, index) };
            let bond = &mut self.bonds[index];
            let (before, full, was_cracked) = (bond.health, bond.full_health, bond.is_cracked());
            if !was_cracked {
                // It weakens as it wears, so the excess is taken at the half way.
                let halfway = usage / (1.0 - 0.5 * (dose * (usage - 1.0) * full / before).min(1.0));
                let left = before - full * (dose * (halfway - 1.0)).max(LEAST_WEAR);
                bond.health = to_grade(left, full).max(full * CRACKED);
            }
            let ([instance, leaf], point, is_cracked) = (bond.ends[0], bond.centroids[0].as_dvec3(), bond.is_cracked());
            let gave_way = bond.joint.as_ref().is_some_and(|joint| joint.gave_way);
            let (stresses, limits) = self.judge(index, task.floor);
            match if is_cracked { stresses.when_cracked(&limits) } else { Cracked::Holds } {
                Cracked::Holds => (),
                Cracked::Rocks(_) if !gave_way => self.disturb(self.node_of([instance, leaf])),
                _ => self.break_bond(index),
            }

            let slot = strains.iter().rposition(|strain| strain.instance == instance).unwrap_or(strains.len());
            if slot == strains.len() {
                strains.push(Strain { instance, ..Strain::default() });
            }
            let strain = &mut strains[slot];
            if usage > strain.usage {
                (strain.leaf, strain.point, strain.usage) = (leaf, point, usage);
            }
            strain.health += before - self.bonds[index].health;
            strain.cracked += u32::from(is_cracked && !was_cracked);
            strain.broken += u32::from(self.bonds[index].health == 0.0);
            task.has_broken |= self.bonds[index].health == 0.0;
        }
    }
}
