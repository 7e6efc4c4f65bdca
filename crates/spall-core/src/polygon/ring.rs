//! Loops as doubly linked lists, so that corners can be cut off and loops spliced.

use glam::DVec2;

use super::Loops;

#[derive(Clone, Copy)]
pub struct Node {
    pub at: DVec2,
    pub point: u32,
    pub previous: u32,
    pub next: u32,
}

#[derive(Default)]
pub struct Rings {
    pub nodes: Vec<Node>,
}

impl std::ops::Index<u32> for Rings {
    type Output = Node;

    #[inline]
    fn index(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }
}

impl Rings {
    pub fn reset(&mut self, points: &[DVec2], loops: &Loops) {
        self.nodes.clear();
        for span in loops.spans() {
            self.nodes.extend(span.clone().map(|point| Node {
                at: points[point as usize],
                point,
                previous: if point == span.start { span.end } else { point } - 1,
                next: if point + 1 == span.end { span.start } else { point + 1 },
            }));
        }
    }

    #[inline]
    pub fn link(&mut self, from: u32, to: u32) {
        self.nodes[from as usize].next = to;
        self.nodes[to as usize].previous = from;
    }

    /// Adds a node that is not linked yet.
    pub fn add(&mut self, at: DVec2, point: u32) -> u32 {
        let node = self.nodes.len() as u32;
        self.nodes.push(Node { at, point, previous: node, next: node });
        node
    }

    /// The nodes of one ring, from `start`.
    pub fn walk(&self, start: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(Some(start), move |&node| Some(self[node].next).filter(|&next| next != start))
    }

    #[inline]
    pub fn edge(&self, node: u32) -> (DVec2, DVec2) {
        (self[node].at, self[self[node].next].at)
    }

    #[inline]
    pub fn corner(&self, node: u32) -> [DVec2; 3] {
        let Node { at, previous, next, .. } = self[node];
        [self[previous].at, at, self[next].at]
    }

    pub fn reverse(&mut self, start: u32) {
        let mut node = start;
        loop {
            let Node { previous, next, .. } = &mut self.nodes[node as usize];
            std::mem::swap(previous, next);
            node = *previous;
            if node == start {
                break;
            }
        }
    }
}

/// Twice the signed area of a triangle: positive when counterclockwise.
#[inline]
pub fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}
