//! Finds how rigid bodies on springs settle under a load.
//!
//! Flexible conjugate gradients, preconditioned by one cycle of aggregation multigrid. Each step is found in 32 bits, and the
//! steps are summed in 64.

mod coarsen;
mod course;
mod envelope;
mod guess;
mod level;
mod meter;
mod multigrid;
mod spring;
mod symmetric;

use std::cell::RefCell;

use course::{Descent, total};
use glam::{Vec3A, Vec3Swizzles};
use level::{Body, Level};
pub use meter::Meter;
use multigrid::Multigrid;
pub use spring::{Local, STILL, Screw, Spring, ZERO, plus};
use spring::{moment_with, skewed};
pub use symmetric::Symmetric;

const MOST_ITERATIONS: usize = 400;
/// Most structures are close to their answer after so many.
const EASY_ITERATIONS: usize = 2;
/// A change may be small for the whole and large where it is, so the first few iterations must gain far less to end it.
const EARLY_STRICTNESS: f64 = 1e-4;
/// In energy, as a multiple of the gain that is small enough.
const LONGEST_COURSE: f64 = 10.0;
/// A structure is limber when motions take less than this share of the energy that they would if each body went alone:
/// it is very slender, or hangs from a weak bond. Then 32 bits are too few for their differences.
const LIMBER: f32 = 1e-9;
/// The gain that is small enough then. Nearly all the energy is in bending, and the forces must be right too.
const LIMBER_GAIN: f64 = 1e-11;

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

/// Returns the courses' reach: `LIMBER` times twice the energy that they would take if each body went alone.
#[inline(never)]
fn advance(level: &mut Level, motions: &mut [Screw], step: f64) -> f64 {
    let mut reach = Vec3A::ZERO;
    for ((body, course), motion) in level.bodies[1..].iter_mut().zip(&level.courses[1..]).zip(&mut motions[1..]) {
        course.relieve(body, step as f32);
        reach += course.motion[0] * (LIMBER / body.sliding) * course.motion[0];
        let (shift, turn) = (course.motion[0].yzx().as_dvec3(), course.motion[1].as_dvec3());
        *motion = add_scaled(motion, &[shift - turn.cross(body.center.as_dvec3()), turn], step);
    }
    total(reach)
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

/// Gives each body the load that `motions` leave out of balance, and returns twice the energy that they gain.
/// They are cleared if they are worse than none.
async fn find_imbalance(
    springs: &[Spring],
    chunks: &[Chunk],
    bodies: &mut [Body],
    motions: &RefCell<Vec<Screw>>,
    meter: &Meter,
) -> f64 {
    let (count, size) = (chunks.len(), springs.len());
    meter.spend(3 * count);
    if motions.borrow().iter().any(|motion| *motion != ZERO) {
        apply(bodies, chunks);
        let mut energy = 2.0 * work_of(chunks, &motions.borrow());
        meter.spend(2 * count);
        meter.each(size, 3 * size, |range| energy -= resist(&springs[range], bodies, &motions.borrow())).await;
        if energy > 0.0 {
            return energy;
        }
        motions.borrow_mut().fill(ZERO);
    }
    apply(bodies, chunks);
    0.0
}

/// Improves `motions` until an iteration changes the stresses by less than `tolerance`, as a share. They may be read
/// whenever it pauses. Every body must reach the ground, which bears the loads if it `is_standing`.
/// Returns whether it converged.
pub async fn solve(
    springs: &[Spring],
    chunks: &[Chunk],
    motions: &RefCell<Vec<Screw>>,
    tolerance: f64,
    is_standing: bool,
    meter: &Meter,
) -> bool {
    let mut grid = Multigrid::default();
    grid.build(springs, chunks.iter().map(|chunk| chunk.centroid).collect(), meter).await;
    // Twice the energy, which rises to its true value as the error's falls to 0.
    let mut energy = 0.0;
    // The reach of the steps since the loads were found from the motions. Rounding has spoiled the loads in proportion.
    let mut travel = f64::INFINITY;
    let (mut descent, mut enough) = (Descent::default(), tolerance * tolerance * EARLY_STRICTNESS);
    let mut is_limber = false;
    for iteration in 0..MOST_ITERATIONS {
        if travel > energy {
            energy = find_imbalance(springs, chunks, &mut grid.levels[0].bodies, motions, meter).await;
            travel = 0.0;
        }
        if iteration == 0 && is_standing && energy == 0.0 && grid.levels.len() > 1 {
            energy = grid.levels[0].sink_in_layers(chunks, &mut motions.borrow_mut());
            meter.spend(2 * (springs.len() + chunks.len()));
        }
        grid.is_stubborn = iteration >= EASY_ITERATIONS;
        descent = grid.descend(0, Some(descent), meter).await;
        let (step, gained) = (descent.step(), descent.step() * descent.slope);
        let reach = advance(&mut grid.levels[0], &mut motions.borrow_mut(), step);
        meter.spend(2 * chunks.len());
        (energy, travel) = (energy + gained, travel + reach * step * step);
        if !(energy + descent.curvature).is_finite() {
            break;
        }
        if !is_limber && reach > descent.slope.abs() {
            (is_limber, travel) = (true, f64::INFINITY);
            grid.levels.iter_mut().for_each(Level::find_flaws);
            meter.spend(3 * springs.len());
        }
        // A poor course gains little too, but it is far longer than the step that is taken along it.
        let is_settled = gained <= enough * energy && descent.curvature <= LONGEST_COURSE * enough * energy;
        if is_settled && travel <= energy {
            return true;
        }
        enough = if is_limber { LIMBER_GAIN } else { (enough * 100.0).min(tolerance * tolerance) };
    }
    motions.borrow_mut().fill(ZERO);
    false
}
