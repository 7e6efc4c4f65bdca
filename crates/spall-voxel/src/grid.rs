//! A sparse grid of palette indices. Empty tiles take no memory, and copies share tiles until one of them is edited.

use std::rc::Rc;

use glam::IVec3;
use spall_core::{Error, Result};
use xxhash_rust::xxh64::xxh64;

use crate::regions::Doubts;
use crate::tile::{Mask, SIDE, Tile, bounds_of, cell_of, for_each_cell, has, key_of, place_of, tile_at, tile_of};

pub const MAX_SIDE: i32 = 4096;
/// Tiles that the size may span, filled or not: as many as a cube of 2,048 voxels has.
pub const MAX_SPAN: usize = 1 << 21;
/// Tiles that may hold voxels: about 300 MB.
pub const MAX_TILES: usize = 1 << 16;

#[derive(Clone, Default)]
struct Slot {
    tile: Option<Rc<Tile>>,
    is_changed: bool,
}

#[derive(Clone)]
pub struct Grid {
    size: IVec3,
    /// The slots cover only these tiles, so that a small piece of a large shape stays small.
    first: IVec3,
    span: IVec3,
    slots: Vec<Slot>,
    count: u32,
    tile_count: usize,
    changed: Vec<u32>,
    pub(crate) doubts: Doubts,
}

impl Grid {
    pub fn new(size: IVec3) -> Result<Self> {
        if size.min_element() < 1 {
            return Err(Error::BadOption { name: "size", expected: "at least 1 along each axis" });
        }
        Error::check_limit("voxels along a grid's side", size.max_element() as usize, MAX_SIDE as usize)?;
        let last = tile_of(size - 1);
        Error::check_limit("tiles of 16³ voxels that a grid spans", (last + 1).element_product() as usize, MAX_SPAN)?;
        Ok(Self::covering(size, IVec3::ZERO, last))
    }

    /// An empty grid with room for the tiles from `first` to `last`. It grows when a voxel is set beyond them.
    pub(crate) fn covering(size: IVec3, first: IVec3, last: IVec3) -> Self {
        let span = last - first + 1;
        let slots = vec![Slot::default(); span.element_product() as usize];
        Self { size, first, span, slots, count: 0, tile_count: 0, changed: Vec::new(), doubts: Doubts::default() }
    }

    pub fn size(&self) -> IVec3 {
        self.size
    }

    /// Voxels that are not empty.
    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline]
    pub fn contains(&self, voxel: IVec3) -> bool {
        voxel.as_uvec3().cmplt(self.size.as_uvec3()).all()
    }

    #[inline]
    fn slot_of(&self, tile: IVec3) -> Option<usize> {
        let at = tile - self.first;
        let is_covered = at.as_uvec3().cmplt(self.span.as_uvec3()).all();
        is_covered.then(|| (at.x + self.span.x * (at.y + self.span.y * at.z)) as usize)
    }

    /// None if it is empty or outside.
    #[inline]
    pub fn tile(&self, tile: IVec3) -> Option<&Tile> {
        self.slots[self.slot_of(tile)?].tile.as_deref()
    }

    /// Those that hold voxels, by rising key.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec3, &Tile)> {
        between(self.first, self.first + self.span - 1)
            .zip(&self.slots)
            .filter_map(|(at, slot)| Some((at, slot.tile.as_deref()?)))
    }

    /// The places of the tiles that hold voxels and meet the box of voxels from `min` to `max`.
    pub fn tiles_within(&self, min: IVec3, max: IVec3) -> Vec<IVec3> {
        let (first, last) = (tile_of(min).max(self.first), tile_of(max).min(self.first + self.span - 1));
        between(first, last).filter(|&at| self.tile(at).is_some()).collect()
    }

    /// A box that holds all its voxels, and is found at once.
    pub fn extent(&self) -> (IVec3, IVec3) {
        (self.first * SIDE, ((self.first + self.span) * SIDE).min(self.size) - 1)
    }

    /// Of its voxels and their connections.
    pub fn hash(&self) -> u64 {
        self.tiles().fold(0, |hash, (at, tile)| xxh64(bytemuck::cast_slice(&[key_of(at).into(), tile.hash()]), hash))
    }

    /// 0 if it is empty or outside.
    #[inline]
    pub fn get(&self, voxel: IVec3) -> u8 {
        self.tile(tile_of(voxel)).map_or(0, |tile| tile.cells()[cell_of(voxel)])
    }

    /// Does nothing outside the grid. It does not note the change: an edit of a live shape calls `touch` too.
    #[inline]
    pub fn set(&mut self, voxel: IVec3, index: u8) -> Result<()> {
        let before = self.get(voxel);
        if before == index || !self.contains(voxel) {
            return Ok(());
        }
        if index == 0 {
            for (axis, step) in IVec3::AXES.into_iter().enumerate() {
                self.set_cut(voxel, axis, false);
                self.set_cut(voxel - step, axis, false);
            }
        } else if before == 0 && self.tile(tile_of(voxel)).is_none() {
            Error::check_limit("tiles of 16³ voxels that a grid fills", self.tile_count + 1, MAX_TILES)?;
        }
        self.change_tile(tile_of(voxel), |tile| tile.set(cell_of(voxel), index));
        Ok(())
    }

    /// Sets the voxels from `min` to `max`, both included, that are in the grid.
    pub fn fill(&mut self, min: IVec3, max: IVec3, index: u8) -> Result<()> {
        let (min, max) = (min.max(IVec3::ZERO), max.min(self.size - 1));
        if index != 0 {
            self.check_room(between(tile_of(min), tile_of(max)))?;
        }
        for at in between(tile_of(min), tile_of(max)) {
            if index != 0 || self.tile(at).is_some() {
                between(min.max(at * SIDE), max.min(at * SIDE + 15)).try_for_each(|voxel| self.set(voxel, index))?;
            }
        }
        Ok(())
    }

    /// Empties the voxels of one tile that are in `mask`, and notes the change. Returns their box.
    pub(crate) fn remove(&mut self, at: IVec3, mask: &Mask) -> Option<(IVec3, IVec3)> {
        let (min, max) = bounds_of(mask)?;
        let corner = at * SIDE;
        for (axis, step) in IVec3::AXES.into_iter().enumerate() {
            if [at, at - step].iter().any(|&near| self.tile(near).is_some_and(Tile::has_cuts)) {
                for_each_cell(mask, |cell| {
                    self.set_cut(corner + place_of(cell), axis, false);
                    self.set_cut(corner + place_of(cell) - step, axis, false);
                });
            }
        }
        self.change_tile(at, |tile| for_each_cell(mask, |cell| tile.set(cell, 0)));
        self.touch(corner + min, corner + max);
        Some((corner + min, corner + max))
    }

    /// The places of the tiles that are not the same in both.
    pub(crate) fn differences(&self, other: &Self) -> Vec<IVec3> {
        let differs = |&(at, tile): &(IVec3, &Tile)| other.tile(at).map(Tile::hash) != Some(tile.hash());
        let missing = other.tiles().filter(|&(at, _)| self.tile(at).is_none());
        self.tiles().filter(differs).chain(missing).map(|(at, _)| at).collect()
    }

    /// Takes the voxels of `other` in place of its own, and notes the tiles that differ.
    pub fn replace(&mut self, other: Self) {
        let differences = self.differences(&other);
        let earlier = self.take_changed();
        let (first, last) = (self.first, self.first + self.span - 1);
        *self = other;
        self.take_changed();
        // The tiles that it lost need slots, to be noted in.
        self.cover(first);
        self.cover(last);
        for key in earlier {
            self.touch(tile_at(key) * SIDE + 1, tile_at(key) * SIDE + 1);
        }
        for at in differences {
            self.touch(at * SIDE, at * SIDE + 15);
        }
    }

    /// Fails if filling those tiles would pass the limit.
    pub(crate) fn check_room(&self, tiles: impl IntoIterator<Item = IVec3>) -> Result<()> {
        let added = tiles.into_iter().filter(|&at| self.tile(at).is_none()).count();
        Error::check_limit("tiles of 16³ voxels that a grid fills", self.tile_count + added, MAX_TILES)
    }

    /// Whether a voxel is disconnected from the next one along `axis`.
    #[inline]
    pub fn is_cut(&self, voxel: IVec3, axis: usize) -> bool {
        self.tile(tile_of(voxel)).is_some_and(|tile| has(tile.cuts(axis), cell_of(voxel)))
    }

    /// Returns whether that changed anything. Only a face between two solid voxels can be cut.
    #[inline]
    pub fn set_cut(&mut self, voxel: IVec3, axis: usize, is_cut: bool) -> bool {
        if self.is_cut(voxel, axis) == is_cut || self.get(voxel) == 0 || self.get(voxel + IVec3::AXES[axis]) == 0 {
            return false;
        }
        self.change_tile(tile_of(voxel), |tile| tile.set_cut(cell_of(voxel), axis, is_cut));
        true
    }

    #[inline]
    pub(crate) fn change_tile(&mut self, at: IVec3, change: impl FnOnce(&mut Tile)) {
        let slot = self.slot_of(at).unwrap_or_else(|| self.cover(at));
        let slot = &mut self.slots[slot].tile;
        let tile = Rc::make_mut(slot.get_or_insert_with(Rc::default));
        let before = tile.count();
        tile.forget();
        change(tile);
        let after = tile.count();
        self.count = self.count - before + after;
        self.tile_count = self.tile_count + usize::from(after > 0) - usize::from(before > 0);
        if after == 0 {
            *slot = None;
        }
    }

    #[cold]
    fn cover(&mut self, at: IVec3) -> usize {
        if let Some(slot) = self.slot_of(at) {
            return slot;
        }
        let last = self.first + self.span - 1;
        let mut wider = Self::covering(self.size, self.first.min(at), last.max(at));
        for (tile, slot) in between(self.first, last).zip(std::mem::take(&mut self.slots)) {
            let index = wider.slot_of(tile).unwrap_or_default();
            wider.slots[index] = slot;
        }
        (self.first, self.span, self.slots) = (wider.first, wider.span, wider.slots);
        self.slot_of(at).unwrap_or_default()
    }

    /// Notes that voxels from `min` to `max` changed. Tiles within one voxel count too, as their faces and shade may.
    pub fn touch(&mut self, min: IVec3, max: IVec3) {
        for at in between(tile_of(min - 1), tile_of(max + 1)) {
            if let Some(slot) = self.slot_of(at)
                && !std::mem::replace(&mut self.slots[slot].is_changed, true)
            {
                self.changed.push(key_of(at));
            }
        }
    }

    /// The keys of the tiles that were touched since the last call. Some may be empty.
    pub fn take_changed(&mut self) -> Vec<u32> {
        let keys = std::mem::take(&mut self.changed);
        for &key in &keys {
            if let Some(slot) = self.slot_of(tile_at(key)) {
                self.slots[slot].is_changed = false;
            }
        }
        keys
    }
}

/// Every point from `min` to `max`, both included, with X running fastest.
pub fn between(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    std::iter::successors(min.cmple(max).all().then_some(min), move |at| match () {
        () if at.x < max.x => Some(IVec3::new(at.x + 1, at.y, at.z)),
        () if at.y < max.y => Some(IVec3::new(min.x, at.y + 1, at.z)),
        () => (at.z < max.z).then(|| IVec3::new(min.x, min.y, at.z + 1)),
    })
}
