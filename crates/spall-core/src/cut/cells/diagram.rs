//! The Voronoi diagram as shared corners, edges and faces, in the mesh's own space.
//!
//! A corner is a Delaunay tetrahedron. A *half edge*, `4 * corner + side`, leaves its corner through that side;
//! the lower of an edge's two halves names the edge and gives its direction.

use std::hint::select_unpredictable;
use std::ops::Range;

use glam::{BVec3, DVec3};

use super::delaunay::{Delaunay, Tetrahedron};
use super::panels::{Panels, Probe, passed};
use crate::bounds::Bounds;
use crate::buckets::Buckets;
use crate::cut::Sites;
use crate::random::Random;
use crate::{Error, NONE, Result, sort};

pub struct Face {
    /// The lower cell first. The normal points from it to the other.
    pub cells: [u32; 2],
    pub normal: DVec3,
    offset: f64,
    outline: Range<u32>,
}

/// One edge of a face's outline, which runs counterclockwise about the normal.
#[derive(Clone, Copy)]
pub struct OutlineEdge {
    pub half: u32,
    pub other_half: u32,
    /// The cell at this edge that is not one of the face's two.
    pub third_cell: u32,
}

impl OutlineEdge {
    /// Its edge, and 1 if they run the same way or -1 if not.
    #[inline]
    pub fn edge(&self) -> (u32, i32) {
        edge_of_halves(self.half, self.other_half)
    }
}

#[inline]
fn edge_of_halves(half: u32, other: u32) -> (u32, i32) {
    (half.min(other), 2 * i32::from(half < other) - 1)
}

/// A face as one of its cells sees it, looking out.
#[derive(Clone, Copy, Default)]
pub struct Wall {
    pub normal: DVec3,
    offset: f64,
    pub face: u32,
    pub neighbor: u32,
}

impl Wall {
    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

pub struct Diagram {
    pub corners: Vec<Tetrahedron>,
    /// The faces that meet at each corner, `NONE` for those of a ghost.
    pub corner_faces: Vec<[u32; 6]>,
    pub faces: Vec<Face>,
    outlines: Vec<OutlineEdge>,
    pub walls: Buckets<Wall>,
    pub panels: Panels,
    pub cell_count: usize,
    /// A site that was not dropped.
    some_cell: u32,
}

/// The six pairs of a tetrahedron's sites, each followed by the other two in positive order.
const PAIRS: [[usize; 4]; 6] = [[0, 1, 2, 3], [0, 2, 3, 1], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 2, 0], [2, 3, 0, 1]];
/// Which of `PAIRS` is left when the sites in this bit mask are taken away.
const PAIR_WITHOUT: [usize; 16] = [0, 0, 0, 5, 0, 4, 2, 0, 0, 3, 1, 0, 0, 0, 0, 0];

impl Diagram {
    /// Sites that repeat another, or whose cells cannot reach `bounds`, get no walls and own nothing.
    pub fn new(sites: &Sites, bounds: &Bounds, nudge: f64, random: &mut Random) -> Result<Self> {
        let box_corner = |k: u32| DVec3::select(BVec3::new(k & 1 > 0, k & 2 > 0, k & 4 > 0), bounds.min, bounds.max);
        let mesh_box = Bounds::of((0..8).map(|k| sites.metric * box_corner(k)));
        let size = mesh_box.diagonal();
        let nudged = sites.points.iter().map(|&site| sites.metric * site + random.in_cube() * (nudge * size));
        let points: Vec<DVec3> = nudged.collect();

        let nearest = points.iter().map(|&point| mesh_box.distance_to(point)).fold(f64::INFINITY, f64::min);
        let in_reach = |&site: &u32| mesh_box.distance_to(points[site as usize]) <= nearest + size;
        let mut order: Vec<u32> = (0..points.len() as u32).filter(in_reach).collect();
        random.shuffle(&mut order);
        let region = Bounds::of(order.iter().map(|&site| points[site as usize])).union(mesh_box);
        sort_rounds(&mut order, &points, &region);

        let mut delaunay = Delaunay::new(points, &region);
        for &site in &order {
            delaunay.insert(site, (10.0 * nudge).max(1e-6) * size)?;
        }
        let diagram = Self::from_delaunay(delaunay, sites, *order.first().ok_or(Error::CutFailed)?)?;
        Ok(Self { panels: Panels::new(&diagram.walls, bounds), ..diagram })
    }

    #[inline(never)]
    fn from_delaunay(delaunay: Delaunay, sites: &Sites, some_cell: u32) -> Result<Self> {
        let (corner_count, cell_count) = (delaunay.tetrahedra.len(), sites.points.len());
        let mut diagram = Self {
            corners: delaunay.tetrahedra,
            corner_faces: vec![[NONE; 6]; corner_count],
            faces: Vec::with_capacity(8 * cell_count),
            outlines: Vec::with_capacity(6 * corner_count),
            walls: Buckets::default(),
            panels: Panels::default(),
            cell_count,
            some_cell,
        };
        let (to_mesh, covector) = (sites.metric.inverse(), sites.metric.transpose());
        for corner in 0..corner_count {
            let cells = diagram.corners[corner].sites;
            if cells[0] == NONE {
                continue;
            }
            diagram.corners[corner].center = to_mesh * diagram.corners[corner].center;
            let mut untraced = PAIRS.iter().zip(diagram.corner_faces[corner]).rev().fold(0u32, |bits, (pair, face)| {
                bits << 1 | u32::from((face == NONE) & ((cells[pair[0]].max(cells[pair[1]]) as usize) < cell_count))
            });
            while untraced != 0 {
                let [i, j, k, l] = PAIRS[untraced.trailing_zeros() as usize];
                untraced &= untraced - 1;
                let behind = select_unpredictable(cells[i] < cells[j], k, l);
                let (cells, ahead) = ([cells[i].min(cells[j]), cells[i].max(cells[j])], k + l - behind);
                let [a, b] = cells.map(|cell| delaunay.sites[cell as usize]);
                let normal = covector * (b - a);
                let shrink = normal.length_recip();
                let outline = diagram.trace_outline(corner, behind, ahead)?;
                let offset = 0.5 * (a + b).dot(b - a) * shrink;
                diagram.faces.push(Face { cells, normal: normal * shrink, offset, outline });
            }
        }
        let walls = diagram.faces.iter().zip(0..).flat_map(|(&Face { cells: [a, b], normal, offset, .. }, face)| {
            [
                (a, Wall { normal, offset, face, neighbor: b }),
                (b, Wall { normal: -normal, offset: -offset, face, neighbor: a }),
            ]
        });
        diagram.walls = Buckets::new(cell_count, walls);
        Ok(diagram)
    }

    /// Walks the corners around the next face. `behind` and `ahead` are the first one's sites that are not the face's.
    fn trace_outline(&mut self, start: usize, mut behind: usize, mut ahead: usize) -> Result<Range<u32>> {
        let (face, first) = (self.faces.len() as u32, self.outlines.len() as u32);
        let mut corner = start;
        loop {
            let slot = &mut self.corner_faces[corner][PAIR_WITHOUT[1 << behind | 1 << ahead]];
            if std::mem::replace(slot, face) != NONE {
                return Err(Error::CutFailed);
            }
            let (third_cell, across) = (self.corners[corner].sites[ahead], self.corners[corner].across[behind]);
            self.outlines.push(OutlineEdge { half: (4 * corner + behind) as u32, other_half: across, third_cell });
            (corner, ahead) = (across as usize / 4, across as usize % 4);
            if corner == start {
                return Ok(first..self.outlines.len() as u32);
            }
            let [_, b, c, d] = self.corners.get(corner).ok_or(Error::CutFailed)?.sites;
            behind = usize::from(b == third_cell) + 2 * usize::from(c == third_cell) + 3 * usize::from(d == third_cell);
        }
    }

    #[inline]
    pub fn outline(&self, face: u32) -> &[OutlineEdge] {
        let range = &self.faces[face as usize].outline;
        &self.outlines[range.start as usize..range.end as usize]
    }

    #[inline]
    pub fn other_half(&self, half: u32) -> u32 {
        self.corners[half as usize / 4].across[half as usize % 4]
    }

    /// A half edge's edge, and 1 if they run the same way or -1 if not.
    #[inline]
    pub fn edge_of(&self, half: u32) -> (u32, i32) {
        edge_of_halves(half, self.other_half(half))
    }

    /// Each point's cell, found by walking from the last point's.
    #[inline(never)]
    pub fn locate(&self, points: &[DVec3]) -> Vec<u32> {
        let mut cell = self.some_cell;
        let locate = |&point: &DVec3| {
            let probe = [self.panels.probe(point)];
            // Each step goes to a nearer site. The bound only guards against a circle made by rounding.
            for _ in 0..self.cell_count {
                let Some(neighbor) = self.beyond(cell, point, &probe) else { break };
                cell = neighbor;
            }
            cell
        };
        points.iter().map(locate).collect()
    }

    /// A neighbor whose wall `point` has passed.
    #[inline]
    fn beyond(&self, cell: u32, point: DVec3, probe: &[Probe; 1]) -> Option<u32> {
        for (group, panels) in self.panels.of(cell).chunks(16).enumerate() {
            let mut bits = passed(panels, probe);
            while bits != 0 {
                let wall = &self.walls[cell as usize][64 * group + bits.trailing_zeros() as usize];
                if wall.distance(point) > 0.0 {
                    return Some(wall.neighbor);
                }
                bits &= bits - 1;
            }
        }
        None
    }
}

/// Keeps the order random between rounds of rising size, and makes it wind through space within each, so that the walk
/// to each site is short (Amenta, Choi and Rote, 2003).
fn sort_rounds(mut order: &mut [u32], points: &[DVec3], region: &Bounds) {
    while order.len() > 32 {
        let round;
        (order, round) = order.split_at_mut(order.len() / 4);
        let scale = (round.len().isqrt().isqrt() + 1) as f64 / region.size().max_element();
        sort::by_float(round, |&site| {
            let at = (points[site as usize] - region.min) * scale;
            let back_and_forth = |value: f64, turn: f64| if (turn as u32).is_multiple_of(2) { value } else { -value };
            let (z, y) = (at.z.floor(), at.y.floor());
            4096.0 * z + 64.0 * back_and_forth(y, z) + back_and_forth(at.x, y + z)
        });
    }
}
