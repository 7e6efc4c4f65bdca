//! Finds how rigid bodies on springs settle under a load.
//!
//! Flexible conjugate gradients, preconditioned by one cycle of aggregation multigrid. Each step is found in 32 bits, and the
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

use course::{Descent, total};
use glam::{DVec3, Vec3A, Vec3Swizzles};
use level::{Body, Level};
pub use meter::Meter;
use multigrid::Multigrid;
pub use spring::{Local, STILL, Screw, Spring, ZERO, plus};
use spring::{moment_with, skewed};
pub use symmetric::Symmetric;

const MOST_ITERATIONS: usize = 400;
/// A change may be small for the whole and large where it is, so the first few iterations must gain far less to end it.
const EARLY_STRICTNESS: f64 = 1e-4;
/// In energy, as a multiple of the gain that is small enough.
const LONGEST_COURSE: f64 = 10.0;

/// A body as it is given, with its load about its centroid.
pub struct Chunk {
    pub centroid: Vec3A,
    pub load: Local,
}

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
    for ((body, course), motion) in level.bodies[1..].iter_mut().zip(&level.courses[1..]).zip(&mut motions[1..]) {
        course.relieve(body, step as f32);
        let (shift, turn) = (course.motion[0].yzx().as_dvec3(), course.motion[1].as_dvec3());
        *motion = add_scaled(motion, &[shift - turn.cross(body.center.as_dvec3()), turn], step);
    }
}

/// Gives each body its load, about its own center.
#[inline(never)]
fn apply(bodies: &mut [Body], chunks: &[Chunk]) {
    for (body, chunk) in bodies.iter_mut().zip(chunks) {
        let [force, moment] = skewed(chunk.load);
        body.load = [force, moment_with(force, chunk.centroid - body.center, moment)];
    }
}

/// The work that the loads do over `motions`.
#[inline(never)]
fn work_of(chunks: &[Chunk], motions: &[Screw]) -> f64 {
    let mut work = 0.0;
    for (&Chunk { centroid, load: [force, moment] }, [shift, turn]) in chunks.iter().zip(motions) {
        work += total(force * (shift + turn.cross(centroid.as_dvec3())).as_vec3a() + moment * turn.as_vec3a());
    }
    work
}

/// Adds what springs do to their bodies after `motions`. Returns twice their energy.
fn resist(springs: &[Spring], bodies: &mut [Body], motions: &[Screw]) -> f64 {
    let mut energy = Vec3A::ZERO;
    for spring in springs {
        let (earlier, [high, ..]) = bodies.split_at_mut(spring.high as usize) else { continue };
        let low = &mut earlier[spring.low as usize];
        energy +=
            spring.bear(skewed(spring.stretch(motions)), [high.center, low.center], &mut high.load, &mut low.load);
    }
    total(energy)
}

/// Improves `motions` until an iteration changes the stresses by less than `tolerance`, as a share. They may be read
/// whenever it pauses. Every body must reach the ground. Returns whether it converged.
pub async fn solve(
    springs: &[Spring],
    chunks: &[Chunk],
    motions: &RefCell<Vec<Screw>>,
    tolerance: f64,
    meter: &Meter,
) -> bool {
    let (count, size) = (chunks.len(), springs.len());
    let mut grid = Multigrid::new(springs, chunks.iter().map(|chunk| chunk.centroid).collect(), meter).await;
    let bodies = &mut grid.levels[0].bodies;
    // Twice the energy, which rises to its true value as the error's falls to 0.
    let mut energy = 0.0;
    if motions.borrow().iter().any(|[shift, _]| *shift != DVec3::ZERO) {
        apply(bodies, chunks);
        energy = 2.0 * work_of(chunks, &motions.borrow());
        meter.spend(2 * count);
        meter.each(size, 3 * size, |range| energy -= resist(&springs[range], bodies, &motions.borrow())).await;
    }
    // The last answer is taken whole, unless it is worse than none.
    if energy <= 0.0 || energy.is_nan() {
        energy = 0.0;
        motions.borrow_mut().fill(ZERO);
        apply(bodies, chunks);
    }
    meter.spend(3 * count);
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
        // A poor course gains little too, but it is far longer than the step that is taken along it.
        if gained <= enough * energy && descent.curvature <= LONGEST_COURSE * enough * energy {
            return true;
        }
        enough = (enough * 100.0).min(tolerance * tolerance);
    }
    motions.borrow_mut().fill(ZERO);
    false
}
