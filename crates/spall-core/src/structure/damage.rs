//! Shares a hit's energy among the bonds in its reach.
//!
//! A bond's share falls steeply with distance, and what a bond does not need passes to the rest. So a light hit
//! breaks the nearest bonds outright, and a heavy one works outward until it is spent.

use glam::DVec3;

use super::Graph;
use super::wear::to_grade;
use crate::{NONE, sort};

/// Health that is left only by rounding, as a share of what the bond had.
pub const ROUNDING: f64 = 1e-9;
/// A bond that takes less of a hit than this has its health rounded to a grade, which keeps checkpoints small.
const MINOR_SHARE: f64 = 1.0 / 32.0;

#[derive(Clone, Copy)]
struct Reached {
    bond: u32,
    /// The one through which it was reached, since a link has two.
    instance: u32,
    weight: f64,
}

/// The bonds that one hit reaches.
pub struct Hit {
    serial: u64,
    bonds: Vec<Reached>,
}

/// What a hit did to one instance.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Damage {
    pub instance: u32,
    pub health: f64,
    pub joules: f64,
    pub bonds_broken: u32,
}

impl Graph {
    pub fn start_hit(&mut self) -> Hit {
        self.hit_count += 1;
        Hit { serial: self.hit_count, bonds: Vec::new() }
    }

    /// Adds to `hit` the bonds of `leaves` within `radius` of `point`, which is in the instance's space.
    pub fn reach(&mut self, hit: &mut Hit, instance: u32, leaves: &[u32], point: DVec3, radius: f64) {
        let nodes = leaves.iter().map(|&leaf| self.instances[instance].nodes[leaf as usize]);
        for node in nodes.filter(|&node| node != NONE) {
            for edge in &self.nodes[node].edges {
                if self.is_seam(edge.bond) {
                    continue;
                }
                let bond = &mut self.bonds[edge.bond];
                let distance_squared = bond.centroids[bond.side_of(instance)].as_dvec3().distance_squared(point);
                if distance_squared <= radius * radius && bond.last_hit != hit.serial {
                    bond.last_hit = hit.serial;
                    let softened = distance_squared + 0.25 * bond.area;
                    let weight = (bond.area / (softened * softened).max(1e-200)).clamp(1e-100, 1e100);
                    hit.bonds.push(Reached { bond: edge.bond, instance, weight });
                }
            }
        }
    }

    /// Adds to `hit` every bond that leads out of `leaves`, and none between them. They must be in order.
    pub fn reach_around(&mut self, hit: &mut Hit, instance: u32, leaves: &[u32], point: DVec3) {
        let first = hit.bonds.len();
        self.reach(hit, instance, leaves, point, f64::INFINITY);
        let is_inside = |&[of, leaf]: &[u32; 2]| of == instance && leaves.binary_search(&leaf).is_ok();
        for index in (first..hit.bonds.len()).rev() {
            if self.bonds[hit.bonds[index].bond].ends.iter().all(is_inside) {
                hit.bonds.swap_remove(index);
            }
        }
    }

    /// Spends up to `joules` on the bonds that `hit` reached.
    pub fn strike(&mut self, hit: Hit, mut joules: f64) -> Vec<Damage> {
        let (mut bonds, minor) = (hit.bonds, joules * MINOR_SHARE);
        sort::by_float(&mut bonds, |reached| {
            self.bonds[reached.bond].health * self.bonds[reached.bond].joules_per_health / reached.weight
        });
        // Summed from the far end, because subtracting large weights would lose the small ones.
        let mut weight_left: Vec<f64> = bonds.iter().map(|reached| reached.weight).collect();
        (1..bonds.len()).rev().for_each(|rank| weight_left[rank - 1] += weight_left[rank]);

        let mut damages: Vec<Damage> = Vec::new();
        for (&Reached { bond: index, instance, weight }, weight_left) in bonds.iter().zip(weight_left) {
            let slot = damages.iter().rposition(|damage| damage.instance == instance).unwrap_or(damages.len());
            if slot == damages.len() {
                damages.push(Damage { instance, ..Damage::default() });
            }
            let (bond, offered) = (&self.bonds[index], joules * (weight / weight_left));
            let mut left = bond.health - offered / bond.joules_per_health;
            // What rounding takes or spares is settled by the bonds that follow, so the last is exact.
            if offered < minor && weight < weight_left && left > bond.health * ROUNDING {
                let graded = to_grade(left, bond.full_health).min(bond.health);
                if (bond.health - graded) * bond.joules_per_health <= joules {
                    left = graded;
                }
            }
            joules = (joules - self.wear_to(index, left, &mut damages[slot])).max(0.0);
        }
        damages
    }

    /// Takes `health` from each bond that leads out of `leaves`, anchors and links among them. They must be in order.
    pub fn damage_leaves(&mut self, instance: u32, leaves: &[u32], health: f64) -> Damage {
        let is_inside = |&[of, leaf]: &[u32; 2]| of == instance && leaves.binary_search(&leaf).is_ok();
        let nodes = leaves.iter().map(|&leaf| self.node_of([instance, leaf])).filter(|&node| node != NONE);
        let bonds = nodes.flat_map(|node| &self.nodes[node].edges).map(|edge| edge.bond);
        let mut damage = Damage { instance, ..Damage::default() };
        for bond in bonds.filter(|&bond| !self.bonds[bond].ends.iter().all(is_inside)).collect::<Vec<_>>() {
            self.wear_to(bond, self.bonds[bond].health - health, &mut damage);
        }
        damage
    }

    /// Lowers a bond's health to `left`, and notes it in `damage`. Returns the joules that this took.
    pub(super) fn wear_to(&mut self, index: u32, left: f64, damage: &mut Damage) -> f64 {
        if self.is_seam(index) {
            return 0.0;
        }
        let bond = &mut self.bonds[index];
        let breaks = left <= bond.full_health * ROUNDING;
        let lost = if breaks { bond.health } else { bond.health - left };
        let joules = lost * bond.joules_per_health;
        damage.health += lost;
        damage.joules += joules;
        if !breaks {
            bond.health = left;
            self.disturb(self.node_of(self.bonds[index].ends[0]));
        } else if lost > 0.0 {
            damage.bonds_broken += 1;
            self.break_bond(index);
        }
        joules
    }
}
