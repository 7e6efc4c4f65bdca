//! Passes a hit's points down the chunk tree. A chunk that they free loses every bond that leads out of it.

use super::damage::ROUNDING;
use super::{Damage, Graph};
use crate::NONE;
use crate::asset::Asset;
use crate::buckets::Buckets;

/// The wounds of a chunk that the threshold has reached.
pub const BROKEN: f64 = f64::INFINITY;

#[derive(Debug, Clone, Copy)]
pub struct HitPointRule {
    pub threshold: f64,
    pub accumulates: bool,
    /// Damage falls linearly to 0 at this distance. It may be infinite.
    pub fades_by: f64,
    /// Chunks above this depth break open but stay where they are.
    pub support_depth: u32,
    /// A bit for each depth whose chunks take none of this hit.
    pub immune_depths: u32,
}

impl Graph {
    /// `near` are the leaves in the hit's radius, each with its distance. Returns those that the threshold reached.
    pub fn wound(
        &mut self,
        instance: u32,
        asset: &Asset,
        near: &[(u32, f64)],
        points: f64,
        rule: HitPointRule,
    ) -> (Damage, Vec<u32>) {
        let count = asset.chunks.len();
        if self.instances[instance].leaves_under.count() == 0 {
            let pairs = (0..asset.leaves.len() as u32).flat_map(|leaf| lineage(asset, leaf).map(move |up| (up, leaf)));
            self.instances[instance].leaves_under = Buckets::new(count, pairs);
            self.instances[instance].wounds.resize(count, 0.0);
        }
        // A chunk is as near as its nearest leaf.
        let mut offered = vec![0.0f64; count];
        for &(leaf, distance) in near.iter().filter(|&&(leaf, _)| self.node_of([instance, leaf]) != NONE) {
            let here = if distance > 0.0 { points * (1.0 - distance / rule.fades_by) } else { points };
            lineage(asset, leaf).for_each(|chunk| offered[chunk as usize] = offered[chunk as usize].max(here));
        }

        let (mut damage, mut reached) = (Damage { instance, ..Damage::default() }, Vec::new());
        // For each chunk, what it and its ancestors take before any passes to its children.
        let mut toll = vec![f64::INFINITY; count];
        for (index, chunk) in asset.chunks.iter().enumerate().filter(|&(index, _)| offered[index] > 0.0) {
            let above = chunk.parent.map_or(0.0, |parent| toll[parent as usize]);
            let (arriving, wounds) = (offered[index] - above, &mut self.instances[instance].wounds[index]);
            if *wounds == BROKEN {
                toll[index] = above;
            }
            if *wounds == BROKEN || arriving <= 0.0 || rule.immune_depths >> chunk.depth.min(31) & 1 == 1 {
                continue;
            }
            let needed = (rule.threshold - if rule.accumulates { *wounds } else { 0.0 }).max(0.0);
            if arriving < needed - rule.threshold * ROUNDING {
                *wounds += if rule.accumulates { arriving } else { 0.0 };
                continue;
            }
            (*wounds, toll[index]) = (BROKEN, above + needed);
            let leaves = self.instances[instance].leaves_under[index].to_vec();
            let is_leaf = leaves.first().is_some_and(|&leaf| asset.leaves[leaf as usize] as usize == index);
            if is_leaf || chunk.depth >= rule.support_depth {
                let freed = self.damage_leaves(instance, &leaves, f64::INFINITY);
                damage.health += freed.health;
                damage.joules += freed.joules;
                damage.bonds_broken += freed.bonds_broken;
            }
            reached.extend(leaves.first().filter(|_| is_leaf));
        }
        (damage, reached)
    }
}

/// A leaf's chunk, and then its ancestors.
fn lineage(asset: &Asset, leaf: u32) -> impl Iterator<Item = u32> + Clone {
    std::iter::successors(Some(asset.leaves[leaf as usize]), |&chunk| asset.chunks[chunk as usize].parent)
}
