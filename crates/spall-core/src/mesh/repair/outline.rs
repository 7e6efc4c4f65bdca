//! Chains a patch's boundary into the loops around its holes.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::bounds::Bounds;
use crate::mesh::area_vector;

/// A loop is flat if it strays from its plane by less than this share of its size.
const FLATNESS: f64 = 2e-3;
/// The cosine of the least turn that makes a corner.
const STRAIGHT: f64 = 0.9995;

/// Directed as the hole's fill will be.
pub struct Outline {
    pub points: Vec<u32>,
    /// Zero for a crack.
    pub normal: DVec3,
    pub area: f64,
    pub bounds: Bounds,
    pub is_flat: bool,
    pub corner_count: usize,
}

pub fn outlines(boundary: &[[u32; 2]], positions: &[DVec3]) -> Vec<Outline> {
    let mut leaving: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    boundary.iter().for_each(|&[from, to]| leaving.entry(to).or_default().push(from));
    let direction = |from: u32, to: u32| (positions[to as usize] - positions[from as usize]).normalize_or_zero();

    let mut outlines = Vec::new();
    for &[_, start] in boundary {
        let (mut points, mut here, mut heading) = (Vec::new(), start, DVec3::ZERO);
        while let Some(ways) = leaving.get_mut(&here) {
            // Where holes touch, going straight on or straight back follows a crack. Anything else takes a corner.
            let alignment = |way: usize| (direction(here, ways[way]).dot(heading) - 1e-3).abs().to_bits();
            let Some(way) = (0..ways.len()).max_by_key(|&way| alignment(way)) else { break };
            let next = ways.swap_remove(way);
            points.push(here);
            (heading, here) = (direction(here, next), next);
            if here == start {
                outlines.push(Outline::new(points, positions));
                break;
            }
        }
    }
    outlines
}

impl Outline {
    fn new(points: Vec<u32>, positions: &[DVec3]) -> Self {
        let at = |index: usize| positions[points[index % points.len()] as usize];
        let all = 0..points.len();
        let area_vector: DVec3 = all.clone().map(|index| area_vector([at(0), at(index), at(index + 1)])).sum();
        let (normal, bounds) = (area_vector.normalize_or_zero(), Bounds::of(all.clone().map(at)));
        let is_flat = area_vector.length() > 1e-4 * bounds.size().length_squared()
            && all.clone().all(|index| normal.dot(at(index) - at(0)).abs() <= FLATNESS * bounds.diagonal());
        let heading = |index: usize| (at(index + 1) - at(index)).normalize_or_zero();
        let corner_count = all.filter(|&index| heading(index).dot(heading(index + 1)) < STRAIGHT).count();
        Self { normal, area: area_vector.length(), bounds, is_flat, corner_count, points }
    }

    /// Whether `inner` is a hole in this outline's fill, as the inner wall of a tube is.
    pub fn surrounds(&self, inner: &Self, positions: &[DVec3]) -> bool {
        let slack = 2.0 * FLATNESS * self.bounds.diagonal();
        let offset = positions[inner.points[0] as usize] - positions[self.points[0] as usize];
        self.is_flat
            && inner.is_flat
            && self.normal.dot(inner.normal) < -0.999
            && self.normal.dot(offset).abs() <= slack
            && self.bounds.grown(slack).contains(&inner.bounds)
    }
}
