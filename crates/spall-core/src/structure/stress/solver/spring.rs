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
/// The same with the shift or the force in the order z, x, y, which saves a shuffle in each cross product.
pub type Skewed = [Vec3A; 2];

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
pub fn skewed([linear, angular]: Local) -> Skewed {
    [linear.zxy(), angular]
}

#[inline(always)]
pub fn plus(a: Skewed, b: Skewed) -> Skewed {
    [a[0] + b[0], a[1] + b[1]]
}

/// The skewed shift that `turn` gives to the end of `arm`.
#[inline(always)]
pub fn swing(turn: Vec3A, arm: Vec3A) -> Vec3A {
    turn * arm.yzx() - turn.yzx() * arm
}

/// `moment` plus that of a skewed force at the end of `arm`.
#[inline(always)]
pub fn moment_with(force: Vec3A, arm: Vec3A, moment: Vec3A) -> Vec3A {
    moment + arm.yzx() * force - (arm * force).zxy()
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

    /// `sum` plus the load on the body centered at `to`, when only the one at `from` moves.
    #[inline(always)]
    pub fn pull(&self, [shift, turn]: Skewed, from: Vec3A, to: Vec3A, sum: Skewed) -> Skewed {
        let force = (shift + swing(turn, self.point - from)) * self.stiffness;
        let (arm, [plain, turned]) = (self.point - to, self.turning.terms(turn));
        [sum[0] + force, sum[1] + plain + arm.yzx() * force + (turned - arm * force).zxy()]
    }

    /// Adds what a stretch does to both bodies, about their centers. Returns the terms of twice its energy.
    #[inline(always)]
    pub fn bear(&self, [gap, turn]: Skewed, centers: [Vec3A; 2], high: &mut Skewed, low: &mut Skewed) -> Vec3A {
        let (force, moment) = (gap * self.stiffness, self.turning * turn);
        *high = [high[0] + force, moment_with(force, self.point - centers[0], high[1] + moment)];
        *low = [low[0] - force, moment_with(force, centers[1] - self.point, low[1] - moment)];
        gap * force + turn * moment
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
