//! How many times a part wraps each corner of the diagram, carried inward along the edges from the ghosts' cells.
//! A count, not a parity, because real shells overlap themselves.

use super::diagram::Diagram;
use crate::NONE;
use crate::cut::draft::Corner;

/// Where a diagram edge goes through a triangle, and through any others on the same three points.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub corner: Corner,
    /// The sum of 1 for each that the edge enters, and -1 for each that it leaves.
    pub entering: i32,
    /// Rises along the edge.
    pub along: f64,
    /// The three points, in rising order.
    pub place: [u32; 3],
    /// The last triangle counted. `corner` is its vertex.
    pub triangle: u32,
}

struct Entry {
    crossing: Crossing,
    edge: u32,
    next: u32,
}

/// Each edge's crossings, in order along it.
pub struct Crossings {
    first: Vec<u32>,
    entries: Vec<Entry>,
}

impl Crossings {
    pub fn new(diagram: &Diagram) -> Self {
        Self { first: vec![NONE; 4 * diagram.corners.len()], entries: Vec::new() }
    }

    #[inline]
    pub fn on(&self, edge: u32) -> impl Iterator<Item = &Crossing> {
        let first = self.entries.get(self.first[edge as usize] as usize);
        std::iter::successors(first, |entry| self.entries.get(entry.next as usize)).map(|entry| &entry.crossing)
    }

    #[inline]
    pub fn find(&mut self, edge: u32, place: [u32; 3]) -> Option<&mut Crossing> {
        let mut index = self.first[edge as usize] as usize;
        while self.entries.get(index)?.crossing.place != place {
            index = self.entries[index].next as usize;
        }
        Some(&mut self.entries[index].crossing)
    }

    pub fn add(&mut self, edge: u32, crossing: Crossing) {
        let (mut before, mut next) = (NONE, self.first[edge as usize]);
        while let Some(entry) = self.entries.get(next as usize).filter(|entry| entry.crossing.along < crossing.along) {
            (before, next) = (next, entry.next);
        }
        let index = self.entries.len() as u32;
        *self.entries.get_mut(before as usize).map_or(&mut self.first[edge as usize], |entry| &mut entry.next) = index;
        self.entries.push(Entry { crossing, edge, next });
    }

    pub fn clear(&mut self) {
        self.entries.drain(..).for_each(|entry| self.first[entry.edge as usize] = NONE);
    }
}

pub struct Windings {
    /// For each corner, the half edge that leads outward. `NONE` at a ghost's corner, which is outside every part.
    outward: Vec<u32>,
    /// For each corner, the part last asked about, and its winding number.
    known: Vec<(u32, i32)>,
    path: Vec<u32>,
}

impl Windings {
    pub fn new(diagram: &Diagram) -> Self {
        let corners = &diagram.corners;
        let is_outer = |corner: usize| corners[corner].sites.iter().any(|&site| site as usize >= diagram.cell_count);
        let mut reached: Vec<bool> = (0..corners.len()).map(is_outer).collect();
        let mut queue: Vec<usize> = (0..corners.len()).filter(|&c| reached[c] && corners[c].sites[0] != NONE).collect();
        let mut outward = vec![NONE; corners.len()];
        let mut next = 0;
        while let Some(&corner) = queue.get(next) {
            next += 1;
            for half in corners[corner].across.into_iter().filter(|&half| half != NONE) {
                let inner = half as usize / 4;
                if !std::mem::replace(&mut reached[inner], true) {
                    outward[inner] = half;
                    queue.push(inner);
                }
            }
        }
        Self { outward, known: vec![(NONE, 0); corners.len()], path: Vec::new() }
    }

    pub fn at(&mut self, mut corner: usize, part: u32, diagram: &Diagram, crossings: &Crossings) -> i32 {
        while self.known[corner].0 != part && self.outward[corner] != NONE {
            self.path.push(self.outward[corner]);
            corner = diagram.other_half(self.outward[corner]) as usize / 4;
        }
        let mut winding = self.known[corner].1;
        while let Some(half) = self.path.pop() {
            let (edge, direction) = diagram.edge_of(half);
            winding -= direction * crossings.on(edge).map(|crossing| crossing.entering).sum::<i32>();
            self.known[half as usize / 4] = (part, winding);
        }
        winding
    }
}
