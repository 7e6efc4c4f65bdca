//! Cuts solids into closed pieces, by one plane or by all the cells of a Voronoi diagram at once.
//!
//! Either way the surface is clipped, each cut face is built once and given to both its sides, and what hangs
//! together in a cell becomes a piece.

mod cap;
mod cells;
mod chain;
mod draft;
mod emit;
mod fragment;
mod merge;
mod plane;
mod rough;

use glam::{DMat3, DVec3};

use crate::bounds::Bounds;
use crate::mesh::{Mass, Mesh, Solid};
use crate::random::Random;
use crate::{Error, Result};
use draft::Draft;
pub use merge::Merging;
pub use plane::Plane;
pub use rough::Relief;

/// How far sites are moved to break ties, as shares of the mesh's size. The first is lost in 32-bit rounding,
/// and nearly always does. The rest serve meshes far from their origin.
const NUDGES: [f64; 8] = [1e-8, 1e-8, 1e-7, 1e-7, 1e-6, 1e-6, 1e-5, 1e-4];

/// A closed mesh.
pub struct Piece {
    pub mesh: Mesh,
    pub mass: Mass,
    pub bounds: Bounds,
    /// The site that most of it belongs to. For a plane, 0 is behind it and 1 in front.
    pub cell: u32,
}

/// The face that two pieces share.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bond {
    pub between: [u32; 2],
    pub area: f64,
    pub centroid: DVec3,
    /// From the first to the second.
    pub normal: DVec3,
}

pub struct Pieces {
    pub pieces: Vec<Piece>,
    pub bonds: Vec<Bond>,
}

/// Points, each owning the space that is nearer to it than to any other.
pub struct Sites {
    pub points: Vec<DVec3>,
    /// Distances are measured after this map. Shrinking one direction makes cells long in it.
    pub metric: DMat3,
}

/// Splits `solid` along the cells of `sites`.
pub fn cut_into_cells(solid: &Solid, sites: &Sites, merging: Merging, random: &mut Random) -> Result<Pieces> {
    for nudge in NUDGES {
        match cells::cut(solid, sites, nudge, random) {
            Err(Error::CutFailed) => continue,
            draft => return Ok(finish(rough::roughen(draft?)?, merging)),
        }
    }
    Err(Error::CutFailed)
}

/// Splits `solid` exactly at `plane`. A face that lies in the plane stays with the solid behind that face.
pub fn cut_by_plane(solid: &Solid, plane: Plane) -> Result<Pieces> {
    cut_by_plane_merging(solid, plane, Merging::SLIVERS_ONLY)
}

/// As `cut_by_plane`, but where it would leave a scrap the cut is not made.
pub fn cut_by_plane_merging(solid: &Solid, plane: Plane, merging: Merging) -> Result<Pieces> {
    let (draft, has_ties) = plane::cut(solid, plane)?;
    let mut cut = finish(rough::roughen(draft)?, merging);
    if has_ties {
        cut.pieces.iter_mut().for_each(|piece| drop_dust(piece, solid));
    }
    Ok(cut)
}

/// A plane through points can leave a speck on a ridge of no width. Welding the piece anew shakes it off.
fn drop_dust(piece: &mut Piece, source: &Solid) {
    if let Ok(welded) = Solid::of_piece(piece.mesh.clone(), &source.interior)
        && welded.parts.len() > 1
    {
        piece.mesh = uncut(&welded).mesh;
    }
}

/// The whole of `solid` as one piece.
pub fn uncut(solid: &Solid) -> Piece {
    let mut draft = Draft::new(solid, 1);
    draft.triangles.extend(solid.surface.triangles.iter().map(|&triangle| (0, triangle)));
    finish(draft, Merging::ALL).pieces.swap_remove(0)
}

fn finish(draft: Draft, merging: Merging) -> Pieces {
    let fragments = fragment::Fragments::find(draft);
    let grouping = merge::group(&fragments, merging);
    Pieces { pieces: emit::pieces(&fragments, &grouping), bonds: emit::bonds(&fragments, &grouping) }
}
