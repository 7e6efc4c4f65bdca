//! Finds what came loose, at a cost that follows the damage and not the structure.
//!
//! A front spreads from each end of each broken bond, all in turn (after Even and Shiloach, 1981). Fronts that
//! meet become one. A front that runs out has found a new island. The last one left need not run at all.

use std::collections::VecDeque;

use super::{FOUNDATION, Graph, Island};
use crate::NONE;
use crate::buckets::Buckets;
use crate::disjoint_sets::DisjointSets;

/// The foundation's front. It never spreads, and being the lowest it is the root of all that meet it.
const GROUND: u32 = 0;

/// Chunks that left an island to form a new one.
#[derive(Debug, Clone, PartialEq)]
pub struct Split {
    pub from: u32,
    pub island: u32,
    /// Each as its instance and leaf.
    pub chunks: Vec<[u32; 2]>,
}

#[derive(Default)]
struct Front {
    queue: VecDeque<u32>,
    volume: f64,
    finished: bool,
}

struct Search {
    serial: u64,
    fronts: Vec<Front>,
    sets: DisjointSets,
    visited: Vec<u32>,
    /// Fronts that have neither finished nor met another, the ground's aside.
    spreading: usize,
    /// Whether the ground is known to be apart from the fronts that still spread.
    ground_in_play: bool,
    finished_volume: f64,
    largest_finished: (f64, u32),
}

impl Graph {
    /// Splits every island that has lost a bond. What stands, or else the largest part, keeps the old island.
    pub fn split_islands(&mut self) -> Vec<Split> {
        let mut splits = Vec::new();
        for island in std::mem::take(&mut self.cracked) {
            if !self.islands[island].seeds.is_empty() {
                let mut search = self.start_search(island);
                self.spread(&mut search, island);
                self.detach(search, island, &mut splits);
            }
        }
        splits
    }

    fn start_search(&mut self, island: u32) -> Search {
        let mut seeds = std::mem::take(&mut self.islands[island].seeds);
        if let Some(instance) = self.islands[island].unsearched.take() {
            seeds = self.instances[instance].nodes.iter().copied().filter(|&node| node != NONE).collect();
            seeds.extend(self.islands[island].standing.then_some(FOUNDATION));
        }
        self.search_count += 1;
        let mut search = Search {
            serial: self.search_count,
            fronts: vec![Front::default()],
            sets: DisjointSets::new(1),
            visited: Vec::new(),
            spreading: 0,
            ground_in_play: seeds.contains(&FOUNDATION),
            finished_volume: 0.0,
            largest_finished: (0.0, GROUND),
        };
        for seed in seeds {
            if seed != FOUNDATION && self.nodes[seed].island == island && self.nodes[seed].visit.0 != search.serial {
                let front = search.sets.add();
                search.fronts.push(Front::default());
                search.spreading += 1;
                self.visit(&mut search, seed, front);
            }
        }
        search
    }

    fn visit(&mut self, search: &mut Search, node: u32, front: u32) {
        self.nodes[node].visit = (search.serial, front);
        search.visited.push(node);
        search.fronts[front as usize].queue.push_back(node);
        search.fronts[front as usize].volume += self.nodes[node].volume;
    }

    fn spread(&mut self, search: &mut Search, island: u32) {
        let Island { standing, volume, .. } = self.islands[island];
        let is_settled = |search: &Search| match search.spreading {
            0 => true,
            1 if standing => !search.ground_in_play,
            1 => volume - search.finished_volume >= search.largest_finished.0,
            _ => false,
        };
        let mut turns: VecDeque<u32> = (1..search.fronts.len() as u32).collect();
        while !is_settled(search)
            && let Some(front) = turns.pop_front()
        {
            if search.sets.root(front) != front {
                continue;
            }
            if let Some(node) = search.fronts[front as usize].queue.pop_front() {
                self.follow_bonds(search, node, front);
                turns.push_back(front);
            } else {
                search.finish(front);
            }
        }
    }

    fn follow_bonds(&mut self, search: &mut Search, node: u32, mut front: u32) {
        for index in 0..self.nodes[node].bonds.len() {
            self.bonds_visited += 1;
            let neighbor = self.bonds[self.nodes[node].bonds[index]].other(node);
            if neighbor == FOUNDATION {
                front = search.meet(front, GROUND);
            } else if self.nodes[neighbor].visit.0 == search.serial {
                front = search.meet(front, self.nodes[neighbor].visit.1);
            } else {
                self.visit(search, neighbor, front);
            }
        }
    }

    fn detach(&mut self, mut search: Search, from: u32, splits: &mut Vec<Split>) {
        let all_finished = !self.islands[from].standing && search.spreading == 0;
        let keeper = if all_finished { search.largest_finished.1 } else { GROUND };
        let roots: Vec<u32> = search.visited.iter().map(|&node| search.sets.root(self.nodes[node].visit.1)).collect();
        let members = Buckets::new(search.fronts.len(), roots.iter().copied().zip(search.visited.iter().copied()));
        for (index, front) in
            search.fronts.iter().enumerate().filter(|(index, f)| f.finished && *index as u32 != keeper)
        {
            let nodes = &members[index];
            let island =
                self.islands.insert(Island { node_count: nodes.len(), volume: front.volume, ..Island::default() });
            self.islands[from].node_count -= nodes.len();
            self.islands[from].volume -= front.volume;
            nodes.iter().for_each(|&node| self.nodes[node].island = island);
            let chunks = nodes.iter().map(|&node| [self.nodes[node].instance, self.nodes[node].leaf]).collect();
            splits.push(Split { from, island, chunks });
        }
        if self.islands[from].node_count == 0 {
            self.islands.remove(from);
        }
    }
}

impl Search {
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
        front.finished = true;
        self.spreading -= 1;
        self.finished_volume += front.volume;
        if front.volume > self.largest_finished.0 {
            self.largest_finished = (front.volume, index);
        }
    }
}
