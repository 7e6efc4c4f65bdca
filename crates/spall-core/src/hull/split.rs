//! Chooses how to part some lumps in two, so that two hulls hold less air than one. A few likely ways are tried on a
//! sample of the edges, which makes the choice cost the same for any size of mesh.

use glam::{DMat3, DVec3, Vec3};

use super::lump::Lump;
use super::{Hull, convex_hull};
use crate::cut::Plane;
use crate::mesh::Mass;
use crate::sort;

const SAMPLED_EDGES: f64 = 48.0;
const SAMPLED_FACES: f64 = 32.0;
const TRIAL_CORNERS: usize = 14;
/// How many planes of faces in hollows are tried.
const FACE_TRIALS: usize = 3;
/// A face with less than this share of a hollow is part of a curve, which its plane would only graze.
const FLAT_SHARE: f64 = 0.15;

#[derive(Clone, Copy)]
enum Way {
    Cut(Plane),
    /// Each lump goes whole to the side of its center.
    Sort(Plane),
    Remove(usize),
}

/// Some of the lumps' points, each with its lump, and edges between them.
#[derive(Default)]
struct Sample {
    points: Vec<(DVec3, usize)>,
    edges: Vec<[usize; 2]>,
}

pub fn split(lumps: Vec<Lump>, hull: &Hull) -> [Vec<Lump>; 2] {
    let (sample, mut sides) = (Sample::of(&lumps), [Vec::new(), Vec::new()]);
    let trials = likely_ways(&lumps, hull).into_iter().map(|way| (sample.cost(way, &lumps), way));
    let Some((_, way)) = trials.min_by_key(|(cost, _)| cost.to_bits()) else { return sides };
    for (index, lump) in lumps.into_iter().enumerate() {
        match way {
            Way::Cut(plane) => lump.split(&plane, &mut sides),
            _ => sides[way.side_of(lump.center, index, &lump)].push(lump),
        }
    }
    sides
}

impl Way {
    fn side_of(&self, point: DVec3, index: usize, lump: &Lump) -> usize {
        usize::from(match self {
            Self::Cut(plane) => plane.distance(point) > 0.0,
            Self::Sort(plane) => plane.distance(lump.center) > 0.0,
            Self::Remove(removed) => index == *removed,
        })
    }
}

fn likely_ways(lumps: &[Lump], hull: &Hull) -> Vec<Way> {
    let mass = Mass::of_triangles(hull.corners(), hull.points[0].as_dvec3());
    let through_center = |normal: DVec3| Plane { normal, offset: normal.dot(mass.centroid) };
    let axes = principal_axes(mass.spread);
    let mut ways = vec![Way::Cut(through_center(axes[0])), Way::Cut(through_center(axes[1]))];

    // A bent wall is best cut across the direction in which its inner side turns.
    let hollows = hollow_faces(lumps, hull);
    let total: f64 = hollows.iter().map(|(_, weight)| weight).sum();
    let outer = |v: DVec3| DMat3::from_cols(v * v.x, v * v.y, v * v.z);
    let turning = hollows.iter().map(|&(plane, weight)| outer(plane.normal) * weight).sum();
    ways.push(Way::Cut(through_center(principal_axes(turning)[1])));
    let flat = hollows.iter().take(FACE_TRIALS).filter(|(_, weight)| *weight >= FLAT_SHARE * total);
    ways.extend(flat.map(|&(plane, _)| Way::Cut(plane)));

    if lumps.len() > 1 {
        let most = |score: &dyn Fn(&Lump) -> f64| (0..lumps.len()).max_by_key(|&at| score(&lumps[at]).abs().to_bits());
        ways.extend(most(&|lump| lump.volume).map(Way::Remove));
        if lumps.len() > 2 {
            ways.extend(most(&|lump| lump.area * lump.area / lump.volume).map(Way::Remove));
            ways.extend(axes.map(|axis| Way::Sort(through_center(axis))));
        }
    }
    ways
}

/// From the most spread to the least.
#[inline(never)]
fn principal_axes(spread: DMat3) -> [DVec3; 3] {
    let (inertia, frame) = Mass { volume: 1.0, centroid: DVec3::ZERO, spread }.principal_inertia();
    let mut order = [0, 1, 2];
    sort::by_float(&mut order, |&axis| inertia[axis]);
    order.map(|axis| frame * DVec3::AXES[axis])
}

/// The planes of faces that have part of the hull before them, by how much, from the most.
fn hollow_faces(lumps: &[Lump], hull: &Hull) -> Vec<(Plane, f64)> {
    let (volume, area) = lumps.iter().fold((0.0, 0.0), |sum, lump| (sum.0 + lump.volume, sum.1 + lump.area));
    // Cutting a little before a face leaves all of it on one side, even if it is not quite flat.
    let margin = 0.04 * volume / area;
    let (mut found, mut due): (Vec<(Plane, f64)>, f64) = (Vec::new(), 0.5);
    for (point, normal) in lumps.iter().flat_map(Lump::faces) {
        due += SAMPLED_FACES * normal.length() / area;
        if due < 1.0 {
            continue;
        }
        let normal = normal.normalize_or(DVec3::Y);
        let plane = Plane { normal, offset: normal.dot(point) + margin };
        let weight = due.floor() * (hull.extent(normal)[1] - plane.offset);
        due = due.fract();
        let is_same = |other: &Plane| other.normal.dot(normal) > 0.999 && other.distance(point).abs() < 4.0 * margin;
        match found.iter_mut().find(|(other, _)| is_same(other)) {
            _ if weight <= 0.0 => {}
            Some((_, total)) => *total += weight,
            None => found.push((plane, weight)),
        }
    }
    sort::by_float(&mut found, |&(_, weight)| -weight);
    found
}

impl Sample {
    /// Edges are drawn by their length, so that the long ones that give a shape its outline are all there.
    fn of(lumps: &[Lump]) -> Self {
        let lengths = |lump: &'_ Lump| -> Vec<f32> {
            let length = |from: u32, to: u32| lump.points[from as usize].distance(lump.points[to as usize]);
            lump.edges.iter().map(|edge| if edge.from < edge.to { length(edge.from, edge.to) } else { 0.0 }).collect()
        };
        let lengths: Vec<Vec<f32>> = lumps.iter().map(lengths).collect();
        let total: f64 = lengths.iter().flatten().map(|&length| f64::from(length)).sum();
        let (mut sample, mut due) = (Self::default(), 0.5);
        for (index, (lump, lengths)) in lumps.iter().zip(lengths).enumerate() {
            let first = sample.points.len();
            for (edge, length) in lump.edges.iter().zip(lengths) {
                due += SAMPLED_EDGES * f64::from(length) / total;
                if due >= 1.0 {
                    due = due.fract();
                    let ends = [edge.from, edge.to].map(|end| sample.add(lump.point(end), index, first));
                    sample.edges.push(ends);
                }
            }
        }
        sample
    }

    fn add(&mut self, point: DVec3, lump: usize, first: usize) -> usize {
        (first..self.points.len()).find(|&at| self.points[at].0 == point).unwrap_or_else(|| {
            self.points.push((point, lump));
            self.points.len() - 1
        })
    }

    /// About the volume of the two hulls. Of two ways that gain nothing, as in a ring, the more even costs less.
    fn cost(&self, way: Way, lumps: &[Lump]) -> f64 {
        let mut sides: [Vec<Vec3>; 2] = [(); 2].map(|()| Vec::with_capacity(self.points.len()));
        for &(point, lump) in &self.points {
            sides[way.side_of(point, lump, &lumps[lump])].push(point.as_vec3());
        }
        if sides.iter().any(Vec::is_empty) {
            return f64::MAX;
        }
        if let Way::Cut(plane) = way {
            for ends in &self.edges {
                let crossing = plane.crossing(ends.map(|end| self.points[end].0));
                sides.iter_mut().for_each(|side| side.extend(crossing.map(|point| point.as_vec3())));
            }
        }
        let [a, b] = sides.map(|side| convex_hull(&side, TRIAL_CORNERS).map_or(0.0, |hull| hull.volume().abs()));
        // A cut leaves stubs that a sample hardly sees, so it must win clearly.
        (a + b + 0.2 * a.max(b)) * if matches!(way, Way::Cut(_)) { 1.0 } else { 0.9 }
    }
}
