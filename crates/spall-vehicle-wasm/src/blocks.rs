use bytemuck::{cast_slice, cast_vec};
use glam::{DVec3, UVec3, Vec3};
use spall_core::NONE;
use spall_core::bounds::Bounds;
use spall_vehicle::lattice::Lattice;
use spall_vehicle::lattice::blocks::{self, Block, Budget, Cutouts, Plan};
use wasm_bindgen::prelude::*;

use spall_glue::refusal;

#[wasm_bindgen(js_name = outlineOf)]
pub fn outline_of(points: &[f32], radius: f32) -> Vec<f32> {
    cast_vec(blocks::outline(cast_slice(points), radius))
}

/// `points` holds all the shapes' points, and `ends` the count of points up to the end of each. The last
/// of them are `parts` and then `obstacles`, which like `holes` are cutouts.
///
/// The answer opens with the length of the plan, and the plan, which is for the next call. Each block follows: its
/// place in the last build, or else `NONE`, its shape, the lengths of its points and of its indices, the
/// center and the half sizes of its box, and then the points and the indices.
#[wasm_bindgen(js_name = buildBlocks)]
#[allow(clippy::too_many_arguments)]
pub fn build_blocks(
    points: &[f32],
    ends: &[u32],
    bounds: &[f64],
    counts: &[u32],
    nodes: &[f32],
    plan: &[u32],
    tolerance: f32,
    max_blocks: usize,
    holes: &[f32],
    parts: usize,
    obstacles: usize,
) -> Result<Vec<u32>, JsValue> {
    let points: &[Vec3] = cast_slice(points);
    let starts = [0].iter().chain(ends);
    let shapes: Vec<_> = starts.zip(ends).map(|(&start, &end)| &points[start as usize..end as usize]).collect();
    let bounds = Bounds { min: DVec3::from_slice(bounds), max: DVec3::from_slice(&bounds[3..]) };
    let lattice = Lattice::from_nodes(bounds, UVec3::from_slice(counts), nodes).map_err(refusal)?;
    let (followed, cells) = plan.split_at(plan.len().min(3 * lattice.nodes().len()));
    let last = Plan { followed: cast_slice(followed).to_vec(), cells: cast_slice(cells).to_vec() };
    let (shapes, guests) = shapes.split_at(shapes.len() - parts - obstacles);
    let (parts, obstacles) = guests.split_at(parts);
    let cutouts = Cutouts { holes: cast_slice(holes), parts, obstacles };
    let (plan, blocks) = blocks::build_around(shapes, &lattice, &last, Budget { tolerance, max_blocks }, cutouts);

    let mut words = Vec::with_capacity(3 * plan.followed.len() + 128 * plan.cells.len());
    words.push(0);
    words.extend_from_slice(cast_slice(&plan.followed));
    words.extend_from_slice(cast_slice(&plan.cells));
    words[0] = words.len() as u32 - 1;
    for block in &blocks {
        match block {
            Block::Kept(place) => words.push(*place),
            Block::Made { shape, hull } => {
                let (points, indices): (&[u32], &[u32]) = (cast_slice(&hull.points), cast_slice(&hull.triangles));
                let bounds = hull.bounds();
                let extent = [bounds.center().as_vec3(), 0.5 * bounds.size().as_vec3()];
                let head = [NONE, *shape, points.len() as u32, indices.len() as u32];
                for part in [&head, cast_slice(&extent), points, indices] {
                    words.extend_from_slice(part);
                }
            }
        }
    }
    Ok(words)
}
