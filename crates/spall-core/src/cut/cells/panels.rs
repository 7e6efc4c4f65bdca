//! Each cell's walls again, four at a time and in 32 bits. They rule out most walls quickly, and never decide a close call.

use glam::{DVec3, Vec3, Vec4};

use super::diagram::Wall;
use crate::bounds::Bounds;
use crate::buckets::Buckets;

/// Rounding moves a distance by less than this share of the mesh's size.
const ERROR: f64 = 2e-6;

#[derive(Clone, Copy)]
pub struct Panel {
    normals: [Vec4; 3],
    offsets: Vec4,
    /// Floats hold these exactly.
    neighbors: Vec4,
}

/// A point as the panels take it.
pub type Probe = [Vec4; 3];

impl Panel {
    /// A little more than the true distances.
    #[inline]
    pub fn distances(&self, [x, y, z]: &Probe) -> Vec4 {
        self.normals[0] * x + self.normals[1] * y + self.normals[2] * z - self.offsets
    }
}

#[derive(Default)]
pub struct Panels {
    list: Vec<Panel>,
    starts: Vec<u32>,
    origin: DVec3,
}

impl Panels {
    /// For points within `bounds`.
    pub fn new(walls: &Buckets<Wall>, bounds: &Bounds) -> Self {
        let (origin, margin) = (bounds.center(), ERROR * bounds.diagonal() + 1e-6 * bounds.rounding());
        let (mut list, mut starts) = (Vec::with_capacity(walls.items.len() / 4 + walls.count()), vec![0]);
        for walls in walls.iter() {
            for four in walls.chunks(4) {
                let mut rows = [[0.0; 4], [0.0; 4], [0.0; 4], [f32::MAX; 4], [-1.0; 4]];
                for (lane, wall) in four.iter().enumerate() {
                    let Vec3 { x, y, z } = wall.normal.as_vec3();
                    let offset = (-wall.distance(origin) - margin) as f32;
                    [rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]] = [x, y, z, offset];
                    rows[4][lane] = wall.neighbor as f32;
                }
                let [x, y, z, offsets, neighbors] = rows.map(Vec4::from);
                list.push(Panel { normals: [x, y, z], offsets, neighbors });
            }
            starts.push(list.len() as u32);
        }
        Self { list, starts, origin }
    }

    #[inline]
    pub fn of(&self, cell: u32) -> &[Panel] {
        &self.list[self.starts[cell as usize] as usize..self.starts[cell as usize + 1] as usize]
    }

    #[inline]
    pub fn probe(&self, point: DVec3) -> Probe {
        let Vec3 { x, y, z } = (point - self.origin).as_vec3();
        [Vec4::splat(x), Vec4::splat(y), Vec4::splat(z)]
    }
}

/// A bit for each wall of up to 16 panels that one of the points may be beyond.
#[inline]
pub fn passed<const N: usize>(panels: &[Panel], points: &[Probe; N]) -> u64 {
    panels.iter().rev().fold(0, |bits, panel| {
        let farthest = points[1..].iter().fold(panel.distances(&points[0]), |most, p| most.max(panel.distances(p)));
        bits << 4 | u64::from(farthest.cmpgt(Vec4::ZERO).bitmask())
    })
}

/// The bit of the wall that has `neighbor` beyond it, or none.
#[inline]
pub fn toward(panels: &[Panel], neighbor: u32) -> u64 {
    let neighbor = Vec4::splat(neighbor as f32);
    panels.iter().rev().fold(0, |bits, panel| bits << 4 | u64::from(panel.neighbors.cmpeq(neighbor).bitmask()))
}
