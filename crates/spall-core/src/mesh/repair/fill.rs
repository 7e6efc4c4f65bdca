//! Fills holes: flat ones as polygons, which may have holes themselves, and bent ones with the least area
//! (Barequet and Sharir, 1995).

use std::collections::BTreeMap;

use glam::DVec3;

use super::outline::{Outline, outlines};
use super::patches::Patch;
use super::thicken::point_normals;
use crate::frame::Frame;
use crate::mesh::{Corners, Interior, Surface, area_vector};
use crate::polygon::{Loops, Triangulator};
use crate::sort;

/// The search for the least area takes cubic time, so longer loops are first split at a narrow place.
const LONGEST_SEARCHED: usize = 40;
/// Only this many of the largest loops are tried as the outside of the others.
const MOST_SURROUNDING: usize = 64;

pub struct Fill {
    pub loops: Vec<Outline>,
    /// Of points.
    triangles: Vec<[u32; 3]>,
    pub area: f64,
}

impl Fill {
    pub fn new(patch: &Patch, positions: &[DVec3]) -> Self {
        let loops = outlines(&patch.boundary, positions);
        let mut largest_first: Vec<&Outline> = loops.iter().collect();
        sort::by_float(&mut largest_first, |outline| -outline.area);
        let mut regions: Vec<Vec<&Outline>> = Vec::new();
        for outline in largest_first {
            match regions.iter_mut().take(MOST_SURROUNDING).rfind(|region| region[0].surrounds(outline, positions)) {
                Some(region) => region.push(outline),
                None => regions.push(vec![outline]),
            }
        }

        let mut triangles = Vec::new();
        for region in regions {
            if !(region[0].is_flat && fill_flat(&region, positions, &mut triangles)) {
                region.iter().for_each(|outline| fill_bent(&outline.points, positions, &mut triangles));
            }
        }
        let mut fill = Self { loops, triangles, area: 0.0 };
        fill.area = fill.corners(positions).map(|corners| area_vector(corners).length()).sum();
        fill
    }

    pub fn corners<'a>(&'a self, positions: &'a [DVec3]) -> impl Iterator<Item = Corners> + Clone + 'a {
        self.triangles.iter().map(|triangle| triangle.map(|point| positions[point as usize]))
    }

    pub fn flip(&mut self) {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        for outline in &mut self.loops {
            outline.points.reverse();
            outline.normal = -outline.normal;
        }
    }

    /// With a `recess`, the fill sinks that far into the solid, clear of a lid that it would flicker against.
    pub fn add_to(mut self, surface: &mut Surface, patch: &Patch, interior: &Interior, recess: f64) {
        if recess > 0.0 {
            self.sink(surface, patch, recess);
        }
        for points in self.triangles {
            let normal = area_vector(points.map(|point| surface.points[point as usize])).normalize_or(DVec3::Y);
            surface.add_face(points, &Frame::new(normal), interior);
        }
    }

    fn sink(&mut self, surface: &mut Surface, patch: &Patch, depth: f64) {
        let mut inward: BTreeMap<u32, DVec3> = BTreeMap::new();
        for (points, corners) in self.triangles.iter().zip(self.corners(&surface.points)) {
            points.iter().for_each(|&point| *inward.entry(point).or_default() -= area_vector(corners));
        }
        let (normals, mut sunk) = (point_normals(surface, patch), BTreeMap::new());
        for (point, direction) in inward {
            let shift = depth * (direction.normalize_or_zero() - normals.of(point).outward);
            sunk.insert(point, surface.add_point(surface.points[point as usize] + shift));
        }
        let sunk = |point: u32| sunk.get(&point).copied().unwrap_or(point);
        self.triangles.iter_mut().for_each(|triangle| *triangle = triangle.map(sunk));
        self.triangles.extend(patch.boundary.iter().flat_map(|&[a, b]| [[b, a, sunk(a)], [b, sunk(a), sunk(b)]]));
    }
}

/// Returns false, and adds nothing, if the loops cross.
fn fill_flat(region: &[&Outline], positions: &[DVec3], out: &mut Vec<[u32; 3]>) -> bool {
    let (frame, mut loops) = (Frame::new(region[0].normal), Loops::default());
    for outline in region {
        loops.indices.extend(&outline.points);
        loops.close();
    }
    let mut flat: Vec<_> = loops.indices.iter().map(|&point| frame.project(positions[point as usize])).collect();
    let mut triangulator = Triangulator::default();
    triangulator.run(&mut flat, &loops, region[0].bounds.rounding());
    let is_simple = flat.len() == loops.indices.len();
    if is_simple {
        out.extend(triangulator.triangles.iter().map(|triangle| triangle.map(|index| loops.indices[index as usize])));
    }
    is_simple
}

fn fill_bent(points: &[u32], positions: &[DVec3], out: &mut Vec<[u32; 3]>) {
    let (count, at) = (points.len(), |index: usize| positions[points[index] as usize]);
    if count > LONGEST_SEARCHED {
        let samples = (0..count).step_by(count / 24);
        let chords = samples.clone().flat_map(|a| samples.clone().map(move |b| (a, b)));
        let balanced = chords.filter(|&(a, b)| a + count / 6 <= b && b <= a + count - count / 6);
        let (a, b) = balanced.min_by_key(|&(a, b)| at(a).distance_squared(at(b)).to_bits()).unwrap_or((0, count / 2));
        fill_bent(&points[a..=b], positions, out);
        return fill_bent(&[&points[b..], &points[..=a]].concat(), positions, out);
    }

    // For each chord, the least area of the loop that it cuts off, and the third corner of the triangle on it.
    let mut best = vec![(0.0, 0); count * count];
    for (a, b) in (2..count).flat_map(|span| (0..count - span).map(move |a| (a, a + span))) {
        let area = |apex: usize| {
            best[a * count + apex].0 + best[apex * count + b].0 + area_vector([at(a), at(apex), at(b)]).length()
        };
        best[a * count + b] =
            (a + 1..b).map(|apex| (area(apex), apex)).min_by_key(|(area, _)| area.to_bits()).unwrap_or_default();
    }
    let mut chords = vec![(0, count - 1)];
    while let Some((a, b)) = chords.pop() {
        if b > a + 1 {
            let apex = best[a * count + b].1;
            out.push([points[a], points[apex], points[b]]);
            chords.extend([(a, apex), (apex, b)]);
        }
    }
}
