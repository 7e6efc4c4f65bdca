//! Makes the chunk tree: each level cuts the last one's chunks again.

use super::contacts::find_bonds_of_pieces;
use super::{Asset, Bond, Chunk};
use crate::cut::Relief;
use crate::limits::{MAX_CUT_TRIANGLES, MAX_LEVELS, MAX_TREE_CHUNKS};
use crate::mesh::{Interior, Mesh, Repair, Solid};
use crate::pattern::{Cut, Level, Pattern};
use crate::random::Random;
use crate::{Error, Result, progress};

impl Asset {
    /// One level, with flat cut faces.
    pub fn fracture(mesh: Mesh, repair: Repair, pattern: &Pattern, seed: u64) -> Result<Self> {
        Self::fracture_in_levels(mesh, repair, &[Level { pattern: pattern.clone(), roughness: 0.0 }], seed)
    }

    /// The first of `levels` cuts the mesh.
    pub fn fracture_in_levels(mesh: Mesh, repair: Repair, levels: &[Level], seed: u64) -> Result<Self> {
        validate(levels)?;
        let (first, deeper) =
            levels.split_first().ok_or(Error::BadOption { name: "levels", expected: "at least one" })?;
        let (interior_material, mut random) = (mesh.next_material(), Random::new(seed));
        let mut solid = Solid::new(mesh, interior_material, repair)?;
        progress::report(0.3 / levels.len() as f64);
        let Cut { pieces, bonds } = cut(&mut solid, first, &mut random)?;
        progress::report(0.9 / levels.len() as f64);
        let chunks = pieces.into_iter().enumerate().map(|(index, piece)| Chunk::new(index.to_string(), piece));
        let mut chunks: Vec<Chunk> = chunks.collect();
        grow(&mut chunks, deeper, &|_| &solid.interior, &mut random)?;
        let asset = match bonds {
            Some(bonds) if deeper.is_empty() => Self::new(chunks, bonds, interior_material),
            // Each cut rounds its points again, so the two sides of an early face drift apart a little.
            _ => {
                Self::bonded(chunks, interior_material, &|leaves| find_bonds_of_pieces(leaves, solid.bounds.rounding()))
            }
        };
        Ok(Self { repairs: solid.repairs, ..asset })
    }

    /// With the bonds that `find` gives for the leaves' meshes.
    pub(super) fn bonded(chunks: Vec<Chunk>, interior_material: u32, find: &dyn Fn(&[&Mesh]) -> Vec<Bond>) -> Self {
        let asset = Self::new(chunks, Vec::new(), interior_material);
        let meshes: Vec<&Mesh> = asset.leaves.iter().map(|&leaf| &asset.chunks[leaf as usize].mesh).collect();
        Self { bonds: find(&meshes), ..asset }
    }
}

pub(super) fn validate(levels: &[Level]) -> Result<()> {
    Error::check_limit("levels", levels.len(), MAX_LEVELS + 1)?;
    levels.iter().try_for_each(Level::validate)
}

/// Appends the descendants of `chunks`. A child's ID is its parent's, a slash and a number. Returns each chunk's root.
/// A chunk that a level leaves whole gets no children from it, and goes on to the next.
pub(super) fn grow<'a>(
    chunks: &mut Vec<Chunk>,
    levels: &[Level],
    interior_of_root: &dyn Fn(usize) -> &'a Interior,
    random: &mut Random,
) -> Result<Vec<usize>> {
    let mut roots: Vec<usize> = (0..chunks.len()).collect();
    let mut leaves = roots.clone();
    let mut triangles: usize = chunks.iter().map(|chunk| chunk.mesh.triangles.len()).sum();
    for (done, level) in levels.iter().enumerate() {
        let parents = leaves.len() as f64;
        for (at, parent) in std::mem::take(&mut leaves).into_iter().enumerate() {
            progress::report(0.9 * (1.0 + done as f64 + at as f64 / parents) / (1 + levels.len()) as f64);
            let solid = Solid::of_piece(chunks[parent].mesh.clone(), interior_of_root(roots[parent]));
            let pieces = match solid.and_then(|mut solid| cut(&mut solid, level, random)) {
                Ok(cut) if cut.pieces.len() > 1 => cut.pieces,
                Err(error @ Error::TooLarge { .. }) => return Err(error),
                // It may also be too thin for its rounded corners to be cut again.
                _ => {
                    leaves.push(parent);
                    continue;
                }
            };
            for (index, piece) in pieces.into_iter().enumerate() {
                let (id, depth) = (format!("{}/{index}", chunks[parent].id), chunks[parent].depth + 1);
                triangles += piece.mesh.triangles.len();
                leaves.push(chunks.len());
                roots.push(roots[parent]);
                chunks.push(Chunk { parent: Some(parent as u32), depth, ..Chunk::new(id, piece) });
            }
            Error::check_limit("chunks in all levels", chunks.len(), MAX_TREE_CHUNKS)?;
            Error::check_limit("triangles in all levels", triangles, MAX_CUT_TRIANGLES)?;
        }
    }
    Ok(roots)
}

fn cut(solid: &mut Solid, level: &Level, random: &mut Random) -> Result<Cut> {
    // From a copy of the generator, so that roughness moves no crack.
    solid.interior.relief = Relief::new(level.roughness, random.clone().bits());
    level.pattern.cut(solid, random)
}
