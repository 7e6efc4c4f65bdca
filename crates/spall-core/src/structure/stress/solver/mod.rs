//! Finds how rigid bodies on springs settle under a load.
//!
//! Conjugate gradients, preconditioned by one cycle of aggregation multigrid. Each step is found in 32 bits, and the
//! steps are summed in 64.

mod coarsen;
mod course;
mod envelope;
mod level;
mod meter;
mod multigrid;
mod spring;
mod symmetric;

use std::cell::RefCell;

use course::{Descent, products, total};
use glam::Vec3A;
use level::{Body, Level};
pub use meter::Meter;
use multigrid::Multigrid;
pub use spring::{Local, STILL, Screw, Spring, ZERO};
pub use symmetric::Symmetric;

const MOST_ITERATIONS: usize = 400;
/// A change may be small for the whole and large where it is, so the first few iterations must gain far less to end it.
const EARLY_STRICTNESS: f64 = 1e-4;

/// `f32::max` is a call in WebAssembly, for the sake of NaN.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

pub fn add_scaled(a: &Screw, b: &Screw, factor: f64) -> Screw {
    [a[0] + b[0] * factor, a[1] + b[1] * factor]
}

#[inline(never)]
fn advance(level: &mut Level, motions: &mut [Screw], step: f64) {
    for ((body, course), motion) in level.bodies.iter_mut().zip(&level.courses).zip(motions).skip(1) {
        course.relieve(body, step as f32);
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
    let (mut descent, mut enough) = (Descent::default(), tolerance * tolerance * EARLY_STRICTNESS);
    for _ in 0..MOST_ITERATIONS {
        descent = grid.descend(0, Some(descent), meter).await;
        advance(&mut grid.levels[0], &mut motions.borrow_mut(), descent.step());
        meter.spend(2 * count);
        let gained = descent.step() * descent.slope;
        energy += gained;
        if !(energy + descent.curvature).is_finite() {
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
