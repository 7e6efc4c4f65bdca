use std::collections::BTreeMap;

use glam::DVec2;

use super::ring::turn;
use super::{Loops, Triangulator};
use crate::random::Random;

/// Triangulates, checks that the boundary is the loops', and returns the areas that face forward and backward.
fn areas(outlines: &[Vec<DVec2>]) -> (f64, f64) {
    let mut loops = Loops::default();
    for outline in outlines {
        loops.indices.extend(outline.iter().map(|_| 0));
        loops.close();
    }
    let mut points = outlines.concat();
    let mut triangulator = Triangulator::default();
    triangulator.run(&mut points, &loops, 1e-9);

    let mut balance = BTreeMap::new();
    let mut count =
        |from: u32, to: u32| *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
    for span in loops.spans() {
        span.clone().for_each(|point| count(if point + 1 == span.end { span.start } else { point + 1 }, point));
    }
    let (mut forward, mut backward) = (0.0, 0.0);
    for &[a, b, c] in &triangulator.triangles {
        [(a, b), (b, c), (c, a)].into_iter().for_each(|(from, to)| count(from, to));
        let area = turn(points[a as usize], points[b as usize], points[c as usize]) / 2.0;
        *(if area > 0.0 { &mut forward } else { &mut backward }) += area.abs();
    }
    assert!(balance.values().all(|&excess| excess == 0), "open boundary for {outlines:?}");
    (forward, backward)
}

fn outline(points: &[(i32, i32)]) -> Vec<DVec2> {
    points.iter().map(|&(x, y)| DVec2::new(x.into(), y.into())).collect()
}

#[test]
fn loops_on_a_tiny_grid_always_keep_their_boundary() {
    let mut random = Random::new(1);
    for _ in 0..20_000 {
        let outlines: Vec<Vec<_>> = (0..1 + random.below(3))
            .map(|_| {
                (0..2 + random.below(8)).map(|_| DVec2::new(random.below(4) as f64, random.below(4) as f64)).collect()
            })
            .collect();
        areas(&outlines);
    }
}

#[test]
fn a_plate_with_aligned_holes_is_covered_once() {
    for seed in 0..500 {
        let mut random = Random::new(seed);
        let side = |k: i32| [(k, 0), (11, k), (11 - k, 11), (0, 11 - k)];
        let border: Vec<_> = (0..4).flat_map(|edge| (0..11).map(move |k| side(k)[edge])).collect();
        let mut outlines = vec![outline(&border)];
        for (x, y) in (0..25).map(|cell| (1 + cell % 5 * 2, 1 + cell / 5 * 2)).filter(|_| random.unit() < 0.5) {
            outlines.push(outline(&[(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]));
        }
        let (forward, backward) = areas(&outlines);
        assert_eq!((forward, backward), (122.0 - outlines.len() as f64, 0.0), "seed {seed}");
    }
}

#[test]
fn a_bow_tie_becomes_its_two_lobes() {
    assert_eq!(areas(&[outline(&[(0, 0), (2, 0), (0, 2), (2, 2)])]), (1.0, 1.0));
}

#[test]
fn a_hole_that_sticks_out_leaves_no_stray_fill() {
    let square = outline(&[(0, 0), (4, 0), (4, 4), (0, 4)]);
    let hole = outline(&[(3, 1), (3, 3), (5, 3), (5, 1)]);
    assert_eq!(areas(&[square, hole]), (14.0, 2.0));
}
