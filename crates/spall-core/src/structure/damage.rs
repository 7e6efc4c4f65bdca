//! Shares a hit's energy among the bonds in its reach.
//!
//! A bond's share falls steeply with distance, and what a bond does not need passes to the rest. So a light hit
//! breaks the nearest bonds outright, and a heavy one works outward until it is spent.

use glam::DVec3;

use super::Graph;
use crate::{NONE, sort};

/// Health that is left only by rounding, as a share of what the bond had.
const ROUNDING: f64 = 1e-9;

/// The bonds that one hit reaches, each with its weight.
pub struct Hit {
    serial: u64,
    bonds: Vec<(u32, f64)>,
}

/// What a hit did to one instance.
#[derive(Debug, Clone, Copy, PartialEq)]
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
            for &index in &self.nodes[node].bonds {
                let bond = &mut self.bonds[index];
                let distance_squared = bond.centroid.distance_squared(point);
                if distance_squared <= radius * radius && bond.last_hit != hit.serial {
                    bond.last_hit = hit.serial;
                    let softened = distance_squared + 0.25 * bond.area;
                    hit.bonds.push((index, (bond.area / (softened * softened)).clamp(1e-100, 1e100)));
                }
            }
        }
    }

    /// Spends up to `joules` on the bonds that `hit` reached.
    pub fn strike(&mut self, hit: Hit, mut joules: f64) -> Vec<Damage> {
        let mut bonds = hit.bonds;
        sort::by_float(&mut bonds, |&(bond, weight)| {
            self.bonds[bond].health * self.bonds[bond].joules_per_health / weight
        });
        // Summed from the far end, because subtracting large weights would lose the small ones.
        let mut weight_left: Vec<f64> = bonds.iter().map(|&(_, weight)| weight).collect();
        (1..bonds.len()).rev().for_each(|rank| weight_left[rank - 1] += weight_left[rank]);

        let mut damages: Vec<Damage> = Vec::new();
        for (&(index, weight), weight_left) in bonds.iter().zip(weight_left) {
            let bond = &mut self.bonds[index];
            let offered = joules * (weight / weight_left) / bond.joules_per_health;
            let breaks = offered >= bond.health * (1.0 - ROUNDING);
            let health = if breaks { bond.health } else { offered };
            let spent = health * bond.joules_per_health;
            bond.health -= health;
            joules = (joules - spent).max(0.0);

            let instance = self.nodes[bond.nodes[0]].instance;
            let slot = damages.iter().rposition(|damage| damage.instance == instance).unwrap_or(damages.len());
            if slot == damages.len() {
                damages.push(Damage { instance, health: 0.0, joules: 0.0, bonds_broken: 0 });
            }
            damages[slot].health += health;
            damages[slot].joules += spent;
            if breaks {
                damages[slot].bonds_broken += 1;
                self.break_bond(index);
            }
        }
        damages
    }
}
