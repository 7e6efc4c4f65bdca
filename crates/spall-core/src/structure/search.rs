//! Finds what came loose from one island, at a cost that follows the damage and not the structure.
//!
//! A front spreads from each end of each broken bond, all in turn (after Even and Shiloach, 1981). Fronts that
//! meet become one. A front that runs out has found a new island. The last one left need not run at all.
//! In a long search, fronts also try a short cut straight down to the foundation, which spares the side that stands.

use std::collections::VecDeque;

use super::{FOUNDATION, Graph, Island};
use crate::disjoint_sets::DisjointSets;

/// The foundation's front. It never spreads, and being the lowest it is the root of all that meet it.
pub const GROUND: u32 = 0;

/// The work after which fronts first try the short cut. Most searches end sooner.
const FIRST_DESCENT: u64 = 256;

#[derive(Default)]
pub struct Front {
    queue: VecDeque<u32>,
    /// Of the nodes whose bonds it has followed. The size is 0 again once they have left the island.
    volume: f64,
    pub size: usize,
    pub is_finished: bool,
}

#[derive(Default)]
pub struct Search {
    pub island: u32,
    pub serial: u32,
    /// Each front's first node, the foundation's first.
    pub seeds: Vec<u32>,
    pub fronts: Vec<Front>,
    pub sets: DisjointSets,
    pub visited: Vec<u32>,
    /// Bonds looked at so far.
    pub work: u64,
    next_descent: u64,
    turns: VecDeque<u32>,
    /// The fronts that one turn has run into.
    met: Vec<u32>,
    /// Fronts that have neither finished nor met another, the ground's aside.
    pub spreading: usize,
    /// Whether the ground is known to be apart from the fronts that still spread.
    ground_in_play: bool,
    finished_volume: f64,
    pub largest_finished: (f64, u32),
}

impl Search {
    pub fn start(graph: &mut Graph, island: u32) -> Self {
        let seeds = std::mem::take(&mut graph.islands[island].seeds);
        let mut search = Self {
            island,
            serial: graph.next_visit(),
            seeds: vec![FOUNDATION],
            fronts: vec![Front::default()],
            sets: DisjointSets::new(1),
            next_descent: if graph.islands[island].standing { FIRST_DESCENT } else { u64::MAX },
            ground_in_play: seeds.contains(&FOUNDATION),
            ..Self::default()
        };
        for seed in seeds {
            if seed != FOUNDATION
                && graph.nodes[seed].island == island
                && graph.visits[seed as usize].0 != search.serial
            {
                let front = search.sets.add();
                search.seeds.push(seed);
                search.fronts.push(Front::default());
                search.turns.push_back(front);
                search.spreading += 1;
                search.visit(&mut graph.visits, seed, front);
            }
        }
        search
    }

    /// Goes on until it has looked at about `allowance` more bonds. Returns whether it has ended.
    pub fn spread(&mut self, graph: &mut Graph, allowance: u64) -> bool {
        let (Island { standing, volume, .. }, limit) =
            (&graph.islands[self.island], self.work.saturating_add(allowance));
        let (standing, volume) = (*standing, *volume);
        loop {
            let is_settled = match self.spreading {
                0 => true,
                1 if standing => !self.ground_in_play,
                1 => volume - self.finished_volume >= self.largest_finished.0,
                _ => false,
            };
            if is_settled || self.work >= limit {
                return is_settled;
            }
            if self.work >= self.next_descent {
                self.descend_all(graph, limit);
                continue;
            }
            let Some(front) = self.turns.pop_front() else { return true };
            if self.sets.root(front) == front {
                // Turns grow with the search, so that taking them costs little beside it.
                self.take_turn(graph, front, limit.min(self.work + 1 + self.work / 16));
            }
        }
    }

    #[inline]
    fn visit(&mut self, visits: &mut [(u32, u32)], node: u32, front: u32) {
        visits[node as usize] = (self.serial, front);
        self.visited.push(node);
        self.fronts[front as usize].queue.push_back(node);
    }

    /// Follows the bonds of the nodes that wait in `front`, until the work reaches `limit` or it meets another.
    fn take_turn(&mut self, graph: &mut Graph, front: u32, limit: u64) {
        let (serial, visits, visited) = (self.serial, &mut graph.visits[..], &mut self.visited);
        let Front { mut queue, mut volume, mut size, .. } = std::mem::take(&mut self.fronts[front as usize]);
        let (mut work, mut met) = (self.work, std::mem::take(&mut self.met));
        while work < limit
            && met.is_empty()
            && let Some(index) = queue.pop_front()
        {
            // It may have been removed while the search was paused.
            if visits[index as usize].0 != serial {
                continue;
            }
            let node = &graph.nodes[index];
            for edge in &node.edges {
                // The foundation is past the end.
                let Some(visit) = visits.get_mut(edge.neighbor as usize) else {
                    met.push(GROUND);
                    continue;
                };
                if visit.0 != serial {
                    *visit = (serial, front);
                    visited.push(edge.neighbor);
                    queue.push_back(edge.neighbor);
                } else if visit.1 != front && self.sets.root(visit.1) != front {
                    met.push(visit.1);
                }
            }
            (work, volume, size) = (work + node.edges.len() as u64, volume + node.volume, size + 1);
        }
        let has_run_out = queue.is_empty() && met.is_empty();
        (self.work, self.fronts[front as usize]) = (work, Front { queue, volume, size, is_finished: false });
        met.drain(..).fold(front, |root, other| self.meet(root, other));
        self.met = met;
        if has_run_out { self.finish(front) } else { self.turns.push_back(front) }
    }

    /// Spends on short cuts at most as much as the search has cost so far.
    fn descend_all(&mut self, graph: &mut Graph, limit: u64) {
        let limit = limit.min(2 * self.work);
        for turn in 0..self.turns.len() {
            if self.sets.root(self.turns[turn]) == self.turns[turn] {
                self.descend(graph, self.turns[turn], limit);
            }
        }
        self.next_descent = 2 * self.work;
    }

    /// Walks from the front's lowest waiting node to ever lower ones, for as long as there is one.
    fn descend(&mut self, graph: &mut Graph, mut front: u32, limit: u64) {
        let waiting = self.fronts[front as usize].queue.iter().copied();
        let present = waiting.filter(|&node| graph.visits[node as usize].0 == self.serial);
        let Some(mut node) = present.min_by_key(|&node| graph.nodes[node].level) else { return };
        let rank = |node: u32| if node == FOUNDATION { 0 } else { u64::from(graph.nodes[node].level) + 1 };
        while front != GROUND && self.work < limit {
            let edges = &graph.nodes[node].edges;
            self.work += edges.len() as u64;
            let lowest = edges.iter().map(|edge| edge.neighbor).min_by_key(|&neighbor| rank(neighbor));
            let Some(lower) = lowest.filter(|&lower| rank(lower) < rank(node)) else { return };
            match graph.visits.get(lower as usize) {
                None => front = self.meet(front, GROUND),
                Some(&(serial, other)) if serial == self.serial => front = self.meet(front, other),
                Some(_) => self.visit(&mut graph.visits, lower, front),
            }
            node = lower;
        }
    }

    /// `front` is a root. Returns the root of the two together.
    fn meet(&mut self, front: u32, other: u32) -> u32 {
        let other = self.sets.root(other);
        if front == other {
            return front;
        }
        let root = self.sets.join(front, other);
        let mut joining = std::mem::take(&mut self.fronts[front.max(other) as usize]);
        let joined = &mut self.fronts[root as usize];
        if joined.queue.len() < joining.queue.len() {
            std::mem::swap(&mut joined.queue, &mut joining.queue);
        }
        joined.queue.append(&mut joining.queue);
        joined.volume += joining.volume;
        joined.size += joining.size;
        self.spreading -= 1;
        self.ground_in_play |= root == GROUND;
        root
    }

    fn finish(&mut self, index: u32) {
        let front = &mut self.fronts[index as usize];
        front.is_finished = true;
        self.spreading -= 1;
        self.finished_volume += front.volume;
        if front.volume > self.largest_finished.0 {
            self.largest_finished = (front.volume, index);
        }
    }
}
