//! What a breakable prop needs of the graph. Its lost health is kept as hit points, and it breaks all at once.

use super::{Graph, Instance, NONE};

impl Graph {
    /// The hit points that all of an instance's chunks have taken.
    pub fn hit_points_taken(&self, instance: u32) -> f64 {
        self.instances[instance].wounds.iter().sum()
    }

    /// Breaks every bond of an instance.
    pub fn shatter(&mut self, instance: u32) {
        let Instance { nodes, bonds, anchors, links, .. } = &self.instances[instance];
        // At once, which spares each bond the search for its edges.
        nodes.iter().filter(|&&node| node != NONE).for_each(|&node| self.nodes[node].edges.clear());
        [&bonds[..], anchors, links].concat().into_iter().for_each(|bond| self.break_bond(bond));
    }
}
