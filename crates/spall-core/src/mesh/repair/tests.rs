use std::collections::BTreeMap;

use glam::Vec3;

use crate::Error;
use crate::cut::{Merging, Plane, Sites, cut_by_plane, cut_into_cells};
use crate::mesh::{Mesh, Repair, Solid, area_vector};
use crate::random::Random;

fn is_closed(mesh: &Mesh) -> bool {
    let mut balance = BTreeMap::new();
    for corners in mesh.corners() {
        let keys = corners.map(|corner| (corner + 0.0).to_array().map(f64::to_bits));
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (keys[a], keys[b])) {
            *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    balance.values().all(|&excess| excess == 0)
}

fn outer_area(mesh: &Mesh) -> f64 {
    let interior = mesh.groups.iter().find(|group| group.material == 1);
    let outer = mesh.corners().take(interior.map_or(usize::MAX, |group| group.first_triangle as usize));
    outer.map(|corners| area_vector(corners).length()).sum()
}

/// Random triangles on a tiny grid are doubled, flat, crossed, non-manifold and wound every way.
#[test]
fn any_soup_gives_closed_pieces_and_keeps_its_area() {
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let side = 2 + random.below(3);
        let point = |random: &mut Random| Vec3::from_array([0; 3].map(|_| random.below(side) as f32));
        let positions: Vec<Vec3> = (0..4 + random.below(10)).map(|_| point(&mut random)).collect();
        let triangles =
            (0..1 + random.below(40)).map(|_| [0; 3].map(|_| random.below(positions.len()) as u32)).collect();
        let mesh = Mesh { positions, triangles, ..Mesh::default() };
        let area = outer_area(&mesh);
        let solid = match Solid::new(mesh, 1, Repair::default()) {
            Err(Error::EmptyMesh | Error::NoVolume) if area == 0.0 => continue,
            solid => solid.unwrap_or_else(|error| panic!("seed {seed}: {error}")),
        };

        let points = (0..1 + random.below(12)).map(|_| point(&mut random).as_dvec3()).collect();
        let sites = Sites { points, metric: glam::DMat3::IDENTITY };
        let plane = Plane::new(point(&mut random).as_dvec3().with_z(1.0), sites.points[0]).unwrap();
        for cut in [cut_into_cells(&solid, &sites, Merging::SLIVERS_ONLY, &mut random), cut_by_plane(&solid, plane)] {
            let pieces = cut.unwrap_or_else(|error| panic!("seed {seed}: {error}")).pieces;
            assert!(pieces.iter().all(|piece| is_closed(&piece.mesh) && piece.mass.volume > 0.0), "seed {seed}");
            assert!(pieces.iter().map(|piece| outer_area(&piece.mesh)).sum::<f64>() > 0.999 * area, "seed {seed}");
        }
    }
}
