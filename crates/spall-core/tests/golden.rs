//! Native Rust gives the bytes that Node and Chromium do. The twin of test/browser/pages/golden.js.

use glam::{DVec3, IVec3};
use spall_core::asset::Asset;
use spall_core::mesh::{Attribute, Group, Mesh, Repair};
use spall_core::pattern::Pattern;

/// Cubes in a ring, with a tower on one corner.
const CUBES: [[i32; 3]; 10] =
    [[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 0, 1], [2, 0, 1], [0, 0, 2], [1, 0, 2], [2, 0, 2], [0, 1, 0], [0, 2, 0]];

fn ring_with_tower() -> Mesh {
    let layout = [("normal", 3), ("uv", 2)].map(|(name, item_size)| Attribute { name: name.into(), item_size });
    let mut mesh = Mesh { layout: layout.into(), attributes: vec![Vec::new(); 2], ..Mesh::default() };
    for cube in CUBES.map(IVec3::from) {
        for face in 0..6 {
            let (axis, is_far) = (face % 3, face >= 3);
            let normal = IVec3::AXES[axis] * if is_far { 1 } else { -1 };
            if CUBES.contains(&(cube + normal).to_array()) {
                continue;
            }
            let [u, v] = if is_far { [1, 2] } else { [2, 1] }.map(|turn| (axis + turn) % 3);
            let first = mesh.positions.len() as u32;
            mesh.triangles.extend([[first, first + 1, first + 3], [first, first + 3, first + 2]]);
            for corner in 0..4 {
                let across = IVec3::AXES[u] * (corner % 2) + IVec3::AXES[v] * (corner / 2);
                let point = (cube + normal.max(IVec3::ZERO) + across).as_vec3();
                mesh.positions.push(point);
                mesh.attributes[0].extend(normal.as_vec3().to_array());
                mesh.attributes[1].extend([point[u] / 4.0, point[v] / 4.0]);
            }
        }
    }
    mesh.groups.push(Group { first_triangle: 0, triangle_count: mesh.triangles.len() as u32, material: 0 });
    mesh
}

fn line(name: &str, pattern: Pattern) -> String {
    // The facade passes a seed as the bits of its number.
    let asset = Asset::fracture(ring_with_tower(), Repair::default(), &pattern, 7f64.to_bits()).unwrap();
    format!("{name}: {} chunks, {:016x}\n", asset.chunks.len(), asset.hash())
}

#[test]
fn native_rust_gives_the_golden_hashes() {
    let sites = (0..18).map(|k| IVec3::new(k % 3, k / 9, k / 3 % 3).as_dvec3() + DVec3::splat(0.5)).collect();
    let found = line("seeded", Pattern::Even { pieces: 40 }) + &line("sites", Pattern::Sites(sites));
    let expected = include_str!("../../../test/golden-hashes.txt");
    assert_eq!(found, expected, "If the change is meant, run \"npm run golden\".");
}
