//! Each chunk's hulls, built on first use. They are fitted to its mesh and then trimmed against what was fitted to its
//! neighbors, never against what is left of that, so the order in which chunks are asked for cannot matter.

use std::cell::OnceCell;

use glam::{BVec3, DVec3, Vec3};

use super::{Asset, Chunk};
use crate::bounds::Bounds;
use crate::box_tree::BoxTree;
use crate::buckets::Buckets;
use crate::hull::separate::{dividing_plane, overlap, trim};
use crate::hull::{Budget, Fineness, Hull, convex_hull, decompose};
use crate::mesh::{Mesh, Repair, Solid};
use crate::pattern::volume_samples::sample_volume;
use crate::random::Random;

/// Shared among the leaves, within the least and most for each.
const HULLS_FOR_ASSET: usize = 1536;
const HULLS_FOR_CHUNK: [usize; 2] = [6, 96];
/// As a share of the chunk's diagonal. Following a thinner sheet takes many hulls, and no one could tell.
const LEAST_THICKNESS: f64 = 0.004;
/// Overlaps under this share of the smaller chunk's diagonal are left.
const TOLERANCE: f64 = 1e-4;
const HULLS_FOR_LIVE_PIECE: usize = 8;
const FINE: Fineness = Fineness { shaved: 0.008, least_corners: 32, most_points: usize::MAX };
/// For what is cut in play, and for the small, rounded pieces among that.
const QUICK: Fineness = Fineness { shaved: 0.02, least_corners: 32, most_points: 200 };
const COARSE: Fineness = Fineness { shaved: 0.02, least_corners: 8, most_points: 200 };
/// A piece with flat faces has fewer.
const ROUNDED_TRIANGLES: usize = 64;
const FILLING_POINTS: usize = 512;

/// What it takes to build hulls. An asset that was loaded with them has none.
pub(super) struct Fitting {
    /// Around each chunk's fit.
    reaches: Vec<Bounds>,
    boxes: BoxTree,
    children: Buckets<u32>,
    /// Each chunk's bonded neighbors, with the normal toward them.
    bonded: Buckets<(u32, DVec3)>,
    fits: Vec<OnceCell<Vec<Hull>>>,
    fillings: Vec<OnceCell<Vec<DVec3>>>,
}

impl Fitting {
    fn new(asset: &Asset, colliders: Vec<(u32, Vec<Hull>)>) -> Self {
        let count = asset.chunks.len();
        let children = asset.chunks.iter().zip(0..).filter_map(|(chunk, index)| Some((chunk.parent?, index)));
        let bonded = asset.bonds.iter().flat_map(|bond| {
            let [a, b] = bond.between.map(|leaf| asset.leaves[leaf as usize]);
            [(a, (b, bond.normal)), (b, (a, -bond.normal))]
        });
        let mut reaches: Vec<Bounds> = asset.chunks.iter().map(|chunk| chunk.bounds).collect();
        let mut fits = vec![OnceCell::new(); count];
        for (chunk, hulls) in colliders {
            reaches[chunk as usize] = hulls.iter().fold(Bounds::EMPTY, |bounds, hull| bounds.union(hull.bounds()));
            fits[chunk as usize] = hulls.into();
        }
        Self {
            boxes: BoxTree::new(reaches.iter().copied()),
            reaches,
            children: Buckets::new(count, children),
            bonded: Buckets::new(count, bonded),
            fits,
            fillings: vec![OnceCell::new(); count],
        }
    }
}

impl Chunk {
    fn fitted(&self, most_hulls: usize, fineness: Fineness) -> Vec<Hull> {
        let budget = Budget { most_hulls, least_thickness: LEAST_THICKNESS * self.bounds.diagonal(), fineness };
        let hulls = decompose(&self.mesh, self.mass.volume, budget);
        if hulls.is_empty() { padded(self, &self.mesh.positions) } else { hulls }
    }

    /// Those that it has, or else a fit that is not trimmed: a piece cut in play has a convex cell to itself.
    pub(super) fn own_hulls(&self) -> &[Hull] {
        let is_coarse = self.is_from_crater && self.mesh.triangles.len() > ROUNDED_TRIANGLES;
        self.hulls.get_or_init(|| self.fitted(HULLS_FOR_LIVE_PIECE, if is_coarse { COARSE } else { QUICK }))
    }
}

impl Asset {
    /// At least one. Those of different leaves do not overlap.
    pub fn hulls(&self, chunk: u32) -> &[Hull] {
        if self.live.is_some() {
            return self.chunks[chunk as usize].own_hulls();
        }
        self.chunks[chunk as usize].hulls.get_or_init(|| match &self.fitting().children[chunk as usize] {
            [] => self.trimmed(chunk),
            children => self.of_parent(chunk, children),
        })
    }

    /// Gives these chunks hulls in place of fitted ones. They are still trimmed where they overlap another leaf's.
    pub(super) fn give_colliders(&mut self, colliders: Vec<(u32, Vec<Hull>)>) {
        if !colliders.is_empty() {
            self.outer_hull = None.into();
            self.fitting = Fitting::new(self, colliders).into();
        }
    }

    fn fitting(&self) -> &Fitting {
        self.fitting.get_or_init(|| Fitting::new(self, Vec::new()))
    }

    fn fit(&self, index: u32) -> &[Hull] {
        self.fitting().fits[index as usize].get_or_init(|| {
            let most_hulls = (HULLS_FOR_ASSET / self.leaves.len()).clamp(HULLS_FOR_CHUNK[0], HULLS_FOR_CHUNK[1]);
            self.chunks[index as usize].fitted(most_hulls, FINE)
        })
    }

    fn filling(&self, chunk: u32) -> &[DVec3] {
        self.fitting().fillings[chunk as usize].get_or_init(|| {
            let Mesh { positions, triangles, .. } = &self.chunks[chunk as usize].mesh;
            let shape = Mesh { positions: positions.clone(), triangles: triangles.clone(), ..Mesh::default() };
            let solid = Solid::new(shape, 0, Repair::default());
            solid.map_or(Vec::new(), |solid| sample_volume(&solid, FILLING_POINTS, &mut Random::new(0)))
        })
    }

    /// Calls `visit` with each hull fitted to `chunk`, each one of a peer that overlaps it, and a likely axis between
    /// the two chunks, from the lower to the higher.
    fn visit_overlaps(
        &self,
        chunk: u32,
        is_peer: &dyn Fn(u32) -> bool,
        visit: &mut dyn FnMut(usize, u32, &Hull, DVec3),
    ) {
        let fitting = self.fitting();
        let own = fitting.reaches[chunk as usize];
        for peer in fitting.boxes.overlapping(&own) {
            let other = fitting.reaches[peer as usize];
            let tolerance = TOLERANCE * own.diagonal().min(other.diagonal()) + own.union(other).rounding();
            if peer == chunk || !is_peer(peer) || !own.grown(-tolerance).overlaps(&other) {
                continue;
            }
            let [low, high] = [chunk.min(peer), chunk.max(peer)].map(|index| index as usize);
            let bond = fitting.bonded[low].iter().find(|(neighbor, _)| *neighbor as usize == high);
            let between = self.chunks[high].mass.centroid - self.chunks[low].mass.centroid;
            let hint = bond.map_or(between.normalize_or(DVec3::Y), |&(_, normal)| normal);
            for (index, hull) in self.fit(chunk).iter().enumerate() {
                for theirs in self.fit(peer) {
                    if overlap(in_order(chunk < peer, [hull, theirs]), hint, tolerance) {
                        visit(index, peer, theirs, hint);
                    }
                }
            }
        }
    }

    fn trimmed(&self, leaf: u32) -> Vec<Hull> {
        let (fit, children) = (self.fit(leaf), &self.fitting().children);
        let mut left: Vec<Vec<Hull>> = fit.iter().map(|hull| vec![hull.clone()]).collect();
        self.visit_overlaps(leaf, &|peer| children[peer as usize].is_empty(), &mut |index, peer, theirs, hint| {
            let (own_filling, their_filling) = (|| self.filling(leaf), || self.filling(peer));
            let fillings = in_order(leaf < peer, [&own_filling as _, &their_filling as _]);
            let plane = dividing_plane(in_order(leaf < peer, [&fit[index], theirs]), hint, fillings);
            let plane = if leaf < peer { plane } else { plane.flipped() };
            for hull in std::mem::take(&mut left[index]) {
                trim(&hull, &plane, theirs, &own_filling, &mut left[index]);
            }
        });
        let (hulls, chunk) = (left.concat(), &self.chunks[leaf as usize]);
        if hulls.is_empty() { padded(chunk, &[chunk.mass.centroid.as_vec3()]) } else { hulls }
    }

    /// A parent's neighbors may be whole or in pieces. Its own fit serves only if it keeps clear of theirs.
    fn of_parent(&self, parent: u32, children: &[u32]) -> Vec<Hull> {
        let (depth, mut is_clear) = (self.chunks[parent as usize].depth, true);
        let is_peer = |peer: u32| {
            let peer_depth = self.chunks[peer as usize].depth;
            peer_depth == depth || (peer_depth < depth && self.fitting().children[peer as usize].is_empty())
        };
        self.visit_overlaps(parent, &is_peer, &mut |_, _, _, _| is_clear = false);
        if is_clear {
            self.fit(parent).to_vec()
        } else {
            children.iter().flat_map(|&c| self.hulls(c)).cloned().collect()
        }
    }
}

fn in_order<T>(is_in_order: bool, [a, b]: [T; 2]) -> [T; 2] {
    if is_in_order { [a, b] } else { [b, a] }
}

/// The hull of a small cube at each point, for a chunk that is flat or has been trimmed to nothing.
fn padded(chunk: &Chunk, points: &[Vec3]) -> Vec<Hull> {
    let pad = Vec3::splat((1e-3 * chunk.bounds.diagonal()).max(2.0 * chunk.bounds.rounding()).max(1e-20) as f32);
    let corner = |k: u32| Vec3::select(BVec3::new(k & 1 > 0, k & 2 > 0, k & 4 > 0), pad, -pad);
    let points: Vec<Vec3> = points.iter().flat_map(|&point| (0..8).map(move |k| point + corner(k))).collect();
    convex_hull(&points, 32).into_iter().collect()
}
