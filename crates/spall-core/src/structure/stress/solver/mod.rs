//! Finds how rigid bodies on springs settle under a load.
//!
//! Conjugate gradients in 64 bits, preconditioned in 32 by one cycle of aggregation multigrid with over-correction
//! (Braess, 1995). Levels are added until one is cheap to factor, so a small or slender structure is solved directly.

mod envelope;
mod level;
mod meter;
mod spring;

use std::ops::Range;

use envelope::Envelope;
use level::Level;
pub use meter::Meter;
pub use spring::{Screw, Spring, ZERO};

const MOST_ITERATIONS: usize = 400;
/// Bodies group along springs that have this share of the stiffness of one of them.
const LEAST_GRIP: f32 = 0.07;

struct Multigrid {
    levels: Vec<Level>,
    coarsest: Envelope,
}

impl Multigrid {
    async fn new(mut springs: Vec<Spring>, mut count: usize, meter: &Meter) -> Self {
        let affordable = 1_000_000 + 150 * springs.len() as u64;
        let (mut levels, mut least_grip) = (Vec::<Level>::new(), LEAST_GRIP);
        loop {
            let mut level = Level::new(springs, count, meter).await;
            let cost = Envelope::cost(&level);
            meter.spend(level.springs.len());
            // Bodies that have not grouped have little to do with each other.
            if cost <= affordable || (least_grip == 0.0 && levels[levels.len() - 1].len() == count) {
                let (mut coarsest, size) = (Envelope::new(&level), level.springs.len());
                let add =
                    |range: Range<usize>| level.springs[range].iter().for_each(|one| coarsest.add(one, &level.centers));
                meter.each(size, 60 * size, add).await;
                meter.each(coarsest.row_count(), (cost / 8) as usize, |rows| coarsest.factor(rows)).await;
                levels.push(level);
                return Self { levels, coarsest };
            }
            (springs, count) = level.coarsen(least_grip, meter).await;
            if 4 * count > 3 * level.len() {
                least_grip = 0.0;
            }
            levels.push(level);
        }
    }

    /// Turns the first level's loads into its motions, roughly.
    async fn cycle(&mut self, meter: &Meter) {
        let last = self.levels.len() - 1;
        for step in 0..=2 * last {
            let (is_rising, (above, below)) = (step > last, self.levels.split_at_mut(step.min(2 * last - step) + 1));
            let level = &mut above[above.len() - 1];
            let Some(next) = below.first_mut() else {
                let (steps, work) = (2 * self.coarsest.row_count(), self.coarsest.entries.len() / 4);
                let solve = |steps| self.coarsest.solve(steps, &level.loads, &mut level.motions);
                meter.each(steps, work + 2 * steps, solve).await;
                continue;
            };
            if is_rising {
                level.take_up(next);
            }
            let (count, work) = (level.len() - 1, 2 * (level.springs.len() + level.len()));
            meter.each(count, work, |steps| level.relax(steps, is_rising)).await;
            if !is_rising {
                level.hand_down(next);
            }
        }
    }
}

fn dot(a: &Screw, b: &Screw) -> f64 {
    a[0].dot(b[0]) + a[1].dot(b[1])
}

pub fn add_scaled(a: &Screw, b: &Screw, factor: f64) -> Screw {
    [a[0] + b[0] * factor, a[1] + b[1] * factor]
}

/// Adds to `sums` the loads that it takes to hold `motions`.
#[inline(never)]
fn resist(springs: &[Spring], motions: &[Screw], sums: &mut [Screw]) {
    for spring in springs {
        let [force, moment] = spring.load(motions);
        let load = [force, moment + spring.point.as_dvec3().cross(force)];
        sums[spring.high as usize] = add_scaled(&sums[spring.high as usize], &load, -1.0);
        sums[spring.low as usize] = add_scaled(&sums[spring.low as usize], &load, 1.0);
    }
}

#[inline(never)]
fn inner(a: &[Screw], b: &[Screw]) -> f64 {
    a.iter().zip(b).skip(1).map(|(a, b)| dot(a, b)).sum()
}

#[inline(never)]
fn accumulate(sums: &mut [Screw], terms: &[Screw], factor: f64) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = add_scaled(sum, term, factor));
}

/// Improves `motions` until an iteration changes the stresses by less than `tolerance`, as a share.
/// Every body must reach the ground. Returns whether it converged.
pub async fn solve(
    springs: &mut Vec<Spring>,
    loads: &[Screw],
    motions: &mut [Screw],
    tolerance: f64,
    meter: &Meter,
) -> bool {
    let (count, size) = (loads.len(), springs.len());
    let mut grid = Multigrid::new(std::mem::take(springs), count, meter).await;
    let (mut residual, mut direction, mut resisted) = (loads.to_vec(), motions.to_vec(), vec![ZERO; count]);
    // Twice the energy, which rises to its true value as the error's falls to 0.
    let (mut energy, mut has_converged) = (0.0, false);
    for iteration in 0..MOST_ITERATIONS {
        let fine = &grid.levels[0].springs;
        resisted.fill(ZERO);
        meter.each(size, 3 * size + 4 * count, |range| resist(&fine[range], &direction, &mut resisted)).await;
        let (slope, curvature) = (inner(&direction, &residual), inner(&direction, &resisted));
        let mut step = if curvature > 0.0 { slope / curvature } else { 0.0 };
        if iteration == 0 {
            // The last answer is taken whole, so that what is left to do lies where something changed.
            step = if (step - 1.0).abs() < 0.5 { 1.0 } else { step };
            motions.fill(ZERO);
        }
        accumulate(motions, &direction, step);
        accumulate(&mut residual, &resisted, -step);
        let gained = step * (2.0 * slope - step * curvature);
        energy += gained;
        has_converged = iteration > 0 && gained <= tolerance * tolerance * energy;
        if has_converged || !energy.is_finite() {
            break;
        }

        let fine = &mut grid.levels[0];
        for ((local, center), [force, moment]) in fine.loads.iter_mut().zip(&fine.centers).zip(&residual) {
            *local = [force.as_vec3a(), (moment - center.as_dvec3().cross(*force)).as_vec3a()];
        }
        grid.cycle(meter).await;
        let fine = &grid.levels[0];
        let hint = |body: usize| {
            let [shift, turn] = fine.motions[body].map(|half| half.as_dvec3());
            [shift - turn.cross(fine.centers[body].as_dvec3()), turn]
        };
        // Rounding makes the cycle a little unsteady, so the direction is made conjugate to the last one outright.
        let overlap: f64 = (1..count).map(|body| dot(&hint(body), &resisted[body])).sum();
        let kept = if iteration > 0 { -overlap / curvature } else { 0.0 };
        (1..count).for_each(|body| direction[body] = add_scaled(&hint(body), &direction[body], kept));
        meter.spend(4 * count);
    }
    *springs = std::mem::take(&mut grid.levels[0].springs);
    has_converged && energy.is_finite()
}
