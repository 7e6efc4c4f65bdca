//! One of the body's convex shapes, before any dent.

use glam::{IVec3, Vec3, Vec3A};

use spall_core::hull::{Hull, convex_hull};

/// A game's shape with more corners keeps the most telling ones.
const MOST_CORNERS: usize = 160;
/// In meters. A point this near a wall is on it.
pub(super) const TOUCH: f32 = 1e-4;

#[derive(Debug, Clone, Copy)]
pub(super) struct Wall {
    pub normal: Vec3A,
    pub offset: f32,
}

#[derive(Debug, Default)]
pub(super) struct Shape {
    pub corners: usize,
    pub walls: Vec<Wall>,
    /// Two ends, and the direction out of the shape.
    pub edges: Vec<[Vec3A; 3]>,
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
        let corner = |at: usize| Vec3A::from(hull.points[triangle[at] as usize]);
        let (a, b, c) = (corner(0), corner(1), corner(2));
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
            let normal = wall.map_or(Vec3A::ZERO, |wall| wall.normal);
            let is_same = |other: Vec3A| other.distance_squared(normal) < 1e-9;
            if wall.is_some() && !shape.walls.iter().any(|wall| is_same(wall.normal)) {
                shape.walls.extend(wall);
            }
            for [from, to] in [[a, b], [b, c], [c, a]].map(|ends| ends.map(|end| end as usize)) {
                left[from * count + to] = normals.len() as u16;
                if let Some(&other) = normals.get(usize::from(left[to * count + from])).filter(|&&n| !is_same(n)) {
                    shape.edges.push([
                        hull.points[from].into(),
                        hull.points[to].into(),
                        (normal + other).normalize_or_zero(),
                    ]);
                }
            }
            normals.push(normal);
        }
        shape.corners = count;
        shape
    }
}

/// Finds where lines along one axis enter a shape and leave it, within one box.
#[derive(Default)]
pub(super) struct Piercer {
    /// The walls that reach into the box, each with its normal's share along the axis.
    walls: Vec<(Wall, f32)>,
}

impl Piercer {
    pub fn aim(&mut self, shape: &Shape, axis: usize, min: Vec3A, max: Vec3A) {
        let (center, half) = (0.5 * (min + max), 0.5 * (max - min) + TOUCH);
        let is_near = |wall: &&Wall| (wall.normal * center + wall.normal.abs() * half).element_sum() >= wall.offset;
        self.walls.clear();
        self.walls.extend(shape.walls.iter().filter(is_near).map(|&wall| (wall, wall.normal[axis])));
    }

    pub fn crosses_a_wall(&self) -> bool {
        self.walls.iter().any(|(_, slope)| slope.abs() > 1e-5)
    }

    /// Each end has its normal. `point` is 0 along the axis. An end outside the box may be given as farther off.
    #[inline]
    pub fn pierce(&self, point: Vec3A) -> Option<[(f32, Vec3A); 2]> {
        let (mut enter, mut leave) = ((f32::MIN, Vec3A::ZERO), (f32::MAX, Vec3A::ZERO));
        for &(wall, slope) in &self.walls {
            let room = wall.offset - wall.normal.dot(point);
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
        (enter.0 <= leave.0).then_some([enter, leave])
    }
}
