//! Cuts by one plane. Points on the plane are given a side instead of being moved, so the cut is exact.

use glam::DVec3;

use super::chain::Chain;
use super::draft::{Corner, Draft};
use crate::mesh::{Solid, area_vector};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy)]
pub struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    pub fn new(normal: DVec3, point: DVec3) -> Result<Self> {
        let normal = (normal / normal.abs().max_element()).try_normalize();
        let normal = normal.ok_or(Error::BadOption { name: "normal", expected: "finite and not zero" })?;
        let offset = normal.dot(point);
        if !offset.is_finite() {
            return Err(Error::BadOption { name: "point", expected: "finite" });
        }
        Ok(Self { normal, offset })
    }

    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// Also tells whether any point lies on the plane.
pub fn cut(solid: &Solid, plane: Plane) -> Result<(Draft<'_>, bool)> {
    let surface = &solid.surface;
    let (distances, in_front) = classify(solid, plane);
    let mut draft = Draft::new(solid, 2);
    let mut chain = Chain::default();
    for part in &solid.parts {
        chain.start_face();
        for triangle in &surface.triangles[part.clone()] {
            let points = surface.points_of(triangle);
            let sides = points.map(|point| in_front[point as usize]);
            let Some(lone) = (0..3).find(|&k| sides[k] != sides[(k + 1) % 3] && sides[k] != sides[(k + 2) % 3]) else {
                draft.triangles.push((sides[0].into(), *triangle));
                continue;
            };
            let [a, b, c] =
                [0, 1, 2].map(|k| (lone + k) % 3).map(|k| Corner { vertex: triangle.vertices[k], point: points[k] });
            let [ab, ac] =
                [b, c].map(|end| draft.cut_edge(a, end, [a, end].map(|end| distances[end.point as usize]), 0));
            draft.add_polygon(&[a, ab, ac], triangle.material, sides[lone].into());
            draft.add_polygon(&[ab, b, c, ac], triangle.material, (!sides[lone]).into());
            let (from, to) = if sides[lone] { (ab, ac) } else { (ac, ab) };
            chain.link_segment(from.point, to.point);
        }
        chain.close_loops()?;
        draft.caps.add_face([0, 1], plane.normal, &chain.loops, &mut draft.points);
    }
    draft.check_size()?;
    Ok((draft, distances.contains(&0.0)))
}

/// Each point's distance, 0 within rounding, and whether it is in front.
/// A point on the plane goes to the side where its solid is, which leaves no flap of zero thickness.
fn classify(solid: &Solid, plane: Plane) -> (Vec<f64>, Vec<bool>) {
    let (surface, tolerance) = (&solid.surface, solid.bounds.rounding());
    let snapped = |distance: f64| if distance.abs() <= tolerance { 0.0 } else { distance };
    let distances: Vec<f64> = surface.points.iter().map(|&point| snapped(plane.distance(point))).collect();
    let mut leaning = distances.clone();
    if distances.contains(&0.0) {
        for triangle in &surface.triangles {
            let points = surface.points_of(triangle).map(|point| point as usize);
            let on_plane = points.iter().filter(|&&point| distances[point] == 0.0);
            // A face in the plane outvotes the faces that only touch it.
            let weight = if on_plane.clone().count() == 3 { 1e9 } else { 1.0 };
            on_plane
                .for_each(|&point| leaning[point] -= weight * area_vector(surface.corners(triangle)).dot(plane.normal));
        }
    }
    (distances, leaning.iter().map(|&lean| lean > 0.0).collect())
}
