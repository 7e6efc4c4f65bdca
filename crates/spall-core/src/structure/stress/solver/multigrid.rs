//! The preconditioner. Levels are added until one is cheap to factor, so a small or slender structure has only one.

use std::borrow::Cow;
use std::ops::Range;

use super::envelope::Envelope;
use super::level::Level;
use super::meter::Meter;
use super::spring::Spring;

/// Bodies group along springs that have this share of the stiffness of one of them.
const LEAST_GRIP: f32 = 0.07;
/// The multiplications that are spent on factoring a whole structure, which then needs no iteration.
const WHOLE_FACTORING: u64 = 400_000;
/// Those for a later level, for each spring of the first. It is about what an iteration takes.
const FACTORING_PER_SPRING: u64 = 120;

pub struct Multigrid<'a> {
    pub levels: Vec<Level<'a>>,
    coarsest: Envelope,
}

impl<'a> Multigrid<'a> {
    pub async fn new(springs: &'a [Spring], mut count: usize, meter: &Meter) -> Self {
        let (share, mut springs) = (FACTORING_PER_SPRING * springs.len() as u64, Cow::Borrowed(springs));
        let (mut levels, mut least_grip) = (Vec::<Level>::new(), LEAST_GRIP);
        loop {
            let mut level = Level::new(springs, count, meter).await;
            let affordable = if levels.is_empty() { WHOLE_FACTORING + 2 * share } else { share };
            let cost = Envelope::cost(&level, affordable);
            // Bodies that have not grouped have little to do with each other.
            if cost <= affordable || (least_grip == 0.0 && levels[levels.len() - 1].bodies.len() == count) {
                let (mut coarsest, size) = (Envelope::new(&level), level.springs.len());
                let add =
                    |range: Range<usize>| level.springs[range].iter().for_each(|one| coarsest.add(one, &level.bodies));
                meter.each(size, 60 * size, add).await;
                meter.each(coarsest.row_count(), (cost / 8) as usize, |rows| coarsest.factor(rows)).await;
                levels.push(level);
                return Self { levels, coarsest };
            }
            let coarser = level.coarsen(least_grip, meter).await;
            if 4 * coarser.1 > 3 * count {
                least_grip = 0.0;
            }
            (springs, count) = (Cow::Owned(coarser.0), coarser.1);
            levels.push(level);
        }
    }

    /// Turns the first level's loads into its motions, roughly.
    pub async fn cycle(&mut self, meter: &Meter) {
        let last = self.levels.len() - 1;
        for step in 0..=2 * last {
            let (is_rising, (above, below)) = (step > last, self.levels.split_at_mut(step.min(2 * last - step) + 1));
            let level = &mut above[above.len() - 1];
            let Some(next) = below.first_mut() else {
                let (steps, work) = (2 * self.coarsest.row_count(), self.coarsest.entries.len() / 4);
                meter.each(steps, work + 2 * steps, |steps| self.coarsest.solve(steps, &mut level.bodies)).await;
                continue;
            };
            if is_rising {
                level.take_up(&next.bodies);
            }
            let (count, work) = (level.bodies.len() - 1, 2 * level.springs.len() + 3 * level.bodies.len());
            meter.each(count, work, |steps| level.relax(steps, is_rising)).await;
            if !is_rising {
                level.hand_down(&mut next.bodies);
            }
        }
    }
}
