//! A struck pane. Cracks run out from the blow first, as they do in glass. Ring cracks then jump from one to the
//! next, so they are straight, and out of step with their neighbors. Last, the largest shards split into daggers.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3};

use super::knife::Knife;
use super::{axes, check, check_direction, check_point};
use crate::Result;
use crate::cut::{Piece, Plane, Sites, cut_into_cells};
use crate::frame::Frame;
use crate::mesh::Solid;
use crate::random::Random;

/// Of the average piece. The shards at the blow are meant to be small.
const LEAST_SHARE: f64 = 0.002;
/// Of the cuts that follow the spokes, the share that are rings.
const RING_SHARE: f64 = 0.8;

#[derive(Debug, Clone)]
pub struct Radial {
    pub pieces: usize,
    /// Where the blow lands. By default, the center of the bounds.
    pub center: Option<DVec3>,
    /// The direction of the blow. By default, the thinnest axis.
    pub axis: Option<DVec3>,
    pub spokes: Option<usize>,
    /// Given these, there are no daggers, and `pieces` only sets the spokes.
    pub rings: Option<usize>,
}

/// The blow's place, and the axes of the pane.
struct Web {
    center: DVec3,
    frame: Frame,
    spokes: usize,
}

/// What lies between two spokes, and its range of distances along `angle`.
struct Wedge {
    piece: Piece,
    angle: f64,
    near: f64,
    far: f64,
}

impl Radial {
    /// Returns the number of pieces asked for.
    pub(super) fn validate(&self) -> Result<usize> {
        self.center.iter().try_for_each(|center| check_point("center", center))?;
        check_direction("axis", self.axis)?;
        check(self.spokes.is_none_or(|spokes| spokes >= 3), "spokes", "at least 3")?;
        Ok(self.asked())
    }

    #[inline(never)]
    fn spokes(&self) -> usize {
        self.spokes.unwrap_or(match self.rings {
            Some(rings) => self.pieces.div_ceil(rings.saturating_add(1)).max(3),
            None => self.pieces.saturating_mul(4).isqrt().min(self.pieces),
        })
    }

    #[inline(never)]
    fn asked(&self) -> usize {
        let spokes = self.spokes();
        self.rings.map_or(self.pieces.max(spokes), |rings| rings.saturating_add(1).saturating_mul(spokes))
    }

    pub(super) fn cut(&self, solid: &Solid, random: &mut Random) -> Result<Vec<Piece>> {
        let frame = Frame::new(self.axis.map_or_else(|| axes::by_length(solid)[0], DVec3::normalize));
        let center = self.center.unwrap_or(solid.bounds.center());
        let center = center + (solid.bounds.center() - center).project_onto_normalized(frame.normal);
        let web = Web { center, frame, spokes: self.spokes() };
        Knife::run(solid, self.asked(), LEAST_SHARE, &mut |knife| {
            let wedges = web.wedges(solid, knife, random)?;
            let wanted = (RING_SHARE * self.asked().saturating_sub(wedges.len()) as f64).round() as usize;
            let rings =
                self.rings.map_or_else(|| some_rings(&wedges, wanted, random), |rings| all_rings(&wedges, rings));
            let mut shards = web.cut_rings(wedges, rings, knife, random)?;
            if self.rings.is_none() {
                web.split_daggers(&mut shards, self.asked(), knife, random)?;
            }
            Ok(shards)
        })
    }
}

/// A ring's crack across one wedge.
#[derive(Clone, Copy)]
struct Ring {
    wedge: usize,
    radius: f64,
    /// From the ring inside it.
    step: f64,
}

/// Where `count` rings, which are closest together at the blow, cross the wedges.
fn all_rings(wedges: &[Wedge], count: usize) -> Vec<Ring> {
    let (near, far) =
        wedges.iter().fold((f64::MAX, 0.0), |(near, far), wedge| (wedge.near.min(near), wedge.far.max(far)));
    let radius = |ring: usize| {
        let share = ring as f64 / (count + 1) as f64;
        near + (far - near) * share * (0.12 + 0.68 * share)
    };
    let mut rings = Vec::new();
    for (index, wedge) in wedges.iter().enumerate() {
        let all =
            (1..=count).map(|ring| Ring { wedge: index, radius: radius(ring), step: radius(ring) - radius(ring - 1) });
        rings.extend(
            all.filter(|ring| ring.radius > wedge.near + 0.3 * ring.step && ring.radius < wedge.far - 0.3 * ring.step),
        );
    }
    rings
}

/// `wanted` of the cracks of the fewest rings that have so many.
fn some_rings(wedges: &[Wedge], wanted: usize, random: &mut Random) -> Vec<Ring> {
    let mut count = 1;
    loop {
        let mut rings = all_rings(wedges, count);
        if rings.len() >= wanted || count > 2 * wanted {
            random.shuffle(&mut rings);
            rings.truncate(wanted);
            return rings;
        }
        count += 1 + count / 8;
    }
}

impl Web {
    #[inline(never)]
    fn direction(&self, angle: f64) -> DVec3 {
        let (sine, cosine) = libm::sincos(angle);
        self.frame.u * cosine + self.frame.v * sine
    }

    /// The Voronoi cells of sites on a circle.
    fn wedges(&self, solid: &Solid, knife: &Knife, random: &mut Random) -> Result<Vec<Wedge>> {
        let (turn, step) = (TAU * random.unit(), TAU / self.spokes as f64);
        let angles: Vec<f64> =
            (0..self.spokes).map(|spoke| turn + step * (spoke as f64 + 0.48 * random.signed())).collect();
        // Not quite a circle, or all the cells would tie along its axis.
        let radius = 0.25 * solid.bounds.diagonal();
        let site = |&angle: &f64| self.center + self.direction(angle) * radius * (1.0 + 1e-4 * step * random.signed());
        let sites = Sites { points: angles.iter().map(site).collect(), metric: DMat3::IDENTITY };
        let wedge = |piece: Piece| {
            let angle = angles[piece.cell as usize];
            let direction = self.direction(angle);
            let distances = piece.mesh.positions.iter().map(|point| direction.dot(point.as_dvec3() - self.center));
            let (near, far) = distances.fold((f64::MAX, 0.0), |(near, far), to| (to.min(near), to.max(far)));
            Wedge { piece, angle, near: near.max(0.0), far }
        };
        Ok(cut_into_cells(solid, &sites, knife.merging, random)?.pieces.into_iter().map(wedge).collect())
    }

    fn cut_rings(
        &self,
        wedges: Vec<Wedge>,
        mut rings: Vec<Ring>,
        knife: &mut Knife,
        random: &mut Random,
    ) -> Result<Vec<Piece>> {
        crate::sort::by_float(&mut rings, |ring| ring.radius);
        let mut shards = Vec::new();
        for (index, wedge) in wedges.into_iter().enumerate() {
            let plane = |ring: &Ring| {
                let point =
                    self.center + self.direction(wedge.angle) * (ring.radius + 0.28 * ring.step * random.signed());
                // Never so steep that it would meet the next ring.
                let slant = (0.08 * self.spokes as f64 * ring.step / ring.radius).min(0.45);
                let normal = self.direction(wedge.angle + slant * random.signed());
                Plane { normal, offset: normal.dot(point) }
            };
            let planes: Vec<Plane> = rings.iter().filter(|ring| ring.wedge == index).map(plane).collect();
            knife.cut_along(wedge.piece, &planes, &mut shards)?;
        }
        Ok(shards)
    }

    /// Splits the largest shards lengthwise until there are `wanted`.
    fn split_daggers(
        &self,
        shards: &mut Vec<Piece>,
        wanted: usize,
        knife: &mut Knife,
        random: &mut Random,
    ) -> Result<()> {
        for _ in shards.len()..wanted {
            let largest = (0..shards.len()).max_by_key(|&shard| shards[shard].mass.volume.to_bits());
            let Some(largest) = largest.filter(|_| shards.len() < wanted) else { break };
            let shard = shards.swap_remove(largest);
            let outward = (shard.mass.centroid - self.center).reject_from_normalized(self.frame.normal);
            let outward = outward.normalize_or(self.frame.u);
            let slant = (1.0 + random.unit()).copysign(random.signed()) * (2.0 / self.spokes as f64).min(0.3);
            let normal = (self.frame.normal.cross(outward) + outward * slant).normalize();
            let plane = Plane { normal, offset: normal.dot(shard.mass.centroid) };
            shards.extend(knife.split(shard, plane)?);
        }
        Ok(())
    }
}
