//! The outlines of faces that lie in one plane, and the area that two have in common.

use glam::{DVec2, DVec3, Vec4};

use crate::asset::Chunk;
use crate::bounds::{Bounds, Extent};
use crate::frame::Frame;
use crate::key_table::KeyTable;

/// An edge of a face's outline, from left to right. `sign` is 1 if the face is below it.
struct Edge {
    ends: [DVec2; 2],
    sign: f64,
}

impl Edge {
    fn height_at(&self, x: f64) -> f64 {
        let [from, to] = self.ends;
        from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)
    }
}

pub struct Outline {
    edges: Vec<Edge>,
    /// Flat, in the plane's own axes.
    bounds: Bounds,
    /// The edges' left and right ends again, four at a time.
    spans: Vec<[Vec4; 2]>,
}

impl Outline {
    fn new(edges: Vec<Edge>) -> Self {
        let mut spans = vec![[Vec4::MAX, Vec4::MIN]; edges.len().div_ceil(4)];
        let mut extent = Extent::EMPTY;
        for (index, Edge { ends, .. }) in edges.iter().enumerate() {
            for (end, lanes) in ends.iter().zip(&mut spans[index / 4]) {
                lanes.as_mut()[index % 4] = end.x as f32;
                extent.include(end.extend(0.0));
            }
        }
        Self { edges, bounds: extent.bounds(), spans }
    }

    /// Those of its edges that may be above or below `edge`, in order.
    fn find_beside(&self, edge: &Edge, found: &mut Vec<usize>) {
        let [left, right] = edge.ends.map(|end| Vec4::splat(end.x as f32));
        found.clear();
        for (group, spans) in self.spans.chunks(16).enumerate() {
            let mut bits = spans.iter().rev().fold(0, |bits, [lefts, rights]| {
                bits << 4 | u64::from((lefts.cmple(right) & left.cmple(*rights)).bitmask())
            });
            while bits != 0 {
                found.push(64 * group + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

/// The edges that only one of the triangles has, as seen in `frame` from `origin`.
#[inline(never)]
pub fn outline(chunk: &Chunk, triangles: &[[u32; 3]], frame: &Frame, origin: DVec3) -> Outline {
    // Each edge from its lower end, and how many more times it is run that way than the other.
    let (mut slots, mut runs) = (KeyTable::with_capacity(2 * triangles.len()), Vec::<([u32; 2], f64)>::new());
    for triangle in triangles {
        for corner in 0..3 {
            let (from, to) = (triangle[corner], triangle[(corner + 1) % 3]);
            let ends = [from.min(to), from.max(to)];
            let slot = slots.get_or_insert([ends[0], ends[1], 0], runs.len() as u32) as usize;
            if slot == runs.len() {
                runs.push((ends, 0.0));
            }
            runs[slot].1 += if from < to { 1.0 } else { -1.0 };
        }
    }
    let edge = |(ends, times): ([u32; 2], f64)| {
        let [from, to] = ends.map(|vertex| frame.project(chunk.mesh.positions[vertex as usize].as_dvec3() - origin));
        if from.x < to.x { Edge { ends: [from, to], sign: -times } } else { Edge { ends: [to, from], sign: times } }
    };
    Outline::new(runs.into_iter().filter(|(_, times)| *times != 0.0).map(edge).collect())
}

/// The area that two faces have in common, and its first moments. Each is a signed sum of the strips under its edges,
/// so what they share is the signed sum of the strips under the lower of each two.
#[inline(never)]
pub fn overlap(first: &Outline, second: &Outline) -> (f64, DVec2) {
    let (mut area, mut moment) = (0.0, DVec2::ZERO);
    if !first.bounds.overlaps(&second.bounds) {
        return (area, moment);
    }
    let mut met = Vec::new();
    for a in &first.edges {
        second.find_beside(a, &mut met);
        for b in met.iter().map(|&index| &second.edges[index]) {
            let (left, right) = (a.ends[0].max(b.ends[0]).x, a.ends[1].min(b.ends[1]).x);
            if left >= right {
                continue;
            }
            let heights = |x: f64| DVec2::new(a.height_at(x), b.height_at(x));
            let mut add_strip = |x0: f64, x1: f64, at: [DVec2; 2]| {
                let ([y0, y1], width) = (at.map(DVec2::min_element), (x1 - x0) * a.sign * b.sign);
                area += width * (y0 + y1) / 2.0;
                moment +=
                    width / 6.0 * DVec2::new(y0 * (2.0 * x0 + x1) + y1 * (x0 + 2.0 * x1), y0 * y0 + y0 * y1 + y1 * y1);
            };
            let (start, end) = (heights(left), heights(right));
            let (before, after) = (start.x - start.y, end.x - end.y);
            if before * after < 0.0 {
                let crossing = left + (right - left) * before / (before - after);
                add_strip(left, crossing, [start, heights(crossing)]);
                add_strip(crossing, right, [heights(crossing), end]);
            } else {
                add_strip(left, right, [start, end]);
            }
        }
    }
    (area, moment)
}
