//! Finds what came away. A front spreads from each place in doubt, all in turn, a patch at a time.
//!
//! A patch is what is joined within one tile. Fronts that meet join, one that reaches the bottom row stops, and one that
//! runs out has found a region. All was joined before the edits, so the last front need not run.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::IVec3;
use spall_core::disjoint_sets::DisjointSets;

use super::flood::flood;
use crate::grid::Grid;
use crate::tile::{Mask, NO_VOXELS, SIDE, Tile, key_of};

/// The front of all that reaches the bottom row. As the least number, it is always its set's root.
const GROUND: u32 = 0;

struct Patch {
    tile: IVec3,
    front: u32,
    /// Only the rows from `first_row` to the last that it fills are kept, at `start` in `Patches::rows`.
    start: u32,
    first_row: u16,
    row_count: u16,
}

#[derive(Default)]
pub struct Patches {
    list: Vec<Patch>,
    rows: Vec<u16>,
}

impl Patches {
    pub fn count(&self) -> usize {
        self.list.len()
    }

    fn rows_of(&self, patch: u32) -> &[u16] {
        let Patch { start, row_count, .. } = self.list[patch as usize];
        &self.rows[start as usize..][..row_count as usize]
    }

    pub fn size_of(&self, patch: u32) -> u32 {
        self.rows_of(patch).iter().map(|bits| bits.count_ones()).sum()
    }

    /// A patch's tile, and its voxels there.
    pub fn voxels_of(&self, patch: u32) -> (IVec3, Mask) {
        let (Patch { tile, first_row, .. }, rows) = (&self.list[patch as usize], self.rows_of(patch));
        let mut mask = NO_VOXELS;
        mask[*first_row as usize..][..rows.len()].copy_from_slice(rows);
        (*tile, mask)
    }

    fn add(&mut self, tile: IVec3, mask: &Mask, front: u32) -> u32 {
        let first = mask.iter().position(|&bits| bits != 0).unwrap_or_default();
        let last = mask.iter().rposition(|&bits| bits != 0).unwrap_or_default();
        let start = self.rows.len() as u32;
        self.rows.extend(&mask[first..=last]);
        self.list.push(Patch { tile, front, start, first_row: first as u16, row_count: (last - first + 1) as u16 });
        self.list.len() as u32 - 1
    }
}

pub struct Search<'a> {
    grid: &'a Grid,
    is_anchored: bool,
    patches: Patches,
    patches_in: BTreeMap<u32, Vec<u32>>,
    sets: DisjointSets,
    /// For each front, the patches that it has yet to spread from, by a rank that is least for the first.
    queues: Vec<BinaryHeap<Reverse<(i32, u32)>>>,
    /// Whether even the last front may be apart from the rest.
    runs_last: bool,
    stack: Vec<(u8, u16)>,
}

impl<'a> Search<'a> {
    pub fn new(grid: &'a Grid, is_anchored: bool, runs_last: bool) -> Self {
        let mut sets = DisjointSets::default();
        sets.add();
        Self {
            grid,
            is_anchored,
            patches: Patches::default(),
            patches_in: BTreeMap::new(),
            sets,
            queues: vec![BinaryHeap::new()],
            runs_last,
            stack: Vec::new(),
        }
    }

    /// Starts a front from each patch that has a voxel in the box.
    pub fn seed(&mut self, min: IVec3, max: IVec3) {
        for at in self.grid.tiles_within(min, max) {
            let (low, high) = ((min - at * SIDE).max(IVec3::ZERO), (max - at * SIDE).min(IVec3::splat(15)));
            let bits = u16::MAX >> (15 - high.x + low.x) << low.x;
            let mut seeds = NO_VOXELS;
            for z in low.z..=high.z {
                seeds[(low.y + 16 * z) as usize..=(high.y + 16 * z) as usize].fill(bits);
            }
            self.reach(at, &mut seeds, None);
        }
    }

    /// Runs the fronts, and returns the regions that they closed, each as its patches.
    pub fn finish(mut self) -> (Vec<Vec<u32>>, Patches) {
        let mut running: Vec<u32> = (1..self.queues.len() as u32).collect();
        loop {
            running.retain(|&front| self.sets.root(front) == front && !self.queues[front as usize].is_empty());
            if running.len() <= usize::from(!self.runs_last) {
                break;
            }
            for &front in &running {
                if let Some(Reverse((rank, patch))) = self.queues[front as usize].pop() {
                    self.spread(patch, rank);
                }
            }
        }
        let mut regions = vec![Vec::new(); self.queues.len()];
        for (index, patch) in (0..).zip(&self.patches.list) {
            let front = self.sets.root(patch.front);
            if front != GROUND && self.queues[front as usize].is_empty() {
                regions[front as usize].push(index);
            }
        }
        regions.retain(|region| !region.is_empty());
        (regions, self.patches)
    }

    fn spread(&mut self, patch: u32, rank: i32) {
        let (at, mask) = self.patches.voxels_of(patch);
        let (grid, front) = (self.grid, self.patches.list[patch as usize].front);
        let Some(tile) = grid.tile(at) else { return };
        for (axis, step) in IVec3::AXES.into_iter().enumerate() {
            for sign in [-1, 1] {
                let next = at + step * sign;
                if let Some(neighbor) = grid.tile(next) {
                    let mut seeds = across(&mask, tile, neighbor, axis, sign > 0);
                    // Downward comes first where the ground is the goal.
                    let lean = if self.is_anchored { 2 * step.y * sign } else { 0 };
                    self.reach(next, &mut seeds, Some((front, rank + 1 + lean)));
                }
            }
        }
    }

    /// Joins the patches that hold `seeds` to a front, or with none gives each new patch its own.
    fn reach(&mut self, at: IVec3, seeds: &mut Mask, from: Option<(u32, i32)>) {
        let Some(tile) = self.grid.tile(at) else { return };
        take(seeds, tile.solid(), |bits, solid| bits & solid);
        if *seeds == NO_VOXELS {
            return;
        }
        let mut here = std::mem::take(self.patches_in.entry(key_of(at)).or_default());
        for &known in &here {
            let Patch { front, first_row, .. } = self.patches.list[known as usize];
            let rows = self.patches.rows_of(known);
            let is_met = take(&mut seeds[first_row as usize..], rows, |bits, own| bits & !own);
            if let Some((other, _)) = from.filter(|_| is_met) {
                self.join(front, other);
            }
        }
        for row in 0..seeds.len() {
            while let bits @ 1.. = seeds[row] {
                let mask = flood(tile, row, 1 << bits.trailing_zeros(), &mut self.stack);
                take(seeds, &mask, |bits, own| bits & !own);
                here.push(self.add_patch(at, &mask, from));
            }
        }
        self.patches_in.insert(key_of(at), here);
    }

    fn add_patch(&mut self, tile: IVec3, mask: &Mask, from: Option<(u32, i32)>) -> u32 {
        let (front, rank) = from.unwrap_or_else(|| {
            self.queues.push(BinaryHeap::new());
            (self.sets.add(), 0)
        });
        let index = self.patches.add(tile, mask, front);
        if self.is_anchored && tile.y == 0 && mask.iter().step_by(16).any(|&bits| bits != 0) {
            self.runs_last = true;
            self.join(front, GROUND);
        }
        let root = self.sets.root(front);
        if root != GROUND {
            self.queues[root as usize].push(Reverse((rank, index)));
        }
        index
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.sets.root(a), self.sets.root(b));
        if a != b {
            let root = self.sets.join(a, b);
            let mut queue = std::mem::take(&mut self.queues[a.max(b) as usize]);
            if root != GROUND {
                self.queues[root as usize].append(&mut queue);
            }
        }
    }
}

/// Replaces each row by what `keep` makes of it and of the other's. Returns whether any changed.
#[inline]
fn take(rows: &mut [u16], others: &[u16], keep: impl Fn(u16, u16) -> u16) -> bool {
    let mut lost = 0;
    for (row, &other) in rows.iter_mut().zip(others) {
        let kept = keep(*row, other);
        lost |= *row ^ kept;
        *row = kept;
    }
    lost != 0
}

/// The cells of `neighbor` that `mask` touches through faces that are not cut.
fn across(mask: &Mask, tile: &Tile, neighbor: &Tile, axis: usize, is_forward: bool) -> Mask {
    let (own, other) = (tile.cuts(axis), neighbor.cuts(axis));
    match (axis, is_forward) {
        (0, true) => return std::array::from_fn(|row| (mask[row] & !own[row]) >> 15),
        (0, false) => return std::array::from_fn(|row| mask[row] << 15 & !other[row]),
        _ => {}
    }
    let mut touched = NO_VOXELS;
    for place in 0..16 {
        let (low, high) = if axis == 1 { (16 * place, 16 * place + 15) } else { (place, place + 240) };
        if is_forward {
            touched[low] = mask[high] & !own[high];
        } else {
            touched[high] = mask[low] & !other[high];
        }
    }
    touched
}
