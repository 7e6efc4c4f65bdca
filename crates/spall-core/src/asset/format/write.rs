use glam::{DVec3, Vec3};

use super::coding::{ItemWriter, write_triangles};
use super::*;
use crate::asset::{Asset, Bond, Chunk, Defaults, LeafDefaults};
use crate::container::Writer;
use crate::hull::Hull;
use crate::limits::*;
use crate::mesh::{Attribute, Mass, Mesh};
use crate::{Error, Result};

impl Asset {
    /// Builds the hulls that are not built yet.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        // No `..` here or below: a new field must not compile until it is stored.
        let Self {
            chunks,
            bonds,
            interior_material,
            repairs,
            defaults,
            is_authored,
            leaves: _,
            bounds: _,
            outer_hull: _,
            fitting: _,
            hash: _,
            live: _,
        } = self;
        Error::check_limit("chunks in an asset file", chunks.len(), MAX_STORED_CHUNKS)?;
        let numbers = chunks.iter().map(|chunk| number_count(&chunk.mesh)).sum();
        Error::check_limit("numbers in an asset file", numbers, MAX_STORED_NUMBERS)?;
        let layout = chunks.first().map_or(&[][..], |chunk| &chunk.mesh.layout);
        Error::check_limit("attributes in an asset file", layout.len(), MAX_STORED_ATTRIBUTES)?;
        let (mut points, mut vectors) = (ItemWriter::new(size_of::<Vec3>()), ItemWriter::new(size_of::<DVec3>()));
        Ok(FORMAT.write(|body| {
            body.section(HEAD, |out| {
                out.varint(*interior_material);
                out.flag(*is_authored);
                out.count(layout.len());
                for Attribute { name, item_size } in layout {
                    out.string(name);
                    out.count(*item_size);
                }
            });
            body.section(CHUNKS, |out| {
                out.count(chunks.len());
                chunks.iter().for_each(|chunk| write_chunk(out, chunk, &mut vectors));
            });
            body.section(MESHES, |out| {
                let mut attributes: Vec<_> = layout.iter().map(|entry| ItemWriter::new(4 * entry.item_size)).collect();
                chunks.iter().for_each(|chunk| write_mesh(out, &chunk.mesh, &mut points, &mut attributes));
            });
            body.section(HULLS, |out| {
                (0..chunks.len() as u32).for_each(|chunk| write_hulls(out, self.hulls(chunk), &mut points));
                write_hulls(out, self.outer_hull().map_or(&[], std::slice::from_ref), &mut points);
            });
            body.section(BONDS, |out| write_bonds(out, bonds, &mut vectors));
            body.section(REPAIRS, |out| out.list::<u32>(bytemuck::cast_slice(std::slice::from_ref(repairs))));
            body.section(DEFAULTS, |out| write_defaults(out, defaults));
        }))
    }
}

fn number_count(mesh: &Mesh) -> usize {
    3 * (mesh.positions.len() + mesh.triangles.len()) + mesh.attributes.iter().map(Vec::len).sum::<usize>()
}

fn write_chunk(out: &mut Writer, chunk: &Chunk, vectors: &mut ItemWriter) {
    let Chunk {
        id,
        parent,
        mass: Mass { volume, centroid, spread },
        bounds,
        depth: _,
        mesh: _,
        hulls: _,
        merged_hull: _,
        solid: _,
        is_from_crater: _,
    } = chunk;
    out.string(id);
    out.varint(parent.map_or(0, |parent| parent + 1));
    out.pod(*volume);
    vectors.write(out, &[*centroid, bounds.min, bounds.max, spread.x_axis, spread.y_axis, spread.z_axis]);
}

fn write_mesh(out: &mut Writer, mesh: &Mesh, points: &mut ItemWriter, attributes: &mut [ItemWriter]) {
    out.count(mesh.positions.len());
    points.write(out, &mesh.positions);
    attributes.iter_mut().zip(&mesh.attributes).for_each(|(items, values)| items.write(out, values));
    // A chunk's groups follow each other, and cover it.
    out.count(mesh.groups.len());
    for group in &mesh.groups {
        out.varint(group.triangle_count);
        out.varint(group.material);
    }
    write_triangles(out, &mesh.triangles);
}

fn write_hulls(out: &mut Writer, hulls: &[Hull], items: &mut ItemWriter) {
    out.count(hulls.len());
    for Hull { points, triangles } in hulls {
        out.count(points.len());
        items.write(out, points);
        out.count(triangles.len());
        write_triangles(out, triangles);
    }
}

fn write_bonds(out: &mut Writer, bonds: &[Bond], vectors: &mut ItemWriter) {
    out.count(bonds.len());
    for &Bond { between, area, centroid, normal } in bonds {
        between.into_iter().for_each(|leaf| out.varint(leaf));
        out.pod(area);
        vectors.write(out, &[centroid, normal]);
    }
}

fn write_defaults(out: &mut Writer, Defaults { leaves, options }: &Defaults) {
    let mut pairs = ItemWriter::new(size_of::<[f64; 2]>());
    out.string(options);
    out.flag(!leaves.is_empty());
    for LeafDefaults { density, bond_health, is_anchored } in leaves {
        pairs.write(out, &[density.unwrap_or(0.0), bond_health.unwrap_or(0.0)]);
        out.flag(*is_anchored);
    }
}
