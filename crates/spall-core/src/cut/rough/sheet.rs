//! Scatters points inside a flat cap by throwing darts, and keeps its triangles well shaped by flipping edges
//! (Lawson, 1977). Neither step touches an edge of the boundary.

use glam::DVec2;

use crate::NONE;
use crate::key_table::KeyTable;
use crate::random::Random;

/// Darts for each square of one spacing. About one in five stays.
const DARTS: f64 = 3.0;
const MOST_DARTS: usize = 1024;
/// In spacings, the nearest that a point may be to the boundary.
const MARGIN: f64 = 0.3;

/// A *half edge*, `3 * triangle + corner`, runs from that corner to the next.
pub struct Sheet {
    pub points: Vec<DVec2>,
    pub triangles: Vec<[u32; 3]>,
    /// For each half edge, the one that runs the other way, or `NONE` on the boundary.
    twins: Vec<u32>,
    unchecked: Vec<u32>,
}

impl Sheet {
    pub fn new(points: Vec<DVec2>, triangles: &[[u32; 3]]) -> Self {
        let halves = 3 * triangles.len() as u32;
        let twins = vec![NONE; halves as usize];
        let mut sheet = Self { points, triangles: triangles.to_vec(), twins, unchecked: (0..halves).collect() };
        let mut edges = KeyTable::with_capacity(halves as usize);
        for half in 0..halves {
            let [from, to, _] = sheet.starting_at(half);
            let other = edges.get_or_insert([from.min(to), from.max(to), 0], half);
            if sheet.twins[other as usize] == NONE && sheet.starting_at(other)[0] == to {
                sheet.link(half, other);
            }
        }
        sheet
    }

    #[inline(never)]
    pub fn corners(&self, triangle: [u32; 3]) -> [DVec2; 3] {
        triangle.map(|point| self.points[point as usize])
    }

    /// Adds points at least `spacing` apart. Returns each one's distance from the boundary.
    /// A cap that folds over itself gets none.
    pub fn scatter(&mut self, spacing: f64, random: &mut Random) -> Vec<f64> {
        let targets: Vec<[DVec2; 3]> = self.triangles.iter().map(|&triangle| self.corners(triangle)).collect();
        let on_boundary = (0..self.twins.len() as u32).filter(|&half| self.twins[half as usize] == NONE);
        let boundary: Vec<[DVec2; 3]> = on_boundary.map(|half| self.corners(self.starting_at(half))).collect();
        let area: f64 = targets.iter().map(|&corners| area_of(corners).abs()).sum();
        let (first, mut depths) = (self.points.len(), Vec::new());
        if targets.iter().any(|&corners| area_of(corners) < -1e-4 * area) {
            return depths;
        }

        self.flip_edges();
        for _ in 0..((DARTS * area / (spacing * spacing)) as usize).min(MOST_DARTS) {
            let point = throw_dart(&targets, area, random);
            if self.points[first..].iter().any(|other| other.distance_squared(point) < spacing * spacing) {
                continue;
            }
            let depth =
                boundary.iter().map(|&[from, to, _]| squared_distance(point, from, to)).fold(f64::MAX, f64::min).sqrt();
            if depth > MARGIN * spacing && self.insert(point) {
                depths.push(depth);
            }
        }
        depths
    }

    fn insert(&mut self, point: DVec2) -> bool {
        let holds = |&triangle: &[u32; 3]| {
            let [a, b, c] = self.corners(triangle);
            area_of([a, b, point]) > 0.0 && area_of([b, c, point]) > 0.0 && area_of([c, a, point]) > 0.0
        };
        let Some(holder) = self.triangles.iter().position(holds) else { return false };
        let ([a, b, c], new) = (self.triangles[holder], self.points.len() as u32);
        let halves = [3 * holder, self.twins.len(), self.twins.len() + 3].map(|half| half as u32);
        let outside = [0, 1, 2].map(|corner| self.twins[3 * holder + corner]);
        self.points.push(point);
        self.triangles[holder] = [a, b, new];
        self.triangles.extend([[b, c, new], [c, a, new]]);
        self.twins.extend([NONE; 6]);
        for side in 0..3 {
            self.link(halves[side], outside[side]);
            self.link(halves[side] + 1, halves[(side + 1) % 3] + 2);
        }
        self.unchecked.extend(halves);
        self.flip_edges();
        true
    }

    fn flip_edges(&mut self) {
        // A fan needs the most flips. The bound only guards against a circle made by rounding.
        for _ in 0..256 * self.twins.len() {
            let Some(half) = self.unchecked.pop() else { break };
            let twin = self.twins[half as usize];
            if twin == NONE {
                continue;
            }
            let ([a, b, c], [_, _, d]) = (self.starting_at(half), self.starting_at(twin));
            let is_convex = area_of(self.corners([c, a, d])) > 0.0 && area_of(self.corners([d, b, c])) > 0.0;
            if !is_convex || !is_in_circle(self.corners([a, b, c]), self.points[d as usize]) {
                continue;
            }
            let [bc, ca, ad, db] = [(half, 1), (half, 2), (twin, 1), (twin, 2)]
                .map(|(half, steps)| self.twins[(half - half % 3 + (half + steps) % 3) as usize]);
            let (first, second) = (half - half % 3, twin - twin % 3);
            (self.triangles[half as usize / 3], self.triangles[twin as usize / 3]) = ([c, a, d], [d, b, c]);
            for (half, twin) in [(first, ca), (first + 1, ad), (second, db), (second + 1, bc), (first + 2, second + 2)]
            {
                self.link(half, twin);
            }
            self.unchecked.extend([first, first + 1, second, second + 1]);
        }
    }

    #[inline(never)]
    fn starting_at(&self, half: u32) -> [u32; 3] {
        let (triangle, corner) = (self.triangles[half as usize / 3], half as usize % 3);
        [triangle[corner], triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]]
    }

    #[inline(never)]
    fn link(&mut self, half: u32, twin: u32) {
        self.twins[half as usize] = twin;
        if twin != NONE {
            self.twins[twin as usize] = half;
        }
    }
}

pub fn area_of([a, b, c]: [DVec2; 3]) -> f64 {
    0.5 * (b - a).perp_dot(c - a)
}

fn throw_dart(targets: &[[DVec2; 3]], area: f64, random: &mut Random) -> DVec2 {
    let mut left = area * random.unit();
    let is_hit = |&&corners: &&[DVec2; 3]| {
        left -= area_of(corners).abs();
        left <= 0.0
    };
    let [a, b, c] = *targets.iter().find(is_hit).unwrap_or(&targets[0]);
    a.lerp(b.lerp(c, random.unit()), random.unit().sqrt())
}

fn squared_distance(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    point.distance_squared(from.lerp(to, along.clamp(0.0, 1.0)))
}

/// Points that are all but on the circle count as outside it, so that a regular polygon's edges come to rest.
fn is_in_circle(corners: [DVec2; 3], point: DVec2) -> bool {
    let [a, b, c] = corners.map(|corner| corner - point);
    let terms =
        [a.length_squared() * b.perp_dot(c), b.length_squared() * c.perp_dot(a), c.length_squared() * a.perp_dot(b)];
    terms.iter().sum::<f64>() > 1e-9 * terms.iter().map(|term| term.abs()).sum::<f64>()
}
