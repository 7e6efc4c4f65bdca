//! A checkpoint's bytes, as docs/saving.md lays them out.

use glam::{DVec3, Vec3};

use super::{Checkpoint, Link, Placement, Stance};
use crate::asset::Asset;
use crate::container::{Format, Reader, Writer};
use crate::structure::wear::{Wear, read_runs, write_runs};
use crate::{Error, Result};

const FORMAT: Format = Format { name: "checkpoint", magic: *b"SPCK", version: 1 };
/// Rapier's 32-bit floats overflow when larger numbers are squared.
const MOST: f64 = 1e15;

impl Checkpoint {
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(|writer| {
            writer.pod(self.asset_hash);
            writer.pod(self.scale);
            writer.flag(self.is_held);
            writer.varint(self.stance.body_type);
            writer.pod(self.stance.home);
            [&self.leaves, &self.bonds, &self.chunks].into_iter().for_each(|list| write_runs(writer, list));
            write_leaves(writer, &self.anchored);
            write_runs(writer, &self.anchors);
            writer.count(self.links.len());
            for link in &self.links {
                link.leaves.into_iter().for_each(|leaf| writer.varint(leaf));
                writer.pod(link.centroid);
                write_runs(writer, &[link.wear]);
            }
            writer.count(self.stance.placements.len());
            for placement in &self.stance.placements {
                write_leaves(writer, &placement.leaves);
                writer.flag(placement.is_original);
                writer.flag(placement.is_asleep);
                writer.varint(placement.birth);
                writer.pod(placement.motion);
            }
        })
    }

    /// Every count comes from the asset or is bounded by the file's length.
    pub(super) fn read(file: &[u8], asset: &Asset, bond_count: usize) -> Result<Self> {
        let reader = &mut FORMAT.open(file)?;
        let (asset_hash, leaf_count): (u64, _) = (reader.pod()?, asset.leaves.len());
        if asset_hash != asset.hash() {
            return Err(Error::WrongCheckpoint("other geometry or part IDs"));
        }
        let scale: DVec3 = reader.floats(MOST)?;
        let (is_held, body_type, home): (_, _, [f64; 7]) = (reader.flag()?, reader.varint()?, reader.floats(MOST)?);
        reader.check(is_rotation(&home.map(|value| value as f32)[3..]), "poses")?;
        let leaves = read_runs(reader, leaf_count)?;
        let (bonds, chunks) = (read_runs(reader, bond_count)?, read_runs(reader, asset.chunks.len())?);
        let anchored = read_leaves(reader, leaf_count)?;
        let anchors = read_runs(reader, anchored.len())?;
        let links = (0..reader.count(15)?).map(|_| read_link(reader, leaf_count)).collect::<Result<_>>()?;

        let mut is_placed: Vec<bool> = leaves.iter().map(|&wear| wear != Wear::None).collect();
        let placements: Vec<Placement> =
            (0..reader.count(92)?).map(|_| read_placement(reader, &mut is_placed)).collect::<Result<_>>()?;
        reader.check(placements.iter().filter(|placement| placement.is_original).count() <= 1, "bodies")?;
        reader.finish()?;
        let stance = Stance { body_type, home, placements };
        Ok(Self { asset_hash, scale, is_held, leaves, bonds, chunks, anchored, anchors, links, stance })
    }
}

/// As spans: for each, the gap before it and its length less one.
fn write_leaves(writer: &mut Writer, leaves: &[u32]) {
    let spans = || leaves.chunk_by(|a, b| a + 1 == *b);
    writer.count(spans().count());
    let mut end = 0;
    for span in spans() {
        writer.varint(span[0] - end);
        writer.count(span.len() - 1);
        end = span[0] + span.len() as u32;
    }
}

fn read_leaves(reader: &mut Reader, leaf_count: usize) -> Result<Vec<u32>> {
    let (mut leaves, mut end) = (Vec::new(), 0);
    for _ in 0..reader.count(2)? {
        let start = end + reader.index(leaf_count - end as usize)?;
        end = start + 1 + reader.index(leaf_count - start as usize)?;
        leaves.extend(start..end);
    }
    Ok(leaves)
}

fn read_link(reader: &mut Reader, leaf_count: usize) -> Result<Link> {
    let leaves = [reader.index(leaf_count)?, reader.varint()?];
    let centroid: Vec3 = reader.pod()?;
    reader.check(centroid.is_finite(), "links")?;
    Ok(Link { leaves, centroid, wear: read_runs(reader, 1)?[0] })
}

fn read_placement(reader: &mut Reader, is_placed: &mut [bool]) -> Result<Placement> {
    let leaves = read_leaves(reader, is_placed.len())?;
    let are_new = leaves.iter().all(|&leaf| !std::mem::replace(&mut is_placed[leaf as usize], true));
    reader.check(are_new && !leaves.is_empty(), "bodies")?;
    let (is_original, is_asleep, birth) = (reader.flag()?, reader.flag()?, reader.varint()?);
    let motion: [f32; 23] = reader.pod()?;
    let is_sound = motion.iter().all(|value| value.abs() <= MOST as f32);
    reader.check(is_sound && is_rotation(&motion[3..7]) && is_rotation(&motion[10..14]), "poses")?;
    Ok(Placement { leaves, is_original, is_asleep, birth, motion })
}

fn is_rotation(quaternion: &[f32]) -> bool {
    (quaternion.iter().map(|part| part * part).sum::<f32>() - 1.0).abs() < 1e-3
}
