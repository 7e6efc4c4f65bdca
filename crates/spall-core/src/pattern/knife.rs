//! Cuts pieces by one plane after another, for patterns whose cracks end at other cracks.

use crate::cut::{Merging, Piece, Plane, cut_by_plane_merging};
use crate::limits::MAX_CUT_TRIANGLES;
use crate::mesh::{Interior, Solid};
use crate::{Error, Result};

pub struct Knife<'a> {
    interior: &'a Interior,
    pub merging: Merging,
    /// Added by its cuts so far.
    triangles: usize,
}

impl<'a> Knife<'a> {
    /// Runs `cut`, and again with a higher bar for scraps for as long as gaps in the solid give it too many pieces.
    pub fn run(
        solid: &'a Solid,
        asked: usize,
        least_share: f64,
        cut: &mut dyn FnMut(&mut Self) -> Result<Vec<Piece>>,
    ) -> Result<Vec<Piece>> {
        let mut merging = super::tidy(solid, asked, least_share);
        loop {
            let pieces = cut(&mut Self { interior: &solid.interior, merging, triangles: 0 })?;
            if pieces.len() <= merging.most_pieces {
                return Ok(pieces);
            }
            merging.least_volume *= 3.0;
        }
    }

    /// Cuts by planes that face about the same way, given from back to front. Where two cross, one ends at the other.
    pub fn cut_along(&mut self, piece: Piece, planes: &[Plane], out: &mut Vec<Piece>) -> Result<()> {
        let middle = planes.len() / 2;
        let Some(&plane) = planes.get(middle) else {
            out.push(piece);
            return Ok(());
        };
        for part in self.split(piece, plane)? {
            let is_behind = part.cell == 0;
            self.cut_along(part, if is_behind { &planes[..middle] } else { &planes[middle + 1..] }, out)?;
        }
        Ok(())
    }

    /// The pieces on both sides, or the one given if the plane misses it or would leave only scraps.
    pub fn split(&mut self, piece: Piece, plane: Plane) -> Result<Vec<Piece>> {
        let is_in_front = |point| plane.distance(point) > 0.0;
        let side = is_in_front(piece.mass.centroid);
        if piece.mesh.positions.iter().any(|point| is_in_front(point.as_dvec3()) != side) {
            let solid = Solid::of_piece(piece.mesh.clone(), self.interior);
            match solid.and_then(|solid| cut_by_plane_merging(&solid, plane, self.merging)) {
                Ok(cut) if cut.pieces.len() > 1 => {
                    let after: usize = cut.pieces.iter().map(|piece| piece.mesh.triangles.len()).sum();
                    self.triangles += after.saturating_sub(piece.mesh.triangles.len());
                    Error::check_limit("triangles in all the pieces of a cut", self.triangles, MAX_CUT_TRIANGLES)?;
                    return Ok(cut.pieces);
                }
                Err(error @ Error::TooLarge { .. }) => return Err(error),
                // It may also be too thin for its rounded corners to be cut again.
                _ => {}
            }
        }
        Ok(vec![Piece { cell: side.into(), ..piece }])
    }
}
