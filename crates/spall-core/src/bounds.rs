//! Axis-aligned boxes.

use glam::DVec3;
use wide::f64x2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        let mut extent = Extent::EMPTY;
        points.into_iter().for_each(|point| extent.include(point));
        extent.bounds()
    }

    #[inline]
    pub fn including(self, point: DVec3) -> Self {
        self.union(Self { min: point, max: point })
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Turned inside out along some axis if they have nothing in common.
    pub fn overlap(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    pub fn distance_to(&self, point: DVec3) -> f64 {
        point.distance(point.max(self.min).min(self.max))
    }

    pub fn center(&self) -> DVec3 {
        0.5 * (self.min + self.max)
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    pub fn diagonal(&self) -> f64 {
        self.size().length()
    }

    /// How far storing a point of this box in 32-bit floats may move it, with some room to spare.
    pub fn rounding(&self) -> f64 {
        2.0 * f64::from(f32::EPSILON) * self.min.abs().max(self.max.abs()).max_element()
    }
}

/// Bounds while they grow by many points. WebAssembly compares single floats by branching, so each axis is a pair of
/// lanes: the least, and minus the most.
#[derive(Clone, Copy)]
pub(crate) struct Extent([f64x2; 3]);

impl Extent {
    pub const EMPTY: Self = Self([f64x2::new([f64::INFINITY; 2]); 3]);

    #[inline(always)]
    pub fn include(&mut self, point: DVec3) {
        let lower = |axis: usize| self.0[axis].fast_min(f64x2::new([point[axis], -point[axis]]));
        self.0 = [lower(0), lower(1), lower(2)];
    }

    pub fn bounds(self) -> Bounds {
        let [x, y, z] = self.0.map(f64x2::to_array);
        Bounds { min: DVec3::new(x[0], y[0], z[0]), max: -DVec3::new(x[1], y[1], z[1]) }
    }
}
