//! Joins each hole to the outline around it by a two-way edge, leaving one ring for each region.
//! The method is from Eberly, "Triangulation by Ear Clipping".

use glam::DVec2;

use super::ring::{Rings, turn};
use crate::sort;

pub struct Region {
    pub start: u32,
    /// A hole in nothing. Its ring was turned around, and its triangles must be turned back.
    pub reversed: bool,
}

#[derive(Clone, Copy)]
struct Ring {
    rightmost: u32,
    area: f64,
    min: DVec2,
    max: DVec2,
}

pub fn join_holes(rings: &mut Rings) -> Vec<Region> {
    let (mut holes, mut outlines): (Vec<_>, Vec<_>) =
        measure_rings(rings).into_iter().partition(|ring| ring.area < 0.0);
    let mut regions: Vec<_> = outlines.iter().map(|ring| Region { start: ring.rightmost, reversed: false }).collect();
    sort::by_float(&mut outlines, |ring| ring.area);
    // From the right, so that a bridge never crosses a hole that is still to come.
    sort::by_float(&mut holes, |ring| -ring.max.x);

    let around: Vec<_> = holes.iter().map(|hole| outlines.iter().find(|ring| surrounds(rings, ring, hole))).collect();
    for (hole, outline) in holes.iter().zip(around) {
        if let Some(outline) = outline {
            let target = visible_node(rings, outline.rightmost, rings[hole.rightmost].at);
            bridge(rings, target, hole.rightmost);
        } else {
            rings.reverse(hole.rightmost);
            regions.push(Region { start: hole.rightmost, reversed: true });
        }
    }
    regions
}

fn measure_rings(rings: &Rings) -> Vec<Ring> {
    let mut seen = vec![false; rings.nodes.len()];
    let mut measured = Vec::new();
    for start in 0..rings.nodes.len() as u32 {
        if seen[start as usize] {
            continue;
        }
        let origin = rings[start].at;
        let mut ring = Ring { rightmost: start, area: 0.0, min: origin, max: origin };
        for node in rings.walk(start) {
            seen[node as usize] = true;
            let (from, to) = rings.edge(node);
            ring.area += turn(origin, from, to);
            if from.x > ring.max.x {
                ring.rightmost = node;
            }
            (ring.min, ring.max) = (ring.min.min(from), ring.max.max(from));
        }
        measured.push(ring);
    }
    measured
}

fn surrounds(rings: &Rings, outline: &Ring, hole: &Ring) -> bool {
    if outline.area < -hole.area * (1.0 - 1e-9)
        || outline.min.cmpgt(hole.max).any()
        || outline.max.cmplt(hole.min).any()
    {
        return false;
    }
    // A hole may touch its outline, so one point on it is not enough to tell.
    let wraps = |node: u32| {
        let (from, to) = rings.edge(node);
        let probe = from.lerp(to, 0.47) - 1e-6 * (to - from).perp();
        let crossings = rings.walk(outline.rightmost).map(|node| match rings.edge(node) {
            (a, b) if a.y <= probe.y && probe.y < b.y => i32::from(turn(a, b, probe) > 0.0),
            (a, b) if b.y <= probe.y && probe.y < a.y => -i32::from(turn(a, b, probe) < 0.0),
            _ => 0,
        });
        crossings.sum::<i32>() > 0
    };
    rings.walk(hole.rightmost).take(3).any(wraps)
}

/// A node of the outline that `from` can see, to its right.
fn visible_node(rings: &Rings, outline: u32, from: DVec2) -> u32 {
    let (mut hit_x, mut best) = (f64::INFINITY, outline);
    for node in rings.walk(outline) {
        let (a, b) = rings.edge(node);
        if a.y <= from.y && from.y <= b.y && a.y < b.y && turn(a, b, from) >= 0.0 {
            let x = a.x + (from.y - a.y) / (b.y - a.y) * (b.x - a.x);
            if x < hit_x {
                let ends_at_hit = b.y == from.y || (a.y != from.y && b.x > a.x);
                (hit_x, best) = (x, if ends_at_hit { rings[node].next } else { node });
            }
        }
    }
    let (hit, end) = (DVec2::new(hit_x, from.y), rings[best].at);
    if hit_x.is_infinite() || end == from {
        return best;
    }

    // Nodes inside the triangle hide the edge's end. The one nearest to the ray in angle is in sight.
    let (low, high) = if end.y < from.y { (end, hit) } else { (hit, end) };
    let mut least = (f64::INFINITY, f64::INFINITY);
    for node in rings.walk(outline) {
        let at = rings[node].at;
        let inside = turn(from, low, at) >= 0.0 && turn(low, high, at) >= 0.0 && turn(high, from, at) >= 0.0;
        if (at == end || inside && at.x > from.x && at.x <= end.x) && opens_toward(rings, node, from) {
            let rank = ((at.y - from.y).abs() / (at.x - from.x), at.x);
            if rank < least {
                (least, best) = (rank, node);
            }
        }
    }
    best
}

/// Earlier bridges leave several nodes at one place. This tells which of them faces `target`.
fn opens_toward(rings: &Rings, node: u32, target: DVec2) -> bool {
    let [a, b, c] = rings.corner(node);
    let (left_of_in, left_of_out) = (turn(a, b, target) >= 0.0, turn(b, c, target) >= 0.0);
    if turn(a, b, c) >= 0.0 { left_of_in && left_of_out } else { left_of_in || left_of_out }
}

fn bridge(rings: &mut Rings, outer: u32, inner: u32) {
    let (outer_node, inner_node) = (rings[outer], rings[inner]);
    let outer_twin = rings.add(outer_node.at, outer_node.point);
    let inner_twin = rings.add(inner_node.at, inner_node.point);
    rings.link(outer, inner);
    rings.link(inner_node.previous, inner_twin);
    rings.link(inner_twin, outer_twin);
    rings.link(outer_twin, outer_node.next);
}
