//! Adds a finished cut's pieces to the asset, and works out which leaves are now one chunk.

use std::rc::Rc;

use super::job::{Job, Made, REST, plane_of};
use super::{Cut, Live, LiveLeaf, Style};
use crate::NONE;
use crate::asset::{Asset, Bond, Chunk};
use crate::disjoint_sets::DisjointSets;

impl Asset {
    /// Returns whether the cut made any piece. The asset must be a fork, with no cut finished since `job` was begun.
    pub fn finish(&mut self, job: Job) -> bool {
        let Job { cut, made, bonds, shares, whole, .. } = job;
        let Some(mut live) = self.live.take_if(|_| !made.is_empty()) else { return false };
        let first = self.leaves.len() as u32;
        let mut groups = vec![REST; self.leaves.len()];
        if cut.hit.style == Style::Blade {
            let plane = plane_of(&cut.hit, live.scale);
            (0..first)
                .for_each(|leaf| groups[leaf as usize] = (plane.distance(self.leaf(leaf).mass.centroid) > 0.0).into());
        }
        whole.into_iter().for_each(|(leaf, group)| groups[leaf as usize] = group);

        for Made { source, group, chunk } in made {
            groups.push(group);
            self.add_piece(&mut live, source, chunk);
        }
        for (source, share) in shares {
            live.bond_sources.push(source);
            self.bonds.push(share);
        }
        self.bonds.extend(bonds.into_iter().map(|bond| Bond { between: bond.between.map(|at| first + at), ..bond }));
        live.bond_sources.resize(self.bonds.len(), NONE);
        self.rename(&mut live, first, &groups);
        let names = live.leaves[first as usize..].iter().map(|leaf| leaf.name).collect();
        live.cuts.push(Rc::new(Cut { names, ..cut }));
        self.live = Some(live);
        true
    }

    fn add_piece(&mut self, live: &mut Live, source: u32, chunk: Chunk) {
        let mut root = source;
        while live.leaves[root as usize].source != NONE {
            root = live.leaves[root as usize].source;
        }
        let id = format!(
            "{}~{}",
            self.leaf(live.leaves[root as usize].name).id.split('~').next().unwrap_or(""),
            self.leaves.len()
        );
        let chunk = Chunk { id, depth: self.leaf(source).depth, ..chunk };
        self.leaves.push(self.chunks.len() as u32);
        self.chunks.push(Rc::new(chunk));
        if !self.defaults.leaves.is_empty() {
            self.defaults.leaves.push(self.defaults.of_leaf(source));
        }
        live.leaves[source as usize].is_cut = true;
        live.leaves.push(LiveLeaf { name: live.leaves[source as usize].name, source, is_cut: false });
    }

    /// In the chunks that were cut, what hangs together within a group is a chunk. The largest of the rest keeps the name.
    fn rename(&self, live: &mut Live, first: u32, groups: &[u32]) {
        let count = live.leaves.len();
        let mut was_cut = vec![false; count];
        live.leaves[first as usize..].iter().for_each(|leaf| was_cut[leaf.name as usize] = true);
        let is_open = |leaf: &LiveLeaf| !leaf.is_cut && was_cut[leaf.name as usize];
        let mut sets = DisjointSets::new(count);
        for &Bond { between: [a, b], .. } in &self.bonds {
            let [one, other] = [a, b].map(|leaf| &live.leaves[leaf as usize]);
            if is_open(one) && !other.is_cut && one.name == other.name && groups[a as usize] == groups[b as usize] {
                sets.join(a, b);
            }
        }
        let open: Vec<u32> = (0..count as u32).filter(|&leaf| is_open(&live.leaves[leaf as usize])).collect();
        // For each set its volume and its last leaf, and for each old name the set that keeps it.
        let (mut volumes, mut lasts, mut keepers) = (vec![0.0; count], vec![0; count], vec![NONE; count]);
        for &leaf in &open {
            let root = sets.root(leaf) as usize;
            (volumes[root], lasts[root]) = (volumes[root] + self.leaf(leaf).mass.volume, leaf);
        }
        for &leaf in &open {
            let (root, name) = (sets.root(leaf), live.leaves[leaf as usize].name);
            let keeper = &mut keepers[name as usize];
            // A set whose own name would be the old one must be the one to keep it.
            if lasts[root as usize] == name {
                (volumes[root as usize], *keeper) = (f64::INFINITY, root);
            } else if groups[leaf as usize] == REST
                && volumes.get(*keeper as usize).is_none_or(|&most| volumes[root as usize] > most)
            {
                *keeper = root;
            }
        }
        for leaf in open {
            let (root, name) = (sets.root(leaf), &mut live.leaves[leaf as usize].name);
            if keepers[*name as usize] != root {
                *name = lasts[root as usize];
            }
        }
    }
}
