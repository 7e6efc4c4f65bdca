//! Clips a shape to a cell, as points: wherever a line or a plane of the lattice meets the clipped shape's outside.
//! The dents are linear between the lattice's planes, so these are the only places where a block can have a corner.

use glam::Vec3;

use super::shape::{Shape, TOUCH};
use super::{Cell, Field};

#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    pub rest: Vec3,
    pub dented: Vec3,
    /// Out of the undented shape. Zero for a point inside it.
    pub normal: Vec3,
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
        for axis in 0..3 {
            samples.add_lines(shape, &planes, axis);
        }
        for edge in &shape.edges {
            let before = samples.list.len();
            samples.add_edge(edge, &planes);
            samples.edge_ends += usize::from(samples.list.len() > before);
        }
        samples.planes = planes;
        samples
    }

    #[inline(never)]
    fn add(&mut self, rest: Vec3, normal: Vec3, is_in_cell: bool, is_corner: bool) {
        self.list.push(Sample { rest, dented: rest + self.field.displacement_at(rest), normal, is_in_cell, is_corner });
    }

    fn add_lines(&mut self, shape: &Shape, planes: &[Vec<f32>; 3], axis: usize) {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let (low, high) = (self.cell.min[axis], self.cell.max[axis]);
        let (last_i, last_j) = (2 * planes[u].len() - 2, 2 * planes[v].len() - 2);
        // In half steps: the even lines pass through nodes, and the odd ones through the middles of patches.
        let half_step = |planes: &[f32], index: usize| 0.5 * (planes[index / 2] + planes[index.div_ceil(2)]);
        for i in 0..last_i + 1 {
            for j in (i % 2..last_j + 1).step_by(2) {
                let mut point = Vec3::ZERO;
                (point[u], point[v]) = (half_step(&planes[u], i), half_step(&planes[v], j));
                let Some(ends) = shape.pierce(point, axis) else { continue };
                if ends[0].0 > high + TOUCH || ends[1].0 < low - TOUCH {
                    continue;
                }
                let is_cell_edge = (i == 0 || i == last_i) && (j == 0 || j == last_j);
                for (at, normal) in ends {
                    point[axis] = at;
                    let within = at.max(low).min(high);
                    let beyond = (at - within).abs();
                    // A block can bridge a dent that goes on into it from the cell outside.
                    if beyond < 2.5 * self.field.step[axis] {
                        self.add(point, normal, beyond <= TOUCH, beyond <= TOUCH && i % 2 == 0);
                    }
                    if beyond > TOUCH && is_cell_edge && axis == 0 {
                        point[axis] = within;
                        self.add(point, Vec3::ZERO, true, true);
                    }
                }
            }
        }
    }

    fn add_edge(&mut self, &[from, to, normal]: &[Vec3; 3], planes: &[Vec<f32>; 3]) {
        let (min, max) = (self.cell.min - TOUCH, self.cell.max + TOUCH);
        if from.min(to).cmpgt(max).any() || from.max(to).cmplt(min).any() {
            return;
        }
        let span = to - from;
        // The lines have already met every plane along an edge that is one of them.
        let on_planes = (0..3).filter(|&axis| {
            span[axis].abs() < TOUCH && (from[axis] < min[axis] + 2.0 * TOUCH || from[axis] > max[axis] - 2.0 * TOUCH)
        });
        if on_planes.count() == 2 {
            return;
        }
        let mut offer = |point: Vec3| {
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
