//! The hull of one cell's dented part of a shape, and how far it strays from the dented surface.

use glam::{Vec3, Vec4};

use super::cut::{Cut, across_bend, undented_end};
use super::field::Survey;
use super::samples::{Sample, Samples};
use super::shape::{Shape, walls_of};
use super::{Cell, FAR_OFF, Field};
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
    samples: Vec<Sample>,
    /// For each sample, how far the hull stands over it. Negative where it falls short.
    strays: Vec<f32>,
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
        let corners: Vec<Vec3> = samples.list.iter().filter(|one| one.is_corner).map(|one| one.dented).collect();
        let most =
            if is_dented { CORNERS + samples.edge_ends.min(shape.corners.len() + CORNERS) } else { corners.len() };
        let Some(hull) = convex_hull(&corners, most) else { return Self::default() };
        if !is_dented {
            return Self { hull: Some(hull), ..Self::default() };
        }

        let faces = Faces::new(&hull);
        let strays: Vec<f32> = samples.list.iter().map(|sample| faces.stray(sample, goal)).collect();
        let (mut worst, mut error, mut cost) = (0, 0.0, 0.0);
        let patch = Vec3::from_array(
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
        Self { error, cost, cut, hull: Some(hull), samples: samples.list, strays }
    }

    /// A hull only ever stands over a dent. One that the cap left too coarse is sunk, to err on both sides instead.
    pub fn into_hull(self, goal: f32) -> Option<Hull> {
        let hull = self.hull?;
        if self.error <= goal {
            return Some(hull);
        }
        let sunk = |&corner: &Vec3| {
            let mut shift = Vec3::ZERO;
            for sample in self.samples.iter().filter(|sample| sample.dented == corner) {
                let alike =
                    self.samples.iter().zip(&self.strays).filter(|(other, _)| other.normal.dot(sample.normal) > 0.9);
                let stray = alike.fold(0.0, |most: f32, (_, &stray)| most.max(stray));
                // What was never dented stays exactly where it was.
                let depth = (stray - goal).min(goal).min(sample.dented.distance(sample.rest));
                shift += sample.normal * (depth - shift.dot(sample.normal)).max(0.0);
            }
            corner - shift
        };
        let points: Vec<Vec3> = hull.points.iter().map(sunk).collect();
        convex_hull(&points, points.len()).or(Some(hull))
    }
}

/// A hull's planes, four at a time: the normals' X, Y and Z, and the offsets.
struct Faces(Vec<[Vec4; 4]>);

impl Faces {
    fn new(hull: &Hull) -> Self {
        let mut packs: Vec<[Vec4; 4]> = Vec::with_capacity(hull.triangles.len().div_ceil(4));
        for (index, wall) in walls_of(hull).flatten().enumerate() {
            if index % 4 == 0 {
                packs.push([Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::MAX]);
            }
            for (lanes, value) in packs[index / 4].iter_mut().zip(wall.normal.extend(wall.offset).to_array()) {
                lanes[index % 4] = value;
            }
        }
        Self(packs)
    }

    /// Measured along the surface's normal, since the nearest face may be a cut that a neighbor hides.
    fn stray(&self, sample: &Sample, goal: f32) -> f32 {
        let (point, normal) = (sample.dented, sample.normal);
        let (mut least_room, mut depth) = (Vec4::MAX, Vec4::MAX);
        for &[x, y, z, offset] in &self.0 {
            let room = offset - (x * point.x + y * point.y + z * point.z);
            let facing = x * normal.x + y * normal.y + z * normal.z;
            least_room = least_room.min(room);
            depth = depth.min(Vec4::select(facing.cmpgt(Vec4::splat(FACING)), room / facing, Vec4::MAX));
        }
        match (least_room.min_element(), depth.min_element()) {
            (room, _) if room < -goal && sample.is_in_cell && normal != Vec3::ZERO => room,
            (room, depth) if room >= -goal && depth < f32::MAX => depth.max(0.0),
            _ => 0.0,
        }
    }
}
