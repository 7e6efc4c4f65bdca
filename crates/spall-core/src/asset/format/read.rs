//! A right checksum proves only that nothing changed on the way. So whatever later code relies on is checked here.

use std::rc::Rc;

use glam::{DMat3, DVec3, Vec3};
use xxhash_rust::xxh64::xxh64;

use super::coding::{ItemReader, read_triangles};
use super::*;
use crate::asset::{Asset, Bond, Chunk, Defaults, LeafDefaults};
use crate::bounds::Bounds;
use crate::container::Reader;
use crate::cut::Piece;
use crate::hull::Hull;
use crate::key_table::KeyTable;
use crate::limits::*;
use crate::mesh::closure::triangle_residue;
use crate::mesh::{Attribute, Group, Mass, Mesh};
use crate::{Error, Result};

/// Thickening a sheet may take it past `MAX_COORDINATE`.
const FARTHEST: f64 = 4.0 * MAX_COORDINATE;
/// Above the fifth power of `FARTHEST`, which bounds a spread.
const LARGEST: f64 = 1e60;
const MAX_DEPTH: u32 = 64;

struct Decoder<'a> {
    layout: Rc<[Attribute]>,
    interior_material: u32,
    points: ItemReader<'a>,
    vectors: ItemReader<'a>,
    attributes: Vec<ItemReader<'a>>,
    /// In meshes so far. A repeated item takes one byte of the file, and up to 64 of memory.
    numbers: usize,
}

impl Asset {
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        let body = FORMAT.open(file)?;
        let section = |tag| body.section(tag)?.ok_or_else(|| body.malformed("sections"));

        let mut head = section(HEAD)?;
        let (interior_material, is_authored) = (head.index(MAX_MATERIAL_INDEX as usize + 2)?, head.flag()?);
        let mut decoder = Decoder::new(read_layout(head)?, interior_material);
        let chunks = decoder.chunks(section(CHUNKS)?, section(MESHES)?)?;
        let mut asset = Self { is_authored, ..Self::new(chunks, Vec::new(), interior_material) };

        let mut hulls = section(HULLS)?;
        for chunk in &asset.chunks {
            _ = chunk.hulls.set(decoder.hulls(&mut hulls)?);
        }
        asset.outer_hull = decoder.hulls(&mut hulls)?.pop().into();
        hulls.finish()?;

        asset.bonds = decoder.bonds(section(BONDS)?, asset.leaves.len())?;
        asset.defaults = read_defaults(section(DEFAULTS)?, asset.leaves.len())?;
        // A release may count more kinds of repair, or fewer, than the one that wrote the file.
        let repairs: &mut [u32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut asset.repairs));
        repairs.iter_mut().zip(section(REPAIRS)?.list()?).for_each(|(count, stored)| *count = stored);
        Ok(asset)
    }
}

/// Tells names apart by their hashes.
struct Names(KeyTable, u32);

impl Names {
    fn new(capacity: usize) -> Self {
        Self(KeyTable::with_capacity(capacity), 0)
    }

    fn is_new(&mut self, name: &str) -> bool {
        let hash = xxh64(name.as_bytes(), 0);
        self.1 += 1;
        self.0.get_or_insert([hash as u32, (hash >> 32) as u32, name.len() as u32], self.1) == self.1
    }
}

fn read_layout(mut input: Reader) -> Result<Vec<Attribute>> {
    let count = input.count(2)?;
    Error::check_limit("attributes in an asset file", count, MAX_STORED_ATTRIBUTES)?;
    let (mut layout, mut names) = (Vec::new(), Names::new(count));
    for _ in 0..count {
        let (name, item_size) = (input.string()?, input.index(MAX_ITEM_SIZE + 1)? as usize);
        input.check(item_size > 0 && names.is_new(name), "attributes")?;
        layout.push(Attribute { name: name.into(), item_size });
    }
    input.finish().map(|()| layout)
}

impl<'a> Decoder<'a> {
    fn new(layout: Vec<Attribute>, interior_material: u32) -> Self {
        let items = |entry: &Attribute| ItemReader::of_f32(entry.item_size, f32::MAX);
        Self {
            attributes: layout.iter().map(items).collect(),
            layout: layout.into(),
            interior_material,
            points: ItemReader::of_f32(3, FARTHEST as f32),
            vectors: ItemReader::of_f64(3, LARGEST),
            numbers: 0,
        }
    }

    fn vectors<const N: usize>(&mut self, input: &mut Reader<'a>) -> Result<[DVec3; N]> {
        let mut vectors = [DVec3::ZERO; N];
        self.vectors.read(input, &mut vectors).map(|()| vectors)
    }

    fn spend(&mut self, numbers: usize) -> Result<()> {
        self.numbers = self.numbers.saturating_add(numbers);
        Error::check_limit("numbers in an asset file", self.numbers, MAX_STORED_NUMBERS)
    }

    fn chunks(&mut self, mut input: Reader<'a>, mut meshes: Reader<'a>) -> Result<Vec<Chunk>> {
        let count = input.count(16)?;
        Error::check_limit("chunks in an asset file", count, MAX_STORED_CHUNKS)?;
        let (mut chunks, mut ids) = (Vec::<Chunk>::with_capacity(count), Names::new(count));
        for index in 0..count {
            let id = input.string()?;
            input.check(!id.is_empty() && !id.contains('\0') && ids.is_new(id), "part IDs")?;
            let parent = input.index(index + 1)?.checked_sub(1);
            let depth = parent.map_or(0, |parent| chunks[parent as usize].depth + 1);
            input.check(depth <= MAX_DEPTH, "tree")?;
            let volume = input.floats(LARGEST)?;
            let [centroid, min, max, x, y, z] = self.vectors(&mut input)?;
            let (mass, bounds) = (Mass { volume, centroid, spread: DMat3::from_cols(x, y, z) }, Bounds { min, max });
            let mesh = self.mesh(&mut meshes)?;
            input.check(is_plausible(&mass, &bounds), "masses")?;
            chunks.push(Chunk { parent, depth, ..Chunk::new(id.into(), Piece { mesh, mass, bounds, cell: 0 }) });
        }
        input.check(count > 0, "lengths").and(input.finish()).and(meshes.finish()).map(|()| chunks)
    }

    fn mesh(&mut self, input: &mut Reader<'a>) -> Result<Mesh> {
        let vertices = input.count(1 + self.layout.len())?;
        self.spend(vertices.saturating_mul(3 + self.layout.iter().map(|entry| entry.item_size).sum::<usize>()))?;
        let mut mesh = Mesh {
            positions: vec![Vec3::ZERO; vertices],
            triangles: Vec::new(),
            layout: self.layout.clone(),
            attributes: self.layout.iter().map(|entry| vec![0.0; vertices * entry.item_size]).collect(),
            groups: Vec::new(),
        };
        self.points.read(input, &mut mesh.positions)?;
        for (items, values) in self.attributes.iter_mut().zip(&mut mesh.attributes) {
            items.read(input, values)?;
        }
        let mut triangles = 0;
        for _ in 0..input.count(2)? {
            let (count, material) = (input.count(3)?, input.index(self.interior_material as usize + 1)?);
            self.spend(3 * count)?;
            mesh.groups.push(Group { first_triangle: triangles as u32, triangle_count: count as u32, material });
            triangles += count;
        }
        mesh.triangles = read_triangles(input, triangles, vertices)?;
        Ok(mesh)
    }

    fn hulls(&mut self, input: &mut Reader<'a>) -> Result<Vec<Hull>> {
        let mut hulls = Vec::new();
        for _ in 0..input.count(2)? {
            let mut points = vec![Vec3::ZERO; input.count(1)?.min(MAX_VERTICES)];
            self.points.read(input, &mut points)?;
            let count = input.count(3)?;
            let triangles = read_triangles(input, count, points.len())?;
            // Rapier takes the faces on trust.
            let residue = triangles.iter().fold(0u64, |sum, &triangle| sum.wrapping_add(triangle_residue(triangle)));
            input.check(residue == 0 && count >= 4 && points.len() <= count, "hulls")?;
            hulls.push(Hull { points, triangles });
        }
        Ok(hulls)
    }

    fn bonds(&mut self, mut input: Reader<'a>, leaves: usize) -> Result<Vec<Bond>> {
        let count = input.count(12)?;
        let mut bonds = Vec::with_capacity(count);
        for _ in 0..count {
            let between = [input.index(leaves)?, input.index(leaves)?];
            let area: f64 = input.floats(FARTHEST * FARTHEST)?;
            let [centroid, normal] = self.vectors(&mut input)?;
            let is_placed = centroid.abs().max_element() <= FARTHEST && normal.length_squared() < 2.0;
            input.check(between[0] != between[1] && area >= 0.0 && is_placed, "bonds")?;
            bonds.push(Bond { between, area, centroid, normal });
        }
        input.finish().map(|()| bonds)
    }
}

/// Loose enough for overlapping shells and for rounding, and tight enough that a body made of it stays finite.
fn is_plausible(mass: &Mass, bounds: &Bounds) -> bool {
    let (reach, volume) = (bounds.diagonal() + bounds.rounding(), mass.volume);
    bounds.min.cmple(bounds.max).all()
        && bounds.min.abs().max(bounds.max.abs()).max_element() <= FARTHEST
        && volume > 0.0
        && volume <= 1e6 * reach * reach * reach
        && bounds.distance_to(mass.centroid) <= 1e3 * reach
        && mass.spread.to_cols_array().iter().all(|moment| moment.abs() <= 1e6 * volume * reach * reach)
}

fn read_defaults(mut input: Reader, leaf_count: usize) -> Result<Defaults> {
    let (options, mut pairs) = (input.string()?.into(), ItemReader::of_f64(2, LARGEST));
    let mut leaves = Vec::new();
    for _ in 0..if input.flag()? { leaf_count } else { 0 } {
        let mut pair = [0.0; 2];
        pairs.read(&mut input, &mut pair)?;
        let [density, bond_health] = pair.map(|value: f64| (value > 0.0).then_some(value));
        leaves.push(LeafDefaults { density, bond_health, is_anchored: input.flag()? });
    }
    input.finish().map(|()| Defaults { leaves, options })
}
