//! The hull of one cell's dented part of a shape, and how far it strays from the dented surface.

use glam::{Vec3, Vec3A, Vec4};

use super::cut::{Cut, across_bend, undented_end};
use super::field::Survey;
use super::samples::{Sample, Samples};
use super::shape::{Shape, walls_of};
use super::sinking::Sinking;
use super::{Cell, FAR_OFF, Field};
use crate::lattice::quad::Quad;
use spall_core::hull::{Hull, convex_hull};

/// Beside the shape's own. Rapier's time to make a block grows with its corners.
const CORNERS: usize = 16;
/// In nodes.
const LARGE: usize = 100;
/// A face hides a point from outside only if it is turned this much the way of the surface there.
const FACING: f32 = 0.3;

#[derive(Default)]
pub(super) struct Fit {
    pub error: f32,
    pub cost: f32,
    pub cut: Option<Cut>,
    pub hull: Option<Hull>,
}

impl Fit {
    /// With `must_fit` off, a large cell whose undented end is sure to be cut off gets no hull.
    pub fn new(shape: &Shape, cell: &Cell, field: &Field, survey: &Survey, goal: f32, must_fit: bool) -> Self {
        let is_dented = survey.deepest > 0.0;
        let planes = [0, 1, 2].map(|axis| field.planes(cell, axis, is_dented));
        let end = undented_end(&planes, survey);
        if !must_fit && end.is_some() && survey.nodes > LARGE && survey.deepest > FAR_OFF * goal {
            let side = (survey.high - survey.low + field.step).max_element();
            return Self { error: survey.deepest, cost: survey.deepest * side * side, cut: end, ..Self::default() };
        }

        let samples = Samples::new(shape, cell, field, planes);
        let mut corners = Vec::with_capacity(samples.list.len());
        corners.extend(samples.list.iter().filter(|one| one.is_corner).map(|one| Vec3::from(one.dented)));
        let most = if is_dented { CORNERS + samples.edge_ends.min(shape.corners + CORNERS) } else { corners.len() };
        let Some(mut hull) = convex_hull(&corners, most) else { return Self::default() };
        if !is_dented {
            return Self { hull: Some(hull), ..Self::default() };
        }

        let faces = Faces::new(&hull);
        let mut strays: Vec<f32> = samples.list.iter().map(|sample| faces.stray(sample, goal)).collect();
        if let Some(sinking) = Sinking::new(&hull, &samples.list, &strays, goal) {
            sinking.apply(&mut hull, &samples.list, &mut strays);
        }
        let (mut worst, mut error, mut cost) = (0, 0.0, 0.0);
        let patch = Vec3A::from_array(
            [0, 1, 2].map(|axis| (cell.max[axis] - cell.min[axis]) / (samples.planes[axis].len() - 1) as f32),
        );
        let areas = patch.element_product() / patch;
        for (index, (stray, sample)) in strays.iter().zip(&samples.list).enumerate() {
            if stray.abs() > error {
                (worst, error) = (index, stray.abs());
            }
            if stray.abs() > goal {
                cost += (stray.abs() - goal) * areas.dot(sample.normal.abs());
            }
        }
        let cut = (cost > 0.0).then(|| end.or_else(|| across_bend(&samples, &samples.list[worst]))).flatten();
        Self { error, cost, cut, hull: Some(hull) }
    }
}

/// A hull's planes, four at a time: the normals' X, Y and Z, and the offsets.
struct Faces(Vec<[Vec4; 4]>);

impl Faces {
    fn new(hull: &Hull) -> Self {
        let mut walls = walls_of(hull).flatten().map(|wall| wall.normal.extend(wall.offset));
        let mut packs = Vec::with_capacity(hull.triangles.len().div_ceil(4));
        while let Some(first) = walls.next() {
            let mut next = || walls.next().unwrap_or(first);
            let (Quad { x, y, z }, offsets) = Quad::gather([first, next(), next(), next()]);
            packs.push([x, y, z, offsets]);
        }
        Self(packs)
    }

    /// Measured along the surface's normal, since the nearest face may be a cut that a neighbor hides.
    fn stray(&self, sample: &Sample, goal: f32) -> f32 {
        let (point, normal) = (sample.dented, sample.normal);
        if normal == Vec3A::ZERO {
            return 0.0;
        }
        let (mut least_room, mut depth) = (Vec4::MAX, Vec4::MAX);
        for &[x, y, z, offset] in &self.0 {
            let room = offset - (x * point.x + y * point.y + z * point.z);
            let facing = x * normal.x + y * normal.y + z * normal.z;
            least_room = least_room.min(room);
            depth = depth.min(Vec4::select(facing.cmpgt(Vec4::splat(FACING)), room / facing, Vec4::MAX));
        }
        match (least_room.min_element(), depth.min_element()) {
            (room, _) if room < -goal && sample.is_in_cell => room,
            (room, depth) if room >= -goal && depth < f32::MAX => depth.max(0.0),
            _ => 0.0,
        }
    }
}
