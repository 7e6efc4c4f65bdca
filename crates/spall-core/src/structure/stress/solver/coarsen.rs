//! Makes the next level of the multigrid: the same structure in larger chunks.

use std::ops::Range;

use glam::Vec3A;

use super::larger;
use super::level::{Body, Level};
use super::meter::Meter;
use super::spring::Spring;
use crate::NONE;

/// The least share of its stiffness that a spring keeps from one level to the next.
const LEAST_SHARE: f32 = 0.25;
/// A cube of two by two by two.
const MOST_MEMBERS: usize = 8;
/// Bodies do not group along weak springs, so that a floor is not made rigid with its walls. This is the least grip,
/// as a share of all the stiffness that holds one of its bodies.
const GRIP_OF_ALL: f32 = 0.05;
/// And as a share of the best that its later body has on an earlier one.
const GRIP_OF_BEST: f32 = 0.3;

#[derive(Clone, Copy)]
struct Group {
    /// Of its members' centroids.
    sum: Vec3A,
    members: f32,
    /// The last in a linked list of its springs to earlier groups.
    last: u32,
    /// Its merged spring to the latest group that has one, and the spans that went into that.
    slot: u32,
    span: Vec3A,
}

impl Level<'_> {
    /// The springs of the next level, and the centroids of its bodies. Unless `is_choosy`, any spring is firm enough.
    pub async fn coarsen(&mut self, centroids: &[Vec3A], is_choosy: bool, meter: &Meter) -> (Vec<Spring>, Vec<Vec3A>) {
        let (count, size, mut group_count) = (self.bodies.len(), self.springs.len(), 1);
        let mut holds = vec![0; count];
        let group = |range: Range<usize>| {
            for step in range {
                let is_new =
                    group(&mut self.bodies, &mut holds, &self.springs, count - 1 - step, group_count, is_choosy);
                group_count += u32::from(is_new);
            }
        };
        meter.each(count - 1, 2 * size, group).await;

        let (bodies, springs) = (&self.bodies[..], &self.springs[..]);
        let blank = Group { sum: Vec3A::ZERO, members: 0.0, last: NONE, slot: NONE, span: Vec3A::ZERO };
        let (mut groups, mut before) = (vec![blank; group_count as usize], vec![NONE; size]);
        let list = |range: Range<usize>| {
            let (groups, before) = (&mut groups[..], &mut before[..]);
            for (body, centroid) in bodies[range.clone()].iter().zip(&centroids[range]) {
                let own = &mut groups[body.group as usize];
                (own.sum, own.members) = (own.sum + centroid, own.members + 1.0);
                for at in body.span() {
                    let other = bodies[springs[at].low as usize].group;
                    let high = if other == body.group { 0 } else { other.max(body.group) };
                    before[at] = std::mem::replace(&mut groups[high as usize].last, at as u32);
                }
            }
        };
        meter.each(count, size + count, list).await;

        let (mut merged, mut middles) = (Vec::<Spring>::with_capacity(size / 2), bytemuck::zeroed_vec(groups.len()));
        let merge = |range: Range<usize>| {
            let (groups, middles, before): (_, &mut [Vec3A], _) = (&mut groups[..], &mut middles, &before[..]);
            for high in range.start + 1..range.end + 1 {
                let (first, mut at) = (merged.len(), groups[high].last as usize);
                middles[high] = groups[high].sum / groups[high].members;
                while let Some(spring) = springs.get(at) {
                    let [a, b] = [spring.high, spring.low].map(|end| bodies[end as usize].group);
                    let span = spring.span(centroids) * if a > b { spring.stiffness } else { -spring.stiffness };
                    let low = &mut groups[a.min(b) as usize];
                    if let Some(known) = merged[first..].get_mut((low.slot as usize).wrapping_sub(first)) {
                        known.absorb(spring);
                        low.span += span;
                    } else {
                        (low.slot, low.span) = (merged.len() as u32, span);
                        merged.push(Spring { high: high as u32, low: a.min(b), ..*spring });
                    }
                    at = before[at] as usize;
                }
                for spring in &mut merged[first..] {
                    spring.lengthen(groups[spring.low as usize].span, middles);
                }
            }
        };
        meter.each(group_count as usize - 1, 4 * size, merge).await;
        (merged, middles)
    }
}

impl Spring {
    /// From one body's centroid to the other's. The ground does not yield, so it counts only from the spring's point.
    #[inline(always)]
    fn span(&self, centroids: &[Vec3A]) -> Vec3A {
        centroids[self.high as usize] - if self.low == 0 { self.point } else { centroids[self.low as usize] }
    }

    /// A group is rigid inside, so its springs must yield for it too: by as much as its centroid lies deeper than
    /// those of its members did. `spans` is the sum of theirs, each times its stiffness.
    #[inline(always)]
    fn lengthen(&mut self, spans: Vec3A, centroids: &[Vec3A]) {
        let span = spans / self.stiffness;
        let share = span.length_squared() / span.dot(self.span(centroids)).abs();
        // It is NaN if the spans cancel.
        let share = if share < 1.0 { larger(share, LEAST_SHARE) } else { 1.0 };
        (self.stiffness, self.grip, self.turning) = (self.stiffness * share, self.grip * share, self.turning * share);
    }
}

/// A body that is still free starts the group `new` with its free neighbors, and with those that two members hold,
/// which makes squares and cubes. With none, it joins the one that grips it best. Returns whether it started one.
/// `holds` has the last group that had a hold on each free body.
fn group(bodies: &mut [Body], holds: &mut [u32], springs: &[Spring], first: usize, new: u32, is_choosy: bool) -> bool {
    if bodies[first].group != 0 {
        return false;
    }
    let (of_all, of_best) = if is_choosy { (GRIP_OF_ALL, GRIP_OF_BEST) } else { (0.0, 0.0) };
    let (mut members, mut size, mut next, mut best) = ([first; MOST_MEMBERS], 1, 0, (-1.0, new));
    while next < size && size < MOST_MEMBERS {
        let member = &bodies[members[next]];
        let (sliding, springs) = (member.sliding, &springs[member.span()]);
        // Their bits are in the same order, and need no branch to compare.
        let grips = springs.iter().map(|spring| spring.grip.to_bits() * u32::from(spring.low > 0));
        let enough = of_best * f32::from_bits(grips.fold(0, u32::max));
        for spring in springs {
            let low = &mut bodies[spring.low as usize];
            if spring.low == 0 || (spring.grip * sliding < of_all && spring.grip * low.sliding < of_all) {
                continue;
            }
            if low.group != 0 {
                best = if spring.grip > best.0 { (spring.grip, low.group) } else { best };
            } else if spring.grip < enough {
                continue;
            } else if next == 0
                || (std::mem::replace(&mut holds[spring.low as usize], new) == new && size < MOST_MEMBERS)
            {
                (low.group, members[size % MOST_MEMBERS]) = (new, spring.low as usize);
                size += 1;
            }
        }
        next += 1;
    }
    bodies[first].group = if size == 1 { best.1 } else { new };
    bodies[first].group == new
}
