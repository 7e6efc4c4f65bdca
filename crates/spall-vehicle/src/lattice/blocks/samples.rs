//! Clips a shape to a cell, as points: wherever a line or a plane of the lattice meets the clipped shape's outside.
//! The dents are linear between the lattice's planes, so these are the only places where a block can have a corner.

use glam::Vec3A;

use super::shape::{Piercer, Shape, TOUCH};
use super::{Cell, Field};

/// In steps. A block can bridge a dent that goes on into it from this far outside its cell.
const BRIDGE: f32 = 2.5;

#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    pub rest: Vec3A,
    pub dented: Vec3A,
    /// Out of the undented shape. Zero for a point inside it.
    pub normal: Vec3A,
    /// The cell's block must reach those that are in the cell. It must cover none, in the cell or not.
    pub is_in_cell: bool,
    /// Those in the middle of a patch only show how it twists.
    pub is_corner: bool,
}

pub(super) struct Samples<'a> {
    pub list: Vec<Sample>,
    pub planes: [Vec<f32>; 3],
    /// About how many corners the shape's edges give the clipped shape.
    pub edge_ends: usize,
    pub cell: &'a Cell,
    pub field: &'a Field,
}

impl<'a> Samples<'a> {
    pub fn new(shape: &Shape, cell: &'a Cell, field: &'a Field, planes: [Vec<f32>; 3]) -> Self {
        let mut samples = Self { list: Vec::with_capacity(128), planes: Default::default(), edge_ends: 0, cell, field };
        let mut piercer = Piercer::default();
        for axis in if shape.walls.is_empty() { 0..0 } else { 0..3 } {
            let beyond = BRIDGE * field.step * Vec3A::AXES[axis];
            piercer.aim(shape, axis, Vec3A::from(cell.min) - beyond, Vec3A::from(cell.max) + beyond);
            // Lines along X also give the cell's corners that are inside the shape.
            if axis == 0 || piercer.crosses_a_wall() {
                samples.add_lines(&piercer, &planes, axis);
            }
        }
        for edge in &shape.edges {
            let before = samples.list.len();
            samples.add_edge(edge, &planes);
            samples.edge_ends += usize::from(samples.list.len() > before);
        }
        for sample in &mut samples.list {
            sample.dented += field.displacement_at(sample.rest);
        }
        samples.planes = planes;
        samples
    }

    #[inline]
    fn add(&mut self, rest: Vec3A, normal: Vec3A, is_in_cell: bool, is_corner: bool) {
        self.list.push(Sample { rest, dented: rest, normal, is_in_cell, is_corner });
    }

    fn add_lines(&mut self, piercer: &Piercer, planes: &[Vec<f32>; 3], axis: usize) {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let (low, high) = (self.cell.min[axis], self.cell.max[axis]);
        let (along, reach) = (Vec3A::AXES[axis], BRIDGE * self.field.step[axis]);
        let (last_i, last_j) = (2 * planes[u].len() - 2, 2 * planes[v].len() - 2);
        // In half steps: the even lines pass through nodes, and the odd ones through the middles of patches.
        let half_step = |planes: &[f32], index: usize| 0.5 * (planes[index / 2] + planes[index.div_ceil(2)]);
        for i in 0..last_i + 1 {
            let row = Vec3A::AXES[u] * half_step(&planes[u], i);
            for (step, (&near, &far)) in planes[v].iter().zip(&planes[v][i % 2..]).enumerate() {
                let (j, foot) = (2 * step + i % 2, row + Vec3A::AXES[v] * (0.5 * (near + far)));
                let Some(ends) = piercer.pierce(foot) else { continue };
                if ends[0].0 > high + TOUCH || ends[1].0 < low - TOUCH {
                    continue;
                }
                let is_cell_edge = (i == 0 || i == last_i) && (j == 0 || j == last_j);
                for (at, normal) in ends {
                    let within = if at < low {
                        low
                    } else if at > high {
                        high
                    } else {
                        at
                    };
                    let beyond = (at - within).abs();
                    if beyond < reach {
                        self.add(foot + along * at, normal, beyond <= TOUCH, beyond <= TOUCH && i % 2 == 0);
                    }
                    if beyond > TOUCH && is_cell_edge && axis == 0 {
                        self.add(foot + along * within, Vec3A::ZERO, true, true);
                    }
                }
            }
        }
    }

    fn add_edge(&mut self, &[from, to, normal]: &[Vec3A; 3], planes: &[Vec<f32>; 3]) {
        let (min, max) = (Vec3A::from(self.cell.min) - TOUCH, Vec3A::from(self.cell.max) + TOUCH);
        if from.min(to).cmpgt(max).any() || from.max(to).cmplt(min).any() {
            return;
        }
        let span = to - from;
        // The lines have already met every plane along an edge that is one of them.
        let is_on_side = from.cmplt(min + 2.0 * TOUCH) | from.cmpgt(max - 2.0 * TOUCH);
        if (is_on_side & span.abs().cmplt(Vec3A::splat(TOUCH))).bitmask().count_ones() == 2 {
            return;
        }
        let mut offer = |point: Vec3A| {
            if point.cmpge(min).all() && point.cmple(max).all() {
                self.add(point, normal, true, true);
            }
        };
        offer(from);
        offer(to);
        for (axis, planes) in planes.iter().enumerate() {
            for plane in planes {
                let share = (plane - from[axis]) / span[axis];
                if share > 0.0 && share < 1.0 {
                    offer(from + span * share);
                }
            }
        }
    }
}
