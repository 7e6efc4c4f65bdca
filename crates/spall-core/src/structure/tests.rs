use std::collections::{BTreeMap, BTreeSet};

use glam::{DMat3, DQuat, DVec3};

use super::*;
use crate::asset::{Asset, Bond as AssetBond, Chunk, Masonry};
use crate::bounds::Bounds;
use crate::container::{HEADER_BYTES, seal};
use crate::cut::Piece;
use crate::mesh::{Mass, Mesh};
use crate::random::Random;

const UNIT: Strength = Strength { bond_health: None, joules: 100.0, joules_per_area: 0.0 };

/// Chunks with no geometry at `places`, bonded halfway between them.
fn asset(places: &[DVec3], pairs: &[[u32; 2]]) -> Asset {
    let chunk = |(index, &centroid): (usize, &DVec3)| {
        let mass = Mass { volume: 1.0 + (index * 7 % 5) as f64, centroid, spread: DMat3::IDENTITY };
        Chunk::new(
            index.to_string(),
            Piece { mesh: Mesh::default(), mass, bounds: Bounds::of([centroid]).grown(0.5), cell: 0 },
        )
    };
    let bond = |&between: &[u32; 2]| {
        let centroid = (places[between[0] as usize] + places[between[1] as usize]) / 2.0;
        AssetBond { between, area: 1.0, centroid, normal: DVec3::X }
    };
    Asset::new(places.iter().enumerate().map(chunk).collect(), pairs.iter().map(bond).collect(), 1)
}

fn row(count: u32) -> Asset {
    let places: Vec<_> = (0..count).map(|x| DVec3::X * f64::from(x)).collect();
    asset(&places, &(1..count).map(|x| [x - 1, x]).collect::<Vec<_>>())
}

fn hit(graph: &mut Graph, instance: u32, point: DVec3, radius: f64, joules: f64) -> Vec<Damage> {
    let leaves: Vec<u32> = (0..graph.instances[instance].nodes.len() as u32).collect();
    let mut hit = graph.start_hit();
    graph.reach(&mut hit, instance, &leaves, point, radius);
    graph.strike(hit, joules)
}

fn add(graph: &mut Graph, asset: &Asset, anchored: &[u32]) -> u32 {
    let instance = graph.add_instance(asset, DVec3::ONE, UNIT, !anchored.is_empty());
    if !anchored.is_empty() {
        graph.set_anchors(instance, asset, anchored);
    }
    instance
}

fn random_asset(random: &mut Random) -> Asset {
    let count = 1 + random.below(30);
    let places: Vec<_> = (0..count).map(|_| random.in_cube() * 3.0).collect();
    let pairs = (0..random.below(3 * count)).map(|_| [random.below(count) as u32, random.below(count) as u32]);
    asset(&places, &pairs.filter(|[a, b]| a != b).collect::<Vec<_>>())
}

fn some_leaves(asset: &Asset, random: &mut Random) -> Vec<u32> {
    (0..asset.leaves.len() as u32).filter(|_| random.unit() < 0.15).collect()
}

type Partition = BTreeSet<BTreeSet<ChunkName>>;

fn present(graph: &Graph, instances: &[u32]) -> Vec<ChunkName> {
    let all = instances.iter().flat_map(|&of| (0..graph.instances[of].nodes.len() as u32).map(move |leaf| [of, leaf]));
    all.filter(|&chunk| graph.node_of(chunk) != NONE).collect()
}

/// From the bonds' own records, with the foundation as one of the chunks.
fn flood_fill(graph: &Graph, instances: &[u32]) -> Partition {
    let mut neighbors: BTreeMap<ChunkName, Vec<ChunkName>> = BTreeMap::new();
    for &Bond { ends: [a, b], .. } in graph.bonds.iter().filter(|bond| bond.health > 0.0) {
        neighbors.entry(a).or_default().push(b);
        neighbors.entry(b).or_default().push(a);
    }
    let mut placed = BTreeSet::new();
    let fill = |start: ChunkName| {
        let (mut seen, mut stack) = (placed.insert(start).then(|| BTreeSet::from([start]))?, vec![start]);
        while let Some(chunk) = stack.pop() {
            stack.extend(neighbors.get(&chunk).into_iter().flatten().filter(|&&other| seen.insert(other)));
        }
        placed.extend(seen.iter().copied());
        Some(seen)
    };
    present(graph, instances).into_iter().filter_map(fill).collect()
}

/// As the splits have told of them, with all that stands as one.
fn partition(labels: &BTreeMap<ChunkName, u32>, chunks: Vec<ChunkName>) -> Partition {
    let mut islands: BTreeMap<u32, BTreeSet<ChunkName>> = BTreeMap::new();
    for chunk in chunks {
        let members = islands.entry(labels[&chunk]).or_default();
        members.insert(chunk);
        members.extend((labels[&chunk] == STANDING).then_some([NONE; 2]));
    }
    islands.into_values().collect()
}

const STANDING: u32 = 0;

/// Instances come, are linked, hit and removed, while searches run on `budget` bonds a turn.
fn check_against_flood_fill(seed: u64, budget: Budget) {
    let (random, mut graph) = (&mut Random::new(seed), Graph::default());
    let (mut assets, mut instances) = (BTreeMap::new(), Vec::new());
    let (mut labels, mut next_label) = (BTreeMap::new(), STANDING);
    for round in 0..12 {
        if instances.is_empty() || random.unit() < 0.3 {
            let (asset, is_held) = (random_asset(random), !seed.is_multiple_of(3));
            let instance = graph.add_instance(&asset, DVec3::ONE, UNIT, is_held);
            next_label += 1;
            let label = if is_held { STANDING } else { next_label };
            labels.extend((0..asset.leaves.len() as u32).map(|leaf| ([instance, leaf], label)));
            if is_held {
                graph.set_anchors(instance, &asset, &some_leaves(&asset, random));
            }
            let own = asset.leaves.len();
            assets.insert(instance, asset);
            for other in present(&graph, &instances).into_iter().filter(|chunk| is_held && labels[chunk] == STANDING) {
                let place = |instance| Placed {
                    instance,
                    asset: &assets[&instance],
                    position: DVec3::ZERO,
                    rotation: DQuat::IDENTITY,
                };
                if random.unit() < 0.1 {
                    graph.add_link(
                        [instance, other[0]].map(place),
                        [random.below(own) as u32, other[1]],
                        1.0,
                        random.in_cube(),
                    );
                }
            }
            instances.push(instance);
        }
        let target = instances[random.below(instances.len())];
        let leaf = random.below(assets[&target].leaves.len()) as u32;
        match random.below(12) {
            0 => graph.remove_instance(instances.remove(instances.iter().position(|&of| of == target).unwrap())),
            1 | 2 => graph.remove_leaf(target, leaf),
            3 | 4 => _ = graph.damage_leaves(target, &[leaf], 1.0),
            5 if !seed.is_multiple_of(3) => {
                graph.set_anchors(target, &assets[&target], &some_leaves(&assets[&target], random))
            }
            _ => _ = hit(&mut graph, target, random.in_cube() * 2.0, 2.0, 900.0 * random.unit()),
        }
        loop {
            for split in graph.split_islands(budget) {
                next_label += 1;
                labels.extend(split.into_iter().map(|chunk| (chunk, next_label)));
            }
            if !graph.is_searching() {
                assert_eq!(
                    partition(&labels, present(&graph, &instances)),
                    flood_fill(&graph, &instances),
                    "seed {seed}"
                );
            }
            if !graph.is_searching() || (round < 11 && random.unit() < 0.4) {
                break;
            }
        }
    }
    instances.into_iter().for_each(|instance| graph.remove_instance(instance));
    assert_eq!([graph.node_count(), graph.bond_count(), graph.bonds.count(), graph.islands.count()], [0; 4]);
}

#[test]
fn islands_match_a_flood_fill_after_each_hit() {
    (0..4000).for_each(|seed| check_against_flood_fill(seed, Budget::UNLIMITED));
}

#[test]
fn islands_match_a_flood_fill_when_the_graph_changes_under_a_paused_search() {
    (0..5000).for_each(|seed| check_against_flood_fill(seed, Budget { bonds: 1 + seed % 20, drops_unreached: false }));
}

#[test]
fn islands_match_a_flood_fill_when_the_unreached_is_dropped() {
    (0..2000).for_each(|seed| check_against_flood_fill(seed, Budget { bonds: 1 + seed % 20, drops_unreached: true }));
}

/// Large enough that searches take the short cut down.
#[test]
fn islands_of_a_wall_match_a_flood_fill() {
    let wall = Masonry { rows: 24, columns: 12, size: DVec3::new(6.0, 6.0, 0.2), is_staggered: true, openings: vec![] };
    let asset = Asset::masonry(&wall).unwrap();
    for seed in 0..150 {
        let (random, mut graph) = (&mut Random::new(seed), Graph::default());
        let instance = add(&mut graph, &asset, &[0, 1, 5, 11]);
        let mut labels: BTreeMap<_, _> =
            present(&graph, &[instance]).into_iter().map(|chunk| (chunk, STANDING)).collect();
        let budget = Budget { bonds: 50 << (seed % 8), drops_unreached: false };
        for turn in 0.. {
            for _ in 0..if turn < 10 { 4 } else { 0 } {
                hit(&mut graph, instance, (random.in_cube() + DVec3::Y) * DVec3::new(3.0, 3.0, 0.0), 0.7, 2500.0);
            }
            for (index, split) in (1..).zip(graph.split_islands(budget)) {
                labels.extend(split.into_iter().map(|chunk| (chunk, 1000 * turn + index)));
            }
            if !graph.is_searching() {
                assert_eq!(
                    partition(&labels, present(&graph, &[instance])),
                    flood_fill(&graph, &[instance]),
                    "seed {seed}"
                );
                if turn >= 10 {
                    break;
                }
            }
        }
    }
}

#[test]
fn the_largest_part_of_a_loose_island_stays() {
    for seed in 0..1000 {
        let (random, mut graph) = (&mut Random::new(seed), Graph::default());
        let instance = add(&mut graph, &random_asset(random), &[]);
        hit(&mut graph, instance, random.in_cube(), 3.0, 3000.0 * random.unit());
        graph.split_islands(Budget::UNLIMITED);
        let kept = graph.islands[graph.instances[instance].home].volume;
        assert!(graph.islands.iter().all(|island| island.volume <= kept), "seed {seed}");
    }
}

#[test]
fn rounding_to_grades_neither_makes_nor_loses_energy() {
    let mut graph = Graph::default();
    let instance = add(&mut graph, &row(400), &[]);
    hit(&mut graph, instance, DVec3::new(200.0, 90.0, 0.0), 1000.0, 5000.0);
    let lost: f64 = graph.live_bonds(instance).map(|bond| 1.0 - bond.health).sum();
    assert!((lost - 50.0).abs() < 1e-9, "{lost}");
}

/// A damaged instance with some of everything that a checkpoint holds.
fn damaged(asset: &Asset, random: &mut Random) -> (u64, Checkpoint) {
    let (mut graph, count) = (Graph::default(), asset.leaves.len());
    let instance = add(&mut graph, asset, &[0]);
    hit(&mut graph, instance, random.in_cube(), 4.0, 900.0 * random.unit());
    let rule = HitPointRule { threshold: 1.0, accumulates: true, fades_by: 1.0, support_depth: 0, immune_depths: 0 };
    let near: Vec<_> = (0..3).map(|_| (random.below(count) as u32, random.unit())).collect();
    graph.wound(instance, asset, &near, 2.0, rule);
    graph.remove_leaf(instance, random.below(count) as u32);
    let motion = std::array::from_fn(|at| if at % 7 == 6 { 1.0 } else { 0.0 });
    let place = |split: Split| {
        let leaves = BTreeSet::from_iter(split.iter().map(|chunk| chunk[1])).into_iter().collect();
        Placement { leaves, is_original: false, is_asleep: true, birth: 7, motion }
    };
    let placements = graph.split_islands(Budget::UNLIMITED).into_iter().map(place).collect();
    let stance = Stance { body_type: 0, home: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0], placements };
    (graph.hash(instance), graph.checkpoint(instance, asset, stance))
}

fn restore(asset: &Asset, file: &[u8]) -> crate::Result<(Graph, Checkpoint)> {
    let mut graph = Graph::default();
    let instance = add(&mut graph, asset, &[0]);
    let checkpoint = graph.open_checkpoint(instance, asset, 0, file)?;
    graph.restore(instance, asset, &checkpoint, &[instance]);
    checkpoint.missing_leaves().for_each(|leaf| graph.remove_leaf(instance, leaf));
    graph.split_islands(Budget::UNLIMITED);
    Ok((graph, checkpoint))
}

#[test]
fn a_checkpoint_restores_the_same_hash() {
    for seed in 0..1000 {
        let random = &mut Random::new(seed);
        let asset = random_asset(random);
        let (hash, saved) = damaged(&asset, random);
        let (graph, read) = restore(&asset, &saved.to_bytes()).unwrap();
        assert_eq!((graph.hash(0), read), (hash, saved), "seed {seed}");
    }
}

#[test]
fn fuzzed_checkpoints_and_saves_are_refused_or_sound() {
    let (mut opened, mut refused) = (0, 0);
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let asset = random_asset(random);
        let checkpoint = damaged(&asset, random).1.to_bytes();
        let save = crate::save::write(&[[b"structure", b"wall", &checkpoint[..20]], [b"a", b"", b"b"]]);
        for _ in 0..200 {
            _ = crate::save::read(&mutated(&save, random));
            let Ok((graph, _)) = restore(&asset, &mutated(&checkpoint, random)) else {
                refused += 1;
                continue;
            };
            opened += 1;
            let loose = flood_fill(&graph, &[0]).into_iter().filter(|island| !island.contains(&[NONE; 2])).count();
            assert_eq!(graph.islands.iter().filter(|island| island.node_count > 0 && !island.standing).count(), loose);
        }
    }
    assert!(opened > 1000 && refused > 1000, "{opened} opened, {refused} refused");
}

/// With a checksum that matches, so that the damage gets past the envelope.
fn mutated(file: &[u8], random: &mut Random) -> Vec<u8> {
    let mut file = file.to_vec();
    for _ in 0..1 + random.below(3) {
        let at = HEADER_BYTES + random.below(file.len() - HEADER_BYTES);
        match random.below(5) {
            0 => file.insert(at, random.bits() as u8),
            1 => file.truncate(at + 1),
            2 => file[at] = [0, 0x7f, 0x80, 0xff][random.below(4)],
            _ => file[at] ^= 1 << random.below(8),
        }
    }
    seal(&mut file);
    file
}

#[test]
fn bonds_at_one_distance_share_a_hit_equally() {
    let mut graph = Graph::default();
    let instance = add(&mut graph, &row(3), &[]);
    let damage = hit(&mut graph, instance, DVec3::X, 1.0, 150.0);
    assert_eq!(damage, [Damage { instance, health: 1.5, joules: 150.0, bonds_broken: 0 }]);
    let damage = hit(&mut graph, instance, DVec3::X, 1.0, 1000.0);
    assert_eq!(damage, [Damage { instance, health: 0.5, joules: 50.0, bonds_broken: 2 }]);
}

#[test]
fn a_light_hit_breaks_only_the_nearest_bond() {
    let mut graph = Graph::default();
    let instance = add(&mut graph, &row(20), &[]);
    hit(&mut graph, instance, DVec3::ZERO, 100.0, 130.0);
    assert_eq!(graph.split_islands(Budget::UNLIMITED), [[[instance, 0]]]);
}

#[test]
fn a_first_cut_near_one_end_does_not_search_the_rest() {
    let mut graph = Graph::default();
    let instance = add(&mut graph, &row(10_000), &[9_999]);
    hit(&mut graph, instance, DVec3::X * 10.5, 0.1, 100.0);
    assert_eq!(graph.split_islands(Budget::UNLIMITED)[0].len(), 11);
    assert!(graph.bonds_visited < 50);
}
