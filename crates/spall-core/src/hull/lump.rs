//! A closed shape that planes can split again and again with no triangulation. Each face is a loose set of directed
//! edges, so a cut face needs neither order nor nesting, and shells that cross themselves are no trouble.

use glam::{DVec3, Vec3};

use crate::bounds::Bounds;
use crate::buckets::Buckets;
use crate::cut::Plane;
use crate::disjoint_sets::DisjointSets;
use crate::key_table::KeyTable;
use crate::mesh::{Mesh, weld_positions};
use crate::{NONE, sort};

#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    face: u32,
}

/// An outer shell, with any cavities.
#[derive(Default)]
pub struct Lump {
    pub points: Vec<Vec3>,
    /// Each face's are together.
    pub edges: Vec<Edge>,
    pub volume: f64,
    pub area: f64,
    pub center: DVec3,
}

pub fn lumps_of(mesh: &Mesh) -> Vec<Lump> {
    let (points, point_of) = weld_positions(&mesh.positions);
    let mut edges = Vec::with_capacity(3 * mesh.triangles.len());
    for (triangle, face) in mesh.triangles.iter().zip(0..) {
        let [a, b, c] = triangle.map(|vertex| point_of[vertex as usize]);
        edges.extend([(a, b), (b, c), (c, a)].map(|(from, to)| Edge { from, to, face }));
    }
    connected(&points.iter().map(|point| point.as_vec3()).collect::<Vec<_>>(), &edges)
}

impl Lump {
    #[inline]
    pub fn point(&self, index: u32) -> DVec3 {
        self.points[index as usize].as_dvec3()
    }

    /// A point of each face, and its normal, as long as its area.
    pub fn faces(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        self.edges.chunk_by(|a, b| a.face == b.face).map(|edges| {
            let origin = self.point(edges[0].from);
            let spans = edges[1..].iter().map(|e| (self.point(e.from) - origin).cross(self.point(e.to) - origin));
            (origin, 0.5 * spans.sum::<DVec3>())
        })
    }

    /// Adds what is behind `plane` to the first of `sides`, and the rest to the second.
    pub fn split(mut self, plane: &Plane, sides: &mut [Vec<Lump>; 2]) {
        let heights: Vec<f64> = self.points.iter().map(|point| plane.distance(point.as_dvec3())).collect();
        let side_of = |point: u32| usize::from(heights[point as usize] > 0.0);
        if (1..heights.len() as u32).all(|point| side_of(point) == side_of(0)) {
            return sides[side_of(0)].push(self);
        }

        let (mut halves, mut cap) = ([Vec::new(), Vec::new()], Vec::new());
        let (mut made, mut crossings) = (KeyTable::with_capacity(64), [Vec::new(), Vec::new()]);
        for edges in std::mem::take(&mut self.edges).chunk_by(|a, b| a.face == b.face) {
            for &edge in edges {
                let (from_side, to_side) = (side_of(edge.from), side_of(edge.to));
                if from_side == to_side {
                    halves[from_side].push(edge);
                    continue;
                }
                let (low, high) = (edge.from.min(edge.to), edge.from.max(edge.to));
                let middle = made.get_or_insert([low, high, 0], self.points.len() as u32);
                if middle as usize == self.points.len() {
                    let share = heights[low as usize] / (heights[low as usize] - heights[high as usize]);
                    self.points.push(self.point(low).lerp(self.point(high), share).as_vec3());
                }
                halves[from_side].push(Edge { to: middle, ..edge });
                halves[to_side].push(Edge { from: middle, ..edge });
                crossings[from_side].push(middle);
            }
            self.sort_along_line(&mut crossings);
            let [leaving, returning] = &mut crossings;
            for (from, to) in leaving.drain(..).zip(returning.drain(..)) {
                halves[0].push(Edge { from, to, face: edges[0].face });
                halves[1].push(Edge { from: to, to: from, face: edges[0].face });
                cap.push([[to, from], [from, to]]);
            }
        }
        for (side, mut edges) in halves.into_iter().enumerate() {
            let face = edges.iter().map(|edge| edge.face + 1).max().unwrap_or(0);
            edges.extend(cap.iter().map(|ends| Edge { from: ends[side][0], to: ends[side][1], face }));
            sides[side].append(&mut connected(&self.points, &edges));
        }
    }

    /// In order, the two kinds of crossing pair up into the stretches that are inside the face.
    fn sort_along_line(&self, crossings: &mut [Vec<u32>; 2]) {
        if crossings[0].len() > 1 {
            let axis = Bounds::of(crossings.iter().flatten().map(|&point| self.point(point))).size().max_position();
            crossings.iter_mut().for_each(|points| sort::by_float(points, |&point| self.point(point)[axis]));
        }
    }

    fn absorb(&mut self, cavity: &Lump) {
        let (points, faces) = (self.points.len() as u32, self.edges.last().map_or(0, |edge| edge.face + 1));
        self.points.extend(&cavity.points);
        let moved = |edge: &Edge| Edge { from: edge.from + points, to: edge.to + points, face: edge.face + faces };
        self.edges.extend(cavity.edges.iter().map(moved));
        self.volume += cavity.volume;
        self.area += cavity.area;
    }
}

fn connected(points: &[Vec3], edges: &[Edge]) -> Vec<Lump> {
    let mut sets = DisjointSets::new(points.len());
    for edge in edges.iter().filter(|edge| edge.from < edge.to) {
        sets.join(edge.from, edge.to);
    }
    let (labels, count) = sets.label();
    let shells = Buckets::new(count, edges.iter().map(|&edge| (labels[edge.from as usize], edge)));
    let mut local = vec![NONE; points.len()];
    let mut measured: Vec<_> =
        shells.iter().filter(|edges| !edges.is_empty()).map(|edges| shell(points, edges, &mut local)).collect();

    // A shell that faces in belongs to the smallest one around it.
    for index in 0..measured.len() {
        let (bounds, volume) = (measured[index].1, measured[index].0.volume);
        if volume < 0.0 {
            let cavity = std::mem::take(&mut measured[index].0);
            let around = measured.iter_mut().filter(|(lump, outer)| lump.volume > -volume && outer.contains(&bounds));
            around.min_by_key(|(lump, _)| lump.volume.to_bits()).into_iter().for_each(|(lump, _)| lump.absorb(&cavity));
        }
    }
    measured.into_iter().map(|(lump, _)| lump).filter(|lump| lump.volume > 0.0).collect()
}

fn shell(points: &[Vec3], edges: &[Edge], local: &mut [u32]) -> (Lump, Bounds) {
    let mut lump = Lump::default();
    let mut number = |point: u32| {
        if local[point as usize] == NONE {
            local[point as usize] = lump.points.len() as u32;
            lump.points.push(points[point as usize]);
        }
        local[point as usize]
    };
    lump.edges = edges.iter().map(|edge| Edge { from: number(edge.from), to: number(edge.to), ..*edge }).collect();
    let bounds = Bounds::of(lump.points.iter().map(|point| point.as_dvec3()));
    let (center, mut volume, mut area) = (bounds.center(), 0.0, 0.0);
    for (point, normal) in lump.faces() {
        volume += normal.dot(point - center) / 3.0;
        area += normal.length();
    }
    (Lump { volume, area, center, ..lump }, bounds)
}
