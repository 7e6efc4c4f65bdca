//! The displacements that blocks follow: a copy of the lattice's, which may lag it a little.

use glam::{UVec3, Vec3};

use super::Cell;
use crate::lattice::Lattice;

/// Planes nearer than this share of a step to a cell's side count as that side.
const NEAR: f32 = 0.05;

#[derive(Debug, Clone)]
pub(super) struct Field {
    min: Vec3,
    pub(super) step: Vec3,
    counts: UVec3,
    /// In the lattice's order.
    pub(super) nodes: Vec<Vec3>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Survey {
    pub nodes: usize,
    /// Whether any has moved since the last build.
    pub has_moved: bool,
    /// The box around the undented places of the dented ones, and their largest displacement, which is 0 if none is.
    pub low: Vec3,
    pub high: Vec3,
    pub deepest: f32,
}

impl Field {
    pub fn of(lattice: &Lattice) -> Self {
        let nodes = lattice.nodes().iter().map(|node| Vec3::from_slice(node)).collect();
        Self {
            min: lattice.bounds().min.as_vec3(),
            step: lattice.cell_size().as_vec3(),
            counts: lattice.counts(),
            nodes,
        }
    }

    /// The lattice's longest side.
    pub(super) fn length(&self) -> f32 {
        (self.step * (self.counts - 1).as_vec3()).max_element()
    }

    /// In steps from the first node, and within the lattice.
    fn place(&self, point: Vec3) -> Vec3 {
        ((point - self.min) / self.step).max(Vec3::ZERO).min((self.counts - 1).as_vec3())
    }

    fn index(&self, node: UVec3) -> usize {
        (node.x + self.counts.x * (node.z + self.counts.z * node.y)) as usize
    }

    #[inline(never)]
    pub(super) fn displacement_at(&self, point: Vec3) -> Vec3 {
        let place = self.place(point);
        let low = place.as_uvec3().min(self.counts - 2);
        let share = place - low.as_vec3();
        let (first, row, layer) = (self.index(low), self.index(UVec3::Y), self.index(UVec3::Z));
        let along = |at: usize| self.nodes[at].lerp(self.nodes[at + 1], share.x);
        let across = |at: usize| along(at).lerp(along(at + row), share.y);
        across(first).lerp(across(first + layer), share.z)
    }

    /// Puts back the nodes that are within `lag` of `followed`, and tells which are not.
    pub(super) fn lag_behind(&mut self, followed: &[Vec3], lag: f32) -> Vec<bool> {
        let nodes = self.nodes.iter_mut().enumerate();
        nodes
            .map(|(index, node)| {
                let before = followed.get(index).copied().unwrap_or(Vec3::ZERO);
                let has_moved = node.distance_squared(before) > lag * lag;
                if !has_moved {
                    *node = before;
                }
                has_moved
            })
            .collect()
    }

    /// Surveys the nodes that move a point of the cell. Those displaced by less than `slight` count as undented.
    pub(super) fn survey(&self, cell: &Cell, moved: &[bool], slight: f32) -> Survey {
        // A side that lies in a plane of nodes is off it by a rounding error.
        let low = (self.place(cell.min) + 1e-3).as_uvec3();
        let end = (self.place(cell.max) + 1.999).as_uvec3();
        let mut survey = Survey { low: Vec3::MAX, high: Vec3::MIN, ..Survey::default() };
        for y in low.y..end.y {
            for z in low.z..end.z {
                for x in low.x..end.x {
                    let node = UVec3::new(x, y, z);
                    let (index, rest) = (self.index(node), self.min + self.step * node.as_vec3());
                    let squared = self.nodes[index].length_squared();
                    survey.nodes += 1;
                    survey.has_moved |= moved[index];
                    if squared > slight * slight {
                        (survey.low, survey.high) = (survey.low.min(rest), survey.high.max(rest));
                        survey.deepest = survey.deepest.max(squared.sqrt());
                    }
                }
            }
        }
        survey
    }

    /// The cell's two sides along `axis`, and the planes of nodes between them, where a dented surface can crease.
    pub(super) fn planes(&self, cell: &Cell, axis: usize, is_dented: bool) -> Vec<f32> {
        let (low, high, step) = (cell.min[axis], cell.max[axis], self.step[axis]);
        let mut planes = vec![low];
        for node in 0..self.counts[axis] {
            let at = self.min[axis] + step * node as f32;
            if is_dented && at > low + NEAR * step && at < high - NEAR * step {
                planes.push(at);
            }
        }
        planes.push(high);
        planes
    }
}
