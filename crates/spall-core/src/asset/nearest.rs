//! Finds the leaf at a point.

use glam::{DVec3, Vec3A};

use super::Asset;
use crate::bounds::Bounds;
use crate::mesh::ray::winding_number;
use crate::mesh::{Corners, Mesh};

impl Asset {
    /// The one of `leaves` that `point` is in or nearest to, and how far it is from that leaf or its hulls, on an
    /// instance of this `scale`. Meshes decide, since the hull of one leaf may be nearer than that of its neighbor.
    pub fn nearest_leaf(&self, leaves: &[u32], point: DVec3, scale: DVec3) -> Option<(u32, f64)> {
        let local = point / scale;
        let to_box = |leaf: u32| distance_to_box(self.leaf(leaf).bounds, local, scale);
        let first = leaves.iter().copied().min_by_key(|&leaf| to_box(leaf).to_bits())?;
        let mut best = (first, distance_to_mesh(&self.leaf(first).mesh, local, scale, f64::INFINITY));
        for &leaf in leaves {
            if leaf != first && to_box(leaf) < best.1 {
                let distance = distance_to_mesh(&self.leaf(leaf).mesh, local, scale, best.1);
                best = if distance < best.1 { (leaf, distance) } else { best };
            }
        }
        let (leaf, distance) = best;
        let is_on_a_hull = || {
            let slack = 1e-3 * self.leaf(leaf).bounds.diagonal();
            self.hulls(self.leaves[leaf as usize]).iter().any(|hull| hull.height_of(local) <= slack)
        };
        Some((leaf, if distance == 0.0 || is_on_a_hull() { 0.0 } else { distance }))
    }
}

fn distance_to_box(bounds: Bounds, local: DVec3, scale: DVec3) -> f64 {
    ((local.max(bounds.min).min(bounds.max) - local) * scale).length()
}

/// Zero inside, and no more than `limit`.
#[inline(never)]
fn distance_to_mesh(mesh: &Mesh, local: DVec3, scale: DVec3, limit: f64) -> f64 {
    let (point, stretch) = (local.as_vec3a(), scale.as_vec3a());
    let offsets: Vec<Vec3A> =
        mesh.positions.iter().map(|&position| (Vec3A::from(position) - point) * stretch).collect();
    // Squared, with room for rounding. No triangle whose bounds are farther can be the nearest.
    let reach = 1.002
        * offsets.iter().fold((limit * limit) as f32, |least, offset| {
            let squared = offset.length_squared();
            if squared < least { squared } else { least }
        });
    let (mut least, mut winding) = (limit, 0);
    for &[a, b, c] in &mesh.triangles {
        let (u, v, w) = (offsets[a as usize], offsets[b as usize], offsets[c as usize]);
        let gap = u.min(v).min(w).max(-u.max(v).max(w)).max(Vec3A::ZERO);
        let (is_near, is_in_line) = (gap.length_squared() <= reach, gap.cmpgt(Vec3A::ZERO).bitmask() < 2);
        if is_near | is_in_line {
            let corners = [a, b, c].map(|vertex| mesh.positions[vertex as usize].as_dvec3());
            winding += winding_number(std::iter::once(corners), local);
            if is_near {
                least = least.min(distance_to_triangle(corners.map(|corner| (corner - local) * scale)));
            }
        }
    }
    if winding > 0 { 0.0 } else { least }
}

/// From the origin.
fn distance_to_triangle([a, b, c]: Corners) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|(from, to)| from.cross(*to).dot(normal) > 0.0) {
        return normal.dot(a).abs() / normal.length();
    }
    let to_edge = |&(from, to): &(DVec3, DVec3)| {
        let share = from.dot(from - to) / from.distance_squared(to).max(f64::MIN_POSITIVE);
        from.lerp(to, share.clamp(0.0, 1.0)).length()
    };
    edges.iter().map(to_edge).fold(f64::INFINITY, f64::min)
}
