//! An asset from parts that already exist, such as an artist's fragments.

use glam::Vec3;

use super::contacts::find_bonds;
use super::{Asset, Chunk, LeafDefaults, levels};
use crate::cut::uncut;
use crate::hull::{Hull, convex_hull};
use crate::limits::{MAX_COORDINATE, MAX_CUT_TRIANGLES, MAX_PIECES};
use crate::mesh::{Interior, Mesh, Repair, Repairs, Solid};
use crate::pattern::Level;
use crate::random::Random;
use crate::{Error, Result, sort};

/// The default gap, as a share of the middle part's diagonal.
const GAP_SHARE: f64 = 0.01;
const COLLIDER_CORNERS: usize = 256;

pub struct Part<'a> {
    pub id: String,
    pub mesh: Mesh,
    pub repair: Repair,
    pub defaults: LeafDefaults,
    /// The hull of each point set stands for the part in the physics. With none, hulls are fitted to its mesh.
    pub collider: &'a [&'a [Vec3]],
}

/// Gathers parts. Their IDs must differ, and their meshes must have the same attributes.
#[derive(Default)]
pub struct Assembly {
    chunks: Vec<Chunk>,
    defaults: Vec<LeafDefaults>,
    interiors: Vec<Interior>,
    colliders: Vec<(u32, Vec<Hull>)>,
    triangles: usize,
    repairs: Repairs,
    interior_material: u32,
}

impl Assembly {
    /// Faces that a repair adds get `interior_material`.
    pub fn new(interior_material: u32) -> Self {
        Self { interior_material, ..Self::default() }
    }

    pub fn add(&mut self, Part { id, mut mesh, repair, defaults, collider }: Part) -> Result<()> {
        Error::check_limit("parts", self.chunks.len() + 1, MAX_PIECES)?;
        Error::check_limit("triangles in all parts", self.triangles + mesh.triangles.len(), MAX_CUT_TRIANGLES)?;
        if let Some(first) = self.chunks.first() {
            if first.mesh.layout != mesh.layout {
                return Err(Error::BadOption { name: "attributes", expected: "the same in every part" });
            }
            mesh.layout = first.mesh.layout.clone();
        }
        let hulls = collider.iter().map(|points| {
            let is_sane = points.iter().all(|point| point.abs().cmple(Vec3::splat(MAX_COORDINATE as f32)).all());
            is_sane.then(|| convex_hull(points, COLLIDER_CORNERS))?
        });
        let hulls: Option<Vec<_>> = hulls.collect();
        let hulls = hulls.ok_or(Error::BadOption { name: "collider", expected: "finite points that hold a volume" })?;

        let solid = Solid::new(mesh, self.interior_material, repair)?;
        let totals: &mut [u32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut self.repairs));
        totals.iter_mut().zip(bytemuck::cast_slice::<_, u32>(&[solid.repairs])).for_each(|(sum, count)| *sum += count);
        let chunk = Chunk::new(id, uncut(&solid));
        if !hulls.is_empty() {
            self.colliders.push((self.chunks.len() as u32, hulls));
        }
        self.triangles += chunk.mesh.triangles.len();
        self.chunks.push(chunk);
        self.defaults.push(defaults);
        self.interiors.push(solid.interior);
        Ok(())
    }

    /// Bonds the parts that are within `gap` of each other.
    pub fn finish(self, gap: Option<f64>) -> Result<Asset> {
        self.finish_in_levels(gap, &[], 0)
    }

    /// Cuts the parts by `levels` first, and bonds the leaves.
    pub fn finish_in_levels(mut self, gap: Option<f64>, levels: &[Level], seed: u64) -> Result<Asset> {
        levels::validate(levels)?;
        let mut sizes: Vec<f64> = self.chunks.iter().map(|chunk| chunk.bounds.diagonal()).collect();
        sort::by_float(&mut sizes, |&size| size);
        let size = sizes.get(sizes.len().saturating_sub(1) / 2);
        let size = size.ok_or(Error::BadOption { name: "parts", expected: "at least one" })?;
        let roots = levels::grow(&mut self.chunks, levels, &|root| &self.interiors[root], &mut Random::new(seed))?;
        let mut asset = Asset::bonded(self.chunks, self.interior_material, &|leaves| {
            find_bonds(leaves, gap.unwrap_or(GAP_SHARE * size))
        });
        asset.repairs = self.repairs;
        asset.is_authored = true;
        if self.defaults.iter().any(|leaf| *leaf != LeafDefaults::default()) {
            asset.defaults.leaves = asset.leaves.iter().map(|&leaf| self.defaults[roots[leaf as usize]]).collect();
        }
        asset.give_colliders(self.colliders);
        Ok(asset)
    }
}
