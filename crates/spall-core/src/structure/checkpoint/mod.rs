//! One instance's committed damage and the poses of its bodies, free of geometry. See docs/saving.md.

mod format;

use glam::{DVec3, Vec3};
use xxhash_rust::xxh64::xxh64;

use super::hit_points::BROKEN;
use super::wear::Wear;
use super::{Graph, Instance};
use crate::asset::Asset;
use crate::{Error, NONE, Result};

/// Two links between the same leaves are one if they are this near, as a share of the link's width.
const SAME_PLACE: f32 = 0.1;

/// Where some leaves of an instance are, and how they move.
#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    /// In order.
    pub leaves: Vec<u32>,
    /// Whether their body is the one that the instance began with.
    pub is_original: bool,
    pub is_asleep: bool,
    /// Rises with the time at which the body came loose.
    pub birth: u32,
    /// The body's pose and the instance's offset in it, each a position and a quaternion; then the center of mass,
    /// the linear velocity and the angular velocity.
    pub motion: [f32; 23],
}

/// What the facade knows of an instance, and the graph does not.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stance {
    /// Fixed, dynamic or kinematic.
    pub body_type: u32,
    /// The pose in which it was spawned.
    pub home: [f64; 7],
    /// Leaves in none of them are where they were spawned.
    pub placements: Vec<Placement>,
}

#[derive(Debug, Clone, PartialEq)]
struct Link {
    leaves: [u32; 2],
    centroid: Vec3,
    wear: Wear,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Checkpoint {
    asset_hash: u64,
    scale: DVec3,
    is_held: bool,
    leaves: Vec<Wear>,
    bonds: Vec<Wear>,
    chunks: Vec<Wear>,
    anchored: Vec<u32>,
    anchors: Vec<Wear>,
    /// Only those that are damaged.
    links: Vec<Link>,
    pub stance: Stance,
}

impl Checkpoint {
    pub fn missing_leaves(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.leaves).filter(|(_, wear)| **wear != Wear::None).map(|(leaf, _)| leaf)
    }
}

impl Graph {
    pub fn checkpoint(&self, instance: u32, asset: &Asset, stance: Stance) -> Checkpoint {
        let mut checkpoint = Checkpoint { asset_hash: asset.hash(), stance, ..self.damage_of(instance) };
        checkpoint.chunks.resize(asset.chunks.len(), Wear::None);
        checkpoint
    }

    fn damage_of(&self, instance: u32) -> Checkpoint {
        let Instance { scale, is_held, nodes, bonds, anchors, links, wounds, .. } = &self.instances[instance];
        let wear_of = |bonds: &[u32]| bonds.iter().map(|&bond| Wear::of(&self.bonds[bond])).collect();
        let wound = |&points: &f64| match points {
            0.0 => Wear::None,
            BROKEN => Wear::Total,
            _ => Wear::Exact(points),
        };
        Checkpoint {
            asset_hash: 0,
            scale: *scale,
            is_held: *is_held,
            leaves: nodes.iter().map(|&node| if node == NONE { Wear::Total } else { Wear::None }).collect(),
            bonds: wear_of(bonds),
            chunks: wounds.iter().map(wound).collect(),
            anchored: anchors.iter().map(|&bond| self.bonds[bond].ends[0][1]).collect(),
            anchors: wear_of(anchors),
            links: links.iter().map(|&link| self.link_of(instance, link)).filter(|l| l.wear != Wear::None).collect(),
            stance: Stance::default(),
        }
    }

    fn link_of(&self, instance: u32, bond: u32) -> Link {
        let bond = &self.bonds[bond];
        let side = bond.side_of(instance);
        Link {
            leaves: [bond.ends[side][1], bond.ends[1 - side][1]],
            centroid: bond.centroids[side],
            wear: Wear::of(bond),
        }
    }

    /// Of an instance's damage. It depends neither on what else the graph holds nor on the order of its links.
    pub fn hash(&self, instance: u32) -> u64 {
        let Checkpoint { leaves, bonds, chunks, anchored, anchors, links, .. } = self.damage_of(instance);
        let mut sum = xxh64(bytemuck::bytes_of(&[leaves.len() as u32, bonds.len() as u32]), 0);
        let mut add = |list: u64, [a, b]: [u32; 2], wear: Wear| {
            let value = match wear {
                Wear::None => return,
                Wear::Total => 0,
                Wear::Graded(grade) => 1 + u64::from(grade),
                Wear::Exact(value) => value.to_bits(),
            };
            sum = sum.wrapping_add(xxh64(bytemuck::bytes_of(&[a.into(), b.into(), value]), list));
        };
        for (list, wears) in (0..).zip([leaves, bonds, chunks]) {
            (0..).zip(wears).for_each(|(index, wear)| add(list, [index, 0], wear));
        }
        anchored.into_iter().zip(anchors).for_each(|(leaf, wear)| add(3, [leaf, 0], wear));
        links.into_iter().for_each(|link| add(4, link.leaves, link.wear));
        sum
    }

    /// Reads a checkpoint, and checks that it fits the instance.
    pub fn open_checkpoint(&self, instance: u32, asset: &Asset, body_type: u32, file: &[u8]) -> Result<Checkpoint> {
        let Instance { scale, is_held, bonds, asset_bonds, .. } = &self.instances[instance];
        // The asset may have cuts that the instance is yet to get.
        let checkpoint = Checkpoint::read(file, asset, bonds.len() - asset_bonds + asset.bonds.len())?;
        if !(checkpoint.scale / scale).abs_diff_eq(DVec3::ONE, 1e-5) {
            Err(Error::WrongCheckpoint("another scale"))
        } else if checkpoint.is_held != *is_held || checkpoint.stance.body_type != body_type {
            Err(Error::WrongCheckpoint("another kind of body or support"))
        } else {
            Ok(checkpoint)
        }
    }

    /// The instance must be unbroken. Its loose chunks keep their links only to `peers`, which are restored with it.
    /// The missing leaves are left for the caller to remove.
    pub fn restore(&mut self, instance: u32, asset: &Asset, checkpoint: &Checkpoint, peers: &[u32]) {
        if checkpoint.is_held {
            self.set_anchors(instance, asset, &checkpoint.anchored);
        }
        let Instance { bonds, anchors, .. } = &self.instances[instance];
        let mut wears: Vec<(u32, Wear)> = bonds
            .iter()
            .zip(&checkpoint.bonds)
            .chain(anchors.iter().zip(&checkpoint.anchors))
            .map(|(&b, &w)| (b, w))
            .collect();
        wears.extend(self.saved_links(instance, checkpoint, peers));
        for (bond, wear) in wears {
            let health = wear.health(self.bonds[bond].full_health);
            if health == 0.0 {
                self.snap(bond);
            } else if self.bonds[bond].health > 0.0 {
                self.bonds[bond].health = health;
            }
        }
        self.forget_loads(instance);
        let points = |wear: &Wear| if *wear == Wear::Total { BROKEN } else { wear.health(0.0) };
        let is_wounded = checkpoint.chunks.iter().any(|&wear| wear != Wear::None);
        if is_wounded || !self.instances[instance].wounds.is_empty() {
            self.instances[instance].wounds = checkpoint.chunks.iter().map(points).collect();
        }
    }

    /// Links are known by their leaves and their place, so the other instance needs no name.
    fn saved_links(&self, instance: u32, checkpoint: &Checkpoint, peers: &[u32]) -> Vec<(u32, Wear)> {
        let mut is_loose = vec![false; checkpoint.leaves.len()];
        for &leaf in checkpoint.stance.placements.iter().flat_map(|placement| &placement.leaves) {
            is_loose[leaf as usize] = true;
        }
        let by_leaf = checkpoint.links.iter().zip(0..).map(|(link, at)| (link.leaves[0], at));
        let by_leaf = crate::buckets::Buckets::<u32>::new(is_loose.len(), by_leaf);
        let saved_wear = |&index: &u32| {
            let (bond, Link { leaves, centroid, .. }) = (&self.bonds[index], self.link_of(instance, index));
            if is_loose[leaves[0] as usize] && !peers.contains(&bond.ends[1 - bond.side_of(instance)][0]) {
                return Some((index, Wear::Total));
            }
            let reach = SAME_PLACE * bond.area.sqrt() as f32;
            let mut saved = by_leaf[leaves[0] as usize].iter().map(|&at| &checkpoint.links[at as usize]);
            Some((index, saved.find(|link| link.leaves == leaves && link.centroid.distance(centroid) <= reach)?.wear))
        };
        self.instances[instance].links.iter().filter_map(saved_wear).collect()
    }
}
