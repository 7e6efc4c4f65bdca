//! Volume, centroid and inertia, from signed tetrahedra between each triangle and one origin.

use std::ops::{AddAssign, SubAssign};

use glam::{DMat3, DQuat, DVec3};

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
    #[inline]
    pub fn of_triangle([a, b, c]: Corners, origin: DVec3) -> Self {
        let (a, b, c) = (a - origin, b - origin, c - origin);
        let volume = a.dot(b.cross(c));
        let sum = a + b + c;
        let product = |v: DVec3| v * DVec3::new(v.y, v.z, v.x);
        Self {
            volume,
            first: volume * sum,
            squares: volume * (a * a + b * b + c * c + sum * sum),
            products: volume * (product(a) + product(b) + product(c) + product(sum)),
        }
    }

    pub fn volume(&self) -> f64 {
        self.volume / 6.0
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

impl SubAssign for Moments {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        self.volume -= other.volume;
        self.first -= other.first;
        self.squares -= other.squares;
        self.products -= other.products;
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
        let mut moments = Moments::default();
        triangles.for_each(|corners| moments += Moments::of_triangle(corners, origin));
        moments.to_mass(origin)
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
