//! A step of conjugate gradients on one level.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::Vec3A;

use super::level::{Body, Level};
use super::spring::{STILL, Skewed, swing};

/// The way that one body goes in an iteration, and the load that this puts on it.
#[derive(Clone, Copy, Zeroable)]
pub struct Course {
    pub motion: Skewed,
    load: Skewed,
}

/// Along all bodies' courses: the work that the loads do, and twice the energy that goes into the springs.
#[derive(Clone, Copy, Default)]
pub struct Descent {
    pub slope: f64,
    pub curvature: f64,
}

#[inline(always)]
fn products(a: Skewed, b: Skewed) -> Vec3A {
    a[0] * b[0] + a[1] * b[1]
}

#[inline(always)]
pub fn total(terms: Vec3A) -> f64 {
    terms.element_sum().into()
}

#[inline(always)]
fn stepped(from: Skewed, way: Skewed, step: f32) -> Skewed {
    [from[0] + way[0] * step, from[1] + way[1] * step]
}

impl Descent {
    /// How far along the courses the energy is least.
    pub fn step(self) -> f64 {
        if self.curvature > 0.0 { self.slope / self.curvature } else { 0.0 }
    }
}

impl Course {
    /// Leaves the body with the load that is still out of balance after `step`.
    #[inline(always)]
    pub fn relieve(&self, body: &mut Body, step: f32) {
        body.load = stepped(body.load, self.load, step);
    }
}

impl Level<'_> {
    /// How much of the last courses makes the new ones conjugate to them. A cycle is not linear, so it is found outright.
    #[inline(never)]
    pub fn share_to_keep(&self, last: Descent) -> f32 {
        let pairs = self.bodies.iter().zip(&self.courses).skip(1).take_while(|_| last.curvature > 0.0);
        let overlap = pairs.map(|(body, course)| total(products(body.motion, course.load))).sum();
        Descent { slope: overlap, ..last }.step() as f32
    }

    /// Bodies go by the cycle's motions plus `kept` times their last course.
    #[inline(never)]
    pub fn steer(&mut self, range: Range<usize>, kept: f32, descent: &mut Descent) {
        let (courses, springs) = (&mut self.courses[..], &self.springs[..]);
        let bodies = &self.bodies[..courses.len()];
        let (mut slope, mut curvature) = (Vec3A::ZERO, Vec3A::ZERO);
        for at in range.start + 1..range.end + 1 {
            let body = &bodies[at];
            let ([shift, turn], mut sum) = (stepped(body.motion, courses[at].motion, kept), STILL);
            for spring in &springs[body.span()] {
                let (low, center) = (&mut courses[spring.low as usize], bodies[spring.low as usize].center);
                // Like terms are taken from each other first, so that rounding is in proportion to what is left.
                let swung = swing(low.motion[1], spring.point - center) - swing(turn, spring.point - body.center);
                let stretch = [low.motion[0] - shift + swung, low.motion[1] - turn];
                curvature += spring.bear(stretch, [body.center, center], &mut sum, &mut low.load);
            }
            courses[at] = Course { motion: [shift, turn], load: sum };
            slope += products([shift, turn], body.load);
        }
        *descent = Descent { slope: descent.slope + total(slope), curvature: descent.curvature + total(curvature) };
    }

    /// Takes a step from `reached`. The bodies' motions are where it ends too.
    #[inline(never)]
    pub fn follow(&mut self, step: f32, reached: &mut [Skewed]) {
        for ((body, course), reached) in self.bodies.iter_mut().zip(&self.courses).zip(reached) {
            course.relieve(body, step);
            *reached = stepped(*reached, course.motion, step);
            body.motion = *reached;
        }
    }
}
