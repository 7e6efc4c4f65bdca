use std::collections::{BTreeMap, BTreeSet};

use glam::{DMat3, DVec3};

use super::*;
use crate::asset::{Bond as AssetBond, Chunk};
use crate::bounds::Bounds;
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

/// Sets of nodes joined by bonds, with the foundation as one of the nodes.
fn flood_fill(graph: &Graph, nodes: &[u32]) -> BTreeSet<BTreeSet<u32>> {
    let mut links: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for &node in nodes {
        for other in graph.nodes[node].bonds.iter().map(|&bond| graph.bonds[bond].other(node)) {
            links.entry(node).or_default().push(other);
            links.entry(other).or_default().push(node);
        }
    }
    let fill = |&start: &u32| {
        let (mut seen, mut stack) = (BTreeSet::from([start]), vec![start]);
        while let Some(node) = stack.pop() {
            stack.extend(links.get(&node).into_iter().flatten().filter(|&&other| seen.insert(other)));
        }
        seen
    };
    nodes.iter().map(fill).collect()
}

#[test]
fn islands_match_a_flood_fill() {
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let count = 2 + random.below(30);
        let places: Vec<_> = (0..count).map(|_| random.in_cube() * 3.0).collect();
        let pairs = (0..random.below(3 * count)).map(|_| [random.below(count) as u32, random.below(count) as u32]);
        let pairs: Vec<_> = pairs.filter(|[a, b]| a != b).collect();
        let anchored: Vec<u32> = (0..count as u32).filter(|_| seed % 2 == 0 && random.unit() < 0.15).collect();
        let mut graph = Graph::default();
        let (instance, first) = graph.add_instance(&asset(&places, &pairs), DVec3::ONE, UNIT, &anchored);

        for _ in 0..8 {
            for _ in 0..1 + random.below(2) {
                hit(&mut graph, instance, random.in_cube() * 2.0, 2.0, 600.0 * random.unit());
            }
            if random.unit() < 0.3 {
                graph.remove_leaf(instance, random.below(count) as u32);
            }
            let splits = graph.split_islands();
            if graph.islands[first].unsearched.is_some() {
                continue;
            }
            let nodes: Vec<u32> =
                graph.instances[instance].nodes.iter().copied().filter(|&node| node != NONE).collect();
            let mut islands: BTreeMap<u32, BTreeSet<u32>> = BTreeMap::new();
            for &node in &nodes {
                let island = graph.nodes[node].island;
                let members = islands.entry(island).or_default();
                members.insert(node);
                members.extend(graph.islands[island].standing.then_some(FOUNDATION));
            }
            assert_eq!(graph.islands.count(), islands.len(), "seed {seed}");
            assert_eq!(islands.into_values().collect::<BTreeSet<_>>(), flood_fill(&graph, &nodes), "seed {seed}");
            for split in splits.iter().filter(|_| anchored.is_empty()) {
                assert!(graph.islands[split.from].volume >= graph.islands[split.island].volume, "seed {seed}");
            }
        }
        graph.remove_instance(instance);
        assert_eq!((graph.node_count(), graph.bond_count(), graph.islands.count()), (0, 0, 0));
    }
}

#[test]
fn bonds_at_one_distance_share_a_hit_equally() {
    let mut graph = Graph::default();
    let (instance, _) = graph.add_instance(&row(3), DVec3::ONE, UNIT, &[]);
    let damage = hit(&mut graph, instance, DVec3::X, 1.0, 150.0);
    assert_eq!(damage, [Damage { instance, health: 1.5, joules: 150.0, bonds_broken: 0 }]);
    let damage = hit(&mut graph, instance, DVec3::X, 1.0, 1000.0);
    assert_eq!(damage, [Damage { instance, health: 0.5, joules: 50.0, bonds_broken: 2 }]);
}

#[test]
fn a_light_hit_breaks_only_the_nearest_bond() {
    let mut graph = Graph::default();
    let (instance, island) = graph.add_instance(&row(20), DVec3::ONE, UNIT, &[]);
    hit(&mut graph, instance, DVec3::ZERO, 100.0, 130.0);
    assert_eq!(graph.split_islands(), [Split { from: island, island: island + 1, chunks: vec![[instance, 0]] }]);
}

#[test]
fn a_cut_near_one_end_does_not_search_the_rest() {
    let mut graph = Graph::default();
    let (instance, _) = graph.add_instance(&row(10_000), DVec3::ONE, UNIT, &[9_999]);
    hit(&mut graph, instance, DVec3::X * 0.5, 0.1, 100.0);
    graph.split_islands();
    let before = graph.bonds_visited;
    hit(&mut graph, instance, DVec3::X * 10.5, 0.1, 100.0);
    assert_eq!(graph.split_islands()[0].chunks.len(), 10);
    assert!(graph.bonds_visited - before < 50);
}
