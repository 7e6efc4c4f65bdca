//! The elastic joint between two rigid bodies, after Kawai's rigid-body-spring model.
//!
//! A spring is equally stiff against a gap and a slip. So springs add up as masses do: several between the same two
//! bodies are exactly one at their weighted center.

use glam::{DVec3, Vec3A, Vec3Swizzles};

use super::symmetric::Symmetric;

/// A shift and a turn, or a force and a moment, about the origin.
pub type Screw = [DVec3; 2];
/// The same about a point close by, where 32 bits are enough.
pub type Local = [Vec3A; 2];

pub const ZERO: Screw = [DVec3::ZERO; 2];
pub const STILL: Local = [Vec3A::ZERO; 2];

#[derive(Clone, Copy)]
pub struct Spring {
    pub point: Vec3A,
    /// Moment for each radian.
    pub turning: Symmetric,
    /// Force for each meter.
    pub stiffness: f32,
    /// How nearly its bodies move as one. A hinge has less than its stiffness.
    pub grip: f32,
    /// Body 0 is the ground, and `low` is less than `high`.
    pub high: u32,
    pub low: u32,
}

#[inline(always)]
pub fn cross(a: Vec3A, b: Vec3A) -> Vec3A {
    (a * b.yzx() - a.yzx() * b).yzx()
}

impl Spring {
    /// How far `low` has moved from `high` at the spring's point. It can be a billionth of either's motion.
    #[inline(always)]
    pub fn stretch(&self, motions: &[Screw]) -> Local {
        let (high, low) = (&motions[self.high as usize], &motions[self.low as usize]);
        let turn = low[1] - high[1];
        [(low[0] - high[0] + turn.cross(self.point.as_dvec3())).as_vec3a(), turn.as_vec3a()]
    }

    /// The force on `high`, and the moment about the spring's point.
    #[inline(always)]
    pub fn load(&self, [gap, turn]: Local) -> Local {
        [gap * self.stiffness, self.turning * turn]
    }

    /// Adds to `sum` a load at the spring's point, taken about `center`.
    #[inline(always)]
    pub fn bear_on(&self, [force, moment]: Local, center: Vec3A, sum: &mut Local) {
        *sum = [sum[0] + force, sum[1] + (cross(self.point - center, force) + moment)];
    }

    /// Adds to `sum` the load on the body centered at `to`, when only the one at `from` moves.
    #[inline(always)]
    pub fn pull(&self, [shift, turn]: Local, from: Vec3A, to: Vec3A, sum: &mut Local) {
        self.bear_on(self.load([shift + cross(turn, self.point - from), turn]), to, sum);
    }

    #[inline(always)]
    pub fn turning_about(&self, center: Vec3A) -> Symmetric {
        self.turning + Symmetric::lever(self.point - center, self.stiffness)
    }

    /// Takes in a spring between the same two bodies.
    pub fn absorb(&mut self, other: &Self) {
        let (stiffness, apart) = (self.stiffness + other.stiffness, other.point - self.point);
        let share = other.stiffness / stiffness;
        self.turning = self.turning + other.turning + Symmetric::lever(apart, self.stiffness * share);
        (self.point, self.stiffness, self.grip) = (self.point + apart * share, stiffness, self.grip + other.grip);
    }
}
