//! Ear clipping that keeps every vertex and always finishes.
//! It takes well-shaped ears while it can, then any true ear, and only then the corner that does the least harm.

use glam::DVec2;
use wide::{CmpGe, CmpLe, f64x2};

use super::ring::{Rings, turn};
use crate::sort;

/// Up to this many possible blockers are scanned. More are sorted, so that an ear looks only at those near it.
const SCAN_LIMIT: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Idle,
    Queued,
    Clipped,
}

#[derive(Clone, Copy)]
struct Blocker {
    at: DVec2,
    sweep: f64,
    node: u32,
}

#[derive(Default)]
pub struct EarClipper {
    states: Vec<State>,
    queue: Vec<u32>,
    /// How many of the queue have had their turn.
    served: usize,
    /// Corners that are not convex. Only these can lie inside an ear.
    blockers: Vec<Blocker>,
    /// Some node that is still in the ring.
    live: u32,
    remaining: usize,
}

/// Whether `b` stands out from the line between its neighbors by more than `tolerance`.
#[inline]
pub fn is_convex(a: DVec2, b: DVec2, c: DVec2, tolerance: f64) -> bool {
    turn(a, b, c) > tolerance * span(a, c)
}

#[inline]
fn span(a: DVec2, b: DVec2) -> f64 {
    (a - b).abs().element_sum()
}

#[inline]
fn lanes(at: DVec2) -> f64x2 {
    f64x2::new(at.to_array())
}

/// A slanted direction, so that the points of a wall along an axis do not all sort alike.
#[inline]
fn sweep(at: DVec2) -> f64 {
    at.x + 0.618 * at.y
}

impl EarClipper {
    /// Triangulates the ring through `start`. Returns whether all triangles face forward.
    pub fn clip(&mut self, rings: &mut Rings, start: u32, tolerance: f64, out: &mut Vec<[u32; 3]>) -> bool {
        self.states.resize(rings.nodes.len(), State::Idle);
        self.live = start;
        self.remaining = 0;
        self.queue.clear();
        self.served = 0;
        for node in rings.walk(start) {
            self.states[node as usize] = State::Idle;
            self.remaining += 1;
        }
        self.clip_short_edges(rings, tolerance, out);
        for margin in [tolerance, 0.0] {
            self.restart(rings, margin);
            self.clip_ears(rings, margin, out);
        }
        let mut all_forward = true;
        while self.remaining > 2 {
            let node = self.least_harmful(rings);
            let [a, b, c] = rings.corner(node);
            all_forward &= turn(a, b, c) >= -tolerance * span(a, b).max(span(b, c));
            self.cut_off(rings, node, out);
            self.clip_ears(rings, 0.0, out);
        }
        all_forward
    }

    fn clip_short_edges(&mut self, rings: &mut Rings, tolerance: f64, out: &mut Vec<[u32; 3]>) {
        let mut node = self.live;
        for _ in 0..self.remaining {
            let (from, to) = rings.edge(node);
            if self.remaining > 2 && span(from, to) <= tolerance {
                self.cut_off(rings, node, out);
            }
            node = rings[node].next;
        }
    }

    fn restart(&mut self, rings: &Rings, margin: f64) {
        self.queue.clear();
        self.served = 0;
        self.blockers.clear();
        if self.remaining < 3 {
            return;
        }
        for node in rings.walk(self.live) {
            let [a, at, c] = rings.corner(node);
            if is_convex(a, at, c, margin) {
                self.states[node as usize] = State::Queued;
                self.queue.push(node);
            } else {
                self.states[node as usize] = State::Idle;
                self.blockers.push(Blocker { at, sweep: sweep(at), node });
            }
        }
        if self.blockers.len() > SCAN_LIMIT {
            sort::by_float(&mut self.blockers, |blocker| blocker.sweep);
        }
    }

    fn clip_ears(&mut self, rings: &mut Rings, margin: f64, out: &mut Vec<[u32; 3]>) {
        while self.remaining > 2
            && let Some(&node) = self.queue.get(self.served)
        {
            self.served += 1;
            if self.states[node as usize] == State::Queued {
                self.states[node as usize] = State::Idle;
                if self.is_ear(rings, node, margin) {
                    self.cut_off(rings, node, out);
                }
            }
        }
    }

    fn is_ear(&self, rings: &Rings, node: u32, margin: f64) -> bool {
        let [a, b, c] = rings.corner(node);
        if !is_convex(a, b, c, margin) {
            return a == c || a == b || b == c;
        }
        // In lanes, since WebAssembly compares single floats by branching.
        let [p, q, r] = [lanes(a), lanes(b), lanes(c)];
        let (min, max) = (p.fast_min(q).fast_min(r) - margin, p.fast_max(q).fast_max(r) + margin);
        let (mut near, mut high) = (&self.blockers[..], f64::INFINITY);
        if near.len() > SCAN_LIMIT {
            let low = sweep(min.to_array().into());
            near = &near[near.partition_point(|blocker| blocker.sweep < low)..];
            high = sweep(max.to_array().into());
        }
        let slack = -margin * span(a, c);
        !near.iter().take_while(|blocker| blocker.sweep <= high).any(|&Blocker { at, node, .. }| {
            (lanes(at).cmp_ge(min) & lanes(at).cmp_le(max)).all()
                && turn(c, a, at) >= slack
                && turn(a, b, at) >= 0.0
                && turn(b, c, at) >= 0.0
                && at != a
                && at != b
                && at != c
                && self.states[node as usize] != State::Clipped
        })
    }

    /// The corner with the least area.
    fn least_harmful(&self, rings: &Rings) -> u32 {
        let harm = |node: u32| {
            let [a, b, c] = rings.corner(node);
            turn(a, b, c).abs()
        };
        rings.walk(self.live).min_by(|&a, &b| harm(a).total_cmp(&harm(b))).unwrap_or(self.live)
    }

    fn cut_off(&mut self, rings: &mut Rings, node: u32, out: &mut Vec<[u32; 3]>) {
        let (previous, next) = (rings[node].previous, rings[node].next);
        out.push([rings[previous].point, rings[node].point, rings[next].point]);
        rings.link(previous, next);
        self.states[node as usize] = State::Clipped;
        self.live = next;
        self.remaining -= 1;
        for neighbor in [previous, next] {
            if self.states[neighbor as usize] == State::Idle {
                self.states[neighbor as usize] = State::Queued;
                self.queue.push(neighbor);
            }
        }
    }
}
