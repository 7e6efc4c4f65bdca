//! Where the cracks go.

mod axes;
mod clustered;
mod even;
mod knife;
mod radial;
mod slices;
pub(crate) mod volume_samples;

use glam::{DMat3, DVec3};

use crate::cut::{Bond, Merging, Piece, Sites, cut_into_cells};
use crate::limits::{MAX_COORDINATE, MAX_PIECES};
use crate::mesh::Solid;
use crate::random::Random;
use crate::{Error, Result};
pub use radial::Radial;
pub use slices::{Planes, Slices};

/// Of the average piece: one smaller than this stays with a neighbor.
const LEAST_SHARE: f64 = 0.02;
/// A cell gives several pieces where it crosses a gap. At most this many for each that was asked for are kept.
const MOST_PIECES_PER_CELL: usize = 4;

#[derive(Debug, Clone)]
pub enum Pattern {
    /// Voronoi cells of about equal volume.
    Even {
        pieces: usize,
    },
    /// Voronoi cells that grow with their distance from `center`. Half of them are within `radius`.
    Clustered {
        pieces: usize,
        center: DVec3,
        radius: Option<f64>,
    },
    /// The Voronoi cells of exactly these sites.
    Sites(Vec<DVec3>),
    /// Voronoi cells that are `stretch` times as long along the grain. By default that is the longest axis.
    Splinters {
        pieces: usize,
        grain: Option<DVec3>,
        stretch: f64,
    },
    Radial(Radial),
    Slices(Slices),
}

/// One depth of the chunk tree.
#[derive(Debug, Clone)]
pub struct Level {
    pub pattern: Pattern,
    /// Of the cut faces, from 0 for flat to 1.
    pub roughness: f64,
}

pub(crate) struct Cut {
    pub pieces: Vec<Piece>,
    /// Known only where one pass made all the pieces.
    pub bonds: Option<Vec<Bond>>,
}

impl Level {
    pub fn validate(&self) -> Result<()> {
        check_range("roughness", self.roughness, 0.0, 1.0, "from 0 to 1")?;
        let pieces = match &self.pattern {
            Pattern::Even { pieces } => *pieces,
            Pattern::Clustered { pieces, center, .. } => check_point("center", center).map(|()| *pieces)?,
            Pattern::Sites(sites) => {
                sites.iter().try_for_each(|site| check_point("sites", site))?;
                sites.len()
            }
            Pattern::Splinters { pieces, grain, stretch } => {
                check_direction("grain", *grain)?;
                check_range("stretch", *stretch, 1.0, 100.0, "from 1 to 100")?;
                *pieces
            }
            Pattern::Radial(radial) => radial.validate()?,
            Pattern::Slices(slices) => slices.validate()?,
        };
        if pieces == 0 {
            return Err(Error::BadOption { name: "pieces", expected: "at least 1" });
        }
        Error::check_limit("pieces", pieces, MAX_PIECES)
    }
}

impl Pattern {
    pub(crate) fn cut(&self, solid: &Solid, random: &mut Random) -> Result<Cut> {
        let mut metric = DMat3::IDENTITY;
        let (points, merging) = match *self {
            Self::Even { pieces } => (even::sites(solid, pieces, metric, random), tidy(solid, pieces, LEAST_SHARE)),
            Self::Clustered { pieces, center, radius } => {
                let (sites, smallest) = clustered::sites(solid, pieces, center, radius, random);
                (sites, tidy(solid, pieces, smallest * LEAST_SHARE))
            }
            Self::Sites(ref sites) => (sites.clone(), Merging::SLIVERS_ONLY),
            Self::Splinters { pieces, grain, stretch } => {
                let grain = grain.map_or_else(|| axes::by_length(solid)[2], DVec3::normalize);
                let shrink = grain * (1.0 - 1.0 / stretch);
                metric -= DMat3::from_cols(shrink * grain.x, shrink * grain.y, shrink * grain.z);
                (even::sites(solid, pieces, metric, random), tidy(solid, pieces, LEAST_SHARE))
            }
            Self::Radial(ref radial) => return Ok(Cut { pieces: radial.cut(solid, random)?, bonds: None }),
            Self::Slices(ref slices) => return Ok(Cut { pieces: slices.cut(solid, random)?, bonds: None }),
        };
        let cut = cut_into_cells(solid, &Sites { points, metric }, merging, random)?;
        Ok(Cut { pieces: cut.pieces, bonds: Some(cut.bonds) })
    }
}

fn tidy(solid: &Solid, pieces: usize, least_share: f64) -> Merging {
    Merging { least_volume: least_share * solid.volume / pieces as f64, most_pieces: most_pieces(pieces) }
}

fn most_pieces(asked: usize) -> usize {
    if asked == 1 { 1 } else { MOST_PIECES_PER_CELL * asked }
}

fn check(is_fit: bool, name: &'static str, expected: &'static str) -> Result<()> {
    if is_fit { Ok(()) } else { Err(Error::BadOption { name, expected }) }
}

fn check_range(name: &'static str, value: f64, min: f64, max: f64, expected: &'static str) -> Result<()> {
    check((min..=max).contains(&value), name, expected)
}

fn check_point(name: &'static str, point: &DVec3) -> Result<()> {
    check(point.abs().cmple(DVec3::splat(MAX_COORDINATE)).all(), name, "within 1e9 of the origin")
}

fn check_direction(name: &'static str, direction: Option<DVec3>) -> Result<()> {
    check(direction.is_none_or(|direction| direction.length_squared().is_normal()), name, "finite and not zero")
}
