//! One of the body's convex shapes, before any dent.

use glam::{IVec3, Vec3};

use spall_core::hull::{Hull, convex_hull};

/// A game's shape with more corners keeps the most telling ones.
const MOST_CORNERS: usize = 160;
/// In meters. A point this near a wall is on it.
pub(super) const TOUCH: f32 = 1e-4;

#[derive(Debug, Clone, Copy)]
pub(super) struct Wall {
    pub normal: Vec3,
    pub offset: f32,
}

#[derive(Debug, Default)]
pub(super) struct Shape {
    pub corners: Vec<Vec3>,
    pub walls: Vec<Wall>,
    /// Two ends, and the direction out of the shape.
    pub edges: Vec<[Vec3; 3]>,
}

/// The corners of the hull of `points`, grown by `radius`. Empty if that is flat.
pub fn outline(points: &[Vec3], radius: f32) -> Vec<Vec3> {
    let corners = |points: &[Vec3]| convex_hull(points, MOST_CORNERS).map_or(Vec::new(), |hull| hull.points);
    let core = corners(points);
    if radius <= 0.0 {
        return core;
    }
    // The directions to a grid on a cube: 26 miss a ball by 12% of its radius, and 98 by 4%.
    let reach: i32 = if radius > 0.04 { 2 } else { 1 };
    let side = 2 * reach + 1;
    let mut grown = Vec::new();
    for index in 0..side * side * side {
        let direction = IVec3::new(index % side, index / side % side, index / side / side) - reach;
        if direction.abs().max_element() == reach {
            let out = direction.as_vec3().normalize() * radius;
            grown.extend(if core.is_empty() { points } else { &core }.iter().map(|&point| point + out));
        }
    }
    corners(&grown)
}

/// Each triangle's plane. A sliver has none, since rounding may have turned it any way.
pub(super) fn walls_of(hull: &Hull) -> impl Iterator<Item = Option<Wall>> {
    hull.triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|point| hull.points[point as usize]);
        let normal = (b - a).cross(c - a);
        let length = normal.length();
        let is_sound = length > 1e-3 * (b - a).length_squared().max((c - a).length_squared());
        is_sound.then(|| Wall { normal: normal / length, offset: normal.dot(a) / length })
    })
}

impl Shape {
    pub fn new(outline: &[Vec3]) -> Self {
        let Some(hull) = convex_hull(outline, MOST_CORNERS) else { return Self::default() };
        let count = hull.points.len();
        let mut shape = Self::default();
        // For each directed edge, the normal of the triangle on its left.
        let mut left = vec![u16::MAX; count * count];
        let mut normals = Vec::new();
        for (wall, &[a, b, c]) in walls_of(&hull).zip(&hull.triangles) {
            let normal = wall.map_or(Vec3::ZERO, |wall| wall.normal);
            let is_same = |other: Vec3| other.distance_squared(normal) < 1e-9;
            if wall.is_some() && !shape.walls.iter().any(|wall| is_same(wall.normal)) {
                shape.walls.extend(wall);
            }
            for [from, to] in [[a, b], [b, c], [c, a]].map(|ends| ends.map(|end| end as usize)) {
                left[from * count + to] = normals.len() as u16;
                if let Some(&other) = normals.get(usize::from(left[to * count + from])).filter(|&&n| !is_same(n)) {
                    shape.edges.push([hull.points[from], hull.points[to], (normal + other).normalize_or_zero()]);
                }
            }
            normals.push(normal);
        }
        shape.corners = hull.points;
        shape
    }

    /// Where the line through `point` along `axis` enters the shape and leaves it, with the normal at each.
    pub fn pierce(&self, mut point: Vec3, axis: usize) -> Option<[(f32, Vec3); 2]> {
        point[axis] = 0.0;
        let (mut enter, mut leave) = ((f32::MIN, Vec3::ZERO), (f32::MAX, Vec3::ZERO));
        for wall in &self.walls {
            let (room, slope) = (wall.offset - wall.normal.dot(point), wall.normal[axis]);
            if slope > 1e-5 {
                if room < leave.0 * slope {
                    leave = (room / slope, wall.normal);
                }
            } else if slope < -1e-5 {
                if room < enter.0 * slope {
                    enter = (room / slope, wall.normal);
                }
            } else if room < -TOUCH {
                return None;
            }
        }
        (enter.0 <= leave.0 && enter.0 > f32::MIN && leave.0 < f32::MAX).then_some([enter, leave])
    }
}
