//! Triangulates loops in the plane: counterclockwise outlines, and clockwise holes.
//!
//! Whatever the loops look like, the triangles' boundary is exactly the loops' edges, so a cap always closes its
//! piece. Where the loops make sense as a region, every triangle also faces the right way.

mod ears;
mod holes;
mod ring;
mod uncross;

use glam::DVec2;

use ears::EarClipper;
use ring::Rings;

/// Closed loops of indices, back to back.
#[derive(Default)]
pub struct Loops {
    pub indices: Vec<u32>,
    ends: Vec<u32>,
}

impl Loops {
    pub fn clear(&mut self) {
        self.indices.clear();
        self.ends.clear();
    }

    /// Makes a loop of the indices pushed since the last one.
    pub fn close(&mut self) {
        self.ends.push(self.indices.len() as u32);
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// Each loop's positions in `indices`.
    pub fn spans(&self) -> impl Iterator<Item = std::ops::Range<u32>> + Clone {
        std::iter::once(&0).chain(&self.ends).zip(&self.ends).map(|(&start, &end)| start..end)
    }
}

#[derive(Default)]
pub struct Triangulator {
    rings: Rings,
    clipper: EarClipper,
    /// Triangles of the last call, as indices of its points.
    pub triangles: Vec<[u32; 3]>,
}

impl Triangulator {
    /// `points[i]` is the place of `loops.indices[i]`. Points are added where loops cross.
    /// Distances under `tolerance` are taken for rounding noise.
    pub fn run(&mut self, points: &mut Vec<DVec2>, loops: &Loops, tolerance: f64) {
        self.triangles.clear();
        if loops.count() == 1 && self.try_fan(points, tolerance) {
            return;
        }
        self.triangles.clear();
        self.rings.reset(points, loops);
        let area: f64 = points.windows(2).map(|pair| ring::turn(points[0], pair[0], pair[1])).sum();
        let is_done = if loops.count() == 1 && area > 0.0 {
            self.clipper.clip(&mut self.rings, 0, tolerance, &mut self.triangles)
        } else {
            self.fill(tolerance)
        };
        if is_done {
            return;
        }
        self.triangles.clear();
        self.rings.reset(points, loops);
        uncross::uncross(&mut self.rings, points, &mut self.triangles);
        self.fill(tolerance);
    }

    /// Any triangles with the right boundary cover the region exactly if none faces backward.
    fn try_fan(&mut self, points: &[DVec2], tolerance: f64) -> bool {
        (2..points.len()).all(|last| {
            self.triangles.push([0, last as u32 - 1, last as u32]);
            ears::is_convex(points[0], points[last - 1], points[last], tolerance)
        })
    }

    /// Returns whether all triangles face forward.
    fn fill(&mut self, tolerance: f64) -> bool {
        let mut all_forward = true;
        for region in holes::join_holes(&mut self.rings) {
            let first = self.triangles.len();
            all_forward &= self.clipper.clip(&mut self.rings, region.start, tolerance, &mut self.triangles);
            if region.reversed {
                self.triangles[first..].iter_mut().for_each(|triangle| triangle.swap(1, 2));
                all_forward = false;
            }
        }
        all_forward
    }
}

#[cfg(test)]
mod tests;
