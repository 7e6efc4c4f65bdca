//! The direct solver: Cholesky's factors, stored from each row's first entry to its diagonal (Jennings, 1966).

use std::ops::Range;

use glam::DVec3;

use super::level::{Body, Level};
use super::spring::Spring;

/// Where each of a body's six rows is in a `Skewed`.
const LANES: [usize; 6] = [1, 2, 0, 0, 1, 2];

#[derive(Default)]
pub struct Envelope {
    /// For each row, its first column, and where its diagonal is. A diagonal is stored as its inverse.
    rows: Vec<(usize, usize)>,
    pub entries: Vec<f64>,
    values: Vec<f64>,
}

#[inline(never)]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<6>(), b.as_chunks::<6>());
    let mut sums = [0.0; 6];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    (sums[0] + sums[2] + sums[4]) + (sums[1] + sums[3] + sums[5]) + rest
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

    pub fn new(level: &Level) -> Self {
        let (mut rows, mut size) = (Vec::new(), 0);
        for row in 0..6 * (level.bodies.len() - 1) {
            let first = 6 * (level.first_neighbor(row / 6 + 1) - 1);
            size += row - first + 1;
            rows.push((first, size - 1));
        }
        Self { values: vec![0.0; rows.len()], rows, entries: vec![0.0; size] }
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn add(&mut self, spring: &Spring, bodies: &[Body]) {
        let stiffness = f64::from(spring.stiffness);
        // What each freedom of the two bodies does to the spring: a gap and a turn.
        let mut freedoms = [(0, DVec3::ZERO, DVec3::ZERO); 12];
        for at in if spring.low == 0 { 6 } else { 0 }..12 {
            let (body, sign) = if at < 6 { (spring.low as usize, -1.0) } else { (spring.high as usize, 1.0) };
            let (axis, row) = (DVec3::AXES[at % 3] * sign, 6 * (body - 1) + at % 6);
            let arm = spring.point.as_dvec3() - bodies[body].center.as_dvec3();
            freedoms[at] = if at % 6 < 3 { (row, axis, DVec3::ZERO) } else { (row, axis.cross(arm), axis) };
            let (force, moment) = (freedoms[at].1 * stiffness, (spring.turning * freedoms[at].2.as_vec3a()).as_dvec3());
            for &(column, gap, turn) in &freedoms[if spring.low == 0 { 6 } else { 0 }..=at] {
                self.entries[self.rows[row].1 + column - row] += force.dot(gap) + moment.dot(turn);
            }
        }
    }

    pub fn factor(&mut self, rows: Range<usize>) {
        for row in rows {
            let (first, diagonal) = self.rows[row];
            let (above, own) = self.entries[..=diagonal].split_at_mut(diagonal + first - row);
            for column in first..row {
                let (its_first, its_diagonal) = self.rows[column];
                let (shared, at) = (column - first.max(its_first), column - first);
                let sum = dot(&own[at - shared..at], &above[its_diagonal - shared..its_diagonal]);
                own[at] = (own[at] - sum) * above[its_diagonal];
            }
            let (left, pivot) = (&own[..row - first], own[row - first]);
            // Rounding can leave a very weak hold with less than nothing.
            own[row - first] = 1.0 / (pivot - dot(left, left)).abs().max(1e-15 * pivot).sqrt();
        }
    }

    /// Rows go down as `steps` rise to their count, and then back up. All of them turn the bodies' loads into their motions.
    pub fn solve(&mut self, steps: Range<usize>, bodies: &mut [Body]) {
        let count = self.rows.len();
        for step in steps {
            let row = if step < count { step } else { 2 * count - 1 - step };
            let (first, diagonal) = self.rows[row];
            let (entries, inverse) = (&self.entries[diagonal + first - row..diagonal], self.entries[diagonal]);
            let (body, half, axis) = (row / 6 + 1, row / 3 % 2, LANES[row % 6]);
            if step < count {
                self.values[row] =
                    (f64::from(bodies[body].load[half][axis]) - dot(entries, &self.values[first..row])) * inverse;
            } else {
                let value = self.values[row] * inverse;
                self.values[first..row].iter_mut().zip(entries).for_each(|(other, entry)| *other -= entry * value);
                bodies[body].motion[half][axis] = value as f32;
            }
        }
    }
}
