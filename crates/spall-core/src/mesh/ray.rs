//! Lines along a coordinate axis, through triangles. A line through a shared edge meets exactly one of its triangles.

use glam::{DVec2, DVec3};

use super::Corners;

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
