//! Gives caps relief. Points are added inside each and moved along its normal. Its boundary stays where it is and
//! both its sides use the same triangles, so pieces stay closed and their volumes still add up.

mod clearance;
mod sheet;

use glam::{DVec2, DVec3, Vec3};

use super::cap::Cap;
use super::draft::Draft;
use crate::Result;
use crate::buckets::Buckets;
use crate::mesh::{Corners, Mesh, Role, area_vector};
use crate::random::Random;
use sheet::Sheet;

/// Points are this far apart, as a share of the width of a cell's largest cap.
const SPACING: f64 = 0.1;
/// At full roughness, in spacings.
const HEIGHT: f64 = 1.2;
/// In spacings from the boundary, where the relief reaches its full height.
const FADE: f64 = 1.2;
/// Ridges that cross the cap: the distance between them in spacings, and their share of the height.
const RIDGES: [(f64, f64); 4] = [(9.0, 0.45), (6.5, 0.35), (4.5, 0.25), (3.0, 0.15)];
/// The share of the height that is each point's own.
const GRIT: f64 = 0.3;

#[derive(Debug, Clone, Copy)]
pub struct Relief {
    roughness: f64,
    seed: u64,
}

impl Relief {
    /// `None` for a roughness of 0.
    pub fn new(roughness: f64, seed: u64) -> Option<Self> {
        (roughness > 0.0).then_some(Self { roughness, seed })
    }
}

#[inline]
pub fn roughen(mut draft: Draft) -> Result<Draft> {
    if let Some(relief) = draft.solid.interior.relief {
        roughen_caps(&mut draft, relief)?;
    }
    Ok(draft)
}

fn roughen_caps(draft: &mut Draft, relief: Relief) -> Result<()> {
    let surface = Buckets::new(draft.cell_count, draft.triangles.iter().copied());
    let sides = draft.caps.list.iter().zip(0u32..).flat_map(|(cap, index)| cap.cells.map(|cell| (cell, index)));
    let caps_of = Buckets::new(draft.cell_count, sides);
    let mut widths = vec![0.0; draft.cell_count];
    for cap in &draft.caps.list {
        let width = corners_of(draft, cap).map(|corners| area_vector(corners).length()).sum::<f64>().sqrt();
        cap.cells.iter().for_each(|&cell| widths[cell as usize] = width.max(widths[cell as usize]));
    }

    let rounding = draft.solid.bounds.rounding();
    for index in 0..draft.caps.list.len() {
        let cap = &draft.caps.list[index];
        let (frame, mut points) = (cap.frame, draft.caps.points_of(cap).to_vec());
        let origin = draft.points[points[0] as usize];
        let local = |point: DVec3| frame.project(point - origin).extend(frame.normal.dot(point - origin));
        // The mean favors the smaller cell, but keeps the number of points near it in bounds.
        let [a, b] = cap.cells.map(|cell| widths[cell as usize]);
        let spacing = (SPACING * 0.5 * (a + b).min(3.0 * a.min(b))).max(64.0 * rounding);
        let mut random = Random::new(relief.seed ^ (origin.element_sum() + index as f64).to_bits());

        let flat = points.iter().map(|&point| local(draft.points[point as usize]).truncate());
        let mut sheet = Sheet::new(flat.collect(), draft.caps.triangles_of(cap));
        let depths = sheet.scatter(spacing, &mut random);
        if depths.is_empty() {
            continue;
        }
        let mut heights = vec![0.0; points.len()];
        let ridges = RIDGES.map(|(length, share)| (random.in_cube(), length * spacing, share));
        for (point, depth) in sheet.points[points.len()..].iter().zip(depths) {
            let noise = ridges.iter().map(|&(way, length, share)| share * ridge(*point / length, way)).sum::<f64>();
            let height = relief.roughness * HEIGHT * spacing.min(depth / FADE);
            heights.push(height * (noise + GRIT * random.signed()));
        }

        // Earlier caps are met as they now stand, and later ones will keep clear of this one.
        let mut clearance = clearance::Clearance::new(&sheet, &mut heights, rounding);
        for cell in cap.cells.map(|cell| cell as usize) {
            for triangle in &surface[cell] {
                clearance.keep_off(triangle.vertices.map(|v| local(draft.points[draft.point_of[v as usize] as usize])));
            }
            for &other in caps_of[cell].iter().filter(|&&other| other as usize != index) {
                corners_of(draft, &draft.caps.list[other as usize])
                    .for_each(|corners| clearance.keep_off(corners.map(local)));
            }
        }

        for (point, height) in sheet.points.iter().zip(heights).skip(points.len()) {
            points.push(draft.add_point(origin + frame.u * point.x + frame.v * point.y + frame.normal * height));
        }
        draft.caps.replace(index, &points, &sheet.triangles);
        draft.check_size()?;
    }
    Ok(())
}

fn corners_of<'a>(draft: &'a Draft, cap: &Cap) -> impl Iterator<Item = Corners> + 'a {
    let points = draft.caps.points_of(cap);
    draft
        .caps
        .triangles_of(cap)
        .iter()
        .map(|triangle| triangle.map(|local| draft.points[points[local as usize] as usize]))
}

/// A zigzag from -1 to 1 and back over a length of 1. `way` has its direction and phase.
#[inline(never)]
fn ridge(point: DVec2, way: DVec3) -> f64 {
    let along = point.dot(way.truncate().normalize_or(DVec2::X)) + way.z;
    4.0 * (along - along.floor() - 0.5).abs() - 1.0
}

/// Gives each triangle of the mesh's last cap vertices of its own, with its own normal. Smoothed, stone looks like clay.
pub fn shade(mesh: &mut Mesh, first_vertex: usize, first_triangle: usize) {
    let triangles = &mut mesh.triangles[first_triangle..];
    let smooth_end = mesh.positions.len();
    for (triangle, first) in triangles.iter_mut().zip((first_vertex as u32..).step_by(3)) {
        let normal = area_vector(triangle.map(|vertex| mesh.positions[vertex as usize].as_dvec3()));
        let normal = normal.try_normalize().map(|normal| normal.as_vec3());
        for vertex in std::mem::replace(triangle, [first, first + 1, first + 2]).map(|vertex| vertex as usize) {
            mesh.positions.push(mesh.positions[vertex]);
            for (attribute, values) in mesh.layout.iter().zip(&mut mesh.attributes) {
                let (size, end) = (attribute.item_size, values.len());
                values.extend_from_within(vertex * size..(vertex + 1) * size);
                match (attribute.role(), normal, &mut values[end..]) {
                    (Role::Normal, Some(normal), item) => normal.write_to_slice(item),
                    (Role::Tangent, Some(normal), item) => {
                        let tangent = Vec3::from_slice(item);
                        tangent.reject_from_normalized(normal).normalize_or(tangent).write_to_slice(item);
                    }
                    _ => {}
                }
            }
        }
    }
    mesh.positions.drain(first_vertex..smooth_end);
    for (attribute, values) in mesh.layout.iter().zip(&mut mesh.attributes) {
        values.drain(first_vertex * attribute.item_size..smooth_end * attribute.item_size);
    }
}
