//! Finds how rigid bodies on springs settle under a load.
//!
//! Conjugate gradients, preconditioned by one cycle of aggregation multigrid. Each step is found in 32 bits, and the
//! steps are summed in 64.

mod coarsen;
mod envelope;
mod level;
mod meter;
mod multigrid;
mod spring;
mod symmetric;

use std::cell::RefCell;
use std::ops::Range;

use glam::Vec3A;
use level::{Body, Level};
pub use meter::Meter;
use multigrid::Multigrid;
use spring::cross;
pub use spring::{Local, STILL, Screw, Spring, ZERO};
pub use symmetric::Symmetric;

const MOST_ITERATIONS: usize = 400;
/// A change may be small for the whole and large where it is, so the first few iterations must gain far less to end it.
const EARLY_STRICTNESS: f64 = 1e-4;

/// The way that one body goes in an iteration, and the load that this puts on it.
#[derive(Clone, Copy, Default)]
struct Course {
    motion: Local,
    load: Local,
}

#[inline(always)]
fn products(a: Local, b: Local) -> Vec3A {
    a[0] * b[0] + a[1] * b[1]
}

#[inline(always)]
fn total(terms: Vec3A) -> f64 {
    terms.element_sum().into()
}

/// `f32::max` is a call in WebAssembly, for the sake of NaN.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

pub fn add_scaled(a: &Screw, b: &Screw, factor: f64) -> Screw {
    [a[0] + b[0] * factor, a[1] + b[1] * factor]
}

/// Bodies go by the cycle's motions plus `kept` times their last course. Adds up the work that the loads do along
/// that, and twice the energy that it puts in the springs.
#[inline(never)]
fn steer(level: &Level, range: Range<usize>, courses: &mut [Course], kept: f32, sums: &mut [f64; 2]) {
    let (bodies, springs) = (&level.bodies[..courses.len()], &level.springs[..]);
    let (mut slope, mut curvature) = (0.0, Vec3A::ZERO);
    for at in range.start + 1..range.end + 1 {
        let (body, last) = (&bodies[at], courses[at].motion);
        let ([shift, turn], mut sum) = ([body.motion[0] + last[0] * kept, body.motion[1] + last[1] * kept], STILL);
        for spring in &springs[body.span()] {
            let (low, center) = (&mut courses[spring.low as usize], bodies[spring.low as usize].center);
            // Like terms are taken from each other first, so that rounding is in proportion to what is left.
            let swing = cross(low.motion[1], spring.point - center) - cross(turn, spring.point - body.center);
            let stretch = [low.motion[0] - shift + swing, low.motion[1] - turn];
            let load = spring.load(stretch);
            curvature += products(stretch, load);
            spring.bear_on(load, body.center, &mut sum);
            spring.bear_on([-load[0], -load[1]], center, &mut low.load);
        }
        courses[at] = Course { motion: [shift, turn], load: sum };
        slope += total(products([shift, turn], body.load));
    }
    *sums = [sums[0] + slope, sums[1] + total(curvature)];
}

#[inline(never)]
fn advance(bodies: &mut [Body], courses: &[Course], motions: &mut [Screw], step: f64) {
    for ((body, course), motion) in bodies.iter_mut().zip(courses).zip(motions).skip(1) {
        body.load = [body.load[0] + course.load[0] * step as f32, body.load[1] + course.load[1] * step as f32];
        let (shift, turn) = (course.motion[0].as_dvec3(), course.motion[1].as_dvec3());
        *motion = add_scaled(motion, &[shift - turn.cross(body.center.as_dvec3()), turn], step);
    }
}

/// Gives each body its load, about its own center. Returns the work that the loads do over `motions`.
#[inline(never)]
fn apply(bodies: &mut [Body], loads: &[Screw], motions: &[Screw]) -> f64 {
    let mut work = 0.0;
    for ((body, [force, moment]), [shift, turn]) in bodies.iter_mut().zip(loads).zip(motions) {
        body.load = [force.as_vec3a(), (moment - body.center.as_dvec3().cross(*force)).as_vec3a()];
        work += force.dot(*shift) + moment.dot(*turn);
    }
    work
}

/// Adds what springs do to their bodies after `motions`. Returns twice their energy.
fn resist(springs: &[Spring], bodies: &mut [Body], motions: &[Screw]) -> f64 {
    let mut energy = Vec3A::ZERO;
    for spring in springs {
        let stretch = spring.stretch(motions);
        let load = spring.load(stretch);
        energy += products(stretch, load);
        let high = &mut bodies[spring.high as usize];
        spring.bear_on(load, high.center, &mut high.load);
        let low = &mut bodies[spring.low as usize];
        spring.bear_on([-load[0], -load[1]], low.center, &mut low.load);
    }
    total(energy)
}

/// Improves `motions` until an iteration changes the stresses by less than `tolerance`, as a share. They may be read
/// whenever it pauses. Every body must reach the ground. Returns whether it converged.
pub async fn solve(
    springs: &[Spring],
    loads: &[Screw],
    motions: &RefCell<Vec<Screw>>,
    tolerance: f64,
    meter: &Meter,
) -> bool {
    let (count, size) = (loads.len(), springs.len());
    let mut grid = Multigrid::new(springs, count, meter).await;
    let bodies = &mut grid.levels[0].bodies;
    // Twice the energy, which rises to its true value as the error's falls to 0.
    let mut energy = 2.0 * apply(bodies, loads, &motions.borrow());
    meter.spend(5 * count);
    if energy != 0.0 {
        meter.each(size, 3 * size, |range| energy -= resist(&springs[range], bodies, &motions.borrow())).await;
    }
    // The last answer is taken whole, unless it is worse than none.
    if energy <= 0.0 || energy.is_nan() {
        motions.borrow_mut().fill(ZERO);
        energy = apply(bodies, loads, &motions.borrow());
    }
    let (mut courses, mut curvature) = (vec![Course::default(); count], f64::INFINITY);
    let mut enough = tolerance * tolerance * EARLY_STRICTNESS;
    for _ in 0..MOST_ITERATIONS {
        grid.cycle(meter).await;
        let fine = &mut grid.levels[0];
        // Rounding makes the cycle a little unsteady, so the course is made conjugate to the last one outright.
        let pairs = fine.bodies.iter().zip(&courses).skip(1);
        let overlap: f64 = pairs.map(|(body, last)| total(products(body.motion, last.load))).sum();
        let (kept, mut sums) = ((overlap / curvature) as f32, [0.0; 2]);
        meter.each(count - 1, 2 * (size + count), |range| steer(fine, range, &mut courses, kept, &mut sums)).await;
        curvature = sums[1];
        let step = if curvature > 0.0 { sums[0] / curvature } else { 0.0 };
        advance(&mut fine.bodies, &courses, &mut motions.borrow_mut(), step);
        meter.spend(2 * count);
        let gained = step * sums[0];
        energy += gained;
        if !(energy + curvature).is_finite() {
            break;
        }
        if gained <= enough * energy {
            return true;
        }
        enough = (enough * 30.0).min(tolerance * tolerance);
    }
    motions.borrow_mut().fill(ZERO);
    false
}
