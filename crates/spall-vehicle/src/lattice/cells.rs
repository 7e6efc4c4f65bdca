//! Keeps cells from turning inside out.
//!
//! Anywhere in a trilinear cell, the Jacobian is a weighted mean of the 64 triple products of one X, one Y and one Z
//! edge. So a floor under those 64 is a floor under the whole cell, which a test of its corners alone is not.

use glam::{UVec3, Vec3, Vec3A, Vec4};

use super::{Lattice, Node, displacement, grid};

/// The share of its volume that every part of a cell keeps.
const LEAST_VOLUME: f32 = 0.08;
/// The shares of its step that a node tries in turn. With the last, its cells are as they were.
const SHARES: [f32; 5] = [1.0, 0.75, 0.5, 0.25, 0.0];

/// A push of more than this many cells that does not fit is made again in stages.
const DEEP_PUSH: f32 = 1.5;
const STAGES: u8 = 8;

/// A lattice's cells, each named by its first node.
struct Cells {
    firsts: Vec<usize>,
    /// From the first node to each corner. Bit 0 of a corner's number is X, bit 1 is Y and bit 2 is Z.
    corners: [usize; 8],
    size: Vec3A,
}

impl Lattice {
    /// Moves each node by its step, or by as much of it as its cells allow. Returns the longest move.
    pub(super) fn advance(&mut self, steps: &[Vec3]) -> f32 {
        let (cells, start) = (Cells::of(self), self.nodes.clone());
        let cells_deep =
            steps.iter().fold(0.0f32, |most, &step| most.max((step / Vec3::from(cells.size)).abs().max_element()));
        // Backing off spreads from cell to cell, and can undo all of a deep push. In stages, it undoes only the last.
        if !self.advance_once(&cells, steps, cells_deep <= DEEP_PUSH) {
            self.nodes.copy_from_slice(&start);
            let stage: Vec<Vec3> = steps.iter().map(|&step| step / f32::from(STAGES)).collect();
            for _ in 0..STAGES {
                self.advance_once(&cells, &stage, true);
            }
        }
        let moves =
            self.nodes.iter().zip(start).map(|(&node, old)| displacement(node).distance_squared(displacement(old)));
        moves.fold(0.0f32, f32::max).sqrt()
    }

    /// Returns false, and leaves the work half done, if a node would have to back off and may not.
    fn advance_once(&mut self, cells: &Cells, steps: &[Vec3], may_back_off: bool) -> bool {
        let before = self.nodes.clone();
        let mut tries = vec![0u8; steps.len()];
        let step_of = |at: usize, tries: &[u8]| steps[at] * SHARES[tries[at] as usize];
        let mut moving: Vec<usize> = (0..steps.len()).filter(|&at| steps[at] != Vec3::ZERO).collect();
        let (mut is_unchecked, mut is_moving) = (vec![false; steps.len()], vec![false; steps.len()]);
        while !moving.is_empty() {
            for at in moving.drain(..) {
                self.nodes[at] = (displacement(before[at]) + step_of(at, &tries)).extend(before[at][3]).into();
                is_moving[at] = false;
                for corner in cells.corners {
                    is_unchecked[at.saturating_sub(corner)] = true;
                }
            }
            for &cell in &cells.firsts {
                if !std::mem::take(&mut is_unchecked[cell]) || cells.is_above(&self.nodes, cell, LEAST_VOLUME) {
                    continue;
                }
                for at in cells.corners.map(|corner| cell + corner) {
                    if !is_moving[at] && step_of(at, &tries) != Vec3::ZERO {
                        if !may_back_off {
                            return false;
                        }
                        is_moving[at] = true;
                        tries[at] += 1;
                        moving.push(at);
                    }
                }
            }
        }
        true
    }

    pub(super) fn has_no_inverted_cell(&self) -> bool {
        let cells = Cells::of(self);
        cells.firsts.iter().all(|&cell| cells.is_above(&self.nodes, cell, 0.0))
    }
}

impl Cells {
    fn of(lattice: &Lattice) -> Self {
        let (y, z) = (lattice.index(UVec3::Y), lattice.index(UVec3::Z));
        let mut firsts = Vec::with_capacity(lattice.nodes.len());
        firsts.extend(grid(UVec3::ZERO, lattice.counts - 1).map(|cell| lattice.index(cell)));
        let corners = [0, 1, y, y + 1, z, z + 1, y + z, y + z + 1];
        Self { firsts, corners, size: lattice.cell_size().as_vec3a() }
    }

    /// Whether every part of the cell has more than this share of its volume.
    #[inline(never)]
    fn is_above(&self, nodes: &[Node], cell: usize, volume: f32) -> bool {
        let moves = self.corners.map(|corner| Vec3A::from_vec4(nodes[cell + corner].into()));
        let edge = |from: usize, bit: usize, axis: Vec3A| moves[from + bit] - moves[from] + axis * self.size;
        // One Y edge in each lane.
        let [a, b, c, d] = [0, 1, 4, 5].map(|from| edge(from, 2, Vec3A::Y));
        let (yx, yy, yz) =
            (Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y), Vec4::new(a.z, b.z, c.z, d.z));
        let zs = [0, 1, 2, 3].map(|from| edge(from, 4, Vec3A::Z));
        let floor = Vec4::splat(volume * self.size.x * self.size.y * self.size.z);
        [0, 2, 4, 6].into_iter().all(|from| {
            let x = edge(from, 1, Vec3A::X);
            let face = [yz * x.y - yy * x.z, yx * x.z - yz * x.x, yy * x.x - yx * x.y];
            zs.iter().all(|z| (face[0] * z.x + face[1] * z.y + face[2] * z.z).cmpgt(floor).all())
        })
    }
}
