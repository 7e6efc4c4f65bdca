//! Convex hulls, which stand in for chunks in the physics.

mod quickhull;

use glam::{DVec3, Vec3};

use crate::mesh::{Corners, Mesh, area_vector};
pub use quickhull::convex_hull;

/// Rapier's cost for a pair of hulls grows with their corners, and a chunk gains little from more.
pub const CHUNK_CORNERS: usize = 32;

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
}

/// Hulls that together stand for a closed mesh.
pub fn hulls_of(mesh: &Mesh) -> Vec<Hull> {
    convex_hull(&mesh.positions, CHUNK_CORNERS).into_iter().collect()
}
