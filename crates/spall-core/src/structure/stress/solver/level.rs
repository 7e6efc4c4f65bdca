//! One level of the multigrid: rigid bodies and springs. The next has each few neighbors as one rigid body.

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::Zeroable;
use glam::Vec3A;

use super::course::Course;
use super::meter::Meter;
use super::spring::{STILL, Skewed, Spring, moment_with, plus, swing};
use super::symmetric::{FIRMNESS, Symmetric};

/// Three lines of the cache, and a neighbor's sweep needs only the first two.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Body {
    /// Where its springs balance, so that a force there does not turn it.
    pub center: Vec3A,
    pub motion: Skewed,
    /// How it yields to a force while its neighbors stay.
    pub sliding: f32,
    /// Where its springs to earlier bodies are.
    start: u32,
    end: u32,
    /// The body of the next level that it is part of.
    pub group: u32,
    /// Its load with the pull of earlier bodies, and the pull of later ones. A sweep renews one, and keeps the other.
    held: Skewed,
    passed: Skewed,
    pub load: Skewed,
    /// How it yields to a moment.
    turning: Symmetric,
}

/// What keeps a body from following exactly when all its neighbors move as one. The error is a small share of the
/// motion, but in a limber structure that is more than the springs' stretch.
#[derive(Clone, Copy, Zeroable)]
struct Flaw {
    /// How far rounding has put its center from where its springs balance.
    offset: Vec3A,
    /// The moment for each radian that was added to its springs'.
    firmness: f32,
}

pub struct Level<'a> {
    /// In order of `high`.
    pub springs: Cow<'a, [Spring]>,
    /// The first is the ground.
    pub bodies: Vec<Body>,
    /// For each body, if the level takes steps of conjugate gradients.
    pub courses: Vec<Course>,
    /// For each body, if the structure is limber.
    flaws: Vec<Flaw>,
}

impl Body {
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The motion that puts it in balance.
    #[inline(always)]
    fn balance(&self, flaw: Option<&Flaw>) -> Skewed {
        let [force, moment] = plus(self.held, self.passed);
        let moment =
            flaw.map_or(moment, |flaw| moment_with(force, flaw.offset, moment + self.motion[1] * flaw.firmness));
        [force * self.sliding, self.turning * moment]
    }
}

impl<'a> Level<'a> {
    pub fn new(springs: Cow<'a, [Spring]>, count: usize) -> Self {
        Self { springs, bodies: bytemuck::zeroed_vec(count), courses: Vec::new(), flaws: Vec::new() }
    }

    /// Finds each body's center, and how it yields.
    pub async fn weigh(&mut self, meter: &Meter) {
        let (bodies, springs) = (&mut self.bodies[..], &self.springs[..]);
        let (count, size) = (bodies.len(), springs.len());
        meter.spend(count);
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
        for body in &mut *bodies {
            body.sliding = 1.0 / body.sliding;
            body.center *= body.sliding;
        }
        let stiffen = |range: Range<usize>| {
            let bodies = &mut bodies[..];
            for spring in &springs[range] {
                for end in [spring.high, spring.low] {
                    let body = &mut bodies[end as usize];
                    body.turning = body.turning + spring.turning_about(body.center);
                }
            }
        };
        meter.each(size, size + 2 * count, stiffen).await;
        bodies.iter_mut().for_each(|body| body.turning = body.turning.firm_inverse());
    }

    #[inline(never)]
    pub fn find_flaws(&mut self) {
        self.flaws = bytemuck::zeroed_vec(self.bodies.len());
        // An inner loop over both ends would be unrolled, and this is seldom run.
        for at in 0..2 * self.springs.len() {
            let spring = &self.springs[at / 2];
            let end = if at % 2 == 0 { spring.high } else { spring.low } as usize;
            let (body, flaw) = (&self.bodies[end], &mut self.flaws[end]);
            let arm = body.center - spring.point;
            flaw.offset += arm * (spring.stiffness * body.sliding);
            flaw.firmness += FIRMNESS * (spring.turning.trace() + 2.0 * spring.stiffness * arm.length_squared());
        }
    }

    /// The earliest body but the ground that it has a spring to, or else itself.
    #[inline(never)]
    pub fn first_neighbor(&self, body: usize) -> usize {
        let lows = self.springs[self.bodies[body].span()].iter().map(|spring| spring.low as usize);
        lows.filter(|&low| low > 0).fold(body, usize::min)
    }

    /// Calls `act` with each body in turn, once it holds the pull of the earlier ones.
    #[inline(always)]
    fn hold(bodies: &mut [Body], springs: &[Spring], steps: Range<usize>, act: impl Fn(&mut Body, usize)) {
        let bodies = &mut bodies[..steps.end + 1];
        for at in steps.start + 1..bodies.len() {
            let (earlier, [body, ..]) = bodies.split_at_mut(at) else { return };
            let (center, mut held) = (body.center, body.load);
            for spring in &springs[body.span()] {
                let low = &earlier[spring.low as usize];
                held = spring.pull(low.motion, low.center, center, held);
            }
            body.held = held;
            act(body, at);
            body.passed = STILL;
        }
    }

    /// Moves each body with its group, and by what its own force does while its neighbors stay.
    #[inline(never)]
    pub fn take_up(&mut self, steps: Range<usize>, groups: &[Body]) {
        Self::hold(&mut self.bodies, &self.springs, steps, |body, _| {
            let Body { motion: [shift, turn], center: pivot, .. } = groups[body.group as usize];
            body.motion = [shift + swing(turn, body.center - pivot) + body.load[0] * body.sliding, turn];
        });
    }

    /// Gauss and Seidel's sweep: each body in turn moves until it is in balance.
    #[inline(never)]
    pub fn sweep_forward(&mut self, steps: Range<usize>) {
        let flaws = &self.flaws[..];
        Self::hold(&mut self.bodies, &self.springs, steps, |body, at| body.motion = body.balance(flaws.get(at)));
    }

    /// The same from the last body to the first. It must come after a forward one.
    #[inline(never)]
    pub fn sweep_back(&mut self, steps: Range<usize>) {
        let (bodies, springs, flaws) = (&mut self.bodies[..], &self.springs[..], &self.flaws[..]);
        for at in (bodies.len() - steps.end..bodies.len() - steps.start).rev() {
            let (earlier, [body, ..]) = bodies.split_at_mut(at) else { return };
            let (center, motion) = (body.center, body.balance(flaws.get(at)));
            body.motion = motion;
            for spring in &springs[body.span()] {
                let low = &mut earlier[spring.low as usize];
                low.passed = spring.pull(motion, center, low.center, low.passed);
            }
        }
    }

    /// Gives each of the next level's bodies the loads of its members.
    #[inline(never)]
    pub fn hand_down(&self, groups: &mut [Body]) {
        groups.iter_mut().for_each(|group| group.load = STILL);
        for &Body { load: [force, moment], center, group, .. } in &self.bodies[1..] {
            let group = &mut groups[group as usize];
            group.load = plus(group.load, [force, moment_with(force, center - group.center, moment)]);
        }
    }
}
