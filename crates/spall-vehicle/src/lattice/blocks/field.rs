//! The displacements that blocks follow: a copy of the lattice's, which may lag it a little.

use glam::{UVec3, Vec3, Vec3A};

use super::Cell;
use crate::lattice::Lattice;

/// Planes nearer than this share of a step to a cell's side count as that side.
const NEAR: f32 = 0.05;

#[derive(Debug, Clone)]
pub(super) struct Field {
    min: Vec3A,
    pub(super) step: Vec3A,
    /// The last node's place, in steps.
    last: Vec3A,
    counts: UVec3,
    /// From a node to the next along each axis, in `nodes`. One conversion of their sum is cheaper than three.
    strides: Vec3A,
    /// In the lattice's order.
    pub(super) nodes: Vec<Vec3A>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Survey {
    pub nodes: usize,
    /// Whether any has moved since the last build.
    pub has_moved: bool,
    /// The box around the undented places of the dented ones, and their largest displacement, which is 0 if none is.
    pub low: Vec3A,
    pub high: Vec3A,
    pub deepest: f32,
}

impl Field {
    pub fn of(lattice: &Lattice) -> Self {
        let nodes = lattice.nodes().iter().map(|&node| Vec3A::from_vec4(node.into())).collect();
        Self {
            min: lattice.bounds().min.as_vec3a(),
            step: lattice.cell_size().as_vec3a(),
            strides: Vec3A::from_array(UVec3::AXES.map(|axis| lattice.index(axis) as f32)),
            last: (lattice.counts() - 1).as_vec3a(),
            counts: lattice.counts(),
            nodes,
        }
    }

    /// The lattice's longest side.
    pub(super) fn length(&self) -> f32 {
        (self.step * self.last).max_element()
    }

    /// In steps from the first node, and within the lattice.
    #[inline]
    fn place(&self, point: Vec3A) -> Vec3A {
        ((point - self.min) / self.step).max(Vec3A::ZERO).min(self.last)
    }

    fn index(&self, node: UVec3) -> usize {
        (node.x + self.counts.x * (node.z + self.counts.z * node.y)) as usize
    }

    #[inline(always)]
    pub(super) fn displacement_at(&self, point: Vec3A) -> Vec3A {
        let place = self.place(point);
        let low = place.floor().min(self.last - 1.0);
        let (share, first) = (place - low, low.dot(self.strides) as usize);
        let (row, layer) = (self.index(UVec3::Y), self.index(UVec3::Z));
        let nodes = &self.nodes[first..first + row + layer + 2];
        let blend = |a: Vec3A, b: Vec3A, share: f32| a + (b - a) * share;
        let near = blend(blend(nodes[0], nodes[1], share.x), blend(nodes[row], nodes[row + 1], share.x), share.y);
        let nodes = &nodes[layer..];
        let far = blend(blend(nodes[0], nodes[1], share.x), blend(nodes[row], nodes[row + 1], share.x), share.y);
        blend(near, far, share.z)
    }

    /// Puts back the nodes that are within `lag` of `followed`, and tells which are not.
    pub(super) fn lag_behind(&mut self, followed: &[Vec3], lag: f32) -> Vec<bool> {
        let nodes = self.nodes.iter_mut().enumerate();
        nodes
            .map(|(index, node)| {
                let before = followed.get(index).map_or(Vec3A::ZERO, |&node| node.into());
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
        let low = (self.place(cell.min.into()) + 1e-3).as_uvec3();
        let end = (self.place(cell.max.into()) + 1.999).as_uvec3();
        let (mut first, mut last, mut most, mut has_moved) = (Vec3A::MAX, Vec3A::MIN, 0.0f32, false);
        for y in low.y..end.y {
            for z in low.z..end.z {
                let row = self.index(UVec3::new(low.x, y, z))..self.index(UVec3::new(end.x, y, z));
                let mut place = UVec3::new(low.x, y, z).as_vec3a();
                for (node, &is_moved) in self.nodes[row.clone()].iter().zip(&moved[row]) {
                    let squared = node.length_squared();
                    has_moved |= is_moved;
                    if squared > slight * slight {
                        (first, last) = (first.min(place), last.max(place));
                        most = if squared > most { squared } else { most };
                    }
                    place += Vec3A::X;
                }
            }
        }
        let nodes = (end - low).element_product() as usize;
        Survey {
            nodes,
            has_moved,
            low: self.min + self.step * first,
            high: self.min + self.step * last,
            deepest: most.sqrt(),
        }
    }

    /// The cell's two sides along `axis`, and the planes of nodes between them, where a dented surface can crease.
    pub(super) fn planes(&self, cell: &Cell, axis: usize, is_dented: bool) -> Vec<f32> {
        let (low, high, step) = (cell.min[axis], cell.max[axis], self.step[axis]);
        let first = ((low - self.min[axis]) / step) as u32;
        let end = if is_dented { (((high - self.min[axis]) / step) as u32 + 1).min(self.counts[axis]) } else { 0 };
        let mut planes = Vec::with_capacity(2 + end.saturating_sub(first) as usize);
        planes.push(low);
        for node in first..end {
            let at = self.min[axis] + step * node as f32;
            if at > low + NEAR * step && at < high - NEAR * step {
                planes.push(at);
            }
        }
        planes.push(high);
        planes
    }
}
