//! One level of the multigrid: rigid bodies and springs. The next has each few neighbors as one rigid body.

use std::borrow::Cow;
use std::ops::Range;

use glam::Vec3A;

use super::course::Course;
use super::meter::Meter;
use super::spring::{Local, STILL, Spring, cross};
use super::symmetric::Symmetric;

#[derive(Clone, Copy, Default)]
pub struct Body {
    /// Where its springs balance, so that a force there does not turn it.
    pub center: Vec3A,
    pub motion: Local,
    /// What later bodies have passed back in this sweep.
    passed: Local,
    pub load: Local,
    /// How it yields to a moment and to a force while its neighbors stay.
    turning: Symmetric,
    pub sliding: f32,
    /// Where its springs to earlier bodies are.
    start: u32,
    end: u32,
    /// The body of the next level that it is part of.
    pub group: u32,
    /// The last group that had a hold on it while it was free.
    pub held_by: u32,
}

pub struct Level<'a> {
    /// In order of `high`.
    pub springs: Cow<'a, [Spring]>,
    /// The first is the ground.
    pub bodies: Vec<Body>,
    /// For each body, if the level takes steps of conjugate gradients.
    pub courses: Vec<Course>,
}

impl Body {
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl<'a> Level<'a> {
    pub async fn new(springs: Cow<'a, [Spring]>, count: usize, meter: &Meter) -> Self {
        let (mut bodies, size) = (Vec::with_capacity(count), springs.len());
        meter.each(count, 4 * count, |range| bodies.resize(range.end, Body::default())).await;
        let weigh = |range: Range<usize>| {
            let bodies = &mut bodies[..];
            for (at, spring) in (range.start as u32..).zip(&springs[range]) {
                let weighted = spring.point * spring.stiffness;
                let low = &mut bodies[spring.low as usize];
                (low.sliding, low.center) = (low.sliding + spring.stiffness, low.center + weighted);
                let high = &mut bodies[spring.high as usize];
                (high.sliding, high.center) = (high.sliding + spring.stiffness, high.center + weighted);
                (high.start, high.end) = (if high.end == 0 { at } else { high.start }, at + 1);
            }
        };
        meter.each(size, size + 2 * count, weigh).await;
        for body in &mut bodies {
            body.sliding = 1.0 / body.sliding;
            body.center *= body.sliding;
        }
        // From the last body on, each has had all its later neighbors' springs when its turn comes.
        let stiffen = |range: Range<usize>| {
            let bodies = &mut bodies[..];
            for at in (count - range.end..count - range.start).rev() {
                let Body { center, mut turning, .. } = bodies[at];
                for spring in &springs[bodies[at].span()] {
                    turning = turning + spring.turning_about(center);
                    let low = &mut bodies[spring.low as usize];
                    low.turning = low.turning + spring.turning_about(low.center);
                }
                bodies[at].turning = turning.firm_inverse();
            }
        };
        meter.each(count - 1, size + 2 * count, stiffen).await;
        Self { springs, bodies, courses: Vec::new() }
    }

    /// The earliest body but the ground that it has a spring to, or else itself.
    #[inline(never)]
    pub fn first_neighbor(&self, body: usize) -> usize {
        let lows = self.springs[self.bodies[body].span()].iter().map(|spring| spring.low as usize);
        lows.filter(|&low| low > 0).fold(body, usize::min)
    }

    /// Gauss and Seidel's sweep: each body in turn moves until it is in balance.
    #[inline(never)]
    pub fn relax(&mut self, steps: Range<usize>, is_backward: bool) {
        let (bodies, all) = (&mut self.bodies[..], &self.springs[..]);
        for step in steps {
            let at = if is_backward { bodies.len() - 1 - step } else { step + 1 };
            let (earlier, [body, ..]) = bodies.split_at_mut(at) else { return };
            let (springs, center) = (&all[body.span()], body.center);
            let passed = std::mem::replace(&mut body.passed, STILL);
            let mut sum = [body.load[0] + passed[0], body.load[1] + passed[1]];
            for spring in springs {
                let low = &earlier[spring.low as usize];
                spring.pull(low.motion, low.center, center, &mut sum);
            }
            let motion = [sum[0] * body.sliding, body.turning * sum[1]];
            body.motion = motion;
            for spring in springs {
                let low = &mut earlier[spring.low as usize];
                spring.pull(motion, center, low.center, &mut low.passed);
            }
        }
    }

    /// After a forward sweep, what was passed back is all that is out of balance. It is the next level's load.
    #[inline(never)]
    pub fn hand_down(&mut self, next: &mut [Body]) {
        next.iter_mut().for_each(|group| group.load = STILL);
        for body in &mut self.bodies {
            let ([force, moment], group) = (std::mem::replace(&mut body.passed, STILL), &mut next[body.group as usize]);
            group.load = [group.load[0] + force, group.load[1] + moment + cross(body.center - group.center, force)];
        }
    }

    #[inline(never)]
    pub fn take_up(&mut self, next: &[Body]) {
        for body in &mut self.bodies {
            let Body { motion: [shift, turn], center, .. } = next[body.group as usize];
            body.motion = [body.motion[0] + shift + cross(turn, body.center - center), body.motion[1] + turn];
        }
    }
}
