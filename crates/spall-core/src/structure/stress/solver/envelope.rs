//! The direct solver: Cholesky's factors, stored from each row's first entry to its diagonal (Jennings, 1966).
//! A row is a body, and an entry is a block of six by six.

use std::array::from_fn;
use std::ops::Range;

use glam::{DVec3, Vec3A};

use super::level::{Body, Level};
use super::spring::Spring;

type Six = [f64; 6];
/// By columns.
type Block = [Six; 6];

const EMPTY: Block = [[0.0; 6]; 6];

#[derive(Default)]
pub struct Envelope {
    /// For each row, its first column, and where its diagonal is. A factored diagonal is stored as minus its inverse.
    rows: Vec<(usize, usize)>,
    pub blocks: Vec<Block>,
    values: Vec<Six>,
}

/// `from -= block * vector`.
#[inline(always)]
fn take(from: &mut Six, block: &Block, vector: impl Fn(usize) -> f64) {
    let mut left = *from;
    for (at, column) in block.iter().enumerate() {
        left = from_fn(|row| left[row] - column[row] * vector(at));
    }
    *from = left;
}

#[inline(never)]
fn take_plain(from: &mut Six, block: &Block, vector: &Six) {
    take(from, block, |at| vector[at]);
}

#[inline(never)]
fn take_transposed(from: &mut Six, block: &Block, vector: &Six) {
    for (value, column) in from.iter_mut().zip(block) {
        let [even, odd] = from_fn(|at| (0..3).map(|pair| column[2 * pair + at] * vector[2 * pair + at]).sum::<f64>());
        *value -= even + odd;
    }
}

/// `from -= a * b.transpose()`.
#[inline(never)]
fn take_product(from: &mut Block, a: &Block, b: &Block) {
    for (column, from) in from.iter_mut().enumerate() {
        take(from, a, |at| b[at][column]);
    }
}

/// Turns `block` into minus the inverse of its Cholesky factor. Its diagonal was `whole` before the factoring began.
fn inverse_factor(block: &mut Block, whole: &Six) {
    for at in 0..6 {
        // Rounding can leave a very weak hold with less than nothing.
        let (pivot, least) = (block[at][at].abs(), 1e-15 * whole[at]);
        let scale = 1.0 / if pivot > least { pivot } else { least }.sqrt();
        let factor: Six = from_fn(|row| if row > at { block[at][row] * scale } else { 0.0 });
        // The row operations that clear a column turn it into one of the inverse.
        block[at] = [0.0; 6];
        block[at][at] = -1.0;
        for column in &mut *block {
            let share = column[at] * scale;
            *column = from_fn(|row| column[row] - factor[row] * share);
            column[at] = share;
        }
    }
}

impl Envelope {
    /// About the multiplications that factoring would take, counted until they pass `limit`.
    pub fn cost(level: &Level, limit: u64) -> u64 {
        let mut cost = 0;
        for body in 1..level.bodies.len() {
            let width = (body - level.first_neighbor(body) + 1) as u64;
            cost += 80 * width * (width + 2);
            if cost > limit {
                break;
            }
        }
        cost
    }

    /// Makes room for a level.
    pub fn lay_out(&mut self, level: &Level) {
        let mut size = 0;
        for body in 1..level.bodies.len() {
            let first = level.first_neighbor(body);
            size += body - first + 1;
            self.rows.push((first - 1, size - 1));
        }
        (self.values, self.blocks) = (bytemuck::zeroed_vec(self.rows.len()), bytemuck::zeroed_vec(size));
    }

    pub fn add(&mut self, spring: &Spring, bodies: &[Body]) {
        let (ends, stiffness) = ([spring.high as usize, spring.low as usize], f64::from(spring.stiffness));
        // What a unit of the spring's load does to each body, and minus what a unit of its stretch does.
        let (mut units, mut loads) = ([EMPTY; 2], [EMPTY; 2]);
        for end in 0..1 + usize::from(spring.low > 0) {
            let (arm, sign) = (spring.point.as_dvec3() - bodies[ends[end]].center.as_dvec3(), [1.0, -1.0][end]);
            for (at, axis) in DVec3::AXES.iter().enumerate() {
                let (lever, moment) = (arm.cross(*axis) * sign, (spring.turning * Vec3A::AXES[at]).as_dvec3() * -sign);
                (units[end][at][at], units[end][at + 3][at + 3]) = (sign, sign);
                lever.write_to_slice(&mut units[end][at][3..]);
                loads[end][at] = units[end][at].map(|unit| unit * -stiffness);
                moment.write_to_slice(&mut loads[end][at + 3][3..]);
            }
            for other in 0..=end {
                let at = self.rows[ends[other] - 1].1 + ends[end] - ends[other];
                take_product(&mut self.blocks[at], &loads[other], &units[end]);
            }
        }
    }

    pub fn factor(&mut self, rows: Range<usize>) {
        for row in rows {
            let (first, diagonal) = self.rows[row];
            let (above, own) = self.blocks[..=diagonal].split_at_mut(diagonal + first - row);
            let [own @ .., pivot] = own else { return };
            let whole = from_fn(|at| pivot[at][at]);
            for column in first..row {
                let (its_first, its_diagonal) = self.rows[column];
                let (shared, at) = (column - first.max(its_first), column - first);
                let mut left = std::mem::replace(&mut own[at], EMPTY);
                for (ours, its) in own[at - shared..at].iter().zip(&above[its_diagonal - shared..]) {
                    take_product(&mut left, ours, its);
                }
                take_product(&mut own[at], &left, &above[its_diagonal]);
                take_product(pivot, &own[at], &own[at]);
            }
            inverse_factor(pivot, &whole);
        }
    }

    /// Rows go down as `steps` rise to their count, and then back up. All of them turn the bodies' loads into their motions.
    pub fn solve(&mut self, steps: Range<usize>, bodies: &mut [Body]) {
        let count = self.rows.len();
        for step in steps {
            let row = if step < count { step } else { 2 * count - 1 - step };
            let ((first, diagonal), body) = (self.rows[row], &mut bodies[row + 1]);
            let [blocks @ .., inverse] = &self.blocks[diagonal + first - row..=diagonal] else { return };
            let [values @ .., own] = &mut self.values[first..=row] else { return };
            let mut value = [0.0; 6];
            if step < count {
                let [force, moment] = body.load;
                let mut load = [force.y, force.z, force.x, moment.x, moment.y, moment.z].map(f64::from);
                blocks.iter().zip(values).for_each(|(block, other)| take_plain(&mut load, block, other));
                take_plain(&mut value, inverse, &load);
                *own = value;
            } else {
                take_transposed(&mut value, inverse, own);
                blocks.iter().zip(values).for_each(|(block, other)| take_transposed(other, block, &value));
                let [x, y, z, turn @ ..] = value.map(|value| value as f32);
                body.motion = [Vec3A::new(z, x, y), turn.into()];
            }
        }
    }
}
