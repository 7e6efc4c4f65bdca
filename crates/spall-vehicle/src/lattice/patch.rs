//! Where something touches a body, and the scratches that it leaves there.

use glam::{Vec2, Vec3, Vec4};

use super::Lattice;
use super::quad::{Quad, Runs, fade_each};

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

    /// How far each place is behind the surface.
    #[inline]
    pub fn depth_of(&self, place: Quad) -> Vec4 {
        (place - Quad::splat(self.origin)).dot(Quad::splat(self.direction))
    }

    /// How far each place is beside the rectangle, along each axis, in units of `unit`.
    #[inline]
    pub fn offset_of(&self, place: Quad, unit: Vec2) -> [Vec4; 2] {
        let along = |axis: usize| {
            let flat = (place - Quad::splat(self.origin)).dot(Quad::splat(self.axes[axis]));
            (flat - flat.max(Vec4::splat(self.min[axis])).min(Vec4::splat(self.max[axis]))) * (1.0 / unit[axis])
        };
        [along(0), along(1)]
    }
}

impl Lattice {
    /// Takes `amount` of the paint that is left under the patch. Returns whether any node changed.
    pub fn scratch(&mut self, patch: &Patch, amount: f32) -> bool {
        let (footprint, runs, amount) = (Footprint::new(self, patch), Runs::of(self), amount.min(1.0));
        let mut has_changed = false;
        for (number, nodes) in self.nodes.chunks_mut(4).enumerate() {
            let run = runs.read(number, nodes);
            let place = run.rest + run.displacement;
            let depth = footprint.depth_of(place).abs() * (1.0 / footprint.cell_depth) - 0.5;
            if depth.cmpge(Vec4::ONE).all() {
                continue;
            }
            let [u, v] = footprint.offset_of(place, footprint.cell);
            let gain = (1.0 - run.scratch) * fade_each(depth) * fade_each((u * u + v * v).sqrt() * 1.5) * amount;
            // Too little to see is no change, so that worn paint stops causing uploads.
            let is_seen = gain.cmpgt(Vec4::splat(1e-3));
            has_changed |= is_seen.any();
            let worn = Vec4::select(is_seen, (run.scratch + gain).min(Vec4::ONE), run.scratch);
            for (node, scratch) in nodes.iter_mut().zip(worn.to_array()) {
                node[3] = scratch;
            }
        }
        has_changed
    }
}
