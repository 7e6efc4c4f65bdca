//! A cut in progress: the clipped surface and the caps, over one table of points that neighbors share to the bit.

use std::hint::select_unpredictable;

use glam::DVec3;

use super::cap::Caps;
use crate::key_table::KeyTable;
use crate::limits::MAX_CUT_TRIANGLES;
use crate::mesh::{Solid, Triangle};
use crate::{Error, Result};

/// A new vertex inside an old triangle: the first of `vertices`, moved by `weights` toward the other two.
#[derive(Clone, Copy)]
pub struct Blend {
    pub vertices: [u32; 3],
    pub weights: [f32; 2],
}

/// A vertex and its point.
#[derive(Clone, Copy, Default)]
pub struct Corner {
    pub vertex: u32,
    pub point: u32,
}

/// Where a mesh edge crosses a face, and the vertex last made there.
#[derive(Clone, Copy)]
struct EdgeCut {
    corner: Corner,
    ends: [u32; 2],
    along: f32,
}

pub struct Draft<'a> {
    pub solid: &'a Solid,
    pub cell_count: usize,
    /// The solid's points, then the new ones.
    pub points: Vec<DVec3>,
    /// For the solid's vertices, then for `blends`.
    pub point_of: Vec<u32>,
    pub blends: Vec<Blend>,
    /// The surface, each triangle with its cell.
    pub triangles: Vec<(u32, Triangle)>,
    pub caps: Caps,
    /// The cell of each of the solid's points, or none if that is not known.
    pub owners: Vec<u32>,
    edge_cuts: Vec<EdgeCut>,
    edge_cut_index: KeyTable,
}

impl<'a> Draft<'a> {
    pub fn new(solid: &'a Solid, cell_count: usize) -> Self {
        let surface = &solid.surface;
        // About how many edges the cells cross, if the triangles are even.
        let expected = 4 * (surface.triangles.len() * cell_count).isqrt() + 8 * cell_count;
        Self {
            solid,
            cell_count,
            points: with_room(&surface.points, expected),
            point_of: with_room(&surface.point_of, expected),
            blends: Vec::with_capacity(expected),
            triangles: Vec::with_capacity(surface.triangles.len() + 2 * expected),
            caps: Caps::new(solid.bounds.rounding(), 6 * cell_count, expected + 24 * cell_count),
            owners: Vec::new(),
            edge_cuts: Vec::with_capacity(expected),
            edge_cut_index: KeyTable::with_capacity(expected),
        }
    }

    #[inline]
    pub fn add_point(&mut self, position: DVec3) -> u32 {
        self.points.push(position);
        self.points.len() as u32 - 1
    }

    #[inline]
    pub fn add_vertex(&mut self, point: u32, blend: Blend) -> Corner {
        self.blends.push(blend);
        self.point_of.push(point);
        Corner { vertex: self.point_of.len() as u32 - 1, point }
    }

    /// The corner where the edge between two of the solid's corners crosses `face`. Both triangles of the edge
    /// get the same point, and the same vertex unless the edge is a seam. `distances` are theirs from the face.
    #[inline(never)]
    pub fn cut_edge(&mut self, a: Corner, b: Corner, distances: [f64; 2], face: u32) -> Corner {
        let is_rising = a.point <= b.point;
        let either = |one: Corner, other: Corner| Corner {
            vertex: select_unpredictable(is_rising, one.vertex, other.vertex),
            point: select_unpredictable(is_rising, one.point, other.point),
        };
        let (from, to) = (either(a, b), either(b, a));
        let fresh = self.edge_cuts.len() as u32;
        let index = self.edge_cut_index.get_or_insert([from.point, to.point, face], fresh) as usize;
        let vertices = [from.vertex, to.vertex];
        let (point, along) = match self.edge_cuts.get(index) {
            Some(known) if known.ends == vertices => return known.corner,
            Some(known) => (known.corner.point, known.along),
            None => {
                let distances = [distances[usize::from(!is_rising)], distances[usize::from(is_rising)]];
                let along = distances[0] / (distances[0] - distances[1]);
                // Zero over zero: both ends lie in the face.
                let along = if along > 0.0 { along.min(1.0) } else { 0.0 };
                let (start, end) = (self.points[from.point as usize], self.points[to.point as usize]);
                (self.add_point(if along == 1.0 { end } else { start + (end - start) * along }), along as f32)
            }
        };
        let corner =
            self.add_vertex(point, Blend { vertices: [from.vertex, to.vertex, to.vertex], weights: [along, 0.0] });
        let cut = EdgeCut { corner, ends: vertices, along };
        match self.edge_cuts.get_mut(index) {
            Some(known) => *known = cut,
            None => self.edge_cuts.push(cut),
        }
        corner
    }

    /// Adds a convex part of one of the solid's triangles to `cell`.
    #[inline]
    pub fn add_polygon(&mut self, corners: &[Corner], material: u32, cell: u32) {
        for pair in corners[1..].windows(2) {
            let vertices = [corners[0].vertex, pair[0].vertex, pair[1].vertex];
            self.triangles.push((cell, Triangle { vertices, material }));
        }
    }

    pub fn check_size(&self) -> Result<()> {
        let count = self.triangles.len() + 2 * self.caps.triangles.len();
        Error::check_limit("triangles in all the pieces of a cut", count, MAX_CUT_TRIANGLES)
    }
}

fn with_room<T: Copy>(items: &[T], room: usize) -> Vec<T> {
    let mut copy = Vec::with_capacity(items.len() + room);
    copy.extend_from_slice(items);
    copy
}
