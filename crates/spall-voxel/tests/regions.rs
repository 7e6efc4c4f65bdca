//! Edits and the search for regions, against a plain flood fill. Natively, an overflow is a panic too.

mod support;

use glam::IVec3;
use spall_core::random::Random;
use spall_voxel::edit::Edit;
use spall_voxel::format::{self, StoredPiece};
use spall_voxel::grid::Grid;
use support::{ruin, solids, voxel_in};

fn flood_fill(grid: &Grid) -> Vec<Vec<IVec3>> {
    let (mut left, mut regions) = (grid.clone(), Vec::new());
    for start in solids(grid) {
        let (mut region, mut stack) = (Vec::new(), vec![start]);
        while let Some(voxel) = stack.pop() {
            if left.get(voxel) == 0 {
                continue;
            }
            left.set(voxel, 0).unwrap();
            region.push(voxel);
            for (axis, step) in IVec3::AXES.into_iter().enumerate() {
                stack.extend((!grid.is_cut(voxel, axis)).then_some(voxel + step));
                stack.extend((!grid.is_cut(voxel - step, axis)).then_some(voxel - step));
            }
        }
        regions.extend((!region.is_empty()).then_some(region));
    }
    regions
}

fn in_order(regions: impl IntoIterator<Item = Vec<IVec3>>) -> Vec<Vec<[i32; 3]>> {
    let mut sorted: Vec<Vec<_>> = regions.into_iter().map(|all| all.iter().map(IVec3::to_array).collect()).collect();
    sorted.iter_mut().for_each(|region| region.sort_unstable());
    sorted.sort_unstable();
    sorted
}

/// A carve, an addition, a cut, a fracture or a blast.
fn any_edit(random: &mut Random) -> Edit {
    let [x, y, z] = (voxel_in(random).as_dvec3() + random.in_cube()).to_array();
    let (radius, normal) = (1.0 + 6.0 * random.unit(), random.in_cube().normalize());
    let row = match random.below(5) {
        0 => vec![0.0, 0.0, x, y, z, x, y, z, radius],
        1 => vec![1.0, 2.0, 0.0, x, y, z, x, y, z, radius],
        2 => vec![4.0, x, y, z, normal.x, normal.y, normal.z, 2.0 * radius],
        3 => vec![5.0, x, y, z, radius, 4.0, 7.0],
        _ => vec![6.0, x, y, z, radius, 500.0, 500.0, 1.0, 6.0, 0.0, 0.0, 0.0, 0.0],
    };
    Edit::read(&row).unwrap()
}

#[test]
fn what_comes_away_is_what_a_flood_fill_finds() {
    let mut parted = 0;
    for seed in 0..24 {
        let (mut random, is_anchored) = (Random::new(seed), seed % 2 == 0);
        let mut grid = ruin(&mut random);
        grid.find_strays(is_anchored);
        for round in 0..25 {
            let before = grid.count();
            let effect = any_edit(&mut random).apply(&mut grid, is_anchored, &[1.0; 256]);
            let removed: u32 = effect.removed.counts.iter().sum();
            assert_eq!(grid.count() + removed, before + effect.added, "seed {seed}, round {round}");
            if removed + effect.added + effect.faces == 0 {
                continue;
            }
            let expected = flood_fill(&grid);
            let loose: Vec<_> = grid.split(is_anchored, 0).regions.iter().map(solids).collect();
            let kept = flood_fill(&grid);
            let stands = |region: &Vec<IVec3>| region.iter().any(|voxel| voxel.y == 0);
            if is_anchored {
                assert!(kept.iter().all(stands) && !loose.iter().any(stands), "seed {seed}, round {round}");
            } else {
                assert!(kept.len() == 1 && loose.iter().all(|region| region.len() <= kept[0].len()), "seed {seed}");
            }
            parted += loose.len();
            assert!(in_order(kept.into_iter().chain(loose)) == in_order(expected), "seed {seed}, round {round}");
        }
    }
    assert!(parted > 500, "only {parted} regions came away");
}

#[test]
fn edited_pieces_are_read_back_as_they_were_written() {
    let mut random = Random::new(1);
    let original = ruin(&mut random);
    let mut grid = original.clone();
    for _ in 0..20 {
        any_edit(&mut random).apply(&mut grid, true, &[1.0; 256]);
    }
    let grids = grid.split(true, 0).regions.into_iter().chain([grid]);
    let pieces: Vec<_> = grids.map(|grid| StoredPiece { numbers: vec![grid.count().into()], grid }).collect();
    let file = format::write(&original, &[3.5], &pieces);

    let (numbers, read) = format::read(&original, &file).unwrap();
    let summary = |piece: &StoredPiece| (piece.numbers.clone(), piece.grid.hash(), solids(&piece.grid));
    assert!(pieces.len() > 1 && numbers == [3.5]);
    assert!(read.iter().map(summary).eq(pieces.iter().map(summary)));
    assert!(format::read(&ruin(&mut random), &file).is_err());
}
