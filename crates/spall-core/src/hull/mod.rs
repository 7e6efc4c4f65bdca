//! Convex hulls, which stand in for chunks in the physics.

mod decompose;
mod lump;
mod quickhull;
pub(crate) mod separate;
mod split;

use glam::{DVec3, Vec3};

use crate::bounds::Bounds;
use crate::cut::Plane;
use crate::mesh::{Corners, area_vector};
pub(crate) use decompose::{Budget, Fineness, decompose};
pub use quickhull::{convex_hull, hull_within};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hull {
    pub points: Vec<Vec3>,
    /// Counterclockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Hull {
    pub fn corners(&self) -> impl Iterator<Item = Corners> + Clone {
        self.triangles.iter().map(|triangle| triangle.map(|point| self.points[point as usize].as_dvec3()))
    }

    #[inline(never)]
    pub fn volume(&self) -> f64 {
        let origin = self.points.first().map_or(DVec3::ZERO, |point| point.as_dvec3());
        self.corners().map(|corners| area_vector(corners).dot(corners[0] - origin)).sum::<f64>() / 3.0
    }

    /// How far `point` is above the highest face: negative inside, and no more than the true distance outside.
    pub fn height_of(&self, point: DVec3) -> f64 {
        let heights =
            self.corners().filter_map(|corners| Some(area_vector(corners).try_normalize()?.dot(point - corners[0])));
        heights.fold(f64::MIN, f64::max)
    }

    /// The lowest and highest that the hull reaches along `axis`.
    #[inline(never)]
    pub fn extent(&self, axis: DVec3) -> [f64; 2] {
        let heights = self.points.iter().map(|point| point.as_dvec3().dot(axis));
        heights.fold([f64::MAX, f64::MIN], |[low, high], h| {
            [if h < low { h } else { low }, if h > high { h } else { high }]
        })
    }

    #[inline(never)]
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.points.iter().map(|point| point.as_dvec3()))
    }

    /// The mean of the corners.
    #[inline(never)]
    pub fn middle(&self) -> DVec3 {
        self.points.iter().map(|point| point.as_dvec3()).sum::<DVec3>() / self.points.len() as f64
    }

    fn normals(&self) -> impl Iterator<Item = DVec3> {
        self.corners().filter_map(|corners| area_vector(corners).try_normalize())
    }

    /// The faces' planes. Rounding may tilt a thin face, so each is moved out to the farthest corner.
    #[inline(never)]
    fn walls(&self) -> Vec<Plane> {
        self.normals().map(|normal| Plane { normal, offset: self.extent(normal)[1] }).collect()
    }

    fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> {
        let directed = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        directed.filter(|[from, to]| from < to).map(|ends| ends.map(|end| self.points[end as usize].as_dvec3()))
    }

    /// Those of `points` that are inside.
    #[inline(never)]
    fn holding(&self, points: &[DVec3]) -> Vec<DVec3> {
        let walls = self.walls();
        points.iter().copied().filter(|&point| walls.iter().all(|wall| wall.distance(point) <= 0.0)).collect()
    }

    /// `None` if nothing is left but a film.
    fn behind(&self, plane: &Plane) -> Option<Self> {
        let [low, high] = self.extent(plane.normal);
        if high <= plane.offset {
            return Some(self.clone());
        }
        let kept = self.points.iter().copied().filter(|point| plane.distance(point.as_dvec3()) <= 0.0);
        let crossings = self.edges().filter_map(|ends| Some(plane.crossing(ends)?.as_vec3()));
        let points: Vec<Vec3> = kept.chain(crossings).collect();
        hull_within(&points, 5e-4 * self.volume(), [16, points.len()])
            .filter(|_| plane.offset - low > 0.01 * (high - low))
    }
}

impl Plane {
    pub(crate) fn flipped(&self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    fn crossing(&self, [from, to]: [DVec3; 2]) -> Option<DVec3> {
        let (a, b) = (self.distance(from), self.distance(to));
        ((a > 0.0) != (b > 0.0)).then(|| from.lerp(to, a / (a - b)))
    }
}
