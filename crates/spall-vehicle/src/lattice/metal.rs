//! What a body is made of: how stiff it is at each node, and how deep it can dent.

use super::{Lattice, fade};
use spall_core::bounds::Bounds;

/// A box in the body's space whose stiffness is multiplied. Of zones that overlap, the last one counts.
#[derive(Debug, Clone, Copy)]
pub struct Zone {
    pub bounds: Bounds,
    pub stiffness: f32,
}

#[derive(Debug, Clone)]
pub struct Metal {
    /// One over the stiffness, for each node.
    pub(super) softness: Vec<f32>,
    pub(super) max_dent: f32,
}

impl Metal {
    pub fn new(lattice: &Lattice, stiffness: f32, zones: &[Zone], max_dent: f32) -> Self {
        let blend = 1.5 * lattice.cell_size().as_vec3();
        let softness_at = |place: glam::Vec3| {
            zones.iter().fold(1.0, |softness, zone| {
                let outside = place - place.max(zone.bounds.min.as_vec3()).min(zone.bounds.max.as_vec3());
                softness + (1.0 / zone.stiffness - softness) * fade((outside / blend).length())
            })
        };
        Self { softness: lattice.rest_places().map(|(_, place)| softness_at(place) / stiffness).collect(), max_dent }
    }
}
