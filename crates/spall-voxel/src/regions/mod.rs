//! Regions: voxels that are joined through their six faces. What edits part from the rest becomes a grid of its own.

mod flood;
mod search;

use glam::IVec3;

use crate::crumbs::Crumbs;
use crate::grid::Grid;
use crate::tile::{Mask, SIDE, for_each_cell, place_of};
use search::Search;

/// What the next search must look at.
#[derive(Clone, Default)]
pub(crate) struct Doubts {
    /// Of the voxels that were removed, added or disconnected.
    boxes: Vec<(IVec3, IVec3)>,
    has_grown: bool,
    /// A voxel of each region that was apart from the start. They wait for the first edit.
    pub(crate) strays: Vec<IVec3>,
}

#[derive(Default)]
pub struct Split {
    pub regions: Vec<Grid>,
    /// The regions that were too small.
    pub crumbs: Crumbs,
    /// The work that it took.
    pub patches: usize,
}

impl Grid {
    pub(crate) fn doubt(&mut self, (min, max): (IVec3, IVec3)) {
        self.doubts.boxes.push((min, max));
    }

    /// Call it before voxels are added, which may be joined to nothing.
    pub(crate) fn doubt_growth(&mut self, is_anchored: bool) {
        self.doubts.has_grown = true;
        if let Some(voxel) = self.first_voxel().filter(|_| !is_anchored) {
            self.doubt((voxel, voxel));
        }
    }

    pub fn first_voxel(&self) -> Option<IVec3> {
        self.tiles().next().map(|(at, tile)| first_of(at, tile.solid()))
    }

    /// For a grid that is never split.
    pub fn drop_doubts(&mut self) {
        self.doubts = Doubts::default();
    }

    /// Looks over all of it once, so that every later search can take the rest for joined.
    pub fn find_strays(&mut self, is_anchored: bool) {
        let mut search = Search::new(self, is_anchored, true);
        let (min, max) = self.extent();
        search.seed(min, max);
        let (regions, found) = search.finish();
        let seed_of = |region: &Vec<u32>| {
            let (at, mask) = found.voxels_of(region[0]);
            first_of(at, &mask)
        };
        let is_whole = !is_anchored && regions.len() == 1;
        self.doubts.strays = if is_whole { Vec::new() } else { regions.iter().map(seed_of).collect() };
    }

    /// Takes out what the edits since the last call have parted. An anchored grid keeps all that reaches its bottom
    /// row, and any other its largest region. Regions of fewer than `least` voxels become crumbs.
    pub fn split(&mut self, is_anchored: bool, least: u32) -> Split {
        let mut split = Split::default();
        if self.doubts.boxes.is_empty() {
            return split;
        }
        let Doubts { boxes, has_grown, strays } = std::mem::take(&mut self.doubts);
        let doubts_ground = has_grown || !strays.is_empty() || boxes.iter().any(|(min, _)| min.y == 0);
        let mut search = Search::new(self, is_anchored, is_anchored && doubts_ground);
        boxes.into_iter().for_each(|(min, max)| search.seed(min - 1, max + 1));
        strays.into_iter().for_each(|voxel| search.seed(voxel, voxel));
        let (regions, found) = search.finish();
        split.patches = found.count();

        let size_of = |region: &Vec<u32>| region.iter().map(|&patch| found.size_of(patch)).sum::<u32>();
        let sizes: Vec<u32> = regions.iter().map(size_of).collect();
        let rest = self.count() - sizes.iter().sum::<u32>();
        let largest = (0..sizes.len()).max_by_key(|&index| sizes[index]).filter(|&at| !is_anchored && sizes[at] > rest);
        let mut heir = None;
        for (index, region) in regions.iter().enumerate() {
            let patches = || region.iter().map(|&patch| found.voxels_of(patch));
            if largest == Some(index) {
                heir = Some(self.excerpt(patches));
            } else if sizes[index] >= least {
                split.regions.push(self.excerpt(patches));
            } else {
                patches().for_each(|(at, mask)| split.crumbs.gather(self, at, &mask));
            }
            for (at, mask) in patches() {
                self.remove(at, &mask);
            }
        }
        if let Some(heir) = heir {
            self.hand_over(heir, least, &mut split);
        }
        split
    }

    /// What is left of it leaves, as one more region, and `heir` takes its place.
    fn hand_over(&mut self, heir: Self, least: u32, split: &mut Split) {
        let patches = || self.tiles().map(|(at, tile)| (at, *tile.solid()));
        if self.count() >= least.max(1) {
            split.regions.push(self.excerpt(patches));
        } else {
            patches().for_each(|(at, mask)| split.crumbs.gather(self, at, &mask));
        }
        self.replace(heir);
    }

    /// A copy of some of its voxels, with the cuts between them.
    fn excerpt<Patches: Iterator<Item = (IVec3, Mask)>>(&self, patches: impl Fn() -> Patches) -> Self {
        let (first, last) = patches().fold((IVec3::MAX, IVec3::MIN), |(min, max), (at, _)| (min.min(at), max.max(at)));
        let mut copy = Self::covering(self.size(), first, last);
        let sources = || patches().filter_map(|(at, mask)| Some((at, mask, self.tile(at)?)));
        for (at, mask, source) in sources() {
            copy.change_tile(at, |tile| for_each_cell(&mask, |cell| tile.set(cell, source.cells()[cell])));
        }
        for (at, mask, source) in sources().filter(|(_, _, source)| source.has_cuts()) {
            for axis in 0..3 {
                let cuts: Mask = std::array::from_fn(|row| source.cuts(axis)[row] & mask[row]);
                for_each_cell(&cuts, |cell| _ = copy.set_cut(at * SIDE + place_of(cell), axis, true));
            }
        }
        copy
    }
}

fn first_of(at: IVec3, mask: &Mask) -> IVec3 {
    let row = mask.iter().position(|&bits| bits != 0).unwrap_or_default();
    at * SIDE + place_of(row << 4 | mask[row].trailing_zeros() as usize)
}
