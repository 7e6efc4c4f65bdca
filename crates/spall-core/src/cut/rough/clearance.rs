//! Lowers a cap's relief until it keeps off every other surface. Each obstacle is clipped to the prism over each of
//! the cap's triangles. Both are flat there, so what holds at the corners of the clipped polygon holds all over it.

use glam::{DVec3, DVec4};

use super::sheet::{Sheet, area_of};
use crate::bounds::Bounds;
use crate::box_tree::BoxTree;
use crate::mesh::Corners;

/// The relief may go this share of the way to another surface.
const REACH: f64 = 0.45;

pub struct Clearance<'a> {
    sheet: &'a Sheet,
    heights: &'a mut [f64],
    /// Heights under this are rounding noise.
    noise: f64,
    /// Around the space that each triangle needs to itself.
    tree: BoxTree,
    near: Vec<u32>,
    polygon: Vec<DVec4>,
    clipped: Vec<DVec4>,
}

impl<'a> Clearance<'a> {
    pub fn new(sheet: &'a Sheet, heights: &'a mut [f64], noise: f64) -> Self {
        let room = |triangle: &[u32; 3]| {
            let corners = triangle.map(|point| sheet.points[point as usize].extend(heights[point as usize] / REACH));
            Bounds::of(corners).including(corners[0].with_z(0.0))
        };
        let tree = BoxTree::new(sheet.triangles.iter().map(room));
        Self { sheet, heights, noise, tree, near: Vec::new(), polygon: Vec::new(), clipped: Vec::new() }
    }

    /// `obstacle` is in the sheet's axes, with its height as Z.
    pub fn keep_off(&mut self, obstacle: Corners) {
        let reach = Bounds::of(obstacle).grown(self.noise);
        self.tree.search(|room| room.overlaps(&reach), &mut self.near);
        for near in 0..self.near.len() {
            let triangle = self.sheet.triangles[self.near[near] as usize];
            if triangle.iter().any(|&point| self.heights[point as usize] != 0.0) {
                self.clip(obstacle, triangle);
                self.lower(triangle);
            }
        }
    }

    /// Leaves in `polygon` the part that is over the triangle, as the triangle's three weights and a height.
    fn clip(&mut self, obstacle: Corners, triangle: [u32; 3]) {
        let [a, b, c] = self.sheet.corners(triangle);
        self.polygon.clear();
        self.polygon.extend(obstacle.map(|corner| {
            let point = corner.truncate();
            let weights = DVec3::new(area_of([point, b, c]), area_of([a, point, c]), area_of([a, b, point]));
            (weights / area_of([a, b, c])).extend(corner.z)
        }));
        for weight in 0..3 {
            let Some(mut from) = self.polygon.last().copied() else { return };
            self.clipped.clear();
            for &to in &self.polygon {
                if from[weight] * to[weight] < 0.0 {
                    self.clipped.push(from.lerp(to, from[weight] / (from[weight] - to[weight])));
                }
                if to[weight] >= 0.0 {
                    self.clipped.push(to);
                }
                from = to;
            }
            std::mem::swap(&mut self.polygon, &mut self.clipped);
        }
    }

    fn lower(&mut self, triangle: [u32; 3]) {
        for side in [1.0, -1.0] {
            let reaches = |side: f64| self.polygon.iter().any(|corner| side * corner.w > self.noise);
            let (is_here, is_opposite) = (reaches(side), reaches(-side));
            if is_opposite && !is_here {
                continue;
            }
            // An obstacle that goes through the cap, as an overlapping shell does, leaves no room at all.
            let reach = if is_opposite { 0.0 } else { REACH };
            let rises = DVec3::from(triangle.map(|point| side * self.heights[point as usize])).max(DVec3::ZERO);
            let share_at = |corner: &DVec4| {
                let (rise, room) = (corner.truncate().dot(rises), reach * (side * corner.w).max(0.0));
                if rise > room + 0.25 * self.noise { room / rise } else { 1.0 }
            };
            let share = self.polygon.iter().map(share_at).fold(1.0, f64::min);
            for corner in (0..3).filter(|&corner| rises[corner] > 0.0) {
                self.heights[triangle[corner] as usize] *= share;
            }
        }
    }
}
