//! The faces that leaves have on a plane: which of them meet across a bond, and how much of them a blade went through.

use std::cell::OnceCell;
use std::ops::Range;

use glam::DVec3;

use super::outlines::{Outline, outline, overlap};
use crate::asset::contacts::Polygon;
use crate::asset::{Asset, Bond, Chunk};
use crate::cut::Plane;
use crate::frame::Frame;
use crate::mesh::area_vector;

/// A bond's face that is rough, or has a gap, lies within this share of its width of its plane.
const UNEVEN: f64 = 0.25;
/// Less than this share of an area is rounding.
const LEAST_SHARE: f64 = 1e-4;

/// The convex part of a plane that a blade went through, in the asset's space. It is what lies behind all its edges.
pub struct Sweep {
    pub plane: Plane,
    pub edges: Vec<Plane>,
}

/// What a leaf has in a plane.
struct Face<'a> {
    leaf: u32,
    chunk: &'a Chunk,
    triangles: Vec<[u32; 3]>,
    area: f64,
    centroid: DVec3,
    outline: OnceCell<Outline>,
}

impl Face<'_> {
    fn is_like(&self, other: &Self) -> bool {
        (self.area - other.area).abs() <= LEAST_SHARE * self.area
            && self.centroid.distance_squared(other.centroid) <= LEAST_SHARE * LEAST_SHARE * self.area
    }

    #[inline(never)]
    fn outline(&self, frame: &Frame, origin: DVec3) -> &Outline {
        self.outline.get_or_init(|| outline(self.chunk, &self.triangles, frame, origin))
    }
}

/// The triangles that lie within `slack` of the plane, and look along its normal. It skips those before any of `material`.
#[inline(never)]
fn face_on(leaf: u32, chunk: &Chunk, plane: Plane, slack: f64, material: Option<u32>) -> Face<'_> {
    let Chunk { mesh, bounds, .. } = chunk;
    let (mut triangles, mut area, mut moment) = (Vec::new(), 0.0, DVec3::ZERO);
    if plane.distance(bounds.center()).abs() <= slack + 0.5 * plane.normal.abs().dot(bounds.size()) {
        let point = |vertex: u32| mesh.positions[vertex as usize].as_dvec3();
        let is_on = |vertex: u32| plane.distance(point(vertex)).abs() <= slack;
        let first =
            mesh.groups.iter().find(|group| Some(group.material) == material).map_or(0, |group| group.first_triangle);
        for &[a, b, c] in &mesh.triangles[first as usize..] {
            if is_on(a) && is_on(b) && is_on(c) {
                let part = area_vector([point(a), point(b), point(c)]).dot(plane.normal);
                if part > 0.0 {
                    triangles.push([a, b, c]);
                    (area, moment) = (area + part, moment + (point(a) + point(b) + point(c)) * part);
                }
            }
        }
    }
    Face { leaf, chunk, triangles, area, centroid: moment / (3.0 * area), outline: OnceCell::new() }
}

/// The bonds that take the place of `old`, between the leaves that now stand on its two sides. There is at least one.
pub fn share<'a>(asset: &Asset, chunk_of: &dyn Fn(u32) -> &'a Chunk, old: &Bond, sides: [Range<u32>; 2]) -> Vec<Bond> {
    let (plane, frame) = (Plane { normal: old.normal, offset: old.normal.dot(old.centroid) }, Frame::new(old.normal));
    let noise = 8.0 * asset.bounds.rounding();
    let cut_faces = (!asset.is_authored).then_some(asset.interior_material);
    for (slack, material) in [(noise, cut_faces), (noise + UNEVEN * old.area.sqrt(), None)] {
        let [near, far] = [0, 1].map(|side| {
            let plane = if side == 0 { plane } else { plane.flipped() };
            let faces = sides[side].clone().map(|leaf| face_on(leaf, chunk_of(leaf), plane, slack, material));
            faces.filter(|face| face.area > 0.0).collect::<Vec<_>>()
        });
        // Where a side's cut faces add up to the bond, each lies wholly against the other side, and needs no outline.
        let [is_near_tiled, is_far_tiled] = [&near, &far].map(|faces| {
            material.is_some()
                && (faces.iter().map(|face| face.area).sum::<f64>() - old.area).abs() < LEAST_SHARE * old.area
        });
        let mut bonds = Vec::new();
        for a in &near {
            // One cut has made both sides, so most faces meet just one that is like themselves.
            let twin = far.iter().position(|b| is_near_tiled && is_far_tiled && a.is_like(b));
            for b in twin.map_or(&far[..], |at| &far[at..at + 1]) {
                let (area, centroid) = if twin.is_some() || (is_near_tiled && far.len() == 1) {
                    (a.area, a.centroid)
                } else if is_far_tiled && near.len() == 1 {
                    (b.area, b.centroid)
                } else if a.chunk.bounds.grown(2.0 * slack).overlaps(&b.chunk.bounds) {
                    // The far side's outline runs the other way around.
                    let (area, moment) = overlap(a.outline(&frame, old.centroid), b.outline(&frame, old.centroid));
                    (-area, old.centroid + (frame.u * moment.x + frame.v * moment.y) / area)
                } else {
                    continue;
                };
                if area > LEAST_SHARE * old.area {
                    bonds.push(Bond { between: [a.leaf, b.leaf], area, centroid, normal: old.normal });
                }
            }
        }
        if bonds.iter().map(|bond| bond.area).sum::<f64>() > 0.5 * old.area {
            return bonds;
        }
    }
    // Parts that only sink into each other have no faces that meet.
    let rank = |&leaf: &u32| {
        let bounds = chunk_of(leaf).bounds;
        (bounds.distance_to(old.centroid) + 0.01 * bounds.center().distance(old.centroid)).to_bits()
    };
    vec![Bond { between: sides.map(|side| side.min_by_key(rank).unwrap_or(0)), ..*old }]
}

impl Asset {
    /// Those of `leaves` that are in a chunk whose bounds the blade went through.
    pub fn leaves_in(&self, sweep: &Sweep, leaves: &[u32]) -> Vec<u32> {
        let mut is_met = vec![false; self.leaves.len()];
        leaves.iter().for_each(|&leaf| is_met[self.name_of(leaf) as usize] |= sweep.may_meet(self.leaf(leaf)));
        leaves.iter().copied().filter(|&leaf| is_met[self.name_of(leaf) as usize]).collect()
    }
}

impl Sweep {
    fn may_meet(&self, chunk: &Chunk) -> bool {
        let (center, half) = (chunk.bounds.center(), 0.5 * chunk.bounds.size());
        let reaches =
            |plane: &Plane| plane.distance(center) <= plane.normal.abs().dot(half) + 8.0 * chunk.bounds.rounding();
        reaches(&self.plane) && reaches(&self.plane.flipped()) && self.edges.iter().all(reaches)
    }
}

/// The share that a blade went through of the face of `behind`, or with no such face, whether it met `point`.
pub fn covered_share(sweep: &Sweep, behind: &Chunk, point: DVec3) -> f64 {
    let (mut whole, mut covered) = (0.0, 0.0);
    for triangle in face_on(0, behind, sweep.plane, 8.0 * behind.bounds.rounding(), None).triangles {
        let corners = triangle.map(|vertex| behind.mesh.positions[vertex as usize].as_dvec3());
        whole += area_vector(corners).length();
        covered += Polygon::new(corners).behind(&sweep.edges).map_or(0.0, |polygon| polygon.area());
    }
    if whole > 0.0 { covered / whole } else { f64::from(sweep.edges.iter().all(|edge| edge.distance(point) <= 0.0)) }
}
