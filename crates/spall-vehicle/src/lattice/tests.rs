use glam::{DVec3, UVec3, Vec2, Vec3};

use super::{Lattice, Metal, Patch, Push, grid};
use spall_core::bounds::Bounds;
use spall_core::container::{HEADER_BYTES, seal};
use spall_core::random::Random;

const HALF: DVec3 = DVec3::new(2.2, 0.7, 0.9);

fn battered(seed: u64, hits: usize) -> Lattice {
    let mut random = Random::new(seed);
    let counts = UVec3::from([0; 3].map(|_| 4 + random.below(7) as u32));
    let mut lattice = Lattice::new(Bounds { min: -HALF, max: HALF }, counts).unwrap();
    let metal = Metal::new(&lattice, 1.0, &[], 3.0);
    for hit in 0..hits {
        // On a coarse grid, where patches fall exactly on nodes and pushes run along edges.
        let point = ((2.0 * random.in_cube()).round() * 0.5 * HALF).as_vec3();
        let direction = (1.5 * random.in_cube()).round().as_vec3().normalize_or(Vec3::X);
        let half = Vec2::splat(random.unit() as f32);
        let patch = Patch { point, direction, across: direction.any_orthonormal_vector(), min: -half, max: half };
        lattice.dent(&metal, &patch, [Push::Blow, Push::Travel, Push::Load][hit % 3](2.0 * random.unit() as f32));
        lattice.scratch(&patch, 0.5);
    }
    lattice
}

/// The least share of its volume that a cell has, of those at 27 points in each.
fn least_jacobian(lattice: &Lattice) -> f64 {
    let size = lattice.cell_size();
    let placed = |point: DVec3| point + lattice.displacement_at(point);
    let points = grid(UVec3::ZERO, lattice.counts - 1).flat_map(|cell| {
        grid(UVec3::ZERO, UVec3::splat(3)).map(move |at| (cell.as_dvec3() + 0.475 * at.as_dvec3()) * size - HALF)
    });
    points.fold(f64::INFINITY, |least, point| {
        let [x, y, z] = DVec3::AXES.map(|axis| (placed(point + 0.05 * axis * size) - placed(point)) / 0.05);
        least.min(x.cross(y).dot(z) / size.element_product())
    })
}

#[test]
fn no_cell_turns_inside_out() {
    let least = (0..60).map(|seed| least_jacobian(&battered(seed, 80))).fold(f64::INFINITY, f64::min);
    assert!((0.07..0.1).contains(&least), "{least}");
}

#[test]
fn a_linear_field_is_sampled_exactly() {
    let field = |point: Vec3| Vec3::new(0.1 * point.y, 0.2 * point.z - 0.05 * point.x, 0.1 * point.x);
    let empty = Lattice::new(Bounds { min: -HALF, max: HALF }, UVec3::new(7, 4, 5)).unwrap();
    let nodes: Vec<f32> = empty.rest_places().flat_map(|(_, place)| field(place).extend(0.0).to_array()).collect();
    let lattice = Lattice::from_nodes(empty.bounds, empty.counts, &nodes).unwrap();
    let mut random = Random::new(1);
    for _ in 0..200 {
        let point = 1.5 * HALF * random.in_cube();
        let expected = field(point.clamp(-HALF, HALF).as_vec3()).as_dvec3();
        assert!(lattice.displacement_at(point).abs_diff_eq(expected, 1e-5), "{point}");
    }
}

#[test]
fn a_mangled_file_is_refused_or_sound() {
    let lattice = battered(3, 6);
    let file = lattice.to_bytes();
    assert_eq!(lattice.with_bytes(&file).as_ref(), Ok(&lattice));
    let mut random = Random::new(2);
    let mut refused = 0;
    for round in 0..1500 {
        let mut mangled = file.clone();
        let at = HEADER_BYTES + random.below(file.len() - HEADER_BYTES);
        if round % 10 == 0 {
            mangled.truncate(at)
        } else {
            mangled[at] = random.bits() as u8
        }
        seal(&mut mangled);
        match lattice.with_bytes(&mangled) {
            Ok(opened) => assert!(least_jacobian(&opened) > -1e-3, "round {round}"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 200);
}
