//! Keeps islands in line with the bonds: runs searches within a budget, and splits and merges what they find.

use super::search::{GROUND, Search};
use super::{ChunkName, FOUNDATION, Graph, Island};
use crate::NONE;

/// Chunks that left an island to form a loose one.
pub type Split = Vec<ChunkName>;

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// About how many bonds one call may look at.
    pub bonds: u64,
    /// What to do when one structure's search needs more than all of it: drop what it does not reach from the
    /// anchors, or else go on in the next call.
    pub drops_unreached: bool,
}

impl Budget {
    pub const UNLIMITED: Self = Self { bonds: u64::MAX, drops_unreached: false };
}

impl Graph {
    /// Splits islands that have lost a bond. What stands, or else the largest part, stays the island that it was.
    pub fn split_islands(&mut self, budget: Budget) -> Vec<Split> {
        let (mut splits, mut left) = (Vec::new(), budget.bonds);
        while left > 0
            && let Some(mut search) = self.paused.take().or_else(|| self.next_search())
        {
            let (island, before) = (search.island, search.work);
            let mut has_ended = search.spread(self, left);
            left = left.saturating_sub(search.work - before);
            self.bonds_visited += search.work - before;

            let is_standing = self.islands[island].standing;
            if !has_ended && is_standing && budget.drops_unreached && search.work >= budget.bonds {
                self.abandon(search);
                self.cut_off_unreached(island, budget.bonds);
                search = Search::start(self, island);
                has_ended = search.spread(self, u64::MAX);
                self.bonds_visited += search.work;
            }
            if has_ended {
                self.doubt_remainder(&mut search);
            }
            // Until a loose island's search ends, it is not known which part is the largest.
            if has_ended || is_standing {
                self.detach(&mut search, &mut splits);
            }
            if !has_ended && self.islands[island].node_count > 0 {
                self.paused = Some(search);
            }
        }
        splits.retain(|split| !split.is_empty());
        splits
    }

    /// Whether some island may still have to be split.
    pub fn is_searching(&self) -> bool {
        self.paused.is_some() || self.cracked.iter().any(|&island| !self.islands[island].seeds.is_empty())
    }

    fn next_search(&mut self) -> Option<Search> {
        loop {
            let island = self.cracked.pop_front()?;
            if !self.islands[island].seeds.is_empty() {
                return Some(Search::start(self, island));
            }
        }
    }

    pub(super) fn next_visit(&mut self) -> u32 {
        self.search_count = self.search_count.wrapping_add(1).max(1);
        self.search_count
    }

    /// A paused search cannot cope with a new bond, so it must start again.
    pub(super) fn interrupt_search(&mut self, island: u32) {
        if let Some(search) = self.paused.take_if(|search| search.island == island) {
            self.abandon(search);
        }
    }

    /// Leaves the island as cracked as it was before the search.
    fn abandon(&mut self, search: Search) {
        let seeds = &search.seeds[usize::from(!self.islands[search.island].standing)..];
        seeds.iter().for_each(|&seed| self.seed(search.island, seed));
    }

    /// If bonds broke while the search was paused, whatever it leaves in the island must be looked at again.
    fn doubt_remainder(&mut self, search: &mut Search) {
        if self.islands[search.island].seeds.is_empty() {
            return;
        }
        for front in u32::from(!self.islands[search.island].standing)..search.fronts.len() as u32 {
            if search.sets.root(front) == front {
                self.seed(search.island, search.seeds[front as usize]);
            }
        }
    }

    /// Floods a structure from its anchors over about `allowance` bonds, and snaps those that lead any farther.
    fn cut_off_unreached(&mut self, island: u32, allowance: u64) {
        let serial = self.next_visit();
        let anchors = self.instances.iter().filter(|instance| instance.home == island).flat_map(|held| &held.anchors);
        let live = anchors.map(|&bond| &self.bonds[bond]).filter(|bond| bond.health > 0.0);
        let mut reached: Vec<u32> = live.map(|bond| self.node_of(bond.ends[0])).collect();
        reached.iter().for_each(|&node| self.visits[node as usize] = (serial, GROUND));
        let (mut next, mut work) = (0, 0);
        while let Some(&node) = reached.get(next) {
            for edge in self.nodes[node].edges.clone() {
                work += 1;
                if edge.neighbor == FOUNDATION || self.visits[edge.neighbor as usize].0 == serial {
                    continue;
                }
                if work <= allowance {
                    self.visits[edge.neighbor as usize] = (serial, GROUND);
                    reached.push(edge.neighbor);
                } else {
                    self.break_bond(edge.bond);
                }
            }
            next += 1;
        }
        self.bonds_visited += work;
    }

    /// Makes an island of each front that has finished.
    fn detach(&mut self, search: &mut Search, splits: &mut Vec<Split>) {
        let from = search.island;
        if !search.fronts.iter().any(|front| front.is_finished && front.size > 0) {
            return;
        }
        let keeps_largest = !self.islands[from].standing && search.spreading == 0;
        let keeper = if keeps_largest { search.largest_finished.1 } else { GROUND };
        // For each front that leaves: its place in `splits`, and its new island.
        let mut homes = vec![(NONE, NONE); search.fronts.len()];
        for (index, front) in search.fronts.iter().enumerate() {
            if front.is_finished && index as u32 != keeper && front.size > 0 {
                homes[index] = (splits.len() as u32, self.islands.insert(Island::default()));
                splits.push(Vec::with_capacity(front.size));
            }
        }
        (0..homes.len()).for_each(|front| homes[front] = homes[search.sets.root(front as u32) as usize]);
        let (mut gone, mut volume_gone) = (0, 0.0);
        for &index in &search.visited {
            let ((serial, front), node) = (self.visits[index as usize], &mut self.nodes[index]);
            if serial == search.serial && node.island == from && homes[front as usize].0 != NONE {
                let (split, island) = homes[front as usize];
                splits[split as usize].push([node.instance, node.leaf]);
                node.island = island;
                self.islands[island].node_count += 1;
                self.islands[island].volume += node.volume;
                (gone, volume_gone) = (gone + 1, volume_gone + node.volume);
            }
        }
        for (front, (_, island)) in search.fronts.iter_mut().zip(homes) {
            // All of a front's nodes may have been removed while the search was paused.
            if front.is_finished && std::mem::take(&mut front.size) > 0 && island != NONE {
                self.shrink_island(island, 0, 0.0);
            }
        }
        // Seeds from while the search was paused go with their nodes.
        for seed in self.islands[from].seeds.clone().into_iter().filter(|&seed| seed != FOUNDATION) {
            let island = self.nodes[seed].island;
            if island != from && island != NONE {
                self.seed(island, seed);
            }
        }
        self.shrink_island(from, gone, volume_gone);
    }

    pub(super) fn shrink_island(&mut self, index: u32, nodes: usize, volume: f64) {
        let island = &mut self.islands[index];
        island.node_count -= nodes;
        island.volume -= volume;
        if island.node_count == 0 {
            self.islands.remove(index);
            self.paused.take_if(|search| search.island == index);
        }
    }

    /// Both must be standing, and a bond between them must follow.
    pub(super) fn merge_islands(&mut self, [a, b]: [u32; 2]) {
        [a, b].into_iter().for_each(|island| self.interrupt_search(island));
        if a == b {
            return;
        }
        let (from, to) = if self.islands[a].node_count < self.islands[b].node_count { (a, b) } else { (b, a) };
        for instance in self.instances.iter_mut().filter(|instance| instance.home == from) {
            instance.home = to;
            for &node in instance.nodes.iter().filter(|&&node| node != NONE) {
                if self.nodes[node].island == from {
                    self.nodes[node].island = to;
                }
            }
        }
        let Island { node_count, volume, seeds, .. } = self.islands.remove(from);
        self.islands[to].node_count += node_count;
        self.islands[to].volume += volume;
        seeds.into_iter().for_each(|seed| self.seed(to, seed));
    }
}
