//! Caps: the triangulated faces between two cells. Each is built once, and both sides use it.

use std::ops::Range;

use glam::{DVec2, DVec3};

use crate::buckets::Buckets;
use crate::disjoint_sets::DisjointSets;
use crate::few::PushEach;
use crate::frame::Frame;
use crate::polygon::{Loops, Triangulator};

/// One connected region of a face. It looks along its normal, out of the first cell and into the second.
pub struct Cap {
    pub cells: [u32; 2],
    pub frame: Frame,
    points: Range<u32>,
    triangles: Range<u32>,
}

#[derive(Default)]
pub struct Caps {
    pub list: Vec<Cap>,
    points: Vec<u32>,
    /// Indices into each cap's own points.
    pub triangles: Vec<[u32; 3]>,
    /// Whether some outline had no area, and so is on no cap.
    pub has_gaps: bool,
    tolerance: f64,
    flat: Vec<DVec2>,
    triangulator: Triangulator,
}

impl Caps {
    pub fn new(tolerance: f64, caps: usize, points: usize) -> Self {
        let (list, triangles) = (Vec::with_capacity(caps), Vec::with_capacity(points));
        Self { tolerance, list, points: Vec::with_capacity(points), triangles, ..Self::default() }
    }

    #[inline]
    pub fn points_of(&self, cap: &Cap) -> &[u32] {
        &self.points[cap.points.start as usize..cap.points.end as usize]
    }

    #[inline]
    pub fn triangles_of(&self, cap: &Cap) -> &[[u32; 3]] {
        &self.triangles[cap.triangles.start as usize..cap.triangles.end as usize]
    }

    /// Gives a cap other triangles with the same boundary.
    pub fn replace(&mut self, cap: usize, points: &[u32], triangles: &[[u32; 3]]) {
        self.list[cap].points = self.points.len() as u32..(self.points.len() + points.len()) as u32;
        self.list[cap].triangles = self.triangles.len() as u32..(self.triangles.len() + triangles.len()) as u32;
        self.points.extend(points);
        self.triangles.extend(triangles);
    }

    /// Fills `loops`, which index `points` and run counterclockwise about `normal`.
    pub fn add_face(&mut self, cells: [u32; 2], normal: DVec3, loops: &Loops, points: &mut Vec<DVec3>) {
        let Some(&first) = loops.indices.first() else { return };
        let (frame, origin) = (Frame::new(normal), points[first as usize]);
        self.flat.clear();
        self.flat.extend(loops.indices.iter().map(|&point| frame.project(points[point as usize] - origin)));
        self.triangulator.run(&mut self.flat, loops, self.tolerance);

        let start = self.points.len();
        self.points.push_each(&loops.indices);
        for crossing in &self.flat[loops.indices.len()..] {
            self.points.push(points.len() as u32);
            points.push(origin + frame.u * crossing.x + frame.v * crossing.y);
        }
        if loops.count() == 1 {
            let first_triangle = self.triangles.len();
            self.triangles.push_each(&self.triangulator.triangles);
            self.finish_cap(cells, frame, start, first_triangle);
        } else {
            self.add_regions(cells, frame, start);
        }
    }

    /// Makes a cap of each connected region, since they may belong to different pieces.
    fn add_regions(&mut self, cells: [u32; 2], frame: Frame, start: usize) {
        let face_points = self.points.split_off(start);
        let mut sets = DisjointSets::new(face_points.len());
        self.triangulator.triangles.iter().for_each(|&triangle| sets.join_three(triangle));
        let (region_of, count) = sets.label();
        let members = Buckets::of_labels(count, region_of);
        let triangles = Buckets::new(count, self.triangulator.triangles.iter().map(|t| (region_of[t[0] as usize], *t)));

        let mut local = vec![0; face_points.len()];
        for (members, triangles) in members.iter().zip(triangles.iter()) {
            let (start, first_triangle) = (self.points.len(), self.triangles.len());
            for (index, &member) in members.iter().enumerate() {
                local[member as usize] = index as u32;
                self.points.push(face_points[member as usize]);
            }
            self.triangles.extend(triangles.iter().map(|triangle| triangle.map(|member| local[member as usize])));
            self.finish_cap(cells, frame, start, first_triangle);
        }
    }

    fn finish_cap(&mut self, cells: [u32; 2], frame: Frame, first_point: usize, first_triangle: usize) {
        self.has_gaps |= first_triangle == self.triangles.len();
        if first_triangle < self.triangles.len() {
            let points = first_point as u32..self.points.len() as u32;
            self.list.push(Cap { cells, frame, points, triangles: first_triangle as u32..self.triangles.len() as u32 });
        }
    }
}
