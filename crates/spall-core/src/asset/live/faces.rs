//! The faces that leaves have on a plane: which of them meet across a bond, and how much of them a blade went through.

use std::ops::Range;

use glam::DVec3;

use crate::asset::contacts::{Polygon, facing_bond};
use crate::asset::{Asset, Bond, Chunk};
use crate::cut::Plane;
use crate::mesh::{Mesh, area_vector};

/// A bond's face that is rough, or has a gap, lies within these shares of its width of its plane and of the other side.
const UNEVEN: [f64; 2] = [0.25, 0.03];

/// The convex part of a plane that a blade went through, in the asset's space. It is what lies behind all its edges.
pub struct Sweep {
    pub plane: Plane,
    pub edges: Vec<Plane>,
}

/// The triangles that lie within `slack` of the plane, and look along its normal.
fn face_on(chunk: &Chunk, plane: Plane, slack: f64) -> Mesh {
    let (mut face, mesh) = (Mesh::default(), &chunk.mesh);
    if plane.distance(chunk.bounds.center()).abs() > slack + 0.5 * plane.normal.abs().dot(chunk.bounds.size()) {
        return face;
    }
    let is_near = |&vertex: &u32| plane.distance(mesh.positions[vertex as usize].as_dvec3()).abs() <= slack;
    for triangle in mesh.triangles.iter().filter(|triangle| triangle.iter().all(is_near)) {
        let corners = triangle.map(|vertex| mesh.positions[vertex as usize]);
        if area_vector(corners.map(|corner| corner.as_dvec3())).dot(plane.normal) > 0.0 {
            let first = face.positions.len() as u32;
            face.positions.extend(corners);
            face.triangles.push([first, first + 1, first + 2]);
        }
    }
    face
}

/// The bonds that take the place of `old`, between the leaves that now stand on its two sides. There is at least one.
pub fn share(asset: &Asset, old: &Bond, sides: [Range<u32>; 2]) -> Vec<Bond> {
    let plane = Plane { normal: old.normal, offset: old.normal.dot(old.centroid) };
    let (noise, width) = (8.0 * asset.bounds.rounding(), old.area.sqrt());
    for [slack, gap] in [[noise, noise], UNEVEN.map(|share| share * width + noise)] {
        let [near, far] = [(0, plane), (1, plane.flipped())].map(|(side, plane)| {
            let faces = sides[side].clone().map(|leaf| (leaf, face_on(asset.leaf(leaf), plane, slack)));
            faces.filter(|(_, face)| !face.triangles.is_empty()).collect::<Vec<_>>()
        });
        let mut bonds = Vec::new();
        for (a, first) in &near {
            for (b, second) in &far {
                let bond = facing_bond([first, second], gap).filter(|bond| bond.area > 1e-4 * old.area);
                bonds.extend(bond.map(|bond| Bond { between: [*a, *b], ..bond }));
            }
        }
        if bonds.iter().map(|bond| bond.area).sum::<f64>() > 0.5 * old.area {
            return bonds;
        }
    }
    // Parts that only sink into each other have no faces that meet.
    let rank = |&leaf: &u32| {
        let bounds = asset.leaf(leaf).bounds;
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
    for corners in face_on(behind, sweep.plane, 8.0 * behind.bounds.rounding()).corners() {
        whole += area_vector(corners).length();
        covered += Polygon::new(corners).behind(&sweep.edges).map_or(0.0, |polygon| polygon.area());
    }
    if whole > 0.0 { covered / whole } else { f64::from(sweep.edges.iter().all(|edge| edge.distance(point) <= 0.0)) }
}
