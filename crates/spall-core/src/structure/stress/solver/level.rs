//! One level of the multigrid: rigid bodies and springs. The next has each few neighbors as one rigid body.

use std::ops::Range;

use glam::{Mat3A, Vec3A};

use super::meter::Meter;
use super::spring::{Local, Spring};
use crate::buckets::Buckets;

const STILL: Local = [Vec3A::ZERO; 2];
/// A group is rigid inside, so the next level is about twice too stiff.
const OVERSHOOT: f32 = 1.8;
/// The ground is not grouped, so springs to it need less of that.
const FIRMER_GROUND: f32 = 1.3;

pub struct Level {
    /// In order of `high`.
    pub springs: Vec<Spring>,
    /// For each body, where its springs to earlier ones start.
    starts: Vec<u32>,
    /// Where a body's springs balance, so that a force there does not turn it.
    pub centers: Vec<Vec3A>,
    /// For each body, how it yields to a force and to a moment while its neighbors stay.
    yields: Vec<(f32, Mat3A)>,
    /// For each body, the one that it is part of in the next level.
    groups: Vec<u32>,
    pub loads: Vec<Local>,
    pub motions: Vec<Local>,
    /// What later bodies have passed back in this sweep.
    passed: Vec<Local>,
}

#[inline(never)]
fn still(count: usize) -> Vec<Local> {
    vec![STILL; count]
}

impl Level {
    pub async fn new(springs: Vec<Spring>, count: usize, meter: &Meter) -> Self {
        let (mut starts, mut centers) = (vec![0; count + 1], vec![Vec3A::ZERO; count]);
        let (mut yields, size) = (vec![(0.0, Mat3A::ZERO); count], springs.len());
        let center = |range: Range<usize>| {
            for spring in &springs[range] {
                starts[spring.high as usize + 1] += 1;
                for body in [spring.high as usize, spring.low as usize] {
                    yields[body].0 += spring.stiffness;
                    let shift = (spring.point - centers[body]) * (spring.stiffness / yields[body].0);
                    centers[body] += shift;
                }
            }
        };
        meter.each(size, 3 * size, center).await;
        let stiffen = |range: Range<usize>| {
            for spring in &springs[range] {
                for body in [spring.high as usize, spring.low as usize] {
                    yields[body].1 += spring.turning_about(centers[body]);
                }
            }
        };
        meter.each(size, 3 * size, stiffen).await;
        let invert = |range: Range<usize>| {
            for body in range {
                let (stiffness, turning) = yields[body];
                let trace = turning.x_axis.x + turning.y_axis.y + turning.z_axis.z;
                // The addition outweighs rounding, which could make a hinge yield without end.
                let turning = (turning * (1.0 / trace) + Mat3A::IDENTITY * 1e-4).inverse() * (1.0 / trace);
                yields[body] = (1.0 / stiffness, turning);
                starts[body + 1] += starts[body];
            }
        };
        meter.each(count, 6 * count, invert).await;
        let (groups, [loads, motions, passed]) = (vec![0; count], [count; 3].map(still));
        Self { springs, starts, centers, yields, groups, loads, motions, passed }
    }

    /// With the ground.
    pub fn len(&self) -> usize {
        self.centers.len()
    }

    fn span(&self, body: usize) -> Range<usize> {
        self.starts[body] as usize..self.starts[body + 1] as usize
    }

    /// The earliest body but the ground that it has a spring to, or else itself.
    #[inline(never)]
    pub fn first_neighbor(&self, body: usize) -> usize {
        let lows = self.springs[self.span(body)].iter().map(|spring| spring.low as usize);
        lows.filter(|&low| low > 0).fold(body, usize::min)
    }

    /// The springs of the next level, and its count of bodies.
    pub async fn coarsen(&mut self, least_grip: f32, meter: &Meter) -> (Vec<Spring>, usize) {
        let (count, size, mut group_count) = (self.len(), self.springs.len(), 1);
        let group =
            |range: Range<usize>| range.for_each(|step| self.group(count - 1 - step, least_grip, &mut group_count));
        meter.each(count - 1, 2 * size, group).await;

        let ends = |spring: &Spring| [spring.high, spring.low].map(|body| self.groups[body as usize]);
        let mut highs = Vec::with_capacity(size);
        let label = |range: Range<usize>| {
            highs.extend(self.springs[range].iter().map(ends).map(|[a, b]| if a == b { 0 } else { a.max(b) }));
        };
        meter.each(size, 2 * size, label).await;
        let by_group = Buckets::of_labels(group_count as usize, &highs);
        let (mut merged, mut slots) = (Vec::<Spring>::with_capacity(size / 2), vec![usize::MAX; group_count as usize]);
        let merge = |range: Range<usize>| {
            for high in range.start + 1..=range.end {
                for &at in &by_group[high] {
                    let spring = &self.springs[at as usize];
                    let [a, b] = ends(spring);
                    let slot = &mut slots[a.min(b) as usize];
                    match merged.get_mut(*slot) {
                        Some(known) if known.high as usize == high => known.absorb(spring),
                        _ => {
                            *slot = merged.len();
                            merged.push(Spring { high: high as u32, low: a.min(b), ..*spring });
                        }
                    }
                }
            }
        };
        meter.each(group_count as usize - 1, 4 * size, merge).await;
        for spring in merged.iter_mut().filter(|spring| spring.low == 0) {
            (spring.stiffness, spring.turning) = (spring.stiffness * FIRMER_GROUND, spring.turning * FIRMER_GROUND);
        }
        (merged, group_count as usize)
    }

    /// A body that is still free takes in its free neighbors. With none, it joins the one that grips it best.
    fn group(&mut self, body: usize, least_grip: f32, count: &mut u32) {
        if self.groups[body] != 0 {
            return;
        }
        let (mut best, mut is_alone) = ((0.0, *count), true);
        for spring in &self.springs[self.span(body)] {
            let low = spring.low as usize;
            if low == 0 || spring.grip * self.yields[body].0.max(self.yields[low].0) < least_grip {
                continue;
            }
            if self.groups[low] == 0 {
                (self.groups[low], is_alone) = (*count, false);
            } else if spring.grip > best.0 {
                best = (spring.grip, self.groups[low]);
            }
        }
        self.groups[body] = if is_alone { best.1 } else { *count };
        *count += u32::from(self.groups[body] == *count);
    }

    /// Gauss and Seidel's sweep: each body in turn moves until it is in balance.
    #[inline(never)]
    pub fn relax(&mut self, steps: Range<usize>, is_backward: bool) {
        for step in steps {
            let body = if is_backward { self.len() - 1 - step } else { step + 1 };
            let (springs, center) = (&self.springs[self.span(body)], self.centers[body]);
            let (load, passed) = (self.loads[body], std::mem::replace(&mut self.passed[body], STILL));
            let mut sum = [load[0] + passed[0], load[1] + passed[1]];
            for spring in springs {
                let low = spring.low as usize;
                spring.pull(self.motions[low], self.centers[low], center, &mut sum);
            }
            let (sliding, turning) = &self.yields[body];
            let motion = [sum[0] * *sliding, *turning * sum[1]];
            self.motions[body] = motion;
            for spring in springs {
                let low = spring.low as usize;
                spring.pull(motion, center, self.centers[low], &mut self.passed[low]);
            }
        }
    }

    /// After a forward sweep, what was passed back is all that is out of balance. It is the next level's load.
    pub fn hand_down(&mut self, next: &mut Self) {
        next.loads.fill(STILL);
        for (body, &group) in self.groups.iter().enumerate() {
            let [force, moment] = std::mem::replace(&mut self.passed[body], STILL);
            let (load, arm) = (&mut next.loads[group as usize], self.centers[body] - next.centers[group as usize]);
            *load = [load[0] + force, load[1] + moment + arm.cross(force)];
        }
    }

    pub fn take_up(&mut self, next: &Self) {
        for (body, &group) in self.groups.iter().enumerate() {
            let ([shift, turn], motion) = (next.motions[group as usize], &mut self.motions[body]);
            let arm = self.centers[body] - next.centers[group as usize];
            *motion = [motion[0] + (shift + turn.cross(arm)) * OVERSHOOT, motion[1] + turn * OVERSHOOT];
        }
    }
}
