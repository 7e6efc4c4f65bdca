//! The elastic joint between two rigid bodies, after Kawai's rigid-body-spring model.
//!
//! A spring is equally stiff against a gap and a slip. So springs add up as masses do: several between the same two
//! bodies are exactly one at their weighted center.

use glam::{DVec3, Mat3A, Vec3A};

/// A shift and a turn, or a force and a moment, about the origin.
pub type Screw = [DVec3; 2];
/// The same about a body's own center, where 32 bits are enough.
pub type Local = [Vec3A; 2];

pub const ZERO: Screw = [DVec3::ZERO; 2];

#[derive(Clone, Copy)]
pub struct Spring {
    pub point: Vec3A,
    /// Moment for each radian.
    pub turning: Mat3A,
    /// Force for each meter.
    pub stiffness: f32,
    /// How nearly its bodies move as one. A hinge has less than its stiffness.
    pub grip: f32,
    /// Body 0 is the ground, and `low` is less than `high`.
    pub high: u32,
    pub low: u32,
}

impl Spring {
    /// The force on `high`, and the moment about the spring's point.
    #[inline(always)]
    pub fn load(&self, motions: &[Screw]) -> Screw {
        let (high, low) = (&motions[self.high as usize], &motions[self.low as usize]);
        let turn = low[1] - high[1];
        let gap = low[0] - high[0] + turn.cross(self.point.as_dvec3());
        [gap * f64::from(self.stiffness), self.turning.as_dmat3() * turn]
    }

    /// Adds to `sum` the load on the body centered at `to`, when only the one at `from` moves.
    #[inline(always)]
    pub fn pull(&self, [shift, turn]: Local, from: Vec3A, to: Vec3A, sum: &mut Local) {
        let force = (shift + turn.cross(self.point - from)) * self.stiffness;
        sum[0] += force;
        sum[1] += (self.point - to).cross(force) + self.turning * turn;
    }

    #[inline(always)]
    pub fn turning_about(&self, center: Vec3A) -> Mat3A {
        let arm = self.point - center;
        let pulled = arm * self.stiffness;
        let outer = Mat3A::from_cols(pulled * arm.x, pulled * arm.y, pulled * arm.z);
        self.turning + Mat3A::IDENTITY * pulled.dot(arm) - outer
    }

    /// Takes in a spring between the same two bodies.
    pub fn absorb(&mut self, other: &Self) {
        let stiffness = self.stiffness + other.stiffness;
        let point = self.point + (other.point - self.point) * (other.stiffness / stiffness);
        self.turning = self.turning_about(point) + other.turning_about(point);
        (self.point, self.stiffness, self.grip) = (point, stiffness, self.grip + other.grip);
    }
}
