//! A loose island gives way to its loads as one body. What each chunk needs to keep up is a load on its bonds.

use glam::{DMat3, DVec3};

use super::model::load_about;
use super::solver::{Screw, ZERO, add_scaled};

/// A chunk's, with its centroid from the model's origin.
#[derive(Clone, Copy)]
pub struct Mass {
    pub mass: f64,
    pub centroid: DVec3,
    pub inertia: f64,
}

/// Chunks taken together, about the model's origin.
pub struct Whole {
    pub chunks: Vec<Mass>,
    mass: f64,
    moment: DVec3,
    inertia: DMat3,
    load: Screw,
}

/// How they all move.
pub struct Flight {
    center: DVec3,
    spin: DVec3,
    acceleration: DVec3,
    turning: DVec3,
}

#[inline(never)]
fn with_point(inertia: DMat3, mass: f64, at: DVec3, own: f64) -> DMat3 {
    let moment = at * mass;
    let diagonal = DMat3::from_diagonal(DVec3::splat(own + moment.dot(at)));
    inertia + diagonal - DMat3::from_cols(moment * at.x, moment * at.y, moment * at.z)
}

impl Default for Whole {
    fn default() -> Self {
        Self { chunks: Vec::new(), mass: 0.0, moment: DVec3::ZERO, inertia: DMat3::ZERO, load: ZERO }
    }
}

impl Whole {
    /// `load` is about its centroid.
    #[inline(never)]
    pub fn add(&mut self, chunk: Mass, load: Screw) {
        self.chunks.push(chunk);
        self.mass += chunk.mass;
        self.moment += chunk.centroid * chunk.mass;
        self.inertia = with_point(self.inertia, chunk.mass, chunk.centroid, chunk.inertia);
        self.load = add_scaled(&self.load, &load_about(load, -chunk.centroid), 1.0);
    }

    /// By Newton's and Euler's equations.
    pub fn flight(&self, spin: DVec3) -> Flight {
        let center = self.moment / self.mass;
        let (inertia, [force, moment]) =
            (with_point(self.inertia, -self.mass, center, 0.0), load_about(self.load, center));
        let turning = inertia.inverse() * (moment - spin.cross(inertia * spin));
        Flight { center, spin, acceleration: force / self.mass, turning }
    }
}

impl Flight {
    /// About its centroid.
    pub fn load_on(&self, chunk: &Mass) -> Screw {
        let arm = chunk.centroid - self.center;
        let acceleration = self.acceleration + self.turning.cross(arm) + self.spin.cross(self.spin.cross(arm));
        [acceleration * -chunk.mass, self.turning * -chunk.inertia]
    }
}
