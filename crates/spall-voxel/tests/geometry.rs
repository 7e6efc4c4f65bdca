//! Meshes, boxes, mass and queries, each against a count of single voxels.

mod support;

use glam::{DVec3, IVec3};
use spall_core::random::Random;
use spall_voxel::boxes::{self, Cuboid, WINDOW};
use spall_voxel::grid::{Grid, between};
use spall_voxel::measure::measure;
use spall_voxel::mesh::Mesher;
use spall_voxel::query::{cast_ray, nearest};
use support::{SIZE, ruin, solids, voxel_in};

fn ruins() -> impl Iterator<Item = (Grid, Random)> {
    (0..8).map(Random::new).map(|mut random| (ruin(&mut random), random))
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items
}

#[test]
fn each_visible_face_is_in_one_quad_of_its_color() {
    const GLASS: u8 = 3;
    let mut mesher = Mesher::default();
    for (grid, _) in ruins() {
        let (mut drawn, mut quads) = (Vec::new(), 0);
        for (at, _) in grid.tiles() {
            for quad in mesher.mesh(&grid, at, &[1 << GLASS, 0, 0, 0, 0, 0, 0, 0]) {
                let [u, v, w, width, height, face] = [0, 4, 8, 12, 16, 20].map(|bit| (quad.place >> bit & 15) as i32);
                let [along_w, along_u, along_v] = [0, 1, 2].map(|turn| IVec3::AXES[(face as usize / 2 + turn) % 3]);
                let first = at * 16 + along_u * u + along_v * v + along_w * w;
                let voxels = between(first, first + along_u * width + along_v * height);
                drawn.extend(voxels.map(|voxel| (voxel.to_array(), face, quad.look as u8)));
                quads += 1;
            }
        }
        let faces = solids(&grid).into_iter().flat_map(|voxel| (0..6).map(move |face| (voxel, face)));
        let visible = faces.filter(|&(voxel, face)| {
            let front = grid.get(voxel + IVec3::AXES[face as usize / 2] * (2 * (face % 2) - 1));
            front == 0 || (front == GLASS && grid.get(voxel) != GLASS)
        });
        assert!(2 * quads < drawn.len());
        assert!(sorted(drawn) == sorted(visible.map(|(voxel, face)| (voxel.to_array(), face, grid.get(voxel)))));
    }
}

#[test]
fn boxes_cover_each_voxel_once() {
    let covered = |boxes: Vec<Cuboid>| {
        sorted(boxes.into_iter().flat_map(|[low, size]| between(low, low + size - 1)).map(|voxel| voxel.to_array()))
    };
    for (grid, mut random) in ruins() {
        let expected = sorted(solids(&grid).iter().map(IVec3::to_array));
        let details = grid.tiles().flat_map(|(at, _)| boxes::details(&grid, at));
        assert!(covered(details.chain(boxes::slabs(&grid, IVec3::ZERO)).collect()) == expected);
        let corner = -voxel_in(&mut random) % WINDOW;
        let windows = between(IVec3::ZERO, IVec3::splat(2)).flat_map(|at| boxes::window(&grid, corner + at * WINDOW));
        assert!(covered(windows.collect()) == expected);
    }
}

#[test]
fn mass_and_its_spread_are_sums_over_the_voxels() {
    let masses = std::array::from_fn(|index| 0.5 + index as f64);
    for (grid, _) in ruins() {
        let points: Vec<_> =
            solids(&grid).iter().map(|&at| (masses[grid.get(at) as usize], at.as_dvec3() + 0.5)).collect();
        let total: f64 = points.iter().map(|&(mass, _)| mass).sum();
        let centroid = points.iter().map(|&(mass, at)| at * mass).sum::<DVec3>() / total;
        let spread: DVec3 = points.iter().map(|&(mass, at)| (at - centroid) * (at.x - centroid.x) * mass).sum();
        let found = measure(&grid, &masses).unwrap().mass;
        assert_eq!(found.volume, total);
        assert!(found.centroid.abs_diff_eq(centroid, 1e-9));
        assert!(found.spread.x_axis.abs_diff_eq(spread + DVec3::X * total / 12.0, 1e-4));
    }
}

#[test]
fn rays_and_points_find_the_nearest_cube() {
    let mut hits = 0;
    for (grid, mut random) in ruins() {
        let cubes: Vec<DVec3> = solids(&grid).into_iter().map(IVec3::as_dvec3).collect();
        for _ in 0..40 {
            let (origin, direction) = ((random.in_cube() + 0.5) * SIZE.as_dvec3(), random.in_cube().normalize());
            let gap = cubes.iter().map(|&low| origin.distance(origin.clamp(low, low + 1.0))).fold(1e9, f64::min);
            assert!((nearest(&grid, origin, 1e3).unwrap().1 - gap).abs() < 1e-9);

            let entries = cubes.iter().filter_map(|&low| {
                let (a, b) = ((low - origin) / direction, (low + 1.0 - origin) / direction);
                Some(a.min(b).max_element().max(0.0)).filter(|&entry| entry < a.max(b).min_element())
            });
            let expected = entries.fold(1e9, f64::min);
            let hit = cast_ray(&grid, origin, direction, 1e3);
            hits += usize::from(hit.is_some());
            assert!((hit.map_or(1e9, |hit| hit.distance) - expected).abs() < 1e-9);
        }
    }
    assert!(hits > 20, "only {hits} rays hit");
}
