//! Mass, inertia and bounds. Each tile remembers its own, so an edit costs the tiles that it touched.

use glam::{DMat3, DVec3, IVec3};
use spall_core::mesh::Mass;
use xxhash_rust::xxh64::xxh64;

use crate::grid::Grid;
use crate::tile::{SIDE, Tile, bounds_of, for_each_cell, place_of};

/// In units of voxels. The `volume` of `mass` is weighted, so it is the mass.
#[derive(Clone, Copy)]
pub struct Measure {
    pub mass: Mass,
    pub min: IVec3,
    pub max: IVec3,
}

/// `masses` holds one voxel's for each palette index. None for an empty grid.
pub fn measure(grid: &Grid, masses: &[f64; 256]) -> Option<Measure> {
    let table = xxh64(bytemuck::cast_slice(masses), 0);
    let parts: Vec<Measure> = grid
        .tiles()
        .map(|(at, tile)| {
            let known = tile.measure.get().filter(|&(other, _)| other == table);
            let Measure { mass, min, max } = known.map_or_else(|| measure_tile(tile, masses), |(_, known)| known);
            tile.measure.set(Some((table, Measure { mass, min, max })));
            let corner = at * SIDE;
            let centroid = mass.centroid + corner.as_dvec3();
            Measure { mass: Mass { centroid, ..mass }, min: min + corner, max: max + corner }
        })
        .collect();
    Some(Measure {
        min: parts.iter().map(|part| part.min).reduce(IVec3::min)?,
        max: parts.iter().map(|part| part.max).reduce(IVec3::max)?,
        mass: Mass::sum(parts.iter().map(|part| part.mass)),
    })
}

fn measure_tile(tile: &Tile, masses: &[f64; 256]) -> Measure {
    let outer = |a: DVec3, b: DVec3| DMat3::from_cols(a * b.x, a * b.y, a * b.z);
    let (mut volume, mut first, mut second) = (0.0, DVec3::ZERO, DMat3::ZERO);
    for_each_cell(tile.solid(), |cell| {
        let (mass, center) = (masses[tile.cells()[cell] as usize], place_of(cell).as_dvec3() + 0.5);
        volume += mass;
        first += center * mass;
        second += outer(center * mass, center);
    });
    let centroid = first / volume;
    // A unit cube's own spread about its center is 1/12 along each axis.
    let spread = second - outer(first, centroid) + DMat3::IDENTITY * (volume / 12.0);
    let (min, max) = bounds_of(tile.solid()).unwrap_or_default();
    Measure { mass: Mass { volume, centroid, spread }, min, max }
}
