//! Clips triangles to cells, spreading from cell to neighbor, and records where the surface meets the diagram.
//!
//! A new point is named by what made it: a mesh edge and a face, or a triangle and a diagram edge. It is stored
//! once under that name, so neighbors agree on it to the bit.

use std::hint::select_unpredictable;
use std::ops::Range;

use glam::DVec3;

use super::diagram::{Diagram, Wall};
use super::divide::divide;
use super::panels::{Probe, passed};
use super::winding::{Crossing, Crossings};
use crate::cut::draft::{Blend, Corner, Draft};
use crate::mesh::Triangle;
use crate::random::mix;
use crate::{Error, NONE, Result};

/// A stretch of the surface that lies on a face, directed as the face's cap will be.
#[derive(Clone, Copy)]
pub struct Segment {
    pub from: u32,
    pub to: u32,
    /// The face's previous segment.
    pub previous: u32,
}

/// Where one part's surface meets the diagram.
pub struct Traces {
    pub segments: Vec<Segment>,
    pub last_segment: Vec<u32>,
    pub touched_faces: Vec<u32>,
    pub crossings: Crossings,
}

/// A corner of a clipped triangle.
#[derive(Clone, Copy)]
struct Clipped {
    weights: DVec3,
    /// What the edge to the next corner lies on: one of the triangle's three edges, or `FIRST_WALL` plus a wall.
    edge: usize,
}

const FIRST_WALL: usize = 3;
const WHOLE: [Clipped; 3] = [
    Clipped { weights: DVec3::X, edge: 0 },
    Clipped { weights: DVec3::Y, edge: 1 },
    Clipped { weights: DVec3::Z, edge: 2 },
];

/// The triangle that is being clipped.
struct Subject {
    index: u32,
    triangle: Triangle,
    corners: [Corner; 3],
    positions: [DVec3; 3],
    probes: [Probe; 3],
}

impl Subject {
    #[inline]
    fn distances(&self, wall: &Wall) -> DVec3 {
        let [a, b, c] = self.positions;
        DVec3::new(wall.distance(a), wall.distance(b), wall.distance(c))
    }
}

pub struct Clipper<'a> {
    diagram: &'a Diagram,
    traces: Traces,
    /// Sums a hash of each segment as one cell sees it, less the same as its neighbor does. 0 if they agree.
    imbalance: u64,
    /// For each cell, the last triangle that reached it.
    reached_by: Vec<u32>,
    pending_cells: Vec<u32>,
    /// The first `corner_count` are in use.
    polygon: Vec<Clipped>,
    corner_count: usize,
    spare: Vec<Clipped>,
    named: Vec<Corner>,
}

impl<'a> Clipper<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        let traces = Traces {
            segments: Vec::with_capacity(4 * diagram.faces.len()),
            last_segment: vec![NONE; diagram.faces.len()],
            touched_faces: Vec::with_capacity(diagram.faces.len()),
            crossings: Crossings::new(diagram),
        };
        Self {
            diagram,
            traces,
            imbalance: 0,
            reached_by: vec![NONE; diagram.cell_count],
            pending_cells: Vec::new(),
            polygon: vec![WHOLE[0]; 16],
            corner_count: 0,
            spare: vec![WHOLE[0]; 16],
            named: Vec::new(),
        }
    }

    /// Adds one part's `triangles` to `draft`, each in its cell. `owners` gives each point's cell.
    #[inline(never)]
    pub fn clip(&mut self, draft: &mut Draft, triangles: Range<usize>, owners: &[u32]) -> Result<&Traces> {
        self.traces.clear();
        let surface = &draft.solid.surface;
        let mut index = triangles.start;
        loop {
            index += add_whole(draft, index..triangles.end, owners);
            let Some(triangle) = surface.triangles[..triangles.end].get(index) else { break };
            if !divide(self.diagram, draft, &mut self.traces, triangle, owners) {
                self.spread(draft, index, owners)?;
            }
            draft.check_size()?;
            index += 1;
        }
        if self.imbalance == 0 { Ok(&self.traces) } else { Err(Error::CutFailed) }
    }

    #[inline(never)]
    fn spread(&mut self, draft: &mut Draft, index: usize, owners: &[u32]) -> Result<()> {
        let surface = &draft.solid.surface;
        let triangle = surface.triangles[index];
        let (points, positions) = (surface.points_of(&triangle), surface.corners(&triangle));
        let corners = [0, 1, 2].map(|k| Corner { vertex: triangle.vertices[k], point: points[k] });
        let probes = positions.map(|position| self.diagram.panels.probe(position));
        let subject = &Subject { index: index as u32, triangle, corners, positions, probes };
        let first_cell = owners[points[0] as usize];
        self.reached_by[first_cell as usize] = subject.index;
        self.pending_cells.push(first_cell);
        while let Some(cell) = self.pending_cells.pop() {
            let walls = &self.diagram.walls[cell as usize];
            self.clip_to_walls(subject, cell, walls)?;
            self.name_corners(draft, subject, cell, walls)?;
            draft.add_polygon(&self.named, subject.triangle.material, cell);
            self.follow_walls(subject, cell, walls);
        }
        Ok(())
    }

    #[inline(never)]
    fn clip_to_walls(&mut self, subject: &Subject, cell: u32, walls: &[Wall]) -> Result<()> {
        let mut count = WHOLE.len();
        self.polygon[..count].iter_mut().zip(&WHOLE).for_each(|(corner, whole)| *corner = *whole);
        for (group, panels) in self.diagram.panels.of(cell).chunks(16).enumerate() {
            let mut bits = passed(panels, &subject.probes);
            while bits != 0 {
                let index = 64 * group + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let distances = subject.distances(&walls[index]);
                let is_passed = |any: bool, corner: &Clipped| any | (corner.weights.dot(distances) > 0.0);
                if distances.cmpgt(DVec3::ZERO).any() & self.polygon[..count].iter().fold(false, is_passed) {
                    count = self.clip_to_wall(count, distances, FIRST_WALL + index);
                }
            }
        }
        self.corner_count = count;
        if count < 3 { Err(Error::CutFailed) } else { Ok(()) }
    }

    /// Takes and returns the polygon's count of corners.
    #[inline]
    fn clip_to_wall(&mut self, corners: usize, distances: DVec3, wall: usize) -> usize {
        let mut from = self.polygon[corners - 1];
        let mut from_distance = from.weights.dot(distances);
        while self.spare.len() < 2 * corners {
            self.make_room();
        }
        let (kept, mut count) = (&mut self.spare[..], 0);
        // Each corner and crossing is written, and then counted only if it is one, since a branch would be a guess.
        for &to in &self.polygon[..corners] {
            let to_distance = to.weights.dot(distances);
            let weights = from.weights + (to.weights - from.weights) * (from_distance / (from_distance - to_distance));
            kept[count] = Clipped { weights, edge: select_unpredictable(to_distance > 0.0, wall, from.edge) };
            count += usize::from((from_distance > 0.0) != (to_distance > 0.0));
            kept[count] = to;
            count += usize::from(to_distance <= 0.0);
            (from, from_distance) = (to, to_distance);
        }
        std::mem::swap(&mut self.polygon, &mut self.spare);
        count
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) {
        self.spare.extend_from_within(..);
    }

    fn name_corners(&mut self, draft: &mut Draft, subject: &Subject, cell: u32, walls: &[Wall]) -> Result<()> {
        self.named.clear();
        let mut incoming = self.polygon[self.corner_count - 1].edge;
        for index in 0..self.corner_count {
            let Clipped { weights, edge: outgoing } = self.polygon[index];
            let (low, high) = (incoming.min(outgoing), incoming.max(outgoing));
            let corner = if high < FIRST_WALL {
                subject.corners[outgoing]
            } else if low < FIRST_WALL {
                let (wall, ends) = (&walls[high - FIRST_WALL], [low, (low + 1) % 3]);
                let distances = [wall.distance(subject.positions[ends[0]]), wall.distance(subject.positions[ends[1]])];
                draft.cut_edge(subject.corners[ends[0]], subject.corners[ends[1]], distances, wall.face)
            } else {
                let between = [incoming, outgoing].map(|wall| &walls[wall - FIRST_WALL]);
                self.cross_edge(draft, subject, weights, cell, between)?
            };
            self.named.push(corner);
            incoming = outgoing;
        }
        Ok(())
    }

    /// The corner where the diagram edge between two of a cell's walls goes through the triangle.
    fn cross_edge(
        &mut self,
        draft: &mut Draft,
        subject: &Subject,
        weights: DVec3,
        cell: u32,
        [incoming, outgoing]: [&Wall; 2],
    ) -> Result<Corner> {
        let mut outline = self.diagram.outline(incoming.face).iter();
        let between = outline.find(|edge| edge.third_cell == outgoing.neighbor).ok_or(Error::CutFailed)?;
        let (edge, direction) = between.edge();
        // Seen from this cell, the incoming wall's outline leaves the solid here. That holds even for a triangle
        // with no area, whose normal would tell nothing.
        let entering = if cell < incoming.neighbor { -direction } else { direction };
        let blend = Blend { vertices: subject.triangle.vertices, weights: [weights.y as f32, weights.z as f32] };
        let [p, q, r] = subject.corners.map(|corner| corner.point);
        let (lowest, highest) = (p.min(q).min(r), p.max(q).max(r));
        let place = [lowest, p ^ q ^ r ^ lowest ^ highest, highest];
        if let Some(known) = self.traces.crossings.find(edge, place) {
            if std::mem::replace(&mut known.triangle, subject.index) != subject.index {
                known.entering += entering;
                known.corner = draft.add_vertex(known.corner.point, blend);
            }
            return Ok(known.corner);
        }

        let [a, b, c] = subject.positions;
        let position = a + (b - a) * weights.y + (c - a) * weights.z;
        let point = draft.add_point(position);
        let corner = draft.add_vertex(point, blend);
        let [start, end] =
            [edge, self.diagram.other_half(edge)].map(|half| self.diagram.corners[half as usize / 4].center);
        let along = (position - start).dot(end - start);
        self.traces.crossings.add(edge, Crossing { corner, entering, along, place, triangle: subject.index });
        Ok(corner)
    }

    /// Records the polygon's edges that lie on walls, and queues the cells beyond them.
    fn follow_walls(&mut self, subject: &Subject, cell: u32, walls: &[Wall]) {
        for (index, clipped) in
            self.polygon[..self.corner_count].iter().enumerate().filter(|(_, clipped)| clipped.edge >= FIRST_WALL)
        {
            let Wall { face, neighbor, .. } = walls[clipped.edge - FIRST_WALL];
            let (start, end) = (self.named[index].point, self.named.get(index + 1).unwrap_or(&self.named[0]).point);
            let hash = |from: u32, to: u32| mix(u64::from(from) << 32 | u64::from(to));
            if cell < neighbor {
                self.traces.add_segment(face, end, start);
                self.imbalance = self.imbalance.wrapping_add(hash(end, start));
            } else {
                self.imbalance = self.imbalance.wrapping_sub(hash(start, end));
            }
            if std::mem::replace(&mut self.reached_by[neighbor as usize], subject.index) != subject.index {
                self.pending_cells.push(neighbor);
            }
        }
    }
}

/// Adds the leading `triangles` that lie in one cell each, and returns how many they are.
#[inline(always)]
fn add_whole(draft: &mut Draft, triangles: Range<usize>, owners: &[u32]) -> usize {
    let surface = &draft.solid.surface;
    let (triangles, point_of) = (&surface.triangles[triangles], &surface.point_of[..]);
    let owner = |triangle: &Triangle, k: usize| owners[point_of[triangle.vertices[k] as usize] as usize];
    for (count, triangle) in triangles.iter().enumerate() {
        let cell = owner(triangle, 0);
        if (cell ^ owner(triangle, 1)) | (cell ^ owner(triangle, 2)) != 0 {
            return count;
        }
        draft.triangles.push((cell, *triangle));
    }
    triangles.len()
}

impl Traces {
    pub fn segments_on(&self, face: u32) -> impl Iterator<Item = &Segment> {
        let last = self.segments.get(self.last_segment[face as usize] as usize);
        std::iter::successors(last, |segment| self.segments.get(segment.previous as usize))
    }

    #[inline]
    pub fn add_segment(&mut self, face: u32, from: u32, to: u32) {
        let previous = std::mem::replace(&mut self.last_segment[face as usize], self.segments.len() as u32);
        if previous == NONE {
            self.touched_faces.push(face);
        }
        self.segments.push(Segment { from, to, previous });
    }

    fn clear(&mut self) {
        self.touched_faces.drain(..).for_each(|face| self.last_segment[face as usize] = NONE);
        self.segments.clear();
        self.crossings.clear();
    }
}
