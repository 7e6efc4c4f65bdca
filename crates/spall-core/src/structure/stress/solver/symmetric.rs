//! A symmetric 3 by 3 matrix in two SIMD registers.

use std::ops::{Add, Mul};

use bytemuck::Zeroable;
use glam::{Vec3A, Vec3Swizzles};

/// The share of its trace that `firm_inverse` adds to a matrix.
pub const FIRMNESS: f32 = 1e-4;

#[derive(Clone, Copy, Zeroable)]
pub struct Symmetric {
    diagonal: Vec3A,
    /// xy, yz and zx.
    rest: Vec3A,
}

impl Symmetric {
    /// `weight` along an axis of length 1, and nothing across it.
    pub fn along(axis: Vec3A, weight: f32) -> Self {
        let scaled = axis * weight;
        Self { diagonal: scaled * axis, rest: scaled * axis.yzx() }
    }

    /// The moment of inertia of `weight` at the end of `arm`.
    pub fn lever(arm: Vec3A, weight: f32) -> Self {
        let Self { diagonal, rest } = Self::along(arm, weight);
        Self { diagonal: diagonal.yzx() + diagonal.zxy(), rest: -rest }
    }

    /// Its product with `vector`, as `a + b.zxy()`. A cross product that is added can share the shuffle.
    #[inline(always)]
    pub fn terms(self, vector: Vec3A) -> [Vec3A; 2] {
        [self.diagonal * vector + self.rest * vector.yzx(), self.rest * vector]
    }

    pub fn plus_identity(self, weight: f32) -> Self {
        Self { diagonal: self.diagonal + weight, ..self }
    }

    pub fn trace(self) -> f32 {
        self.diagonal.element_sum()
    }

    /// Of a matrix made a little stiffer, since rounding could make a hinge yield without end.
    pub fn firm_inverse(self) -> Self {
        let scale = 1.0 / self.trace();
        let (own, rest) = (self.diagonal * scale + FIRMNESS, self.rest * scale);
        let diagonal = own.yzx() * own.zxy() - rest.yzx() * rest.yzx();
        let others = rest.zxy() * rest.yzx() - rest * own.zxy();
        let determinant = own * diagonal + rest * others + (rest * others).zxy();
        Self { diagonal, rest: others } * (scale / determinant.x)
    }
}

impl Add for Symmetric {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { diagonal: self.diagonal + other.diagonal, rest: self.rest + other.rest }
    }
}

impl Mul<f32> for Symmetric {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { diagonal: self.diagonal * factor, rest: self.rest * factor }
    }
}

impl Mul<Vec3A> for Symmetric {
    type Output = Vec3A;

    fn mul(self, vector: Vec3A) -> Vec3A {
        self.diagonal * vector + self.rest * vector.yzx() + (self.rest * vector).zxy()
    }
}
