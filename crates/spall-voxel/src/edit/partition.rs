//! Edits that part voxels and remove none: each voxel gets a label, and faces between two labels are disconnected.

use glam::{DVec3, IVec3};
use spall_core::random::Random;

use super::brush::{Brush, TILE_RADIUS};
use crate::grid::Grid;
use crate::tile::{CELLS, SIDE, cell_of, for_each_cell, place_of, tile_of};

/// Along a plane, within `radius` of `center`. Returns the faces that were disconnected.
pub fn cut(grid: &mut Grid, center: DVec3, normal: DVec3, radius: f64) -> u32 {
    let reach = Brush::Disc { center, normal, radius: radius + 1.0, half_width: 1.0 };
    let disc = Brush::Disc { center, normal, radius, half_width: 1.0 };
    // A plane through the centers of a layer must put all of it on one side.
    let side = |voxel: IVec3| u16::from((voxel.as_dvec3() + 0.5 - center).dot(normal) > 1e-6);
    let tiles = reach.tiles(grid, false);
    tiles.into_iter().map(|at| part(grid, at, side, |face| disc.distance(face) <= 0.0)).sum()
}

/// The voxels of a sphere, into the Voronoi cells of `count` of them. Returns the faces that were disconnected.
pub fn fracture(grid: &mut Grid, center: DVec3, radius: f64, count: usize, seed: u64) -> u32 {
    let ball = |radius| Brush::Capsule { from: center, to: center, radius };
    let sphere = ball(radius);
    let mut sites = Sites::new(count, seed);
    for at in sphere.tiles(grid, false) {
        for_each_cell(&sphere.select(grid, at, true), |cell| sites.offer(at * SIDE + place_of(cell)));
    }
    let mut faces = 0;
    for at in ball(radius + 1.0).tiles(grid, false) {
        let near = sites.near(at);
        faces += part(grid, at, |voxel| if sphere.holds(voxel) { near.nearest(voxel) + 1 } else { 0 }, |_| true);
    }
    faces
}

/// Disconnects the forward faces of one tile's voxels where the label changes, if `allows` the face's center.
fn part(grid: &mut Grid, at: IVec3, label: impl Fn(IVec3) -> u16, allows: impl Fn(DVec3) -> bool) -> u32 {
    let Some(&solid) = grid.tile(at).map(|tile| tile.solid()) else { return 0 };
    let mut labels = [0; CELLS];
    for_each_cell(&solid, |cell| labels[cell] = label(at * SIDE + place_of(cell)));
    let (mut faces, mut min, mut max) = (0, IVec3::MAX, IVec3::MIN);
    for_each_cell(&solid, |cell| {
        let voxel = at * SIDE + place_of(cell);
        for (axis, step) in IVec3::AXES.into_iter().enumerate() {
            let next = voxel + step;
            let other = if tile_of(next) == at { labels[cell_of(next)] } else { label(next) };
            if other != labels[cell] && allows((voxel + next + 1).as_dvec3() / 2.0) && grid.set_cut(voxel, axis, true) {
                (faces, min, max) = (faces + 1, min.min(voxel), max.max(voxel));
            }
        }
    });
    if faces > 0 {
        grid.doubt((min, max));
    }
    faces
}

/// Voronoi sites, drawn evenly from the voxels that are offered: Vitter's reservoir sampling.
pub struct Sites {
    points: Vec<(u16, DVec3)>,
    wanted: usize,
    offered: usize,
    random: Random,
}

impl Sites {
    pub fn new(wanted: usize, seed: u64) -> Self {
        Self { points: Vec::new(), wanted, offered: 0, random: Random::new(seed) }
    }

    pub fn offer(&mut self, voxel: IVec3) {
        self.offered += 1;
        let place = if self.offered <= self.wanted { self.offered - 1 } else { self.random.below(self.offered) };
        if place < self.wanted {
            // Off the lattice, so that no voxel is as near to two of them.
            let site = (place as u16, voxel.as_dvec3() + self.random.in_cube() * 0.25);
            if place < self.points.len() { self.points[place] = site } else { self.points.push(site) }
        }
    }

    /// Those that can be nearest to a voxel in the tile or next to it.
    fn near(&self, at: IVec3) -> Self {
        let middle = (at * SIDE).as_dvec3() + 7.5;
        let least = self.points.iter().map(|(_, site)| site.distance(middle)).fold(f64::INFINITY, f64::min);
        let is_near = |(_, site): &(u16, DVec3)| site.distance(middle) <= least + 2.0 * (TILE_RADIUS + 1.0);
        Self { points: self.points.iter().copied().filter(is_near).collect(), ..Self::new(0, 0) }
    }

    pub fn nearest(&self, voxel: IVec3) -> u16 {
        let gaps = self.points.iter().map(|&(label, site)| (label, site.distance_squared(voxel.as_dvec3())));
        gaps.reduce(|best, other| if other.1 < best.1 { other } else { best }).map_or(0, |(label, _)| label)
    }
}
