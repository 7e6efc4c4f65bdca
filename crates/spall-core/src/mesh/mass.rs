//! Volume, centroid and inertia, from signed tetrahedra between each triangle and one origin.

use std::ops::AddAssign;

use glam::{DMat3, DQuat, DVec3};
use wide::f64x2;

use super::Corners;
use crate::bounds::Bounds;

/// Integrals of 1, x and xxᵀ about some origin, without their constant factors. They add up over triangles.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moments {
    volume: f64,
    first: DVec3,
    /// xx, yy, zz.
    squares: DVec3,
    /// xy, yz, zx.
    products: DVec3,
}

impl Moments {
    /// Two triangles at a time, one in each lane.
    #[inline(always)]
    pub fn of<'a, T>(triangles: &'a [T], corners: impl Fn(&'a T) -> [&'a DVec3; 3], origin: &'a DVec3) -> Self {
        let mut sums = [f64x2::ZERO; 10];
        for two in triangles.chunks(2) {
            let (one, other) = (corners(&two[0]), if let [_, other] = two { corners(other) } else { [origin; 3] });
            let at = |corner: usize, axis: usize| f64x2::new([one[corner][axis], other[corner][axis]]) - origin[axis];
            let corner = |corner: usize| [at(corner, 0), at(corner, 1), at(corner, 2)];
            let (a, b, c) = (corner(0), corner(1), corner(2));
            let minor = |i: usize, j: usize| b[i] * c[j] - b[j] * c[i];
            let volume = a[0] * minor(1, 2) + a[1] * minor(2, 0) + a[2] * minor(0, 1);
            let sum = [a[0] + b[0] + c[0], a[1] + b[1] + c[1], a[2] + b[2] + c[2]];
            sums[0] += volume;
            for (i, next) in [(0, 1), (1, 2), (2, 0)] {
                let product = |j: usize| a[i] * a[j] + b[i] * b[j] + c[i] * c[j] + sum[i] * sum[j];
                sums[1 + i] += volume * sum[i];
                sums[4 + i] += volume * product(i);
                sums[7 + i] += volume * product(next);
            }
        }
        let total = |at: usize| sums[at].to_array()[0] + sums[at].to_array()[1];
        let vector = |at: usize| DVec3::new(total(at), total(at + 1), total(at + 2));
        Self { volume: total(0), first: vector(1), squares: vector(4), products: vector(7) }
    }

    pub fn volume(&self) -> f64 {
        self.volume / 6.0
    }

    #[inline]
    pub fn times(&self, factor: f64) -> Self {
        let Self { volume, first, squares, products } = self;
        Self { volume: volume * factor, first: first * factor, squares: squares * factor, products: products * factor }
    }

    pub fn to_mass(&self, origin: DVec3) -> Mass {
        let volume = self.volume();
        let offset = if volume == 0.0 { DVec3::ZERO } else { self.first / (24.0 * volume) };
        let (s, p) = (self.squares / 120.0, self.products / 120.0);
        let second = DMat3::from_cols_array(&[s.x, p.x, p.z, p.x, s.y, p.y, p.z, p.y, s.z]);
        Mass { volume, centroid: origin + offset, spread: second - outer(offset) * volume }
    }
}

impl AddAssign for Moments {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.volume += other.volume;
        self.first += other.first;
        self.squares += other.squares;
        self.products += other.products;
    }
}

/// Mass properties at a density of 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mass {
    pub volume: f64,
    pub centroid: DVec3,
    /// The integral of (x - centroid)(x - centroid)ᵀ. Unlike inertia, it scales axis by axis.
    pub spread: DMat3,
}

impl Mass {
    pub fn of_triangles(triangles: impl Iterator<Item = Corners>, origin: DVec3) -> Self {
        Self::of_corners(&triangles.collect::<Vec<_>>(), origin)
    }

    #[inline(never)]
    fn of_corners(triangles: &[Corners], origin: DVec3) -> Self {
        Moments::of(triangles, Corners::each_ref, &origin).to_mass(origin)
    }

    pub fn sum(parts: impl Iterator<Item = Self> + Clone) -> Self {
        let volume: f64 = parts.clone().map(|part| part.volume).sum();
        let centroid = parts.clone().map(|part| part.centroid * part.volume).sum::<DVec3>() / volume;
        let spread = parts.map(|part| part.spread + outer(part.centroid - centroid) * part.volume).sum();
        Self { volume, centroid, spread }
    }

    /// A shell that crosses itself counts some space as negative, which can leave figures that no body could have.
    /// Those are replaced by the figures of its bounds, at its volume.
    pub fn made_physical(self, bounds: &Bounds) -> Self {
        let DMat3 { x_axis: x, y_axis: y, .. } = self.spread;
        let is_positive = x.x > 0.0 && x.x * y.y > x.y * x.y && self.spread.determinant() > 0.0;
        let is_inside = bounds.distance_to(self.centroid) == 0.0;
        if is_positive && is_inside {
            return self;
        }
        let spread = DMat3::from_diagonal(bounds.size() * bounds.size() * (self.volume / 12.0));
        Self { volume: self.volume, centroid: if is_inside { self.centroid } else { bounds.center() }, spread }
    }

    pub fn scaled(&self, scale: DVec3) -> Self {
        let (stretch, growth) = (DMat3::from_diagonal(scale), scale.element_product().abs());
        let spread = stretch * self.spread * stretch * growth;
        Self { volume: self.volume * growth, centroid: self.centroid * scale, spread }
    }

    /// The inertia tensor about the centroid.
    pub fn inertia(&self) -> DMat3 {
        let trace = self.spread.x_axis.x + self.spread.y_axis.y + self.spread.z_axis.z;
        DMat3::from_diagonal(DVec3::splat(trace)) - self.spread
    }

    /// The principal moments of inertia, and the rotation from their axes, by Jacobi's method.
    pub fn principal_inertia(&self) -> (DVec3, DQuat) {
        let (mut tensor, mut axes) = (self.inertia(), DMat3::IDENTITY);
        for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(18) {
            let (off_diagonal, pp, qq) = (tensor.col(p)[q], tensor.col(p)[p], tensor.col(q)[q]);
            if off_diagonal.abs() <= 1e-12 * (pp.abs() + qq.abs()) {
                continue;
            }
            let cotangent = (qq - pp) / (2.0 * off_diagonal);
            let tangent = cotangent.signum() / (cotangent.abs() + (cotangent * cotangent + 1.0).sqrt());
            let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
            let mut turn = DMat3::IDENTITY;
            (turn.col_mut(p)[p], turn.col_mut(p)[q]) = (cosine, -tangent * cosine);
            (turn.col_mut(q)[p], turn.col_mut(q)[q]) = (tangent * cosine, cosine);
            tensor = turn.transpose() * tensor * turn;
            axes *= turn;
        }
        // A file may claim any figures, and the physics cannot survive a negative one.
        let moments = DVec3::new(tensor.x_axis.x, tensor.y_axis.y, tensor.z_axis.z).abs();
        (moments, DQuat::from_mat3(&axes).normalize())
    }
}

fn outer(v: DVec3) -> DMat3 {
    DMat3::from_cols(v * v.x, v * v.y, v * v.z)
}
