//! Makes the next level of the multigrid: the same structure in larger chunks.

use std::ops::Range;

use super::larger;
use super::level::{Body, Level};
use super::meter::Meter;
use super::spring::Spring;
use crate::buckets::Buckets;

/// A group is rigid inside, so its springs must yield for it too (Braess, 1995). They keep these shares.
const SLIDING: f32 = 0.5;
const TURNING: f32 = 0.6;
/// The ground is not grouped, so springs to it need less of that.
const FIRMER_GROUND: f32 = 1.3;
/// A cube of two by two by two.
const MOST_MEMBERS: usize = 8;

impl Level<'_> {
    /// The springs of the next level, and its count of bodies.
    pub async fn coarsen(&mut self, least_grip: f32, meter: &Meter) -> (Vec<Spring>, usize) {
        let (count, size, mut group_count) = (self.bodies.len(), self.springs.len(), 1);
        let group = |range: Range<usize>| {
            for step in range {
                let is_new = group(&mut self.bodies, &self.springs, count - 1 - step, group_count, least_grip);
                group_count += u32::from(is_new);
            }
        };
        meter.each(count - 1, 2 * size, group).await;

        let (bodies, springs) = (&self.bodies[..], &self.springs[..]);
        let ends = |spring: &Spring| [bodies[spring.high as usize].group, bodies[spring.low as usize].group];
        let mut highs = Vec::with_capacity(size);
        let label = |range: Range<usize>| {
            highs.extend(springs[range].iter().map(ends).map(|[a, b]| if a == b { 0 } else { a.max(b) }));
        };
        meter.each(size, 2 * size, label).await;
        let by_group = Buckets::of_labels(group_count as usize, &highs);
        let (mut merged, mut slots) = (Vec::<Spring>::with_capacity(size / 2), vec![u32::MAX; group_count as usize]);
        let merge = |range: Range<usize>| {
            for high in range.start + 1..range.end + 1 {
                for &at in &by_group[high] {
                    let mut spring = springs[at as usize];
                    let [a, b] = ends(&spring);
                    (spring.high, spring.low) = (high as u32, a.min(b));
                    let slot = &mut slots[spring.low as usize];
                    match merged.get_mut(*slot as usize) {
                        Some(known) if known.high == spring.high => known.absorb(&spring),
                        _ => {
                            *slot = merged.len() as u32;
                            merged.push(spring);
                        }
                    }
                }
            }
        };
        meter.each(group_count as usize - 1, 3 * size, merge).await;
        for spring in &mut merged {
            let firmness = if spring.low == 0 { FIRMER_GROUND } else { 1.0 };
            spring.stiffness *= SLIDING * firmness;
            (spring.grip, spring.turning) = (spring.grip * SLIDING, spring.turning * (TURNING * firmness));
        }
        (merged, group_count as usize)
    }
}

/// A body that is still free starts the group `new` with its free neighbors, and with those that two members hold,
/// which makes squares and cubes. With none, it joins the one that grips it best. Returns whether it started one.
fn group(bodies: &mut [Body], springs: &[Spring], first: usize, new: u32, least_grip: f32) -> bool {
    if bodies[first].group != 0 {
        return false;
    }
    let (mut members, mut size, mut next, mut best) = ([first; MOST_MEMBERS], 1, 0, (-1.0, new));
    while next < size && size < MOST_MEMBERS {
        let member = &bodies[members[next]];
        let sliding = member.sliding;
        for spring in &springs[member.span()] {
            let low = &mut bodies[spring.low as usize];
            if spring.low == 0 || spring.grip * larger(low.sliding, sliding) < least_grip {
                continue;
            }
            if low.group != 0 {
                best = if spring.grip > best.0 { (spring.grip, low.group) } else { best };
            } else if next == 0 || (std::mem::replace(&mut low.held_by, new) == new && size < MOST_MEMBERS) {
                (low.group, members[size % MOST_MEMBERS]) = (new, spring.low as usize);
                size += 1;
            }
        }
        next += 1;
    }
    bodies[first].group = if size == 1 { best.1 } else { new };
    bodies[first].group == new
}
