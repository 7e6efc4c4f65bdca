//! One cut, a leaf at a time, so that it can be spread over steps. The asset is changed only when it is finished.

use glam::{DVec3, Vec3};

use super::aim::{self, FENCE, Sample};
use super::{Cut, Hit, Part, Style};
use crate::asset::{Asset, Bond, Chunk};
use crate::cut::{Merging, Plane, Sites, cut_by_plane, cut_into_cells};
use crate::mesh::Solid;
use crate::pattern::volume_samples::Stretches;
use crate::random::Random;
use crate::{NONE, limits};

const SAMPLES_FOR_PIECE: usize = 24;
/// Welding a triangle is this many times as cheap as cutting it and fitting its hull.
const WELDS_IN_CUT: usize = 4;
/// A piece costs about as much as this many triangles.
const PIECE_WORK: usize = 24;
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
    random: Random,
    solids: Vec<(u32, Option<Solid>)>,
    stretches: Stretches,
    /// The leaves still to be cut, last first, each with its part.
    waiting: Vec<(usize, u32)>,
    pub(super) made: Vec<Made>,
    /// Between the pieces of one leaf, as indices of `made`.
    pub(super) bonds: Vec<Bond>,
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
        let random = Random::new(cut.hit.seed.into());
        let (solids, waiting, made, bonds, whole) = Default::default();
        Self { cut, is_aimed: false, random, solids, stretches: Stretches::default(), waiting, made, bonds, whole }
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
        self.is_aimed && self.waiting.is_empty()
    }

    /// Works until about `budget` triangles are cut, and returns how many were. Hulls are otherwise built on first use.
    pub fn advance(&mut self, asset: &Asset, budget: usize, builds_hulls: bool) -> usize {
        let mut spent = 0;
        while spent < budget && !self.is_done() {
            let first = self.made.len();
            if let Some((part, leaf)) = self.waiting.pop() {
                self.cut_leaf(asset, part, leaf);
                spent += asset.leaf(leaf).mesh.triangles.len() + PIECE_WORK * (self.made.len() - first);
                self.made[first..].iter().filter(|_| builds_hulls).for_each(|made| _ = made.chunk.own_hulls());
            } else if let Some(&leaf) = self.cut.hit.leaves.get(self.solids.len()) {
                self.probe(asset, leaf);
                spent += asset.leaf(leaf).mesh.triangles.len() / WELDS_IN_CUT;
            } else {
                let (hit, scale) = (&self.cut.hit, asset.live_scale());
                let samples = self.stretches.sample(SAMPLES_FOR_PIECE * hit.pieces.max(16) as usize, &mut self.random);
                let sample =
                    |(point, leaf): (DVec3, u32)| Sample { offset: point * scale - hit.point.as_dvec3(), leaf };
                self.aim_at(asset, samples.into_iter().map(sample).collect());
            }
        }
        spent
    }

    fn aim_at(&mut self, asset: &Asset, samples: Vec<Sample>) {
        let parts = aim::parts_of(asset, &self.cut.hit, samples, &mut self.random);
        self.aim(parts);
    }

    /// Finds where the leaf is solid near the hit.
    fn probe(&mut self, asset: &Asset, leaf: u32) {
        let (solid, region) = (solid_of(asset, leaf), aim::region_of(&self.cut.hit, asset.live_scale()));
        if let Some(solid) = &solid {
            let near = region.overlap(solid.bounds);
            let lines = 8 + (96.0 * near.size().length_squared() / region.size().length_squared()) as usize;
            if near.size().min_element() > 0.0 {
                self.stretches.add(solid, near, lines, leaf, &mut self.random);
            }
        }
        self.solids.push((leaf, solid));
    }

    fn cut_leaf(&mut self, asset: &Asset, part: usize, leaf: u32) {
        let known = self.solids.iter_mut().find(|(other, _)| *other == leaf).and_then(|(_, solid)| solid.take());
        let Some(solid) = known.or_else(|| solid_of(asset, leaf)) else { return };
        let (Cut { hit, metric, parts, .. }, scale) = (&self.cut, asset.live_scale());
        let Part { sites, inner, .. } = &parts[part];
        let cut = if hit.style == Style::Blade {
            cut_by_plane(&solid, plane_of(hit, scale))
        } else {
            let sites = Sites { points: sites.iter().map(|site| site.as_dvec3()).collect(), metric: metric.as_dmat3() };
            let least = 0.25 * f64::from(hit.least_size);
            let least_volume = (least * least * least / scale.element_product().abs()).min(1e-3 * solid.volume);
            let merging = Merging { least_volume, most_pieces: 4 * sites.points.len() };
            cut_into_cells(&solid, &sites, merging, &mut Random::new(leaf.into()))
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
                self.made.push(Made { source: leaf, group, chunk: Chunk::new(String::new(), piece) });
            }
        }
        self.bonds
            .extend(cut.bonds.into_iter().map(|bond| Bond { between: bond.between.map(|at| first + at), ..bond }));
    }
}

fn solid_of(asset: &Asset, leaf: u32) -> Option<Solid> {
    Solid::of_chunk(asset.leaf(leaf).mesh.clone(), asset.interior_material).ok()
}

/// A blade's, in the asset's space.
pub(super) fn plane_of(hit: &Hit, scale: DVec3) -> Plane {
    let normal = (hit.normal.as_dvec3() * scale).normalize_or(DVec3::Y);
    Plane { normal, offset: normal.dot(hit.point.as_dvec3() / scale) }
}
