//! Lines along a coordinate axis, through triangles. A line through a shared edge meets exactly one of its triangles.

use glam::{DVec2, DVec3};

use super::{Corners, Surface, Triangle};
use crate::buckets::Buckets;

/// Where a line meets a triangle.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Piercing {
    /// The coordinate along the line's axis.
    pub depth: f64,
    /// 1 where the line enters the solid, -1 where it leaves.
    pub entering: i32,
}

/// The two coordinates across `axis`, in an order that keeps handedness.
#[inline]
pub(crate) fn across(point: DVec3, axis: usize) -> DVec2 {
    DVec2::new(point[(axis + 1) % 3], point[(axis + 2) % 3])
}

#[inline]
pub(crate) fn pierce(corners: &Corners, axis: usize, line: DVec2) -> Option<Piercing> {
    let [a, b, c] = corners.map(|corner| across(corner, axis) - line);
    let (facing, weight_c) = side(a, b);
    let (second, weight_a) = side(b, c);
    let (third, weight_b) = side(c, a);
    let total = weight_a + weight_b + weight_c;
    (facing == second && facing == third && total != 0.0).then(|| Piercing {
        depth: (weight_a * corners[0][axis] + weight_b * corners[1][axis] + weight_c * corners[2][axis]) / total,
        entering: if facing { -1 } else { 1 },
    })
}

/// Whether the origin is left of the edge. On the edge it is taken to be slightly off, the same way for all edges.
#[inline]
fn side(from: DVec2, to: DVec2) -> (bool, f64) {
    let area = from.perp_dot(to);
    (if area != 0.0 { area > 0.0 } else { (from.y, to.x) > (to.y, from.x) }, area)
}

/// How many times a closed surface wraps `point`: 1 inside, 0 outside.
pub(crate) fn winding_number(surface: impl Iterator<Item = Corners>, point: DVec3) -> i32 {
    let piercings = surface.filter_map(|corners| pierce(&corners, 0, across(point, 0)));
    piercings.filter(|piercing| piercing.depth < point.x).map(|piercing| piercing.entering).sum()
}

/// A point as seen along the lines.
struct Seen {
    at: DVec2,
    square: [u16; 2],
    /// A bit for each side on which it is beyond all the lines.
    outside: u32,
}

/// Where each of many lines meets `triangles`, in one pass over them.
pub(crate) fn pierce_all(surface: &Surface, triangles: &[Triangle], axis: usize, lines: &[DVec2]) -> Buckets<Piercing> {
    let (min, max) = lines.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &line| (min.min(line), max.max(line)));
    // Several squares for each line, so that most small triangles find theirs empty.
    let side = (4 * lines.len()).max(triangles.len() / 16).isqrt() + 1;
    let scale = side as f64 / (max - min).max(DVec2::splat(1e-30));
    let square =
        |at: DVec2| ((at - min) * scale).to_array().map(|place| (place as i32).clamp(0, side as i32 - 1) as u16);
    let squares = lines.iter().map(|&line| square(line)).map(|[column, row]| row as u32 * side as u32 + column as u32);
    let in_square = Buckets::new(side * side, squares.zip(0u32..));

    let points = if lines.is_empty() { &[][..] } else { &surface.points };
    let seen = points.iter().map(|point| {
        let at = across(*point, axis);
        Seen { at, square: square(at), outside: at.cmplt(min).bitmask() | at.cmpgt(max).bitmask() << 2 }
    });
    let (seen, mut found): (Vec<Seen>, _) = (seen.collect(), Vec::new());
    for triangle in triangles.iter().take_while(|_| !lines.is_empty()) {
        let [a, b, c] = surface.points_of(triangle);
        let (a, b, c) = (&seen[a as usize], &seen[b as usize], &seen[c as usize]);
        if a.outside & b.outside & c.outside != 0 {
            continue;
        }
        let span = |k: usize| {
            let [a, b, c] = [a.square[k], b.square[k], c.square[k]].map(usize::from);
            (a.min(b).min(c), a.max(b).max(c))
        };
        let ((left, right), (bottom, top)) = (span(0), span(1));
        for row in bottom..top + 1 {
            for &line in
                &in_square.items[in_square.range(row * side + left).start..in_square.range(row * side + right).end]
            {
                let at = lines[line as usize];
                let (a, b, c) = (a.at - at, b.at - at, c.at - at);
                let areas = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
                // Most pass it by, and that is told with one branch.
                if (areas[0] * areas[1] >= 0.0) & (areas[1] * areas[2] >= 0.0) {
                    found.extend(pierce(&surface.corners(triangle), axis, at).map(|piercing| (line, piercing)));
                }
            }
        }
    }
    Buckets::new(lines.len(), found.iter().copied())
}
