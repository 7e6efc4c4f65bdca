//! The convex hull of a point set, or of its most telling points when there is a limit on corners.
//! Quickhull (Barber, Dobkin and Huhdanpaa, 1996), farthest point first, on a 20-bit grid where every test is exact.
//! The result is closed and convex whatever ties the points hold, and its corners are input points.

use std::hint::select_unpredictable;

use glam::{DVec3, I64Vec3, Vec3};

use super::Hull;
use crate::NONE;
use crate::bounds::Bounds;
use crate::numbering::Numbering;

/// A determinant of differences on this grid fits in 63 bits.
const GRID: f64 = ((1 << 20) - 1) as f64;
/// Points that stand out by less than this many grid steps are rounding noise on a flat face.
const FLAT: i64 = 8;

struct Face {
    corners: [u32; 3],
    /// The face beyond the edge that starts at each corner.
    neighbors: [u32; 3],
    normal: I64Vec3,
    offset: i64,
    /// The first point above this face. `Builder::next_outside` links the rest.
    outside: u32,
    farthest: u32,
    /// Six times the volume that the farthest point would add on this face, in grid units.
    gain: i64,
    /// A point no farther along the normal than this counts as on the face.
    level: i64,
    alive: bool,
}

impl Face {
    #[inline]
    fn height(&self, point: I64Vec3) -> i64 {
        self.normal.dot(point) - self.offset
    }
}

struct Builder {
    grid: Vec<I64Vec3>,
    faces: Vec<Face>,
    next_outside: Vec<u32>,
    /// For each point on the horizon, the new face whose edge there starts at it.
    face_from: Vec<u32>,
    /// Faces that may have a point above them.
    open: Vec<u32>,
    visible: Vec<u32>,
    /// Points that have lost their face. It has room for all.
    orphans: Vec<u32>,
}

/// `None` if the points are flat, or fewer than four.
pub fn convex_hull(points: &[Vec3], most_corners: usize) -> Option<Hull> {
    hull_within(points, 0.0, [most_corners; 2])
}

/// Past the least corners, it stops once all that are in sight would add no more volume than `negligible`.
pub fn hull_within(points: &[Vec3], negligible: f64, [least_corners, most_corners]: [usize; 2]) -> Option<Hull> {
    let bounds = Bounds::of(points.iter().map(|point| point.as_dvec3()));
    let scale = GRID / bounds.size().max(DVec3::splat(1e-30));
    let grid = points.iter().map(|point| whole_parts((point.as_dvec3() - bounds.min) * scale + 0.5)).collect();
    let (next_outside, face_from) = (vec![NONE; points.len()], vec![NONE; points.len()]);
    let (faces, open, visible) = (Vec::with_capacity(192), Vec::with_capacity(64), Vec::with_capacity(16));
    let mut builder =
        Builder { grid, faces, next_outside, face_from, open, visible, orphans: (0..points.len() as u32).collect() };
    builder.start()?;
    let negligible_gain = 6.0 * negligible * scale.element_product();
    for corners in 4..most_corners {
        let Some(face) = builder.best_face(if corners < least_corners { 0.0 } else { negligible_gain }) else { break };
        builder.add_farthest(face);
    }

    let (mut triangles, mut count) = (vec![[0; 3]; builder.faces.len()], 0);
    for face in &builder.faces {
        triangles[count] = face.corners;
        count += usize::from(face.alive);
    }
    let (mut triangles, mut corners) = (triangles[..count].to_vec(), Numbering::new(points.len()));
    corners.number(triangles.as_flattened_mut());
    Some(Hull { points: corners.items().iter().map(|&point| points[point as usize]).collect(), triangles })
}

/// Of numbers that are not negative. A cast would also test each one's range.
#[inline]
fn whole_parts(values: DVec3) -> I64Vec3 {
    const ONES_IN_LAST_BIT: f64 = (1u64 << 52) as f64;
    I64Vec3::from((values.floor() + ONES_IN_LAST_BIT).to_array().map(|value| (value.to_bits() & 0xf_ffff) as i64))
}

/// The last of the points with the highest score.
fn most(grid: &[I64Vec3], score: impl Fn(I64Vec3) -> i64) -> Option<usize> {
    let mut best = (i64::MIN, 0);
    for (index, &point) in grid.iter().enumerate() {
        let score = score(point);
        best = (score.max(best.0), select_unpredictable(score >= best.0, index, best.1));
    }
    (!grid.is_empty()).then_some(best.1)
}

impl Builder {
    fn start(&mut self) -> Option<()> {
        let grid = &self.grid;
        let a = most(grid, |point| point.element_sum())?;
        let b = most(grid, |point| (point - grid[a]).length_squared())?;
        let c = most(grid, |point| (grid[b] - grid[a]).cross(point - grid[a]).abs().element_sum())?;
        let normal = (grid[b] - grid[a]).cross(grid[c] - grid[a]);
        let d = most(grid, |point| normal.dot(point - grid[a]).abs())?;
        let height = normal.dot(grid[d] - grid[a]);
        if height == 0 {
            return None;
        }
        let [a, b, c, d] = if height > 0 { [a, c, b, d] } else { [a, b, c, d] }.map(|point| point as u32);
        self.add_face([a, b, c], [1, 2, 3]);
        self.add_face([b, a, d], [0, 3, 2]);
        self.add_face([c, b, d], [0, 1, 3]);
        self.add_face([a, c, d], [0, 2, 1]);
        self.assign(self.grid.len(), 0);
        self.open.extend(0..4);
        Some(())
    }

    #[inline(never)]
    fn add_face(&mut self, corners: [u32; 3], neighbors: [u32; 3]) {
        let [origin, b, c] = corners.map(|point| self.grid[point as usize]);
        let normal = (b - origin).cross(c - origin);
        let offset = normal.dot(origin);
        self.faces.push(Face {
            corners,
            neighbors,
            normal,
            offset,
            outside: NONE,
            farthest: NONE,
            gain: 0,
            level: offset + FLAT * normal.abs().max_element(),
            alive: true,
        });
    }

    /// Gives each of so many orphans to the first face from `first_face` on that it is above. Face after face takes its
    /// own from those that are left, since a branch on each point would be a guess.
    #[inline(never)]
    fn assign(&mut self, mut count: usize, first_face: usize) {
        let (grid, next_outside) = (&self.grid[..], &mut self.next_outside[..self.grid.len()]);
        for face in &mut self.faces[first_face..] {
            let (orphans, normal, level) = (&mut self.orphans[..count], face.normal, face.level);
            let (mut outside, mut farthest, mut most) = (NONE, NONE, level);
            count = 0;
            for at in 0..orphans.len() {
                let point = orphans[at];
                let reach = normal.dot(grid[point as usize]);
                next_outside[point as usize] = outside;
                outside = select_unpredictable(reach > level, point, outside);
                farthest = select_unpredictable(reach > most, point, farthest);
                most = most.max(reach);
                orphans[count] = point;
                count += usize::from(reach <= level);
            }
            (face.outside, face.farthest) = (outside, farthest);
            face.gain = select_unpredictable(most > level, most - face.offset, 0);
        }
    }

    fn best_face(&mut self, negligible_gain: f64) -> Option<u32> {
        let (mut kept, mut total, mut best) = (0, 0.0, (0, NONE));
        for at in 0..self.open.len() {
            let index = self.open[at];
            let gain = self.faces[index as usize].gain;
            self.open[kept] = index;
            kept += usize::from(gain > 0);
            total += gain as f64;
            best = (gain.max(best.0), select_unpredictable(gain >= best.0, index, best.1));
        }
        self.open.truncate(kept);
        (total > negligible_gain).then_some(best.1)
    }

    fn add_farthest(&mut self, start: u32) {
        let apex = self.faces[start as usize].farthest;
        let first_new = self.faces.len();
        self.replace_visible(start, apex);
        for face in first_new..self.faces.len() {
            let next = self.face_from[self.faces[face].corners[1] as usize];
            self.faces[face].neighbors[1] = next;
            self.faces[next as usize].neighbors[2] = face as u32;
        }
        self.open.extend(first_new as u32..self.faces.len() as u32);
        let mut count = 0;
        while let Some(face) = self.visible.pop() {
            let face = &mut self.faces[face as usize];
            let mut point = face.outside;
            face.gain = 0;
            while let Some(&next) = self.next_outside.get(point as usize) {
                self.orphans[count] = point;
                (count, point) = (count + 1, next);
            }
        }
        self.assign(count, first_new);
    }

    /// Removes the faces that `apex` sees, and joins each edge of the hole to it.
    fn replace_visible(&mut self, start: u32, apex: u32) {
        let position = self.grid[apex as usize];
        self.faces[start as usize].alive = false;
        self.visible.push(start);
        let mut next = 0;
        while let Some(&face) = self.visible.get(next) {
            next += 1;
            let Face { corners, neighbors, .. } = self.faces[face as usize];
            for edge in 0..3 {
                let (fresh, from, to) = (self.faces.len() as u32, corners[edge], corners[(edge + 1) % 3]);
                let neighbor = &mut self.faces[neighbors[edge] as usize];
                if !neighbor.alive {
                    continue;
                }
                if neighbor.height(position) > 0 {
                    neighbor.alive = false;
                    self.visible.push(neighbors[edge]);
                } else {
                    let shared = usize::from(neighbor.corners[1] == to) + 2 * usize::from(neighbor.corners[2] == to);
                    neighbor.neighbors[shared] = fresh;
                    self.face_from[from as usize] = fresh;
                    self.add_face([from, to, apex], [neighbors[edge], NONE, NONE]);
                }
            }
        }
    }
}
