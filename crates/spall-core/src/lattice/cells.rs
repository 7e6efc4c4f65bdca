//! Keeps cells from turning inside out.
//!
//! Anywhere in a trilinear cell, the Jacobian is a weighted mean of the 64 triple products of one X, one Y and one Z
//! edge. So a floor under those 64 is a floor under the whole cell, which a test of its corners alone is not.

use glam::{UVec3, Vec3, Vec4};

use super::{Lattice, Node, displacement, grid};

/// The share of its volume that every part of a cell keeps.
const LEAST_VOLUME: f32 = 0.08;
/// The shares of its step that a node tries in turn. With the last, its cells are as they were.
const SHARES: [f32; 6] = [1.0, 0.8, 0.6, 0.4, 0.2, 0.0];

impl Lattice {
    /// Moves each node by its step, or by as much of it as its cells allow. Returns the longest move.
    pub(super) fn advance(&mut self, steps: &[Vec3]) -> f32 {
        let before = self.nodes.clone();
        let mut tries = vec![0u8; steps.len()];
        let mut moved: Vec<bool> = steps.iter().map(|&step| step != Vec3::ZERO).collect();
        let step_of = |at: usize, tries: &[u8]| steps[at] * SHARES[tries[at] as usize];
        while moved.contains(&true) {
            for (at, node) in self.nodes.iter_mut().enumerate().filter(|&(at, _)| moved[at]) {
                *node = (displacement(before[at]) + step_of(at, &tries)).extend(node[3]).into();
            }
            let unchecked = std::mem::replace(&mut moved, vec![false; steps.len()]);
            for cell in grid(UVec3::ZERO, self.counts - 1) {
                let corners = self.corners(cell);
                if corners.iter().any(|&at| unchecked[at]) && !self.is_above(corners, LEAST_VOLUME) {
                    for at in corners {
                        if !moved[at] && step_of(at, &tries) != Vec3::ZERO {
                            moved[at] = true;
                            tries[at] += 1;
                        }
                    }
                }
            }
        }
        (0..steps.len()).fold(0.0f32, |most, at| most.max(step_of(at, &tries).length_squared())).sqrt()
    }

    pub(super) fn are_all_cells_above(&self, volume: f32) -> bool {
        grid(UVec3::ZERO, self.counts - 1).all(|cell| self.is_above(self.corners(cell), volume))
    }

    /// Bit 0 of a corner's number is X, bit 1 is Y and bit 2 is Z.
    #[inline]
    fn corners(&self, cell: UVec3) -> [usize; 8] {
        let (at, y, z) = (self.index(cell), self.index(UVec3::Y), self.index(UVec3::Z));
        [at, at + 1, at + y, at + y + 1, at + z, at + z + 1, at + y + z, at + y + z + 1]
    }

    /// Whether every part of the cell has more than this share of its volume.
    #[inline(never)]
    fn is_above(&self, corners: [usize; 8], volume: f32) -> bool {
        let size = self.cell_size().as_vec3();
        let node = |corner: usize| -> Node { self.nodes[corners[corner]] };
        let edge =
            |from: usize, bit: usize, rest: Vec3| displacement(node(from + bit)) - displacement(node(from)) + rest;
        let xs = [0, 2, 4, 6].map(|from| edge(from, 1, Vec3::X * size));
        let ys = [0, 1, 4, 5].map(|from| edge(from, 2, Vec3::Y * size));
        let zs = [0, 1, 2, 3].map(|from| edge(from, 4, Vec3::Z * size));
        // One Z edge in each lane.
        let lanes = |axis: usize| Vec4::new(zs[0][axis], zs[1][axis], zs[2][axis], zs[3][axis]);
        let (zx, zy, zz) = (lanes(0), lanes(1), lanes(2));
        let floor = Vec4::splat(volume * size.element_product());
        xs.iter().all(|x| {
            ys.iter().all(|&y| {
                let face = x.cross(y);
                (zx * face.x + zy * face.y + zz * face.z).cmpgt(floor).all()
            })
        })
    }
}
