//! What a body is made of: how stiff and how uneven it is at each node, and how deep it can dent.

use glam::{UVec3, Vec3, Vec4};

use super::{Lattice, fade};
use spall_core::bounds::Bounds;
use spall_core::random::Random;

/// Shares of a dent's depth: the slow waves that keep a crushed side from looking flat, and each node's own stray.
const WARP: f32 = 0.13;
const STRAY: f32 = 0.025;

/// A box in the body's space whose stiffness is multiplied. Of zones that overlap, the last one counts.
#[derive(Debug, Clone, Copy)]
pub struct Zone {
    pub bounds: Bounds,
    pub stiffness: f32,
}

#[derive(Debug, Clone)]
pub struct Metal {
    /// For each node: the way that it strays as it is crushed, and one over its stiffness.
    pub(super) grain: Vec<Vec4>,
    pub(super) max_dent: f32,
}

impl Metal {
    pub fn new(lattice: &Lattice, stiffness: f32, zones: &[Zone], max_dent: f32) -> Self {
        let blend = 1.5 * lattice.cell_size().as_vec3();
        let softness_at = |place: Vec3| {
            zones.iter().fold(1.0, |softness, zone| {
                let outside = place - place.max(zone.bounds.min.as_vec3()).min(zone.bounds.max.as_vec3());
                softness + (1.0 / zone.stiffness - softness) * fade((outside / blend).length())
            })
        };
        let (center, half) = (lattice.bounds.center().as_vec3(), 0.5 * lattice.bounds.size().as_vec3());
        let grain_at = |(node, rest)| unevenness(node, (rest - center) / half).extend(softness_at(rest) / stiffness);
        Self { grain: lattice.rest_places().map(grain_at).collect(), max_dent }
    }
}

/// The place runs from -1 to 1 across the body.
fn unevenness(node: UVec3, Vec3 { x, y, z }: Vec3) -> Vec3 {
    let warp = Vec3::new(wave(0.7 * z + 0.3 * y + 0.2), wave(0.8 * x + 0.45 * z), wave(0.9 * x - 0.3 * y));
    WARP * warp + STRAY * Random::new(u64::from(node.x | node.y << 10 | node.z << 20)).in_cube().as_vec3()
}

/// Like a sine with a period of 1, of parabolas.
fn wave(phase: f32) -> f32 {
    let t = 2.0 * (phase - phase.floor()) - 1.0;
    4.0 * t * (1.0 - t.abs())
}
