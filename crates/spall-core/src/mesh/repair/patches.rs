//! Splits faces into patches: what hangs together across edges that just two faces share. Each is made to face one way.

use glam::DVec3;

use super::edges::{CROWDED, FREE, ends, mates, uncanceled};
use super::{Face, Repairs};
use crate::NONE;
use crate::bounds::Bounds;
use crate::buckets::Buckets;
use crate::disjoint_sets::DisjointSets;
use crate::mesh::{Corners, Surface, area_vector};

pub struct Patch {
    pub faces: Vec<Face>,
    /// Directed as the faces are.
    pub boundary: Vec<[u32; 2]>,
    pub area: f64,
}

impl Patch {
    pub fn join(patches: &[Self]) -> Self {
        Self {
            faces: patches.iter().flat_map(|patch| &patch.faces).copied().collect(),
            boundary: uncanceled(patches.iter().flat_map(|patch| &patch.boundary).copied()),
            area: patches.iter().map(|patch| patch.area).sum(),
        }
    }

    pub fn corners<'a>(&'a self, surface: &'a Surface) -> impl Iterator<Item = Corners> + Clone + 'a {
        self.faces.iter().map(|face| surface.corners(&face.front))
    }

    pub fn bounds(&self, surface: &Surface) -> Bounds {
        Bounds::of(self.corners(surface).flatten())
    }

    /// Of the cone from `origin` to its faces.
    pub fn volume(&self, surface: &Surface, origin: DVec3) -> f64 {
        cone_volume(self.corners(surface), origin)
    }

    pub fn is_two_sided(&self) -> bool {
        self.faces.iter().all(|face| face.back.is_some())
    }

    /// Returns how many one-sided faces were turned.
    pub fn flip(&mut self, surface: &mut Surface) -> u32 {
        self.boundary.iter_mut().for_each(|edge| edge.reverse());
        flip(surface, self.faces.iter_mut().collect())
    }

    /// As the wall of a solid. A second copy of the front cancels a back.
    pub fn add_to(&self, surface: &mut Surface) {
        for face in &self.faces {
            surface.triangles.push(face.front);
            surface.triangles.extend(face.back.into_iter().flat_map(|back| [back, face.front]));
        }
    }
}

pub fn cone_volume(triangles: impl Iterator<Item = Corners>, origin: DVec3) -> f64 {
    triangles.map(|corners| area_vector(corners).dot(corners[0] - origin)).sum::<f64>() / 3.0
}

fn flip(surface: &mut Surface, faces: Vec<&mut Face>) -> u32 {
    let mut one_sided: Vec<_> = faces.iter().filter(|face| face.back.is_none()).map(|face| face.front).collect();
    surface.flip(&mut one_sided);
    let mut turned = one_sided.iter();
    for face in faces {
        match &mut face.back {
            Some(back) => std::mem::swap(back, &mut face.front),
            None => face.front = *turned.next().unwrap_or(&face.front),
        }
    }
    one_sided.len() as u32
}

/// The patches, in groups that share points. Walls between two solids need no repair, and go straight to the surface.
pub fn find(surface: &mut Surface, mut faces: Vec<Face>, report: &mut Repairs) -> Vec<Vec<Patch>> {
    let points: Vec<[u32; 3]> = faces.iter().map(|face| surface.points_of(&face.front)).collect();
    let mut mates = mates(&points, surface.points.len());
    unpair_folds(surface, &points, &mut mates);
    let areas: Vec<f64> = faces.iter().map(|face| area_vector(surface.corners(&face.front)).length()).collect();
    let (members, turned) = orient(&points, &mates, &areas);
    let to_turn = faces.iter_mut().zip(&turned).filter(|(_, turned)| **turned).map(|(face, _)| face);
    report.faces_flipped += flip(surface, to_turn.collect());

    let directed = |half: usize| match ends(&points, half) {
        [a, b] if turned[half / 3] => [b, a],
        edge => edge,
    };
    let is_sealed = |half: usize| mates[half] < CROWDED && directed(half) != directed(mates[half] as usize);
    let (mut patches, mut sets) = (Vec::new(), DisjointSets::new(surface.points.len()));
    for members in members.iter() {
        let halves = members.iter().flat_map(|&face| (0..3).map(move |corner| 3 * face as usize + corner));
        let patch = Patch {
            faces: members.iter().map(|&face| faces[face as usize]).collect(),
            boundary: uncanceled(halves.clone().filter(|&half| !is_sealed(half)).map(directed)),
            area: members.iter().map(|&face| areas[face as usize]).sum(),
        };
        if patch.is_two_sided() && !patch.boundary.is_empty() && halves.clone().all(|half| mates[half] != FREE) {
            surface.triangles.extend(patch.faces.iter().flat_map(|face| [Some(face.front), face.back]).flatten());
        } else {
            members.iter().for_each(|&face| sets.join_three(points[face as usize]));
            patches.push((points[members[0] as usize][0], patch));
        }
    }

    let (mut groups, mut group_of) = (Vec::new(), vec![NONE; surface.points.len()]);
    for (point, patch) in patches {
        let group = &mut group_of[sets.root(point) as usize];
        if *group == NONE {
            *group = groups.len() as u32;
            groups.push(Vec::new());
        }
        groups[*group as usize].push(patch);
    }
    groups
}

/// Two faces that lie on each other are the two sides of a sheet, and not neighbors.
fn unpair_folds(surface: &Surface, points: &[[u32; 3]], mates: &mut [u32]) {
    for half in 0..mates.len() {
        let mate = mates[half] as usize;
        if mate < half {
            let [a, b] = ends(points, half).map(|point| surface.points[point as usize]);
            let [first, second] =
                [half, mate].map(|half| (b - a).cross(surface.points[points[half / 3][(half + 2) % 3] as usize] - a));
            if first.dot(second) > 0.0
                && first.cross(second).length_squared() < 1e-8 * first.length_squared() * second.length_squared()
            {
                (mates[half], mates[mate]) = (FREE, FREE);
            }
        }
    }
}

/// Each patch's faces, and which faces must turn to agree with most of their patch's area.
fn orient(points: &[[u32; 3]], mates: &[u32], areas: &[f64]) -> (Buckets<u32>, Vec<bool>) {
    let (mut patch_of, mut turned) = (vec![NONE; points.len()], vec![false; points.len()]);
    let (mut agreement, mut pending) = (Vec::new(), Vec::new());
    for start in 0..points.len() {
        if patch_of[start] != NONE {
            continue;
        }
        let (patch, mut agreeing) = (agreement.len() as u32, 0.0);
        patch_of[start] = patch;
        pending.push(start);
        while let Some(face) = pending.pop() {
            agreeing += if turned[face] { -areas[face] } else { areas[face] };
            for half in (3 * face..3 * face + 3).filter(|&half| mates[half] < CROWDED) {
                let mate = mates[half] as usize;
                if patch_of[mate / 3] == NONE {
                    patch_of[mate / 3] = patch;
                    turned[mate / 3] = turned[face] != (ends(points, half) == ends(points, mate));
                    pending.push(mate / 3);
                }
            }
        }
        agreement.push(agreeing);
    }
    turned.iter_mut().zip(&patch_of).for_each(|(turned, &patch)| *turned ^= agreement[patch as usize] < 0.0);
    (Buckets::of_labels(agreement.len(), &patch_of), turned)
}
