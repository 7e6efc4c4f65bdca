use glam::{DVec3, UVec3, Vec3};

use super::*;
use spall_core::bounds::Bounds;

const HALF: Vec3 = Vec3::new(2.25, 0.7, 0.9);
const BUDGET: Budget = Budget { tolerance: 0.015, max_blocks: 96 };

fn corners(center: Vec3, half: Vec3) -> Vec<Vec3> {
    let sign = |corner: u32, bit: u32| if corner >> bit & 1 == 0 { -1.0 } else { 1.0 };
    (0..8).map(|at| center + half * Vec3::new(sign(at, 0), sign(at, 1), sign(at, 2))).collect()
}

/// Round dents, each a center and a push.
fn dented(dents: &[(Vec3, Vec3)]) -> Lattice {
    let (bounds, counts) = (Bounds { min: -HALF.as_dvec3(), max: HALF.as_dvec3() }, UVec3::new(16, 8, 8));
    let blank = Lattice::new(bounds, counts).unwrap();
    let push_at = |rest: Vec3| -> Vec3 {
        dents.iter().map(|&(center, push)| push * crate::lattice::fade(rest.distance(center) / 0.8)).sum()
    };
    let values: Vec<f32> = blank.rest_places().flat_map(|(_, rest)| push_at(rest).extend(0.0).to_array()).collect();
    Lattice::from_nodes(bounds, counts, &values).unwrap()
}

const NOSE: (Vec3, Vec3) = (Vec3::new(2.25, 0.0, 0.1), Vec3::new(-0.25, 0.0, 0.0));
const TAIL: (Vec3, Vec3) = (Vec3::new(-1.9, 0.1, 0.9), Vec3::new(0.0, 0.0, -0.1));

fn hulls(blocks: Vec<Block>, last: &[Hull]) -> Vec<Hull> {
    let open = |block| match block {
        Block::Kept(place) => last[place as usize].clone(),
        Block::Made { hull, .. } => hull,
    };
    blocks.into_iter().map(open).collect()
}

/// The share of the box's dented surface that has the blocks' surface within `tolerance` of it.
fn share_within(hulls: &[Hull], lattice: &Lattice, tolerance: f64) -> f64 {
    let is_inside = |point: DVec3| hulls.iter().any(|hull| hull.height_of(point) <= 1e-4);
    let (mut good, mut all) = (0.0, 0.0);
    for (axis, side, i, j) in (0..6 * 144).map(|at| (at % 3, at / 3 % 2, at / 6 % 12, at / 72)) {
        let (mut unit, mut normal) = (DVec3::ZERO, DVec3::ZERO);
        normal[axis] = 2.0 * side as f64 - 1.0;
        (unit[(axis + 1) % 3], unit[(axis + 2) % 3]) = ((i as f64 - 5.5) / 6.1, (j as f64 - 5.5) / 6.1);
        let rest = (unit + normal) * HALF.as_dvec3();
        let point = rest + lattice.displacement_at(rest);
        good += f64::from(is_inside(point - normal * tolerance) && !is_inside(point + normal * tolerance));
        all += 1.0;
    }
    good / all
}

#[test]
fn an_undented_box_is_one_block_of_its_own_volume() {
    let (_, blocks) = build(&[&corners(Vec3::ZERO, HALF)], &dented(&[]), &Plan::default(), BUDGET);
    let hulls = hulls(blocks, &[]);
    assert_eq!((hulls.len(), hulls[0].points.len()), (1, 8));
    assert!((hulls[0].volume() - 4.5 * 1.4 * 1.8).abs() < 1e-4);
}

#[test]
fn blocks_follow_a_dent_as_closely_as_asked() {
    let lattice = dented(&[NOSE]);
    let mut counts = Vec::new();
    for tolerance in [0.05, 0.015, 0.005] {
        let budget = Budget { tolerance, max_blocks: 1000 };
        let hulls = hulls(build(&[&corners(Vec3::ZERO, HALF)], &lattice, &Plan::default(), budget).1, &[]);
        let share = share_within(&hulls, &lattice, tolerance.into());
        assert!(share > 0.99, "{share} within {tolerance}");
        counts.push(hulls.len());
    }
    assert!(counts[0] < counts[1] && counts[1] < counts[2] && counts[1] < 60, "{counts:?}");
}

#[test]
fn the_cap_holds_for_all_shapes_but_leaves_each_one_hull() {
    let shapes = [-1.0, 0.0, 1.0].map(|at| corners(Vec3::X * 1.5 * at, HALF / Vec3::new(3.0, 1.0, 1.0)));
    for (max_blocks, expected) in [(0, 3), (2, 3), (3, 3), (4, 4), (11, 11)] {
        let budget = Budget { max_blocks, ..BUDGET };
        let (_, blocks) =
            build(&shapes.each_ref().map(Vec::as_slice), &dented(&[NOSE, TAIL]), &Plan::default(), budget);
        assert_eq!(blocks.len(), expected);
    }
}

#[test]
fn a_rebuild_keeps_the_blocks_that_did_not_move() {
    let shape = corners(Vec3::ZERO, HALF);
    let (plan, first) = build(&[&shape], &dented(&[NOSE]), &Plan::default(), BUDGET);
    let first = hulls(first, &[]);
    let (same_plan, same) = build(&[&shape], &dented(&[NOSE]), &plan, BUDGET);
    assert_eq!((&same_plan, same), (&plan, (0..first.len() as u32).map(Block::Kept).collect()));

    let lattice = dented(&[NOSE, TAIL]);
    let (_, second) = build(&[&shape], &lattice, &plan, BUDGET);
    assert_eq!(second.iter().filter(|block| matches!(block, Block::Kept(_))).count(), first.len() - 1);
    assert!(share_within(&hulls(second, &first), &lattice, 0.015) > 0.99);
}

#[test]
fn a_rounded_outline_has_nearly_the_volume_of_the_rounded_box() {
    let (half, radius) = (Vec3::new(1.0, 0.3, 0.5), 0.2);
    let (size, r) = (2.0 * half.as_dvec3(), f64::from(radius));
    let faces = 2.0 * (size.x * size.y + size.y * size.z + size.z * size.x);
    let exact =
        size.element_product() + faces * r + std::f64::consts::PI * r * r * (size.element_sum() + r * 4.0 / 3.0);
    let hull = spall_core::hull::convex_hull(&outline(&corners(Vec3::ZERO, half), radius), 1000).unwrap();
    assert!(hull.volume() <= exact && hull.volume() > 0.99 * exact, "{} of {exact}", hull.volume());
    assert!(outline(&corners(Vec3::ZERO, Vec3::new(1.0, 0.0, 1.0)), 0.0).is_empty());
}

const DOOR: [Vec3; 2] = [Vec3::new(-0.5, -0.4, 0.75), Vec3::new(0.6, 0.3, 0.9)];
const DOORWAY: [Vec3; 2] = [Vec3::new(-0.52, -0.42, 0.73), Vec3::new(0.62, 0.32, 9.0)];

fn without_door(lattice: &Lattice, last: &Plan, budget: Budget) -> (Vec<Block>, Hull) {
    let door = corners(0.5 * (DOOR[0] + DOOR[1]), 0.5 * (DOOR[1] - DOOR[0]));
    let cutouts = Cutouts { holes: &[DOORWAY], parts: &[&door], obstacles: &[] };
    let (_, mut blocks) = build_around(&[&corners(Vec3::ZERO, HALF)], lattice, last, budget, cutouts);
    let Some(Block::Made { shape: 1, hull }) = blocks.pop() else { panic!("the door has no hull") };
    (blocks, hull)
}

#[test]
fn a_hole_takes_its_own_volume_out_of_the_blocks() {
    let (blocks, door) = without_door(&dented(&[]), &Plan::default(), BUDGET);
    let volume: f64 = hulls(blocks, &[]).iter().map(Hull::volume).sum();
    assert!((volume - (4.5 * 1.4 * 1.8 - 1.14 * 0.74 * 0.17)).abs() < 1e-3, "{volume}");
    assert!((door.volume() - 1.1 * 0.7 * 0.15).abs() < 1e-4);
}

#[test]
fn no_block_reaches_into_a_dented_part_whatever_the_cap_or_the_last_plan() {
    let lattice = dented(&[NOSE, (Vec3::new(0.2, 0.0, 0.9), Vec3::new(0.0, 0.0, -0.3))]);
    for max_blocks in [1, 4, 20, 96] {
        let budget = Budget { max_blocks, ..BUDGET };
        let (plan, first) = build(&[&corners(Vec3::ZERO, HALF)], &lattice, &Plan::default(), budget);
        let (blocks, door) = without_door(&lattice, &plan, budget);
        let blocks = hulls(blocks, &hulls(first, &[]));
        assert!(!blocks.is_empty() && blocks.len() <= max_blocks);
        assert!(door.bounds().min.z < 0.55, "the hull has the dent");
        let middle = door.middle();
        for (corners, share) in door.corners().flat_map(|corners| [0.3, 0.7, 1.0].map(|share| (corners, share))) {
            for point in corners.into_iter().chain([corners.iter().sum::<DVec3>() / 3.0]) {
                assert!(blocks.iter().all(|block| block.height_of(middle.lerp(point, share)) > 0.0));
            }
        }
    }
}
