//! The area over which two surfaces face each other: each triangle of one is clipped to the prism over each of the other.

use glam::DVec3;

use super::{Part, Patch};
use crate::bounds::Bounds;
use crate::cut::Plane;
use crate::mesh::area_vector;

/// Faces oppose each other when they are within about 20 degrees of it.
const OPPOSED: f64 = -0.94;

pub struct Meeting {
    pub patch: Patch,
    /// Around every place where the surfaces touch or cross.
    pub seam: Bounds,
    /// Whether a face that counted goes on to sink deeper than was allowed.
    pub goes_deeper: bool,
}

/// Faces count from `sink` inside each other to `gap` apart.
pub fn meet(first: &Part, second: &Part, gap: f64, sink: f64, noise: f64, needs_seam: bool) -> Meeting {
    let mut patch = Patch { area: 0.0, centroid: DVec3::ZERO, normal: DVec3::ZERO, depth: 0.0, bounds: Bounds::EMPTY };
    let (mut seam, mut goes_deeper, mut near) = (Bounds::EMPTY, false, Vec::new());
    for triangle in first.tree().overlapping(&second.bounds.grown(gap)) {
        let corners = first.corners(triangle);
        let Some(normal) = area_vector(corners).try_normalize() else { continue };
        let face = Plane { normal, offset: normal.dot(corners[0]) };
        let walls = [0, 1, 2].map(|k| {
            let normal = (corners[(k + 1) % 3] - corners[k]).cross(normal).normalize_or_zero();
            Plane { normal, offset: normal.dot(corners[k]) }
        });
        let above = |height: f64| Plane { normal, offset: face.offset + height };
        let below = |depth: f64| Plane { normal: -normal, offset: depth - face.offset };
        let (reach, prism) = (Bounds::of(corners).grown(gap), [above(gap), below(sink), walls[0], walls[1], walls[2]]);
        let is_near = |bounds: &Bounds| bounds.overlaps(&reach) && prism.iter().all(|p| lowest(bounds, p) <= noise);
        second.tree().search(is_near, &mut near);

        for &other in &near {
            let other = second.corners(other);
            let is_opposed = area_vector(other).normalize_or_zero().dot(normal) < OPPOSED;
            if !is_opposed && !needs_seam {
                continue;
            }
            let Some(polygon) = Polygon::new(other).behind(&prism[..1]).and_then(|p| p.behind(&walls)) else {
                continue;
            };
            if let Some(touching) = polygon.behind(&[above(noise), below(noise)]) {
                seam = seam.union(Bounds::of(touching.points().iter().copied()));
            }
            if is_opposed && let Some(facing) = polygon.behind(&prism[1..2]) {
                goes_deeper |= polygon.points().iter().any(|&point| face.distance(point) < -sink);
                add_polygon(&mut patch, facing.points(), &face, noise);
            }
        }
    }
    patch.centroid /= patch.area;
    patch.depth /= patch.area;
    Meeting { patch, seam, goes_deeper }
}

fn lowest(bounds: &Bounds, plane: &Plane) -> f64 {
    plane.distance(bounds.center()) - 0.5 * plane.normal.abs().dot(bounds.size())
}

fn add_polygon(patch: &mut Patch, points: &[DVec3], face: &Plane, noise: f64) {
    for pair in points[1..].windows(2) {
        let corners = [points[0], pair[1], pair[0]];
        let (area, center) = (area_vector(corners).dot(face.normal), (corners[0] + corners[1] + corners[2]) / 3.0);
        let height = face.distance(center);
        patch.area += area;
        patch.centroid += area * (center - 0.5 * height * face.normal);
        patch.normal += area * face.normal;
        patch.depth += area * height.abs();
        if area > noise * noise {
            patch.bounds = patch.bounds.union(Bounds::of(corners));
        }
    }
}

/// What is left of a triangle. Each of up to six planes adds a corner at most.
#[derive(Clone, Copy)]
pub struct Polygon {
    points: [DVec3; 9],
    count: usize,
}

impl Polygon {
    pub fn new(corners: [DVec3; 3]) -> Self {
        let mut points = [DVec3::ZERO; 9];
        points[..3].copy_from_slice(&corners);
        Self { points, count: 3 }
    }

    fn points(&self) -> &[DVec3] {
        &self.points[..self.count]
    }

    pub fn area(&self) -> f64 {
        self.points()[1..].windows(2).map(|pair| area_vector([self.points[0], pair[0], pair[1]]).length()).sum()
    }

    fn push(&mut self, point: DVec3) {
        // Rounding can make a flat polygon cross a plane more than twice.
        if let Some(slot) = self.points.get_mut(self.count) {
            *slot = point;
            self.count += 1;
        }
    }

    #[inline(never)]
    pub fn behind(mut self, planes: &[Plane]) -> Option<Self> {
        for plane in planes {
            let (old, mut from) = (self, self.points[self.count - 1]);
            let mut from_height = plane.distance(from);
            self.count = 0;
            for &to in old.points() {
                let height = plane.distance(to);
                if height * from_height < 0.0 {
                    self.push(from.lerp(to, from_height / (from_height - height)));
                }
                if height <= 0.0 {
                    self.push(to);
                }
                (from, from_height) = (to, height);
            }
            if self.count == 0 {
                return None;
            }
        }
        Some(self)
    }
}
