//! A box of the k-d tree that clips a shape.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use spall_core::NONE;

/// Plain words, so that a plan can travel to a worker and back.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    pub(super) shape: u32,
    /// In the undented body's space.
    pub(super) min: Vec3,
    pub(super) max: Vec3,
    /// The farthest that its hull strays from the dented surface.
    pub(super) error: f32,
    /// How much a cut is needed: the volume by which the hull strays past the goal.
    pub(super) cost: f32,
    /// Where it is cut, or would be. `NONE` if no cut would help.
    pub(super) axis: u32,
    pub(super) at: f32,
    /// The first of its two halves.
    pub(super) children: u32,
    /// For a leaf, its place in the list of blocks.
    pub(super) block: u32,
}

impl Cell {
    fn new(shape: u32, min: Vec3, max: Vec3) -> Self {
        Self { shape, min, max, error: 0.0, cost: 0.0, axis: NONE, at: 0.0, children: NONE, block: NONE }
    }

    pub(super) fn around(shape: u32, points: &[Vec3]) -> Self {
        let bounds = spall_core::bounds::Bounds::of(points.iter().map(|point| point.as_dvec3()));
        Self::new(shape, bounds.min.as_vec3(), bounds.max.as_vec3())
    }

    pub(super) fn halves(&self) -> [Self; 2] {
        let (mut low, mut high) = (self.max, self.min);
        (low[self.axis as usize], high[self.axis as usize]) = (self.at, self.at);
        [Self::new(self.shape, self.min, low), Self::new(self.shape, high, self.max)]
    }
}
