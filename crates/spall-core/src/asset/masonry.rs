//! Walls of bricks. Every joint lies on a grid of half bricks, so neighbors agree to the bit and bonds are exact.

use std::ops::Range;
use std::rc::Rc;

use glam::{DMat3, DVec3};

use super::{Asset, Bond, Chunk};
use crate::bounds::Bounds;
use crate::cut::Piece;
use crate::frame::Frame;
use crate::limits::{MAX_BRICKS, MAX_COORDINATE};
use crate::mesh::{Attribute, Group, Mass, Mesh};
use crate::{Error, NONE, Result};

const FACES: [DVec3; 6] = [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z];
const FACE_UVS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// A wall along X, one brick thick, with its origin at the center of its base.
#[derive(Debug, Clone, PartialEq)]
pub struct Masonry {
    pub rows: usize,
    pub columns: usize,
    pub size: DVec3,
    /// Whether every second course starts and ends with a half brick.
    pub is_staggered: bool,
    pub openings: Vec<Opening>,
}

/// A door or a window. Its sides move to the nearest half brick, and its top and bottom to the nearest course.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Opening {
    /// The center of its sill.
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Asset {
    pub fn masonry(wall: &Masonry) -> Result<Self> {
        wall.validate()?;
        let (is_open, halves) = (wall.open_halves()?, 2 * wall.columns);
        let model = unit_brick();
        let (mut chunks, mut bonds) = (Vec::with_capacity(wall.rows * wall.columns), Vec::new());
        // The brick in each half of the last course, and of this one.
        let (mut below, mut course) = (vec![NONE; halves], vec![NONE; halves]);
        for (row, is_open) in is_open.chunks(halves).enumerate() {
            let shift = usize::from(wall.is_staggered && row % 2 == 1);
            course.fill(NONE);
            for column in 0..wall.columns + shift {
                let whole = (2 * column).saturating_sub(shift)..(2 * column + 2 - shift).min(halves);
                let span =
                    whole.start + usize::from(is_open[whole.start])..whole.end - usize::from(is_open[whole.end - 1]);
                if !span.is_empty() {
                    course[span.clone()].fill(chunks.len() as u32);
                    wall.bond_brick(row, span.clone(), &course, &below, &mut bonds);
                    let piece = brick(&model, wall.bounds(row..row + 1, span));
                    chunks.push(Chunk::new(format!("brick-{row}-{column}"), piece));
                }
            }
            std::mem::swap(&mut below, &mut course);
        }
        if chunks.is_empty() {
            return Err(Error::BadOption { name: "openings", expected: "small enough to leave a brick" });
        }
        Ok(Self { is_authored: true, ..Self::new(chunks, bonds, 1) })
    }
}

impl Masonry {
    fn validate(&self) -> Result<()> {
        if self.rows == 0 || self.columns == 0 {
            return Err(Error::BadOption {
                name: if self.rows == 0 { "rows" } else { "columns" },
                expected: "at least 1",
            });
        }
        if !(self.size.cmpge(DVec3::splat(1e-6)) & self.size.cmple(DVec3::splat(MAX_COORDINATE))).all() {
            return Err(Error::BadOption { name: "size", expected: "from 1e-6 to 1e9 on each axis" });
        }
        Error::check_limit("bricks", self.rows.saturating_mul(self.columns), MAX_BRICKS)
    }

    /// For each half brick, course by course, whether an opening takes it.
    fn open_halves(&self) -> Result<Vec<bool>> {
        let halves = 2 * self.columns;
        let nearest = |share: f64, count: usize| ((share * count as f64 + 0.5) as usize).min(count);
        let mut is_open = vec![false; self.rows * halves];
        for Opening { x, y, width, height } in &self.openings {
            let [left, right] = [-0.5, 0.5].map(|side| nearest((x + side * width) / self.size.x + 0.5, halves));
            let [sill, head] = [*y, y + height].map(|y| nearest(y / self.size.y, self.rows));
            if left >= right || sill >= head {
                let expected = "on the wall, and at least half a brick wide and one course high";
                return Err(Error::BadOption { name: "openings", expected });
            }
            (sill..head).for_each(|row| is_open[row * halves..][left..right].fill(true));
        }
        Ok(is_open)
    }

    #[inline(never)]
    fn bounds(&self, rows: Range<usize>, halves: Range<usize>) -> Bounds {
        let corner = |row: usize, half: usize, z: f64| {
            DVec3::new(half as f64 / (2 * self.columns) as f64 - 0.5, row as f64 / self.rows as f64, z) * self.size
        };
        Bounds { min: corner(rows.start, halves.start, -0.5), max: corner(rows.end, halves.end, 0.5) }
    }

    /// Bonds the brick in `span` to the one on its left and to those that it lies on.
    fn bond_brick(&self, row: usize, span: Range<usize>, course: &[u32], below: &[u32], bonds: &mut Vec<Bond>) {
        let mut add = |other: u32, joint: Bounds, normal: DVec3| {
            if other != NONE {
                let area = (joint.size() + normal).element_product();
                bonds.push(Bond { between: [other, course[span.start]], area, centroid: joint.center(), normal });
            }
        };
        let mut start = span.start;
        if start > 0 {
            add(course[start - 1], self.bounds(row..row + 1, start..start), DVec3::X);
        }
        for run in below[span.clone()].chunk_by(|a, b| a == b) {
            add(run[0], self.bounds(row..row, start..start + run.len()), DVec3::Y);
            start += run.len();
        }
    }
}

/// A cube from -1 to 1, with the whole of a texture on each face.
#[inline(never)]
pub(super) fn unit_brick() -> Mesh {
    let attribute = |name: &str, item_size| Attribute { name: name.into(), item_size };
    let mut mesh = Mesh {
        layout: Rc::new([attribute("normal", 3), attribute("uv", 2)]),
        attributes: vec![Vec::new(); 2],
        groups: vec![Group { first_triangle: 0, triangle_count: 12, material: 0 }],
        ..Mesh::default()
    };
    for Frame { normal, u, v } in FACES.map(Frame::new) {
        let first = mesh.positions.len() as u32;
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        for [s, t] in FACE_UVS {
            mesh.positions.push(normal.as_vec3() + u.as_vec3() * (2.0 * s - 1.0) + v.as_vec3() * (2.0 * t - 1.0));
            mesh.attributes[0].extend(normal.as_vec3().to_array());
            mesh.attributes[1].extend([s, t]);
        }
    }
    mesh
}

fn brick(model: &Mesh, bounds: Bounds) -> Piece {
    let mut mesh = model.clone();
    let (min, max, size) = (bounds.min.as_vec3(), bounds.max.as_vec3(), bounds.size());
    mesh.positions.iter_mut().for_each(|corner| *corner = glam::Vec3::select(corner.cmpgt(-*corner), max, min));
    let volume = size.element_product();
    let spread = DMat3::from_diagonal(size * size * (volume / 12.0));
    Piece { mesh, mass: Mass { volume, centroid: bounds.center(), spread }, bounds, cell: 0 }
}
