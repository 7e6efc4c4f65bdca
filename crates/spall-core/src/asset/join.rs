//! Several assets, each in its place, as one. Recipes are built this way.

use std::rc::Rc;

use glam::{DAffine3, Vec3};

use super::contacts::find_bonds;
use super::{Asset, Bond, Chunk, LeafDefaults};
use crate::bounds::Bounds;
use crate::cut::Piece;
use crate::limits::{MAX_BRICKS, MAX_COORDINATE, MAX_CUT_TRIANGLES, MAX_MATERIAL_INDEX};
use crate::mesh::{Attribute, Group, Mesh, Repairs, Role};
use crate::{Error, Result};

pub struct Placement<'a> {
    /// Goes before each part ID.
    pub prefix: &'a str,
    /// A rotation and a translation.
    pub pose: DAffine3,
    /// What the source's material 0 becomes.
    pub first_material: u32,
}

#[derive(Default)]
pub struct Joinery {
    layout: Rc<[Attribute]>,
    interior_material: u32,
    chunks: Vec<Chunk>,
    bonds: Vec<Bond>,
    defaults: Vec<LeafDefaults>,
    source_of_leaf: Vec<usize>,
    source_bounds: Vec<Bounds>,
    triangles: usize,
    repairs: Repairs,
}

impl Joinery {
    /// Every source gets the attributes of `layout`, and `interior_material` for its cut faces.
    pub fn new(layout: Rc<[Attribute]>, interior_material: u32) -> Self {
        Self { layout, interior_material, ..Self::default() }
    }

    pub fn add(&mut self, source: &Asset, Placement { prefix, pose, first_material }: Placement) -> Result<()> {
        self.triangles += source.chunks.iter().map(|chunk| chunk.mesh.triangles.len()).sum::<usize>();
        Error::check_limit("triangles in all sources", self.triangles, MAX_CUT_TRIANGLES)?;
        Error::check_limit("chunks in all sources", self.chunks.len() + source.chunks.len(), MAX_BRICKS)?;
        Error::check_limit("a material index", self.interior_material as usize - 1, MAX_MATERIAL_INDEX as usize)?;
        if pose.translation.abs().max_element() > MAX_COORDINATE {
            return Err(Error::BadOption { name: "position", expected: "within 1e9 of the origin" });
        }
        let (first_chunk, first_leaf) = (self.chunks.len() as u32, self.defaults.len() as u32);
        let (turn, mut all) = (pose.matrix3, Bounds::EMPTY);
        for chunk in &source.chunks {
            let mut mesh = self.placed(&chunk.mesh, &pose);
            for Group { material, .. } in &mut mesh.groups {
                let is_cut = *material == source.interior_material;
                *material = if is_cut { self.interior_material } else { *material + first_material };
            }
            let (mut mass, bounds) = (chunk.mass, mesh.bounds());
            (mass.centroid, mass.spread) =
                (pose.transform_point3(mass.centroid), turn * mass.spread * turn.transpose());
            all = all.union(bounds);
            let (id, parent) = (format!("{prefix}{}", chunk.id), chunk.parent.map(|parent| first_chunk + parent));
            self.chunks.push(Chunk {
                parent,
                depth: chunk.depth,
                ..Chunk::new(id, Piece { mesh, mass, bounds, cell: 0 })
            });
        }
        for &Bond { between, area, centroid, normal } in &source.bonds {
            let (between, centroid) = (between.map(|leaf| first_leaf + leaf), pose.transform_point3(centroid));
            self.bonds.push(Bond { between, area, centroid, normal: turn * normal });
        }
        for leaf in 0..source.leaves.len() as u32 {
            self.defaults.push(source.defaults.of_leaf(leaf));
            self.source_of_leaf.push(self.source_bounds.len());
        }
        self.source_bounds.push(all);
        let totals: &mut [u32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut self.repairs));
        totals.iter_mut().zip(bytemuck::cast_slice::<_, u32>(&[source.repairs])).for_each(|(sum, count)| *sum += count);
        Ok(())
    }

    /// An attribute that `source` lacks gets values that change nothing on screen.
    fn placed(&self, source: &Mesh, pose: &DAffine3) -> Mesh {
        let mut attributes = Vec::new();
        for attribute in self.layout.iter() {
            let mut values = match source.layout.iter().position(|own| own == attribute) {
                Some(own) => source.attributes[own].clone(),
                None => vec![f32::from(attribute.name == "color"); source.positions.len() * attribute.item_size],
            };
            if matches!(attribute.role(), Role::Normal | Role::Tangent) {
                for item in values.chunks_exact_mut(attribute.item_size) {
                    (pose.matrix3 * Vec3::from_slice(item).as_dvec3()).as_vec3().write_to_slice(item);
                }
            }
            attributes.push(values);
        }
        Mesh {
            positions: source.positions.iter().map(|point| pose.transform_point3(point.as_dvec3()).as_vec3()).collect(),
            triangles: source.triangles.clone(),
            layout: self.layout.clone(),
            attributes,
            groups: source.groups.clone(),
        }
    }

    /// Bonds the leaves of different sources that are within `gap` of each other.
    pub fn finish(self, gap: f64) -> Asset {
        let mut asset = Asset::new(self.chunks, self.bonds, self.interior_material);
        let source_of = |leaf: u32| self.source_of_leaf[leaf as usize];
        let is_near_another = |&leaf: &u32| {
            let reach = asset.leaf(leaf).bounds.grown(gap + 2.0 * asset.bounds.rounding());
            self.source_bounds
                .iter()
                .enumerate()
                .any(|(other, bounds)| other != source_of(leaf) && bounds.overlaps(&reach))
        };
        let near: Vec<u32> = (0..asset.leaves.len() as u32).filter(is_near_another).collect();
        let meshes: Vec<&Mesh> = near.iter().map(|&leaf| &asset.leaf(leaf).mesh).collect();
        for bond in find_bonds(&meshes, gap) {
            let between = bond.between.map(|index| near[index as usize]);
            if source_of(between[0]) != source_of(between[1]) {
                asset.bonds.push(Bond { between, ..bond });
            }
        }
        (asset.defaults.leaves, asset.repairs, asset.is_authored) = (self.defaults, self.repairs, true);
        asset
    }
}
