//! What new faces look like: their material, and a value for every attribute that the mesh has.

use glam::{DVec2, DVec3};

use super::{Role, Surface, Triangle, area_vector};
use crate::frame::Frame;

/// Averages are taken over at most this many triangles.
const SAMPLES: usize = 1024;

#[derive(Clone)]
enum Fill {
    Normal,
    Tangent,
    /// A flat projection, at this many texture units to one of length.
    Uv(f64),
    /// The surface's average.
    Constant(Vec<f32>),
}

#[derive(Clone)]
pub struct Interior {
    pub material: u32,
    /// Without one, cut faces are flat.
    pub relief: Option<crate::cut::Relief>,
    fills: Vec<Fill>,
}

impl Interior {
    pub(crate) fn new(surface: &Surface, material: u32) -> Self {
        let samples = sample_triangles(surface);
        let fills = surface.layout.iter().zip(&surface.attributes).map(|(attribute, values)| match attribute.role() {
            Role::Normal => Fill::Normal,
            Role::Tangent => Fill::Tangent,
            Role::Uv => Fill::Uv(uv_density(values, &samples)),
            Role::Other => Fill::Constant(average(values, attribute.item_size, &samples)),
        });
        Self { material, relief: None, fills: fills.collect() }
    }

    /// Appends one attribute's values for `points`, each on a face's front (1) or back (-1). The back has the same
    /// UVs, so the two sides match.
    #[inline]
    pub(crate) fn write<'a>(
        &self,
        attribute: usize,
        points: impl Iterator<Item = (&'a DVec3, &'a Frame, f32)>,
        out: &mut Vec<f32>,
    ) {
        match &self.fills[attribute] {
            Fill::Normal => out.extend(points.flat_map(|(_, frame, sign)| (frame.normal.as_vec3() * sign).to_array())),
            Fill::Tangent => points.for_each(|(_, frame, sign)| out.extend(frame.u.as_vec3().extend(sign).to_array())),
            Fill::Uv(density) => {
                out.extend(
                    points.flat_map(|(&point, frame, _)| (frame.project(point) * *density).as_vec2().to_array()),
                );
            }
            Fill::Constant(value) => points.for_each(|_| out.extend(value)),
        }
    }
}

/// Triangles with their areas.
fn sample_triangles(surface: &Surface) -> Vec<(Triangle, f64)> {
    // An odd stride, so that both triangles of a quad are seen.
    let stride = surface.triangles.len().div_ceil(SAMPLES) | 1;
    surface.triangles.iter().step_by(stride).map(|t| (*t, area_vector(surface.corners(t)).length())).collect()
}

fn uv_density(uvs: &[f32], samples: &[(Triangle, f64)]) -> f64 {
    let (mut uv_area, mut area) = (0.0, 0.0);
    for (triangle, triangle_area) in samples {
        let [a, b, c] =
            triangle.vertices.map(|v| DVec2::new(uvs[2 * v as usize].into(), uvs[2 * v as usize + 1].into()));
        uv_area += 0.5 * (b - a).perp_dot(c - a).abs();
        area += triangle_area;
    }
    // A mesh that takes its colors from single texels has no density to match.
    if uv_area > 0.0 && area > 0.0 { (uv_area / area).sqrt() } else { 1.0 }
}

fn average(values: &[f32], item_size: usize, samples: &[(Triangle, f64)]) -> Vec<f32> {
    let total = samples.iter().map(|(_, area)| 3.0 * area).sum::<f64>().max(f64::MIN_POSITIVE);
    let component = |offset: usize| {
        let at = |vertex: u32| f64::from(values[vertex as usize * item_size + offset]);
        let sum: f64 =
            samples.iter().map(|(triangle, area)| area * triangle.vertices.map(at).iter().sum::<f64>()).sum();
        (sum / total) as f32
    };
    (0..item_size).map(component).collect()
}
