//! Decides which fragments make one piece. Most stand alone. Those that join are cavities and what is around
//! them, shells that touch inside a cell, and scraps too thin or small to be a body.

use std::cell::OnceCell;

use super::fragment::Fragments;
use crate::bounds::Bounds;
use crate::buckets::Buckets;
use crate::disjoint_sets::DisjointSets;
use crate::mesh::proximity::touch;
use crate::mesh::ray::winding_number;
use crate::mesh::{Corners, area_vector};
use crate::{NONE, sort};

/// Shells nearer than this share of the mesh's size count as touching.
const TOUCH_GAP: f64 = 5e-4;

#[derive(Debug, Clone, Copy)]
pub struct Merging {
    /// A piece smaller than this joins a neighbor.
    pub least_volume: f64,
    /// The smallest pieces join neighbors until there are no more than this.
    pub most_pieces: usize,
}

impl Merging {
    /// Joins only what 32-bit floats could not tell from flat.
    pub const SLIVERS_ONLY: Self = Self { least_volume: 0.0, most_pieces: usize::MAX };
    pub const ALL: Self = Self { least_volume: f64::INFINITY, most_pieces: 1 };
}

pub struct Grouping {
    pub piece_of: Vec<u32>,
    /// Each piece's fragments.
    pub members: Buckets<u32>,
}

struct Merger<'a> {
    fragments: &'a Fragments<'a>,
    sets: DisjointSets,
    soups: Vec<OnceCell<Vec<Corners>>>,
}

pub fn group(fragments: &Fragments, merging: Merging) -> Grouping {
    let count = fragments.list.len();
    if merging.most_pieces == 1 {
        let piece_of = vec![0; count];
        return Grouping { members: Buckets::of_labels(1, &piece_of), piece_of };
    }
    let mut merger = Merger { fragments, sets: DisjointSets::new(count), soups: vec![OnceCell::new(); count] };
    let mut start = 0;
    for cell in fragments.list.chunk_by(|a, b| a.cell == b.cell) {
        if cell.len() > 1 {
            merger.join_in_cell((start..start + cell.len() as u32).collect());
        }
        start += cell.len() as u32;
    }
    let mut least_volume = merging.least_volume;
    while merger.absorb_scraps(least_volume) > merging.most_pieces {
        least_volume = (1.5 * least_volume).max(1e-6 * fragments.draft.solid.volume);
    }
    let (piece_of, pieces) = merger.sets.label();
    Grouping { members: Buckets::of_labels(pieces, piece_of), piece_of: piece_of.to_vec() }
}

impl Merger<'_> {
    fn soup(&self, fragment: u32) -> &[Corners] {
        self.soups[fragment as usize].get_or_init(|| self.fragments.soup(&self.fragments.list[fragment as usize]))
    }

    fn bounds(&self, fragment: u32) -> Bounds {
        self.fragments.list[fragment as usize].bounds
    }

    fn volume(&self, fragment: u32) -> f64 {
        self.fragments.list[fragment as usize].moments.volume()
    }

    fn join_in_cell(&mut self, mut members: Vec<u32>) {
        let solid = self.fragments.draft.solid;
        let (gap, several_parts) = (TOUCH_GAP * solid.bounds.diagonal(), solid.merges_parts && solid.parts.len() > 1);
        sort::by_float(&mut members, |&member| self.bounds(member).min.x);
        for (rank, &a) in members.iter().enumerate() {
            let reach = self.bounds(a).grown(gap);
            for &b in &members[rank + 1..] {
                if self.bounds(b).min.x > reach.max.x {
                    break;
                }
                let may_join = several_parts || self.volume(a).min(self.volume(b)) < 0.0;
                if may_join
                    && reach.overlaps(&self.bounds(b))
                    && self.sets.root(a) != self.sets.root(b)
                    && (self.holds(a, b) || self.holds(b, a) || touch(self.soup(a), self.soup(b), gap))
                {
                    self.sets.join(a, b);
                }
            }
        }
    }

    fn holds(&self, outer: u32, inner: u32) -> bool {
        self.bounds(outer).contains(&self.bounds(inner)) && {
            let [a, b, c] = self.soup(inner)[0];
            winding_number(self.soup(outer).iter().copied(), (a + b + c) / 3.0) > 0
        }
    }

    /// Joins scraps to neighbors until none is left. Returns the number of pieces.
    fn absorb_scraps(&mut self, least_volume: f64) -> usize {
        loop {
            let roots: Vec<u32> = (0..self.soups.len() as u32).map(|fragment| self.sets.root(fragment)).collect();
            let groups = Buckets::of_labels(roots.len(), &roots);
            let is_scrap: Vec<bool> = groups.iter().map(|group| self.is_scrap(group, least_volume)).collect();
            let count = groups.iter().filter(|group| !group.is_empty()).count();
            if count == 1 || !is_scrap.contains(&true) {
                return count;
            }

            let mut widest = vec![(-1.0, NONE); roots.len()];
            for cap in &self.fragments.caps {
                let [a, b] = cap.fragments.map(|fragment| roots[fragment as usize]);
                for (from, to) in [(a, b), (b, a)] {
                    if from != to && cap.area > widest[from as usize].0 {
                        widest[from as usize] = (cap.area, to);
                    }
                }
            }
            let hosts: Vec<u32> =
                (0..).zip(&roots).filter(|(_, root)| !is_scrap[**root as usize]).map(|(f, _)| f).collect();
            for scrap in (0..roots.len() as u32).filter(|&root| is_scrap[root as usize]) {
                let host = match widest[scrap as usize].1 {
                    NONE if hosts.is_empty() => {
                        self.nearest(scrap, (0..).zip(&roots).filter(|(_, r)| **r != scrap).map(|(f, _)| f))
                    }
                    NONE => self.nearest(scrap, hosts.iter().copied()),
                    neighbor => neighbor,
                };
                self.sets.join(scrap, host);
            }
        }
    }

    fn is_scrap(&self, group: &[u32], least_volume: f64) -> bool {
        if group.is_empty() {
            return false;
        }
        let volume: f64 = group.iter().map(|&fragment| self.volume(fragment)).sum();
        let least_thickness = 4.0 * self.fragments.draft.solid.bounds.rounding();
        let span: f64 = group.iter().map(|&fragment| self.bounds(fragment).size().length_squared()).sum();
        let area =
            || group.iter().flat_map(|&f| self.soup(f)).map(|&corners| area_vector(corners).length()).sum::<f64>();
        // Volumes are sums of terms as large as the whole mesh, so the smallest are only noise.
        let size = self.fragments.draft.solid.bounds.diagonal();
        volume <= least_volume.max(1e-14 * size * size * size)
            || (volume < least_thickness * span && volume < 0.5 * least_thickness * area())
    }

    /// The candidate nearest to a scrap that shares no face with anything, in its own cell if there is one.
    fn nearest(&self, scrap: u32, candidates: impl Iterator<Item = u32>) -> u32 {
        let (list, center) = (&self.fragments.list, self.bounds(scrap).center());
        let rank = |other: u32| {
            let bounds = self.bounds(other);
            let distance = bounds.distance_to(center) + 0.01 * bounds.center().distance(center);
            (list[other as usize].cell != list[scrap as usize].cell, distance.to_bits())
        };
        candidates.min_by_key(|&other| rank(other)).unwrap_or(scrap)
    }
}
