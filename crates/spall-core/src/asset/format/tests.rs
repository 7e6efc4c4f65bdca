use glam::DVec3;

use crate::asset::{Asset, Defaults, LeafDefaults, Masonry};
use crate::container::{HEADER_BYTES, seal};
use crate::random::Random;

/// Has something in every field. The JavaScript tests cover fractured assets, and what follows loading.
fn sample() -> Asset {
    let wall =
        Masonry { rows: 2, columns: 3, size: DVec3::new(1.0, 0.3, 0.1), is_staggered: true, openings: Vec::new() };
    let Asset { chunks, mut bonds, .. } = Asset::masonry(&wall).unwrap();
    let mut chunks: Vec<_> = chunks.into_iter().filter_map(std::rc::Rc::into_inner).collect();
    (chunks[1].parent, chunks[1].depth) = (Some(0), 1);
    bonds.retain(|bond| bond.between.iter().all(|&leaf| leaf < 6));
    let mut asset = Asset { is_authored: true, ..Asset::new(chunks, bonds, 1) };
    let leaf = |leaf: u32| LeafDefaults {
        density: (leaf > 1).then_some(900.5),
        bond_health: (leaf < 4).then_some(f64::from(leaf) + 0.1),
        is_anchored: leaf == 2,
    };
    asset.defaults = Defaults { leaves: (0..6).map(leaf).collect(), options: r#"{"maxBodies":3}"#.into() };
    let repairs: &mut [u32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut asset.repairs));
    repairs.iter_mut().zip(1..).for_each(|(count, value)| *count = value);
    asset
}

#[test]
fn every_field_survives_a_round_trip() {
    let asset = sample();
    let loaded = Asset::from_bytes(&asset.to_bytes().unwrap()).unwrap();
    assert_eq!(loaded.hash(), asset.hash());
    assert_eq!((&loaded.leaves, &loaded.bonds, &loaded.defaults), (&asset.leaves, &asset.bonds, &asset.defaults));
    assert_eq!((loaded.interior_material, loaded.bounds, loaded.repairs), (1, asset.bounds, asset.repairs));
    assert!(loaded.is_authored);
    assert_eq!(loaded.outer_hull.get(), asset.outer_hull.get());
    for (a, b) in loaded.chunks.iter().zip(&asset.chunks) {
        assert_eq!((&a.id, a.parent, a.depth, a.mass, a.bounds), (&b.id, b.parent, b.depth, b.mass, b.bounds));
        assert_eq!((&a.mesh, a.hulls.get()), (&b.mesh, b.hulls.get()));
    }
}

#[test]
fn a_section_from_a_later_release_is_passed_over() {
    let mut file = sample().to_bytes().unwrap();
    file.extend(b"NEXT\x02\0\0\0hi");
    seal(&mut file);
    assert_eq!(Asset::from_bytes(&file).unwrap().hash(), sample().hash());
}

/// SPALL_FUZZ_ROUNDS makes it longer.
#[test]
fn a_file_with_a_right_checksum_and_wrong_contents_never_panics() {
    let rounds = std::env::var("SPALL_FUZZ_ROUNDS").map_or(30_000, |rounds| rounds.parse().unwrap());
    let (sound, mut opened) = (sample().to_bytes().unwrap(), 0);
    for seed in 0..rounds {
        let (mut file, mut random) = (sound.clone(), Random::new(seed));
        let mut below = |end: usize| random.below(end);
        for _ in 0..=below(3) {
            let at = HEADER_BYTES + below(file.len() - HEADER_BYTES);
            match below(5) {
                0 => file[at] ^= 1 << below(8),
                1 => file[at] = [0, 1, 0x7f, 0x80, 0xff][below(5)],
                2 => file[at..].iter_mut().zip([0xff, 0xff, 0xff, 0xff, 0x0f]).for_each(|(byte, large)| *byte = large),
                3 => file[at] = file[at].wrapping_add(below(5) as u8).wrapping_sub(2),
                _ => file[at..].rotate_left(1),
            }
        }
        seal(&mut file);
        let Ok(asset) = Asset::from_bytes(&file) else { continue };
        opened += 1;
        assert!(asset.chunks.iter().all(|chunk| chunk.mesh.validate().is_ok()), "seed {seed}");
        let leaves: Vec<u32> = (0..asset.leaves.len() as u32).collect();
        assert!(asset.nearest_leaf(&leaves, DVec3::ZERO, DVec3::ONE).is_some(), "seed {seed}");
        assert_eq!(asset.tiles(2).len(), leaves.len());
        assert_eq!(Asset::from_bytes(&asset.to_bytes().unwrap()).unwrap().hash(), asset.hash(), "seed {seed}");
    }
    assert!(opened > rounds / 20 && opened < rounds / 2, "{opened} of {rounds} opened");
}
