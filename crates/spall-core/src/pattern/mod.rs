//! Where the cracks go.

mod even;
mod volume_samples;

use glam::{DMat3, DVec3};

use crate::cut::{Merging, Pieces, Sites, cut_into_cells};
use crate::limits::{MAX_COORDINATE, MAX_PIECES};
use crate::mesh::Solid;
use crate::random::Random;
use crate::{Error, Result};

/// Of the average piece: one smaller than this stays with a neighbor.
const LEAST_SHARE: f64 = 0.02;
/// A cell gives several pieces where it crosses a gap. At most this many for each that was asked for are kept.
const MOST_PIECES_PER_CELL: usize = 4;

#[derive(Debug, Clone)]
pub enum Pattern {
    /// Voronoi cells of about equal volume.
    Even { pieces: usize },
    /// The Voronoi cells of exactly these sites.
    Sites(Vec<DVec3>),
}

impl Pattern {
    pub fn validate(&self) -> Result<()> {
        let (name, count) = match self {
            Self::Even { pieces } => ("pieces", *pieces),
            Self::Sites(sites) if sites.iter().all(|site| site.abs().cmple(DVec3::splat(MAX_COORDINATE)).all()) => {
                ("sites", sites.len())
            }
            Self::Sites(_) => return Err(Error::BadOption { name: "sites", expected: "within 1e9 of the origin" }),
        };
        if count == 0 {
            return Err(Error::BadOption { name, expected: "at least 1" });
        }
        Error::check_limit("pieces", count, MAX_PIECES)
    }

    pub(crate) fn cut(&self, solid: &Solid, random: &mut Random) -> Result<Pieces> {
        let (points, merging) = match self {
            Self::Even { pieces } => (even::sites(solid, *pieces, random), tidy(solid, *pieces)),
            Self::Sites(sites) => (sites.clone(), Merging::SLIVERS_ONLY),
        };
        cut_into_cells(solid, &Sites { points, metric: DMat3::IDENTITY }, merging, random)
    }
}

fn tidy(solid: &Solid, pieces: usize) -> Merging {
    let most_pieces = if pieces == 1 { 1 } else { MOST_PIECES_PER_CELL * pieces };
    Merging { least_volume: LEAST_SHARE * solid.volume / pieces as f64, most_pieces }
}
