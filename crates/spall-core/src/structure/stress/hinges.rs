//! A cracked joint takes no more moment than puts its thrust at its edge. One that has more is softened, and the rest
//! is solved again. If all then hold, the structure stands, by the lower bound theorem (Heyman, 1966).

use std::cell::Cell;
use std::ops::Range;

use super::joint::{Cracked, Joint, Limits};
use super::model::Model;

/// A hinge that must be softer than this is no longer holding anything.
const SOFTEST: f32 = 1e-3;
/// Springs that may be solved again in the search for hinges, in all.
const ALLOWANCE: usize = 60_000;
const MOST_ROUNDS: usize = 60;

pub struct Hinge {
    spring: usize,
    joint: Joint,
    pub limits: Limits,
    softness: f32,
    state: Cell<Cracked>,
}

impl Hinge {
    pub fn new(spring: usize, joint: Joint, limits: Limits) -> Self {
        Self { spring, joint, limits, softness: 1.0, state: Cell::new(Cracked::Holds) }
    }
}

impl Model {
    pub fn judge_hinges(&self, range: Range<usize>) {
        for hinge in &self.hinges[range] {
            let mut joint = hinge.joint;
            joint.take_load(self.load(hinge.spring), self.bonds[hinge.spring].1);
            hinge.state.set(joint.stresses().when_cracked(&hinge.limits));
        }
    }

    /// Once they are judged. Returns whether any was softened, so that there is more to solve.
    pub fn soften_hinges(&mut self) -> bool {
        self.rounds += 1;
        let is_last_round = self.rounds >= MOST_ROUNDS || (self.rounds + 1) * self.springs.len() > ALLOWANCE;
        let mut rocking = Vec::new();
        for (index, hinge) in self.hinges.iter().enumerate() {
            match hinge.state.get() {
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
