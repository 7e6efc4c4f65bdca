//! Welds by exact position, for topology only: vertices keep their own attributes, so seams survive.

use std::rc::Rc;

use glam::{DVec3, Vec3};

use super::{Attribute, Corners, Mesh};
use crate::NONE;
use crate::key_table::hash_key;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Triangle {
    pub vertices: [u32; 3],
    pub material: u32,
}

/// A mesh with topology. A *vertex* carries attributes; a *point* is a place that vertices share.
#[derive(Clone)]
pub(crate) struct Surface {
    pub points: Vec<DVec3>,
    pub point_of: Vec<u32>,
    pub triangles: Vec<Triangle>,
    pub layout: Rc<[Attribute]>,
    pub attributes: Vec<Vec<f32>>,
}

impl Surface {
    /// Leaves out triangles with two corners at one point: they have no area, and their edges cancel.
    pub fn weld(mut mesh: Mesh) -> Self {
        let (points, point_of) = weld_positions(&mesh.positions);
        if point_of.len() == 3 * mesh.triangles.len() {
            share_equal_vertices(&mut mesh, points.len(), &point_of);
        }
        let mut triangles: Vec<_> = mesh.triangles.iter().map(|&vertices| Triangle { vertices, material: 0 }).collect();
        for group in &mesh.groups {
            for triangle in &mut triangles[group.first_triangle as usize..][..group.triangle_count as usize] {
                triangle.material = group.material;
            }
        }
        let mut surface =
            Self { points, point_of, triangles: Vec::new(), layout: mesh.layout, attributes: mesh.attributes };
        if triangles.iter().any(|triangle| surface.is_collapsed(triangle)) {
            triangles.retain(|triangle| !surface.is_collapsed(triangle));
        }
        surface.triangles = triangles;
        surface
    }

    /// For a bare shape whose points are already distinct.
    pub fn of_points(points: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        Self {
            points: points.iter().map(|point| point.as_dvec3()).collect(),
            point_of: (0..points.len() as u32).collect(),
            triangles: triangles.iter().map(|&vertices| Triangle { vertices, material: 0 }).collect(),
            layout: Rc::default(),
            attributes: Vec::new(),
        }
    }

    #[inline]
    pub fn points_of(&self, triangle: &Triangle) -> [u32; 3] {
        let [a, b, c] = triangle.vertices;
        [self.point_of[a as usize], self.point_of[b as usize], self.point_of[c as usize]]
    }

    #[inline(always)]
    pub fn corners(&self, triangle: &Triangle) -> Corners {
        let [a, b, c] = self.points_of(triangle);
        [self.points[a as usize], self.points[b as usize], self.points[c as usize]]
    }

    #[inline]
    pub fn is_collapsed(&self, triangle: &Triangle) -> bool {
        let [a, b, c] = self.points_of(triangle);
        a == b || b == c || c == a
    }
}

/// A smooth mesh with no indices has each vertex about six times over, and its pieces need it once.
fn share_equal_vertices(mesh: &mut Mesh, point_count: usize, point_of: &[u32]) {
    let mut firsts = vec![0; point_count];
    point_of.iter().enumerate().rev().for_each(|(vertex, &point)| firsts[point as usize] = vertex as u32);
    let mut twins: Vec<u32> = point_of.iter().map(|&point| firsts[point as usize]).collect();
    for (attribute, values) in mesh.layout.iter().zip(&mesh.attributes) {
        let bits: &[u32] = bytemuck::cast_slice(values);
        match attribute.item_size {
            2 => part_unequal(&mut twins, are_equal::<2>(bits)),
            3 => part_unequal(&mut twins, are_equal::<3>(bits)),
            size => part_unequal(&mut twins, |a, b| (0..size).all(|k| bits[a * size + k] == bits[b * size + k])),
        }
    }
    mesh.triangles.as_flattened_mut().iter_mut().for_each(|vertex| *vertex = twins[*vertex as usize]);
}

#[inline(always)]
fn part_unequal(twins: &mut [u32], is_equal: impl Fn(usize, usize) -> bool) {
    for (vertex, twin) in twins.iter_mut().enumerate() {
        if !is_equal(vertex, *twin as usize) {
            *twin = vertex as u32;
        }
    }
}

#[inline(always)]
fn are_equal<const N: usize>(bits: &[u32]) -> impl Fn(usize, usize) -> bool {
    let items = bits.as_chunks::<N>().0;
    move |a, b| (0..N).fold(0, |difference, k| difference | items[a][k] ^ items[b][k]) == 0
}

/// The distinct positions, and for each of the given ones its index among them.
///
/// A slot is one word: a point's index, and above it some of its hash. That keeps the table in the cache for meshes
/// four times as large as a `KeyTable` would.
pub(crate) fn weld_positions(positions: &[Vec3]) -> (Vec<DVec3>, Vec<u32>) {
    let index_bits = usize::BITS - positions.len().leading_zeros();
    let mut slots = vec![NONE; (positions.len() + positions.len() / 2 + 1).next_power_of_two()];
    let (mask, mut points) = (slots.len() - 1, Vec::with_capacity(positions.len()));
    let point_of = positions.iter().map(|&position| {
        // Adding zero turns -0 into 0.
        let hash = hash_key((position + 0.0).to_array().map(f32::to_bits));
        let (position, tag) = (position.as_dvec3(), ((hash >> 20) as u32) << index_bits);
        let mut slot = (hash >> 36) as usize & mask;
        while slots[slot] != NONE {
            let point = slots[slot] ^ tag;
            if points.get(point as usize) == Some(&position) {
                return point;
            }
            slot = (slot + 1) & mask;
        }
        slots[slot] = points.len() as u32 | tag;
        points.push(position);
        points.len() as u32 - 1
    });
    let point_of = point_of.collect();
    (points, point_of)
}
