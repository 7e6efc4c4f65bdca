//! A shape's pieces, stored as how they differ from the grid that it was spawned from. See docs/saving.md.

use glam::IVec3;
use spall_core::container::{Format, Reader, Writer};
use spall_core::{Error, Result};

use crate::grid::{Grid, MAX_TILES};
use crate::tile::{CELLS, SIDE, Tile, bounds_of, for_each_cell, key_of, place_of, tile_at, tile_of};

const FORMAT: Format = Format { name: "voxel save", magic: *b"SPVX", version: 1 };

/// The symbol of a run that is as in the original. Any other is the palette index plus one.
const AS_ORIGINAL: u32 = 0;
const NO_CELLS: [u8; CELLS] = [0; CELLS];
/// Bounds the slots that a file can ask for, as `MAX_TILES` bounds the tiles.
const MAX_SLOTS: usize = 1 << 23;

pub struct StoredPiece {
    /// What the runtime keeps with the voxels.
    pub numbers: Vec<f64>,
    pub grid: Grid,
}

/// `numbers` are the shape's own.
pub fn write(original: &Grid, numbers: &[f64], pieces: &[StoredPiece]) -> Vec<u8> {
    FORMAT.write(|writer| {
        writer.pod(original.size());
        writer.pod(original.hash());
        write_numbers(writer, numbers);
        writer.count(pieces.len());
        for piece in pieces {
            write_numbers(writer, &piece.numbers);
            write_grid(writer, original, &piece.grid);
        }
    })
}

pub fn read(original: &Grid, file: &[u8]) -> Result<(Vec<f64>, Vec<StoredPiece>)> {
    let mut reader = FORMAT.open(file)?;
    if (reader.pod::<IVec3>()?, reader.pod::<u64>()?) != (original.size(), original.hash()) {
        return Err(Error::WrongCheckpoint("another grid of voxels"));
    }
    let numbers = read_numbers(&mut reader)?;
    let (mut pieces, mut room) = (Vec::new(), Room { tiles: 2 * MAX_TILES, slots: MAX_SLOTS });
    for _ in 0..reader.count(4)? {
        let numbers = read_numbers(&mut reader)?;
        pieces.push(StoredPiece { numbers, grid: read_grid(&mut reader, original, &mut room)? });
    }
    reader.finish().map(|()| (numbers, pieces))
}

fn write_numbers(writer: &mut Writer, numbers: &[f64]) {
    writer.count(numbers.len());
    for &number in numbers {
        let is_small = f64::from(number as u16) == number;
        writer.varint(if is_small { number as u32 + 1 } else { 0 });
        if !is_small {
            writer.pod(number);
        }
    }
}

fn read_numbers(reader: &mut Reader) -> Result<Vec<f64>> {
    (0..reader.count(1)?)
        .map(|_| reader.varint()?.checked_sub(1).map_or_else(|| reader.floats(1e15), |small| Ok(small.into())))
        .collect()
}

fn write_grid(writer: &mut Writer, original: &Grid, grid: &Grid) {
    let starts_whole = 2 * u64::from(grid.count()) >= u64::from(original.count());
    let mut tiles = if starts_whole { grid.differences(original) } else { grid.tiles().map(|(at, _)| at).collect() };
    spall_core::sort::by_integer(&mut tiles, |&at| key_of(at).into());
    writer.flag(starts_whole);
    writer.flag(!grid.doubts.strays.is_empty());
    writer.count(tiles.len());
    tiles.iter().for_each(|&at| writer.varint(key_of(at)));
    for &at in &tiles {
        write_runs(writer, cells_of(grid, at), cells_of(original, at));
    }
    for (&at, axis) in tiles.iter().flat_map(|at| [(at, 0), (at, 1), (at, 2)]) {
        let mut cells = Vec::new();
        if let Some(tile) = grid.tile(at) {
            for_each_cell(tile.cuts(axis), |cell| cells.push(cell));
        }
        writer.count(cells.len());
        let mut last = 0;
        cells.into_iter().for_each(|cell| writer.count(cell - std::mem::replace(&mut last, cell)));
    }
}

fn cells_of(grid: &Grid, at: IVec3) -> &[u8; CELLS] {
    grid.tile(at).map_or(&NO_CELLS, Tile::cells)
}

fn write_runs(writer: &mut Writer, cells: &[u8; CELLS], original: &[u8; CELLS]) {
    let mut start = 0;
    while start < CELLS {
        let alike = cells[start..].iter().take_while(|&&index| index == cells[start]).count();
        let kept = cells[start..].iter().zip(&original[start..]).take_while(|(a, b)| a == b).count();
        writer.varint(if kept >= alike { AS_ORIGINAL } else { u32::from(cells[start]) + 1 });
        writer.count(alike.max(kept) - 1);
        start += alike.max(kept);
    }
}

/// What a file may still ask for.
struct Room {
    tiles: usize,
    slots: usize,
}

fn read_grid(reader: &mut Reader, original: &Grid, room: &mut Room) -> Result<Grid> {
    let (starts_whole, has_strays, size) = (reader.flag()?, reader.flag()?, original.size());
    let tiles: Vec<IVec3> = (0..reader.count(7)?).map(|_| reader.index(1 << 24).map(tile_at)).collect::<Result<_>>()?;
    let first = tiles.iter().copied().reduce(IVec3::min).unwrap_or_default();
    let last = tiles.iter().copied().reduce(IVec3::max).unwrap_or_default();
    reader.check(last.cmple(tile_of(size - 1)).all() && tiles.is_sorted_by(|&a, &b| key_of(a) < key_of(b)), "tiles")?;
    let slots = (if starts_whole { tile_of(size - 1) } else { last - first } + 1).element_product() as usize;
    reader.check(tiles.len() <= room.tiles && slots <= room.slots, "size")?;
    *room = Room { tiles: room.tiles - tiles.len(), slots: room.slots - slots };

    let mut grid = if starts_whole { original.clone() } else { Grid::covering(size, first, last) };
    grid.drop_doubts();
    for &at in &tiles {
        let cells = read_runs(reader, cells_of(original, at))?;
        grid.change_tile(at, |tile| cells.iter().enumerate().for_each(|(cell, &index)| tile.set(cell, index)));
        let bounds = grid.tile(at).and_then(|tile| bounds_of(tile.solid()));
        reader.check(bounds.is_none_or(|(_, max)| grid.contains(at * SIDE + max)), "voxels")?;
    }
    for (&at, axis) in tiles.iter().flat_map(|at| [(at, 0), (at, 1), (at, 2)]) {
        let mut cell = 0;
        for _ in 0..reader.count(1)? {
            cell += reader.index(CELLS - cell)? as usize;
            reader.check(grid.set_cut(at * SIDE + place_of(cell), axis, true), "connections")?;
        }
    }
    // Strays wait only until the first edit that parts anything, so they are still the original's.
    if has_strays {
        grid.doubts.strays.clone_from(&original.doubts.strays);
        room.slots = room.slots.saturating_sub(original.doubts.strays.len());
    }
    Ok(grid)
}

fn read_runs(reader: &mut Reader, original: &[u8; CELLS]) -> Result<[u8; CELLS]> {
    let (mut cells, mut start) = (*original, 0);
    while start < CELLS {
        let symbol = reader.index(257)?;
        let end = start + reader.index(CELLS - start)? as usize + 1;
        if symbol != AS_ORIGINAL {
            cells[start..end].fill((symbol - 1) as u8);
        }
        start = end;
    }
    Ok(cells)
}
