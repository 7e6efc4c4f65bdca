//! Turns loops that cross into loops that only touch, with the same winding number everywhere.
//! At each crossing, the two strands swap their ways out (Seifert's smoothing).

use glam::DVec2;

use super::ring::{Rings, turn};
use crate::sort;

/// A tangle has a crossing for most pairs of edges. Past this many for each edge, it is left as it is.
const MAX_CROSSINGS_PER_EDGE: usize = 4;

#[derive(Clone, Copy)]
struct Split {
    edge: u32,
    along: f64,
    node: u32,
}

/// Adds the crossings to `points`, and to `out` the flat triangles that tie each split edge to the whole one.
pub fn uncross(rings: &mut Rings, points: &mut Vec<DVec2>, out: &mut Vec<[u32; 3]>) {
    let Some(crossings) = find_crossings(rings) else { return };
    let mut splits = Vec::new();
    for [(first, first_along), (second, second_along)] in crossings {
        let (from, to) = rings.edge(first);
        let (at, point) = (from.lerp(to, first_along), points.len() as u32);
        points.push(at);
        splits.push(Split { edge: first, along: first_along, node: rings.add(at, point) });
        splits.push(Split { edge: second, along: second_along, node: rings.add(at, point) });
    }
    let twins = splits.clone();

    // From the far end, so that each split goes in right after the edge's start.
    sort::by_float(&mut splits, |split| -split.along);
    for Split { edge, node, .. } in splits {
        let next = rings[edge].next;
        out.push([rings[edge].point, rings[next].point, rings[node].point]);
        rings.link(edge, node);
        rings.link(node, next);
    }
    for pair in twins.chunks_exact(2) {
        let (first, second) = (pair[0].node, pair[1].node);
        let (first_next, second_next) = (rings[first].next, rings[second].next);
        rings.link(first, second_next);
        rings.link(second, first_next);
    }
}

/// Pairs of edges that cross, each with how far along it they do.
fn find_crossings(rings: &Rings) -> Option<Vec<[(u32, f64); 2]>> {
    let left = |edge: u32| rings[edge].at.x.min(rings[rings[edge].next].at.x);
    let mut edges: Vec<u32> = (0..rings.nodes.len() as u32).collect();
    sort::by_float(&mut edges, |&edge| left(edge));

    let mut crossings = Vec::new();
    for (rank, &first) in edges.iter().enumerate() {
        let (a, b) = rings.edge(first);
        for &second in edges[rank + 1..].iter().take_while(|&&second| left(second) <= a.x.max(b.x)) {
            let (c, d) = rings.edge(second);
            let (side_a, side_b, side_c, side_d) = (turn(c, d, a), turn(c, d, b), turn(a, b, c), turn(a, b, d));
            if side_a * side_b < 0.0 && side_c * side_d < 0.0 {
                crossings.push([(first, side_a / (side_a - side_b)), (second, side_c / (side_c - side_d))]);
            }
        }
        if crossings.len() > MAX_CROSSINGS_PER_EDGE * edges.len() {
            return None;
        }
    }
    Some(crossings)
}
