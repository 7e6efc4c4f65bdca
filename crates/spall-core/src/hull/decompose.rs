//! Fits a few convex hulls to a closed mesh. The hull that holds the most air is split until the total is near the
//! mesh's volume. The hulls' corners lie on the mesh or in it, so they never leave the mesh's own hull.

use glam::{Vec3, Vec3A};

use super::lump::{Lump, lumps_of};
use super::split::split;
use super::{Hull, hull_within};
use crate::mesh::Mesh;

/// How many times the mesh's volume one hull, two, and more may have. The first splits are cheap and matter most.
const ALLOWED_GROWTH: [f64; 3] = [1.25, 1.35, 1.44];
/// All the crumbs that are left out may have this share of the volume.
const LEFT_OUT: f64 = 0.01;
const MOST_CORNERS: usize = 255;
const CORNERS_OF_PART: [usize; 2] = [16, MOST_CORNERS];

#[derive(Clone, Copy)]
pub struct Fineness {
    /// The share of the volume that a hull may shave off a rounded surface to save corners.
    pub shaved: f64,
    /// With 32, a chunk with flat faces is met exactly.
    pub least_corners: usize,
    /// Of more vertices than this, only the most telling are looked at.
    pub most_points: usize,
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub most_hulls: usize,
    /// A sheet thinner than this is fitted as if it were this thick.
    pub least_thickness: f64,
    pub fineness: Fineness,
}

struct Group {
    lumps: Vec<Lump>,
    hull: Hull,
    volume: f64,
    /// What the hull is measured against.
    worth: f64,
    is_final: bool,
}

/// Empty only if the mesh is flat.
pub fn decompose(mesh: &Mesh, volume: f64, budget: Budget) -> Vec<Hull> {
    let Fineness { shaved, least_corners, most_points } = budget.fineness;
    let few = (mesh.positions.len() > most_points).then(|| thinned(&mesh.positions));
    let points = few.as_ref().unwrap_or(&mesh.positions);
    let Some(hull) = hull_within(points, shaved * volume, [least_corners, MOST_CORNERS]) else {
        return Vec::new();
    };
    if hull.volume() <= ALLOWED_GROWTH[0] * volume {
        return vec![hull];
    }
    let mut groups = vec![Group::new(lumps_of(mesh), hull, budget)];
    let mut may_leave_out = LEFT_OUT * volume;
    // A split that only sheds crumbs adds no hull, so the count of hulls does not bound the work.
    for _ in 0..2 * budget.most_hulls {
        let growth = ALLOWED_GROWTH[(groups.len() - 1).min(2)];
        let excess: f64 = groups.iter().map(|group| group.volume - growth * group.worth).sum();
        let open = (0..groups.len()).filter(|&index| !groups[index].is_final);
        let worst = open.max_by_key(|&index| (groups[index].volume - groups[index].worth).max(0.0).to_bits());
        let Some(worst) = worst.filter(|_| excess > 0.0 && groups.len() < budget.most_hulls) else { break };

        let mut halves = Vec::new();
        for mut lumps in split(std::mem::take(&mut groups[worst].lumps), &groups[worst].hull) {
            lumps.retain(|lump| {
                let is_crumb = lump.volume < 0.25 * may_leave_out;
                may_leave_out -= if is_crumb { lump.volume } else { 0.0 };
                !is_crumb
            });
            let points: Vec<Vec3> = lumps.iter().flat_map(|lump| &lump.points).copied().collect();
            let volume: f64 = lumps.iter().map(|lump| lump.volume).sum();
            halves.extend(
                hull_within(&points, shaved * volume, CORNERS_OF_PART).map(|hull| Group::new(lumps, hull, budget)),
            );
        }
        if halves.is_empty() {
            groups[worst].is_final = true;
        } else {
            groups.swap_remove(worst);
            groups.append(&mut halves);
        }
    }
    groups.into_iter().map(|group| group.hull).collect()
}

/// From each box of a grid over the points, the one that is farthest from their middle, as any corner is.
fn thinned(points: &[Vec3]) -> Vec<Vec3> {
    const SIDE: usize = 8;
    let (min, max) = points
        .iter()
        .fold((Vec3A::MAX, Vec3A::MIN), |(min, max), &point| (min.min(point.into()), max.max(point.into())));
    let scale = 0.999 * SIDE as f32 / (max - min).max(Vec3A::splat(1e-30));
    // For each box, the farthest point's distance and then its index inverted, so that the first of equals wins.
    let mut best = [0u64; SIDE * SIDE * SIDE];
    for (&point, index) in points.iter().zip(0u32..) {
        let place = (Vec3A::from(point) - min) * scale;
        let slot = place.floor().dot(Vec3A::new((SIDE * SIDE) as f32, SIDE as f32, 1.0)) as i32 as usize % best.len();
        let away = (place - 0.5 * SIDE as f32).length_squared();
        best[slot] = best[slot].max(u64::from(away.to_bits()) << 32 | u64::from(!index));
    }
    let mut count = 0;
    for slot in 0..best.len() {
        let found = best[slot];
        best[count % best.len()] = found;
        count += usize::from(found != 0);
    }
    best[..count].iter().map(|&found| points[!(found as u32) as usize]).collect()
}

impl Group {
    fn new(lumps: Vec<Lump>, hull: Hull, budget: Budget) -> Self {
        let worth = lumps.iter().map(|lump| lump.volume.max(0.5 * lump.area * budget.least_thickness)).sum();
        Self { is_final: lumps.is_empty(), lumps, volume: hull.volume(), hull, worth }
    }
}
