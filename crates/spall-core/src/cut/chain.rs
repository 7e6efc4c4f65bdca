//! Chains directed links into the loops that bound a cut face.

use std::ops::Range;

use crate::few::PushEach;
use crate::polygon::Loops;
use crate::{Error, NONE, Result};

struct Link {
    from: u32,
    to: u32,
    /// Points passed on the way, as a range of `Chain::stops`.
    via: Range<u32>,
    /// Another link from the same point.
    sibling: u32,
}

#[derive(Default)]
pub struct Chain {
    links: Vec<Link>,
    stops: Vec<u32>,
    /// For each point, an unused link from it. All `NONE` between faces.
    leaving: Vec<u32>,
    pub loops: Loops,
}

impl Chain {
    pub fn start_face(&mut self) {
        self.links.clear();
        self.stops.clear();
        self.loops.clear();
    }

    /// A segment of the surface. Two that run against each other, from faces that lie back to back, cancel.
    #[inline]
    pub fn link_segment(&mut self, from: u32, to: u32) {
        let (mut before, mut index) = (NONE, self.leaving.get(to as usize).copied().unwrap_or(NONE));
        while let Some(&Link { to: end, sibling, .. }) = self.links.get(index as usize) {
            if end == from {
                *self.links.get_mut(before as usize).map_or(&mut self.leaving[to as usize], |link| &mut link.sibling) =
                    sibling;
                return;
            }
            (before, index) = (index, sibling);
        }
        self.link(from, to, std::iter::empty());
    }

    /// Comes after all of the face's segments.
    #[inline]
    pub fn link(&mut self, from: u32, to: u32, via: impl Iterator<Item = u32>) {
        let first_stop = self.stops.len() as u32;
        via.for_each(|point| self.stops.push(point));
        if self.leaving.len() <= from as usize {
            self.leaving.resize(2 * from as usize + 1, NONE);
        }
        let sibling = std::mem::replace(&mut self.leaving[from as usize], self.links.len() as u32);
        self.links.push(Link { from, to, via: first_stop..self.stops.len() as u32, sibling });
    }

    /// Adds the links to `loops`. Fails if some point has more ways in than out.
    pub fn close_loops(&mut self) -> Result<()> {
        for first in 0..self.links.len() {
            let start = self.links[first].from;
            if self.leaving[start as usize] == NONE {
                continue;
            }
            let mut point = start;
            loop {
                let way_out = self.leaving.get_mut(point as usize).ok_or(Error::CutFailed)?;
                let link = self.links.get(*way_out as usize).ok_or(Error::CutFailed)?;
                *way_out = link.sibling;
                self.loops.indices.push(point);
                self.loops.indices.push_each(&self.stops[link.via.start as usize..link.via.end as usize]);
                point = link.to;
                if point == start {
                    break;
                }
            }
            self.loops.close();
        }
        Ok(())
    }
}
