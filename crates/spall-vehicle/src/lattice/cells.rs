//! Keeps cells from turning inside out.
//!
//! Anywhere in a trilinear cell, the Jacobian is a weighted mean of the 64 triple products of one X, one Y and one Z
//! edge. So a floor under those 64 is a floor under the whole cell, which a test of its corners alone is not.

use glam::{UVec3, Vec4};

use super::quad::Quad;
use super::{Lattice, Node};

/// The share of its volume that every part of a cell keeps.
const LEAST_VOLUME: f32 = 0.08;
/// The shares of its step that a node tries in turn. With the last, its cells are as they were.
const SHARES: [f32; 4] = [1.0, 0.65, 0.3, 0.0];
const LAST_TRY: u8 = SHARES.len() as u8 - 1;

/// A push of more than this many cells that does not fit is made again in stages.
const DEEP_PUSH: f32 = 1.5;
const STAGES_PER_CELL: f32 = 1.25;
const MOST_STAGES: f32 = 8.0;

/// A lattice's cells, each named by its first node.
struct Cells {
    /// For each node, whether it names a cell.
    is_first: Vec<bool>,
    /// From the first node to each corner. Bit 0 of a corner's number is X, bit 1 is Y and bit 2 is Z.
    corners: [usize; 8],
    size: Vec4,
}

impl Lattice {
    /// Moves each node by its step, or by as much of it as its cells allow. Returns the longest move.
    pub(super) fn advance(&mut self, steps: &[Vec4]) -> f32 {
        let (cells, start) = (Cells::of(self), self.nodes.clone());
        let longest = steps.iter().fold(Vec4::ZERO, |most, step| most.max(step.abs()));
        let cells_deep = (longest.truncate() / cells.size.truncate()).max_element();
        let first_tries =
            || steps.iter().map(|&step| if step == Vec4::ZERO { LAST_TRY } else { 0 }).collect::<Vec<_>>();
        // Backing off spreads from cell to cell, and can undo all of a deep push. In stages, it undoes only the last.
        if !self.advance_once(&cells, &start, steps, &mut first_tries(), cells_deep <= DEEP_PUSH) {
            self.nodes.copy_from_slice(&start);
            let stages = (STAGES_PER_CELL * cells_deep).ceil().min(MOST_STAGES);
            let stage: Vec<Vec4> = steps.iter().map(|&step| step / stages).collect();
            // A node that has backed off would only do so again.
            let mut tries = first_tries();
            for _ in 0..stages as u8 {
                self.advance_once(&cells, &self.nodes.clone(), &stage, &mut tries, true);
            }
        }
        let moves = self.nodes.iter().zip(&start).map(|(&node, &old)| Vec4::from(node).distance_squared(old.into()));
        moves.fold(0.0, |most, squared| if squared > most { squared } else { most }).sqrt()
    }

    /// Returns false, and leaves the work half done, if a node would have to back off and may not.
    fn advance_once(
        &mut self,
        cells: &Cells,
        before: &[Node],
        steps: &[Vec4],
        tries: &mut [u8],
        may_back_off: bool,
    ) -> bool {
        let mut is_touched: Vec<bool> = tries.iter().map(|&tries| tries < LAST_TRY).collect();
        for (((node, &old), &step), &tries) in self.nodes.iter_mut().zip(before).zip(steps).zip(&*tries) {
            if tries < LAST_TRY {
                *node = (Vec4::from(old) + step * SHARES[tries as usize]).into();
            }
        }
        // From the nodes that moved to the cells that have one for a corner, an axis at a time.
        for stride in [1, 2, 4].map(|corner| cells.corners[corner]) {
            let ahead = is_touched[stride..].to_vec();
            is_touched.iter_mut().zip(ahead).for_each(|(own, ahead)| *own |= ahead);
        }
        let mut is_checked = cells.is_first.clone();
        let mut unchecked = Vec::with_capacity(2 * steps.len());
        for (cell, (is_checked, is_touched)) in is_checked.iter_mut().zip(is_touched).enumerate() {
            if *is_checked && is_touched && !cells.is_above(&self.nodes, cell, LEAST_VOLUME) {
                if !may_back_off {
                    return false;
                }
                *is_checked = false;
                unchecked.push(cell);
            }
        }
        let place = |nodes: &mut [Node], is_checked: &mut [bool], unchecked: &mut Vec<usize>, at: usize, tries: u8| {
            nodes[at] = (Vec4::from(before[at]) + steps[at] * SHARES[tries as usize]).into();
            for corner in cells.corners {
                if is_checked.get_mut(at.wrapping_sub(corner)).is_some_and(std::mem::take) {
                    unchecked.push(at - corner);
                }
            }
        };
        let mut next = 0;
        while let Some(&cell) = unchecked.get(next) {
            next += 1;
            // A cell is put right at once, so that its neighbors are checked again only once.
            while !cells.is_above(&self.nodes, cell, LEAST_VOLUME) {
                let corners = cells.corners.map(|corner| cell + corner);
                let least = corners.iter().fold(LAST_TRY, |least, &at| least.min(tries[at]));
                if least == LAST_TRY {
                    break;
                }
                for at in corners {
                    // Those that have backed off least go first, or a node would give way for each of its cells.
                    if tries[at] == least {
                        tries[at] += 1;
                        place(&mut self.nodes, &mut is_checked, &mut unchecked, at, tries[at]);
                    }
                }
            }
            is_checked[cell] = true;
        }
        true
    }

    pub(super) fn has_no_inverted_cell(&self) -> bool {
        let cells = Cells::of(self);
        (0..self.nodes.len()).all(|cell| !cells.is_first[cell] || cells.is_above(&self.nodes, cell, 0.0))
    }
}

impl Cells {
    fn of(lattice: &Lattice) -> Self {
        let (y, z) = (lattice.index(UVec3::Y), lattice.index(UVec3::Z));
        let mut is_first = vec![false; lattice.nodes.len()];
        for layer in is_first.chunks_mut(y).rev().skip(1) {
            for row in layer.chunks_mut(z).rev().skip(1) {
                row[..z - 1].fill(true);
            }
        }
        let corners = [0, 1, y, y + 1, z, z + 1, y + z, y + z + 1];
        Self { is_first, corners, size: lattice.cell_size().as_vec3().extend(0.0) }
    }

    /// Whether every part of the cell has more than this share of its volume.
    #[inline(always)]
    fn is_above(&self, nodes: &[Node], cell: usize, volume: f32) -> bool {
        let pair = |corner: usize| {
            let ends = &nodes[cell + self.corners[corner]..][..2];
            (Vec4::from(ends[0]), Vec4::from(ends[1]))
        };
        let ((a, b), (c, d), (e, f), (g, h)) = (pair(0), pair(2), pair(4), pair(6));
        let floor = volume * self.size.x * self.size.y * self.size.z;
        // Most cells pass a far cheaper test: the least length of the edges along each axis, against their most lean.
        let span = |[a, b, c, d]: [Vec4; 4]| {
            let low = a.min(b).min(c.min(d));
            (low + self.size, a.max(b).max(c.max(d)).max(-low))
        };
        let (long_x, x) = span([b - a, d - c, f - e, h - g]);
        let (long_y, y) = span([c - a, d - b, g - e, h - f]);
        let (long_z, z) = span([e - a, f - b, g - c, h - d]);
        let (p, q, r) = (long_x.x, long_y.y, long_z.z);
        let least = p * (q * r - y.z * z.y) - x.y * (r * y.x + y.z * z.x) - x.z * (q * z.x + y.x * z.y);
        (p > 0.0 && q > 0.0 && r > 0.0 && least > floor) || self.has_all_products_above([a, b, c, d, e, f, g, h], floor)
    }

    #[inline(always)]
    fn has_all_products_above(&self, moves: [Vec4; 8], floor: f32) -> bool {
        let edge = |from: usize, bit: usize, axis: Vec4| moves[from + bit] - moves[from] + axis * self.size;
        let y = |from| edge(from, 2, Vec4::Y);
        let (ys, _) = Quad::gather([y(0), y(1), y(4), y(5)]);
        let splat = |edge: Vec4| Quad::splat(edge.truncate());
        let z = |from| splat(edge(from, 4, Vec4::Z));
        let zs = [z(0), z(1), z(2), z(3)];
        let least = |from| {
            let face = splat(edge(from, 1, Vec4::X)).cross(ys);
            face.dot(zs[0]).min(face.dot(zs[1])).min(face.dot(zs[2]).min(face.dot(zs[3])))
        };
        least(0).min(least(2)).min(least(4).min(least(6))).cmpgt(Vec4::splat(floor)).all()
    }
}
