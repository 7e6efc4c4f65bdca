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
}

/// The lumps that the edges make up.
fn connected(points: &[Vec3], edges: &[Edge]) -> Vec<Lump> {
    let mut sets = DisjointSets::new(points.len());
    for edge in edges.iter().filter(|edge| edge.from < edge.to) {
        sets.join(edge.from, edge.to);
    }
    let (mut shell_of, mut shells) = (vec![NONE; points.len()], Vec::new());
    let at = |point: u32| points[point as usize].as_dvec3() - points[0].as_dvec3();
    for face in edges.chunk_by(|a, b| a.face == b.face) {
        for edge in face {
            let root = sets.root(edge.from) as usize;
            if shell_of[root] == NONE {
                shell_of[root] = shells.len() as u32;
                shells.push((0.0, Bounds::EMPTY));
            }
            shell_of[edge.from as usize] = shell_of[root];
            let (volume, bounds) = &mut shells[shell_of[root] as usize];
            *volume += at(face[0].from).dot(at(edge.from).cross(at(edge.to))) / 6.0;
            *bounds = bounds.including(points[edge.from as usize].as_dvec3());
        }
    }

    // A shell that faces in, such as the inner wall of a length of pipe, belongs to the smallest one around it.
    let outer_of = |shell: usize| {
        let (volume, bounds) = shells[shell];
        let holds =
            |&outer: &usize| shells[outer].0 > -volume && shells[outer].1.grown(bounds.rounding()).contains(&bounds);
        let candidates = if volume < 0.0 { 0..shells.len() } else { 0..0 };
        candidates.filter(holds).min_by_key(|&outer| shells[outer].0.to_bits()).unwrap_or(shell) as u32
    };
    let outers: Vec<u32> = (0..shells.len()).map(outer_of).collect();
    let labeled = edges.iter().map(|&edge| (outers[shell_of[edge.from as usize] as usize], edge));
    let (grouped, mut local) = (Buckets::new(shells.len(), labeled), vec![NONE; points.len()]);
    let lumps =
        grouped.iter().zip(&shells).map(|(edges, (_, bounds))| gather(points, edges, bounds.center(), &mut local));
    lumps.filter(|lump| lump.volume > 0.0).collect()
}

fn gather(points: &[Vec3], edges: &[Edge], center: DVec3, local: &mut [u32]) -> Lump {
    let mut lump = Lump::default();
    let mut number = |point: u32| {
        if local[point as usize] == NONE {
            local[point as usize] = lump.points.len() as u32;
            lump.points.push(points[point as usize]);
        }
        local[point as usize]
    };
    lump.edges = edges.iter().map(|edge| Edge { from: number(edge.from), to: number(edge.to), ..*edge }).collect();
    let (mut volume, mut area) = (0.0, 0.0);
    for (point, normal) in lump.faces() {
        volume += normal.dot(point - center) / 3.0;
        area += normal.length();
    }
    Lump { volume, area, center, ..lump }
}
