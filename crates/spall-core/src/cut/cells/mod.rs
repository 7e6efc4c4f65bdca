//! Cuts a solid by all the cells of a Voronoi diagram in one pass over its triangles.
//!
//! Any step may find that rounding made two decisions disagree. It then returns `Error::CutFailed`, and the
//! caller nudges the sites again.

mod clip;
mod delaunay;
mod diagram;
mod divide;
mod faces;
mod panels;
mod winding;

use super::Sites;
use super::draft::Draft;
use crate::Result;
use crate::mesh::Solid;
use crate::random::Random;
use clip::Clipper;
use diagram::Diagram;
use faces::FaceBuilder;

pub fn cut<'a>(solid: &'a Solid, sites: &Sites, nudge: f64, random: &mut Random) -> Result<Draft<'a>> {
    let diagram = Diagram::new(sites, &solid.bounds, nudge, random)?;
    let owners = diagram.locate(&solid.surface.points);
    let mut draft = Draft::new(solid, sites.points.len());
    let mut clipper = Clipper::new(&diagram);
    let mut faces = FaceBuilder::new(&diagram);
    // Part by part, so that the outlines of parts that overlap never share a cap.
    for part in &solid.parts {
        let traces = clipper.clip(&mut draft, part.clone(), &owners)?;
        faces.cap(&mut draft, traces)?;
    }
    draft.owners = owners;
    Ok(draft)
}
