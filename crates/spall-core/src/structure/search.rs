//! Finds what came loose from one island, at a cost that follows the damage and not the structure.
//!
//! A front spreads from each end of each broken bond, all in turn (after Even and Shiloach, 1981). Fronts that
//! meet become one. A front that runs out has found a new island. The last one left need not run at all.

use std::collections::VecDeque;

use super::{FOUNDATION, Graph, Island};
use crate::disjoint_sets::DisjointSets;

/// The foundation's front. It never spreads, and being the lowest it is the root of all that meet it.
pub const GROUND: u32 = 0;

#[derive(Default)]
pub struct Front {
    queue: VecDeque<u32>,
    volume: f64,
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
    turns: VecDeque<u32>,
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
            ground_in_play: seeds.contains(&FOUNDATION),
            ..Self::default()
        };
        for seed in seeds {
            if seed != FOUNDATION && graph.nodes[seed].island == island && graph.nodes[seed].visit.0 != search.serial {
                let front = search.sets.add();
                search.seeds.push(seed);
                search.fronts.push(Front::default());
                search.turns.push_back(front);
                search.spreading += 1;
                search.visit(graph, seed, front);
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
            let Some(front) = self.turns.pop_front() else { return true };
            if self.sets.root(front) != front {
                continue;
            }
            if let Some(node) = self.fronts[front as usize].queue.pop_front() {
                self.follow_bonds(graph, node, front);
                self.turns.push_back(front);
            } else {
                self.finish(front);
            }
        }
    }

    #[inline]
    fn visit(&mut self, graph: &mut Graph, node: u32, front: u32) {
        graph.nodes[node].visit = (self.serial, front);
        self.visited.push(node);
        self.fronts[front as usize].queue.push_back(node);
        self.fronts[front as usize].volume += graph.nodes[node].volume;
    }

    fn follow_bonds(&mut self, graph: &mut Graph, node: u32, mut front: u32) {
        // It may have been removed while the search was paused.
        if graph.nodes[node].visit.0 != self.serial {
            return;
        }
        let edges = std::mem::take(&mut graph.nodes[node].edges);
        for edge in &edges {
            let (serial, other) =
                if edge.neighbor == FOUNDATION { (self.serial, GROUND) } else { graph.nodes[edge.neighbor].visit };
            if serial != self.serial {
                self.visit(graph, edge.neighbor, front);
            } else if other != front {
                front = self.meet(front, other);
            }
        }
        self.work += edges.len() as u64;
        graph.nodes[node].edges = edges;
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
