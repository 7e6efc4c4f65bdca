//! Sets aside triangles that repeat another's points, so that each place on the surface counts once.
//! They stay in the mesh, since they may be drawn, with enough turned copies to cancel their volume.

use super::{Face, Repairs};
use crate::buckets::Buckets;
use crate::mesh::{Surface, Triangle};
use crate::sort;

/// Returns one face for each place, and adds the other triangles to the surface.
pub fn set_aside(surface: &mut Surface, triangles: &[Triangle], report: &mut Repairs) -> Vec<Face> {
    let keyed = triangles.iter().map(|triangle| {
        let [lowest, b, c] = match surface.points_of(triangle) {
            [a, b, c] if b < a.min(c) => [b, c, a],
            [a, b, c] if c < a => [c, a, b],
            points => points,
        };
        (lowest, Placed { others: u64::from(b.min(c)) << 32 | u64::from(b.max(c)), rising: b < c, triangle: *triangle })
    });
    let mut by_point = Buckets::new(surface.points.len(), keyed);
    let mut faces = Vec::with_capacity(triangles.len());
    for point in 0..by_point.count() {
        let range = by_point.range(point);
        let around = &mut by_point.items[range];
        sort::by_integer(around, |placed| placed.others);
        for copies in around.chunk_by(|a, b| a.others == b.others) {
            report.doubled_faces += copies.len() as u32 - 1;
            faces.push(match copies {
                [only] => Face { front: only.triangle, back: None },
                _ => keep_one(surface, copies),
            });
        }
    }
    faces
}

#[derive(Clone, Copy, Default)]
struct Placed {
    others: u64,
    rising: bool,
    triangle: Triangle,
}

fn keep_one(surface: &mut Surface, copies: &[Placed]) -> Face {
    let facing = |rising: bool| copies.iter().filter(|copy| copy.rising == rising).map(|copy| copy.triangle).collect();
    let (mut most, mut fewest): (Vec<_>, Vec<_>) = (facing(copies[0].rising), facing(!copies[0].rising));
    if most.len() < fewest.len() {
        std::mem::swap(&mut most, &mut fewest);
    }
    let face = Face { back: (most.len() == fewest.len()).then(|| fewest.remove(0)), front: most.remove(0) };
    let mut turned = most[fewest.len()..].to_vec();
    surface.flip(&mut turned);
    surface.triangles.extend([most, fewest, turned].concat());
    face
}
