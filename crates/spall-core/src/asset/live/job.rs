//! One cut, a leaf at a time, so that it can be spread over steps. The asset is changed only when it is finished.

use std::ops::Range;

use glam::{DVec3, Vec3};

use super::aim::{self, FENCE, Sample};
use super::{Cut, Hit, Part, Style, faces};
use crate::asset::{Asset, Bond, Chunk};
use crate::cut::{Merging, Plane, Sites, cut_by_plane, cut_into_cells};
use crate::mesh::Surface;
use crate::pattern::volume_samples::Stretches;
use crate::random::Random;
use crate::{NONE, limits};

const SAMPLES_FOR_PIECE: usize = 24;
/// A piece costs about as much as this many triangles.
const PIECE_WORK: usize = 60;
/// Finding a hit's place costs one triangle's cut for this many that are near it.
const TRIANGLES_IN_AIM: usize = 8;
/// Sharing out a bond costs one triangle's cut for this many on its two sides.
const TRIANGLES_IN_SHARE: usize = 150;
/// A job is spread evenly over at most this many turns. A larger one takes the whole budget in each.
const EVEN_TURNS: u32 = 3;
/// The group of the leaves that a hit leaves in their chunk.
pub(super) const REST: u32 = NONE;

pub(super) struct Made {
    pub source: u32,
    pub group: u32,
    pub chunk: Chunk,
}

pub struct Job {
    pub(super) cut: Cut,
    is_aimed: bool,
    is_done: bool,
    turns: u32,
    /// The leaves still to be cut, last first, each with its part.
    waiting: Vec<(usize, u32)>,
    pub(super) made: Vec<Made>,
    /// Between the pieces of one leaf, as indices of `made`.
    pub(super) bonds: Vec<Bond>,
    /// For each leaf, its pieces, by the numbers that they will have.
    pieces_of: Vec<Range<u32>>,
    /// What takes the place of the cut leaves' bonds, each with the old one. The first so many of those are done.
    pub(super) shares: Vec<(u32, Bond)>,
    bonds_seen: usize,
    /// The leaves that turned out to lie in one cell, with their groups.
    pub(super) whole: Vec<(u32, u32)>,
}

impl Job {
    /// Keeps those of the hit's leaves that it may reach.
    pub fn new(asset: &Asset, mut hit: Hit) -> Self {
        let (scale, is_full) = (asset.live_scale(), asset.chunks.len() >= limits::MAX_TREE_CHUNKS);
        let region = aim::region_of(&hit, scale);
        let plane = plane_of(&hit, scale);
        hit.leaves.retain(|&leaf| {
            let Chunk { bounds, mesh, .. } = asset.leaf(leaf);
            let is_reached = if hit.style == Style::Blade {
                let heights = || mesh.positions.iter().map(|point| plane.distance(point.as_dvec3()));
                let margin = 8.0 * bounds.rounding();
                plane.distance(bounds.center()).abs() < bounds.diagonal()
                    && heights().any(|height| height > margin)
                    && heights().any(|height| height < -margin)
            } else {
                bounds.overlaps(&region) && (bounds.size() * scale).length() > f64::from(hit.least_size)
            };
            is_reached && !is_full && !asset.is_cut(leaf)
        });
        let metric = aim::metric_of(asset, hit.style).as_mat3();
        let mut job = Self::of(Cut { hit, metric, parts: Vec::new(), names: Vec::new() });
        if job.cut.hit.style == Style::Blade {
            job.aim(vec![Part { leaves: job.cut.hit.leaves.clone(), ..Part::default() }]);
        }
        job
    }

    fn of(cut: Cut) -> Self {
        let (waiting, made, bonds, pieces_of, shares, whole) = Default::default();
        Self {
            cut,
            is_aimed: false,
            is_done: false,
            turns: 0,
            waiting,
            made,
            bonds,
            pieces_of,
            shares,
            bonds_seen: 0,
            whole,
        }
    }

    /// A cut whose sites are known.
    pub(super) fn repeating(mut cut: Cut) -> Self {
        let parts = std::mem::take(&mut cut.parts);
        let mut job = Self::of(cut);
        job.aim(parts);
        job
    }

    /// Divides a leaf into cells that all stay one chunk.
    pub(super) fn dividing(asset: &Asset, leaf: u32, count: usize) -> Self {
        let (mut sites, point) = (Vec::new(), Vec3::ZERO);
        aim::even_sites(&mut asset.leaf(leaf).mesh.positions.clone(), count, &mut sites);
        let hit = Hit {
            style: Style::Cells,
            point,
            normal: point,
            radius: 0.0,
            least_size: 0.0,
            pieces: 0,
            seed: 0,
            leaves: vec![],
        };
        let parts = vec![Part { leaves: vec![leaf], sites, inner: 0 }];
        Self::repeating(Cut { hit, metric: glam::Mat3::IDENTITY, parts, names: Vec::new() })
    }

    fn aim(&mut self, parts: Vec<Part>) {
        for (index, part) in parts.iter().enumerate().rev() {
            self.waiting.extend(part.leaves.iter().rev().map(|&leaf| (index, leaf)));
        }
        (self.cut.parts, self.is_aimed) = (parts, true);
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Works until about `budget` triangles are cut, and returns how many were. Hulls are otherwise built on first use.
    pub fn advance(&mut self, asset: &Asset, budget: usize, builds_hulls: bool) -> usize {
        let (mut spent, mut share) = (0, None);
        self.turns += 1;
        // A job that has run long does not take yet another step for a few bonds.
        let limit =
            |job: &Self| budget.saturating_add(if job.turns > 2 && job.waiting.is_empty() { budget / 2 } else { 0 });
        while spent < limit(self) && !self.is_done() {
            let first = self.made.len();
            if let Some(&(part, leaf)) = self.waiting.last() {
                let share = *share.get_or_insert_with(|| self.even_share(asset, spent, budget));
                if spent > 0 && spent + asset.leaf(leaf).mesh.triangles.len() / 2 > share {
                    break;
                }
                self.waiting.pop();
                self.cut_leaf(asset, part, leaf);
                spent += asset.leaf(leaf).mesh.triangles.len() + PIECE_WORK * (self.made.len() - first);
                self.made[first..].iter().filter(|_| builds_hulls).for_each(|made| _ = made.chunk.own_hulls());
            } else if !self.is_aimed {
                spent += self.probe(asset);
            } else if let Some(bond) = asset.bonds.get(self.bonds_seen).filter(|_| first > 0) {
                spent += self.share(asset, bond);
                self.bonds_seen += 1;
            } else {
                self.is_done = true;
            }
        }
        spent
    }

    /// What this turn may spend, so that the first few take about as long as each other.
    fn even_share(&self, asset: &Asset, spent: usize, budget: usize) -> usize {
        let triangles: usize = self.waiting.iter().map(|&(_, leaf)| asset.leaf(leaf).mesh.triangles.len()).sum();
        let made: usize = self.made.iter().map(|made| made.chunk.mesh.triangles.len()).sum();
        // The first shares its step with the hit itself.
        let taken = if self.turns == 1 { budget / 4 } else { 0 };
        // Pieces add about a quarter to the triangles, and sharing out the bonds a twelfth.
        let all = spent + taken + triangles + triangles / 3 + made / 12;
        if all <= budget {
            return budget;
        }
        let turns_left = (EVEN_TURNS + 1).saturating_sub(self.turns).max(1) as usize;
        (all / all.div_ceil(budget - budget / 6).min(turns_left)).min(budget).saturating_sub(taken)
    }

    /// Aims at where the leaves are solid near the hit. Their hulls tell that, whatever the weight of their meshes.
    fn probe(&mut self, asset: &Asset) -> usize {
        let (hit, scale) = (&self.cut.hit, asset.live_scale());
        let (region, mut random) = (aim::region_of(hit, scale), Random::new(hit.seed.into()));
        let mut stretches = Stretches::default();
        // The bounds of many leaves overlap.
        let most_lines = 72.0 / (hit.leaves.len() as f64 / 4.0).clamp(1.0, 3.0);
        for &leaf in &hit.leaves {
            for hull in asset.leaf(leaf).own_hulls() {
                let near = region.overlap(hull.bounds());
                if near.size().min_element() > 0.0 {
                    let lines =
                        8 + (most_lines * near.size().length_squared() / region.size().length_squared()) as usize;
                    stretches.add(&Surface::of_points(&hull.points, &hull.triangles), near, lines, leaf, &mut random);
                }
            }
        }
        let samples = stretches.sample(SAMPLES_FOR_PIECE * hit.pieces.max(16) as usize, &mut random);
        let sample = |(point, leaf): (DVec3, u32)| Sample { offset: point * scale - hit.point.as_dvec3(), leaf };
        let parts = aim::parts_of(asset, hit, samples.into_iter().map(sample).collect(), &mut random);
        self.aim(parts);
        self.cut.hit.leaves.iter().map(|&leaf| asset.leaf(leaf).mesh.triangles.len() / TRIANGLES_IN_AIM).sum()
    }

    /// A bond of a leaf that was cut goes to those of its pieces that lie on the bond's face. Returns the work.
    fn share(&mut self, asset: &Asset, bond: &Bond) -> usize {
        let sides = bond.between.map(|leaf| match &self.pieces_of[leaf as usize] {
            range if range.is_empty() && !asset.is_cut(leaf) => leaf..leaf + 1,
            range => range.clone(),
        });
        if sides.iter().any(|side| side.is_empty()) || sides.iter().all(|side| side.len() == 1) {
            return 0;
        }
        let chunk_of = |leaf: u32| match (leaf as usize).checked_sub(asset.leaves.len()) {
            Some(new) => &self.made[new].chunk,
            None => asset.leaf(leaf),
        };
        let triangles: usize = sides.iter().cloned().flatten().map(|leaf| chunk_of(leaf).mesh.triangles.len()).sum();
        let shares = faces::share(asset, &chunk_of, bond, sides);
        self.shares.extend(shares.into_iter().map(|share| (self.bonds_seen as u32, share)));
        1 + triangles / TRIANGLES_IN_SHARE
    }

    fn cut_leaf(&mut self, asset: &Asset, part: usize, leaf: u32) {
        let Chunk { mesh, solid, .. } = asset.leaf(leaf);
        let welded = if solid.get().is_none() { asset.weld(mesh.clone()) } else { None };
        let Some(solid) = solid.get().map(Box::as_ref).or(welded.as_ref()) else { return };
        let (Cut { hit, metric, parts, .. }, scale) = (&self.cut, asset.live_scale());
        let Part { sites, inner, .. } = &parts[part];
        let cut = if hit.style == Style::Blade {
            cut_by_plane(solid, plane_of(hit, scale))
        } else {
            let sites = Sites { points: sites.iter().map(|site| site.as_dvec3()).collect(), metric: metric.as_dmat3() };
            let least = 0.25 * f64::from(hit.least_size);
            let least_volume = (least * least * least / scale.element_product().abs()).min(1e-3 * solid.volume);
            let merging = Merging { least_volume, most_pieces: 4 * sites.points.len() };
            cut_into_cells(solid, &sites, merging, &mut Random::new(leaf.into()))
        };
        // A leaf that is too thin for its rounded corners to be cut again stays as it is.
        let Ok(cut) = cut else { return };
        let first = self.made.len() as u32;
        let is_whole = cut.pieces.len() == 1;
        for piece in cut.pieces {
            // A cell that no fence closes may take in a far limb of the chunk.
            let is_near =
                (piece.mass.centroid * scale).distance(hit.point.as_dvec3()) < FENCE[1] * f64::from(hit.radius);
            let group = if hit.style == Style::Blade || (piece.cell < *inner && is_near) { piece.cell } else { REST };
            if is_whole {
                self.whole.push((leaf, group));
            } else {
                let is_from_crater = group != REST && hit.style != Style::Blade;
                let chunk = Chunk { is_from_crater, ..Chunk::new(String::new(), piece) };
                self.made.push(Made { source: leaf, group, chunk });
            }
        }
        let count = asset.leaves.len() as u32;
        self.pieces_of.resize(count as usize, 0..0);
        self.pieces_of[leaf as usize] = count + first..count + self.made.len() as u32;
        self.bonds
            .extend(cut.bonds.into_iter().map(|bond| Bond { between: bond.between.map(|at| first + at), ..bond }));
    }
}

/// A blade's, in the asset's space.
pub(super) fn plane_of(hit: &Hit, scale: DVec3) -> Plane {
    let normal = (hit.normal.as_dvec3() * scale).normalize_or(DVec3::Y);
    Plane { normal, offset: normal.dot(hit.point.as_dvec3() / scale) }
}
