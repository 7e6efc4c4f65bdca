//! The preconditioner. Levels are added until one is cheap to factor, so a small or slender structure has only one.

use std::borrow::Cow;
use std::ops::Range;

use glam::Vec3A;

use super::course::Descent;
use super::envelope::Envelope;
use super::level::Level;
use super::meter::Meter;
use super::spring::Spring;

/// The multiplications that are spent on factoring a whole structure, which then needs no iteration.
const WHOLE_FACTORING: u64 = 400_000;
/// Those that are added for each of its springs, which is enough for any chain.
const WHOLE_PER_SPRING: u64 = 700;
/// All that a later level gets for each of them.
const LATER_PER_SPRING: u64 = 40;
/// A level is solved twice over if that takes no more than the first one's work over this.
const CHEAP: usize = 3;
/// Forward and back in turn. The first takes up the next level's motions, and the rest smooth them.
const SWEEPS: usize = 4;

#[derive(Default)]
pub struct Multigrid<'a> {
    pub levels: Vec<Level<'a>>,
    coarsest: Envelope,
    /// Whether the first level gets one more sweep, so that slow progress is not taken for the end.
    pub is_stubborn: bool,
}

impl<'a> Multigrid<'a> {
    /// Gives an empty one its levels.
    pub async fn build(&mut self, springs: &'a [Spring], mut centroids: Vec<Vec3A>, meter: &Meter) {
        let (first_size, mut springs, mut visits) = (springs.len(), Cow::Borrowed(springs), 1);
        let (mut is_choosy, mut last_count) = (true, 0);
        loop {
            let (count, size, at) = (centroids.len(), springs.len(), self.levels.len());
            self.levels.push(Level::new(springs, count));
            let level = &mut self.levels[at];
            level.weigh(meter).await;
            let (is_first, all) = (at == 0, first_size as u64);
            let affordable = if is_first { WHOLE_FACTORING + WHOLE_PER_SPRING * all } else { LATER_PER_SPRING * all };
            let cost = Envelope::cost(level, affordable);
            // Bodies that have not grouped have little to do with each other.
            let is_last = cost <= affordable || (!is_choosy && last_count == count);
            if is_first || (!is_last && CHEAP * 2 * visits * size <= first_size) {
                visits *= if is_first { 1 } else { 2 };
                level.courses = bytemuck::zeroed_vec(count);
                meter.spend(2 * count);
            }
            if is_last {
                let coarsest = &mut self.coarsest;
                coarsest.lay_out(level);
                let add =
                    |range: Range<usize>| level.springs[range].iter().for_each(|one| coarsest.add(one, &level.bodies));
                meter.each(size, 30 * size, add).await;
                return meter.each(count - 1, (cost / 16) as usize, |rows| coarsest.factor(rows)).await;
            }
            let coarser = level.coarsen(&centroids, is_choosy, meter).await;
            (is_choosy, last_count) = (is_choosy && 4 * coarser.1.len() <= 3 * count, count);
            (springs, centroids) = (Cow::Owned(coarser.0), coarser.1);
        }
    }

    /// Turns a level's loads into its motions, roughly. After a `last` descent, it also sets the courses for the next.
    ///
    /// The next level goes first: a sweep gains more after it than before it.
    /// Errors build up from level to level, so the cheap ones take two steps of conjugate gradients (Notay's K-cycle).
    pub async fn descend(&mut self, at: usize, last: Option<Descent>, meter: &Meter) -> Descent {
        let (count, size) = (self.levels[at].bodies.len(), self.levels[at].springs.len());
        if let [level, next, ..] = &mut self.levels[at..] {
            level.hand_down(&mut next.bodies);
            meter.spend(2 * count);
            let mut reached = bytemuck::zeroed_vec(next.courses.len());
            let mut inner = (!reached.is_empty()).then(Descent::default);
            for _ in 0..if inner.is_some() { 2 } else { 1 } {
                let descent = Box::pin(self.descend(at + 1, inner, meter)).await;
                self.levels[at + 1].follow(descent.step() as f32, &mut reached);
                meter.spend(reached.len() + 50);
                inner = inner.and(Some(descent));
            }
            let (upper, lower) = self.levels.split_at_mut(at + 1);
            // The floors of a building sag on the second level. If it is not solved twice, it is smoothed more.
            let is_thorough = at == 1 && last.is_none() && CHEAP * size <= upper[0].springs.len();
            let more = if is_thorough { 2 } else { usize::from(at == 0 && self.is_stubborn) };
            for sweep in 0..SWEEPS + more {
                let relax = |steps| match sweep {
                    0 => upper[at].take_up(steps, &lower[0].bodies),
                    _ if sweep % 2 == 0 => upper[at].sweep_forward(steps),
                    _ => upper[at].sweep_back(steps),
                };
                meter.each(count - 1, size + count / 2, relax).await;
            }
        } else {
            let (steps, work) = (2 * (count - 1), 6 * self.coarsest.blocks.len());
            meter.each(steps, work + 2 * steps, |steps| self.coarsest.solve(steps, &mut self.levels[at].bodies)).await;
        }
        let (level, mut descent) = (&mut self.levels[at], Descent::default());
        if let Some(last) = last {
            let kept = level.share_to_keep(last);
            meter.each(count - 1, 2 * (size + count), |range| level.steer(range, kept, &mut descent)).await;
        }
        descent
    }
}
