//! Planes across each axis of the bounds.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;

use super::check_range;
use super::knife::Knife;
use crate::Result;
use crate::bounds::Bounds;
use crate::cut::{Piece, Plane, uncut};
use crate::frame::Frame;
use crate::mesh::Solid;
use crate::random::Random;

/// Of the average piece: a cut that would leave less is not made.
const LEAST_SHARE: f64 = 0.05;
/// In choosing planes for a number of pieces, how much a miss counts against cells that are far from cubes.
const MISS_WEIGHT: f64 = 3.0;

#[derive(Debug, Clone)]
pub struct Slices {
    pub planes: Planes,
    /// With N planes on an axis each owns 1/N of it. At 1, a plane may shift as far as the edge of its share.
    pub linear_noise: f64,
    /// The most that a normal may tilt, in radians.
    pub angular_noise: f64,
}

#[derive(Debug, Clone, Copy)]
pub enum Planes {
    PerAxis([usize; 3]),
    /// As many as give about this number of pieces.
    ForPieces(usize),
}

impl Slices {
    /// Returns the number of pieces asked for.
    pub(super) fn validate(&self) -> Result<usize> {
        check_range("linearNoise", self.linear_noise, 0.0, 1.0, "from 0 to 1")?;
        check_range("angularNoise", self.angular_noise, 0.0, FRAC_PI_2, "from 0 to a right angle")?;
        Ok(self.asked())
    }

    #[inline(never)]
    fn asked(&self) -> usize {
        match self.planes {
            Planes::PerAxis(counts) => counts.iter().fold(1, |all, count| count.saturating_add(1).saturating_mul(all)),
            Planes::ForPieces(pieces) => pieces,
        }
    }

    pub(super) fn cut(&self, solid: &Solid, random: &mut Random) -> Result<Vec<Piece>> {
        let counts = match self.planes {
            Planes::PerAxis(counts) => counts,
            Planes::ForPieces(pieces) => counts_for(pieces, solid.bounds.size()),
        };
        let planes: Vec<Vec<Plane>> =
            (0..3).map(|axis| self.planes(&solid.bounds, axis, counts[axis], random)).collect();
        Knife::run(solid, self.asked(), LEAST_SHARE, &mut |knife| {
            let mut pieces = vec![uncut(solid)];
            for planes in &planes {
                for piece in std::mem::take(&mut pieces) {
                    knife.cut_along(piece, planes, &mut pieces)?;
                }
            }
            Ok(pieces)
        })
    }

    fn planes(&self, bounds: &Bounds, axis: usize, count: usize, random: &mut Random) -> Vec<Plane> {
        let Frame { normal, u, v } = Frame::new(DVec3::AXES[axis]);
        let plane = |index: usize| {
            let (even, shift) = ((index + 1) as f64 / (count + 1) as f64, self.linear_noise * random.signed());
            let edge = (index + usize::from(shift > 0.0)) as f64 / count as f64;
            let mut point = bounds.center();
            point[axis] = bounds.min[axis] + bounds.size()[axis] * (even + shift.abs() * (edge - even));
            let (sideways, ahead) = libm::sincos(self.angular_noise * random.unit().sqrt());
            let (sine, cosine) = libm::sincos(TAU * random.unit());
            let normal = normal * ahead + (u * cosine + v * sine) * sideways;
            Plane { normal, offset: normal.dot(point) }
        };
        (0..count).map(plane).collect()
    }
}

/// Planes on each axis that divide a box into about `pieces` cells, as near to cubes as can be.
fn counts_for(pieces: usize, size: DVec3) -> [usize; 3] {
    let mut best = (f64::INFINITY, [0; 3]);
    for x in 1..=pieces {
        for y in 1..=pieces / x {
            let z = (pieces + x * y / 2) / (x * y);
            let miss = (x * y * z).abs_diff(pieces) as f64 / pieces as f64;
            let cost = (size / DVec3::new(x as f64, y as f64, z as f64)).length() * (1.0 + MISS_WEIGHT * miss);
            if cost < best.0 {
                best = (cost, [x - 1, y - 1, z - 1]);
            }
        }
    }
    best.1
}
