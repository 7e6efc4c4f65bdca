//! Four vectors at once, one in each lane, so that a pass over the nodes takes a quarter of the instructions.

use std::ops::{Add, Mul, Sub};

use glam::{Mat4, Vec3, Vec4};

use super::{Lattice, Node};

#[derive(Debug, Clone, Copy)]
pub(super) struct Quad {
    pub x: Vec4,
    pub y: Vec4,
    pub z: Vec4,
}

impl Quad {
    #[inline]
    pub fn splat(vector: Vec3) -> Self {
        Self { x: Vec4::splat(vector.x), y: Vec4::splat(vector.y), z: Vec4::splat(vector.z) }
    }

    /// Also gives the fourth number of each.
    #[inline]
    pub fn gather([a, b, c, d]: [Vec4; 4]) -> (Self, Vec4) {
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
        (Self { x, y, z }, w_axis)
    }

    /// The four vectors, with 0 for their fourth numbers.
    #[inline]
    pub fn scatter(self) -> [Vec4; 4] {
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(self.x, self.y, self.z, Vec4::ZERO).transpose();
        [x_axis, y_axis, z_axis, w_axis]
    }

    #[inline]
    pub fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        let Self { x, y, z } = self;
        Self { x: y * other.z - z * other.y, y: z * other.x - x * other.z, z: x * other.y - y * other.x }
    }
}

impl Add for Quad {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Quad {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul for Quad {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }
}

impl Mul<Vec4> for Quad {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Vec4) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// `fade`, in each lane.
#[inline]
pub(crate) fn fade_each(distance: Vec4) -> Vec4 {
    let t = distance.max(Vec4::ZERO).min(Vec4::ONE);
    1.0 - t * t * (3.0 - 2.0 * t)
}

/// Four nodes in a row of the lattice's order. Past the last node, the lanes repeat it.
pub(super) struct Run {
    /// Along each axis, in nodes.
    pub grid: Quad,
    pub rest: Quad,
    pub displacement: Quad,
    pub scratch: Vec4,
}

/// Works out where a lattice's runs are.
pub(super) struct Runs {
    min: Quad,
    cell: Quad,
    counts: Vec3,
    last: Vec4,
}

impl Runs {
    pub fn of(lattice: &Lattice) -> Self {
        Self {
            min: Quad::splat(lattice.bounds.min.as_vec3()),
            cell: Quad::splat(lattice.cell_size().as_vec3()),
            counts: lattice.counts.as_vec3(),
            last: Vec4::splat((lattice.nodes.len() - 1) as f32),
        }
    }

    /// The run that is chunk `number` of the nodes, in chunks of four.
    #[inline(always)]
    pub fn read(&self, number: usize, nodes: &[Node]) -> Run {
        let index = (Vec4::new(0.0, 1.0, 2.0, 3.0) + (4 * number) as f32).min(self.last);
        // The halves keep the quotients clear of whole numbers, where rounding would matter.
        let row = ((index + 0.5) * (1.0 / self.counts.x)).floor();
        let y = ((row + 0.5) * (1.0 / self.counts.z)).floor();
        let grid = Quad { x: index - row * self.counts.x, y, z: row - y * self.counts.z };
        let node = |lane: usize| Vec4::from(nodes[lane.min(nodes.len() - 1)]);
        let (displacement, scratch) = Quad::gather([node(0), node(1), node(2), node(3)]);
        Run { grid, rest: self.min + grid * self.cell, displacement, scratch }
    }
}
