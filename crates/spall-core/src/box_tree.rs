//! A tree of boxes, for many searches in one set. Each node is split at the middle of its items' centers.

use crate::bounds::Bounds;

const LEAF_ITEMS: usize = 4;

pub struct BoxTree {
    /// In depth-first order.
    nodes: Vec<Node>,
    items: Vec<(Bounds, u32)>,
}

struct Node {
    bounds: Bounds,
    /// Empty unless this is a leaf.
    items: [u32; 2],
    /// The first node that is not below this one.
    next: u32,
}

impl BoxTree {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut tree = Self { nodes: Vec::new(), items: boxes.zip(0..).collect() };
        tree.add_node(0, tree.items.len());
        tree
    }

    fn add_node(&mut self, start: usize, end: usize) {
        let (items, node) = (&mut self.items[start..end], self.nodes.len());
        let bounds = items.iter().fold(Bounds::EMPTY, |bounds, item| bounds.union(item.0));
        self.nodes.push(Node { bounds, items: [start as u32, end as u32], next: 0 });
        if items.len() > LEAF_ITEMS {
            let centers = Bounds::of(items.iter().map(|item| item.0.center()));
            let (axis, mut low) = (centers.size().max_position(), 0);
            for index in 0..items.len() {
                if items[index].0.center()[axis] < centers.center()[axis] {
                    items.swap(low, index);
                    low += 1;
                }
            }
            // A floor on each side's share bounds the depth.
            let least = items.len().div_ceil(16);
            let middle = start + low.clamp(least, items.len() - least);
            self.nodes[node].items = [0; 2];
            self.add_node(start, middle);
            self.add_node(middle, end);
        }
        self.nodes[node].next = self.nodes.len() as u32;
    }

    /// Fills `found` with the items whose boxes pass. A box that holds one that passes must pass too.
    pub fn search(&self, passes: impl Fn(&Bounds) -> bool, found: &mut Vec<u32>) {
        found.clear();
        let mut at = 0;
        while let Some(node) = self.nodes.get(at) {
            if passes(&node.bounds) {
                let items = &self.items[node.items[0] as usize..node.items[1] as usize];
                found.extend(items.iter().filter(|item| passes(&item.0)).map(|item| item.1));
                at += 1;
            } else {
                at = node.next as usize;
            }
        }
    }

    /// The items whose boxes overlap `reach`.
    pub fn overlapping(&self, reach: &Bounds) -> Vec<u32> {
        let mut found = Vec::new();
        self.search(|bounds| bounds.overlaps(reach), &mut found);
        found
    }
}
