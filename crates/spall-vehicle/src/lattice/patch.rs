//! Where something touches a body, and the scratches that it leaves there.

use glam::{Vec2, Vec3};

use super::{Lattice, displacement, fade};

/// A rectangle on the body's surface, in the body's space.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    /// On the dented surface or the undented one.
    pub point: Vec3,
    /// Into the body, of length 1.
    pub direction: Vec3,
    /// The rectangle's first axis, of length 1. Its second is `direction × across`.
    pub across: Vec3,
    /// Its corners along those axes, from `point`.
    pub min: Vec2,
    pub max: Vec2,
}

/// A patch as one lattice sees it.
pub(super) struct Footprint {
    origin: Vec3,
    pub direction: Vec3,
    pub axes: [Vec3; 2],
    min: Vec2,
    max: Vec2,
    /// A cell's size along the two axes, and along the direction.
    pub cell: Vec2,
    pub cell_depth: f32,
    /// How far the surface has been pushed in here already.
    pub dent: f32,
}

impl Footprint {
    pub fn new(lattice: &Lattice, patch: &Patch) -> Self {
        let Patch { direction, across, .. } = *patch;
        let axes = [across, direction.cross(across)];
        let size = lattice.cell_size().as_vec3();
        let cell = Vec2::from(axes.map(|axis| (axis * size).length()));
        let point = patch.point.as_dvec3().max(lattice.bounds.min).min(lattice.bounds.max);
        let dent = (lattice.displacement_at(point).as_vec3().dot(direction)).max(0.0);
        // Half a cell more, or a thin pole would slip between the nodes.
        let (min, max) = (patch.min.min(-0.5 * cell), patch.max.max(0.5 * cell));
        let cell_depth = (direction * size).length();
        Self { origin: point.as_vec3() + direction * dent, direction, axes, min, max, cell, cell_depth, dent }
    }

    /// How far a place is behind the surface.
    #[inline]
    pub fn depth_of(&self, place: Vec3) -> f32 {
        (place - self.origin).dot(self.direction)
    }

    /// How far a place is beside the rectangle, along each axis.
    #[inline]
    pub fn offset_of(&self, place: Vec3) -> Vec2 {
        let flat = Vec2::from(self.axes.map(|axis| (place - self.origin).dot(axis)));
        flat - flat.max(self.min).min(self.max)
    }
}

impl Lattice {
    /// Takes `amount` of the paint that is left under the patch. Returns whether any node changed.
    pub fn scratch(&mut self, patch: &Patch, amount: f32) -> bool {
        let footprint = Footprint::new(self, patch);
        let mut has_changed = false;
        for ((_, rest), node) in self.rest_places().zip(&mut self.nodes) {
            let place = rest + displacement(*node);
            let depth = footprint.depth_of(place).abs() / footprint.cell_depth - 0.5;
            if depth >= 1.0 {
                continue;
            }
            let weight = fade(depth) * fade((footprint.offset_of(place) / footprint.cell).length() * 1.5);
            let gain = (1.0 - node[3]) * weight * amount.min(1.0);
            // Too little to see is no change, so that worn paint stops causing uploads.
            if gain > 1e-3 {
                node[3] = (node[3] + gain).min(1.0);
                has_changed = true;
            }
        }
        has_changed
    }
}
