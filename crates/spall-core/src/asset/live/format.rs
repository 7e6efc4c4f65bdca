//! An instance's cuts as bytes, in front of its checkpoint. docs/live-fracture.md lays them out.
//!
//! A save holds each cut's sites, so that it opens whatever becomes of the patterns. The network needs only its hit.

use glam::{Mat3, Vec3};

use super::{Cut, Hit, Job, Part, Style};
use crate::asset::Asset;
use crate::container::{Format, Reader, Writer};
use crate::limits::{MAX_COORDINATE, MAX_LIVE_PIECES, MAX_TREE_CHUNKS};
use crate::{Error, Result};

const FORMAT: Format = Format { name: "checkpoint", magic: *b"SPLV", version: 1 };

impl Asset {
    /// Wraps `checkpoint`, unless there are no cuts.
    pub fn with_cuts(&self, checkpoint: &[u8], has_sites: bool) -> Vec<u8> {
        let Some(live) = self.live.as_ref().filter(|live| !live.cuts.is_empty()) else { return checkpoint.to_vec() };
        FORMAT.write(|writer| {
            writer.pod(self.hash());
            writer.flag(has_sites);
            live.cuts.iter().for_each(|cut| write_cut(writer, cut, has_sites));
            writer.varint(Style::ALL.len() as u32);
            writer.list(checkpoint);
        })
    }

    /// Makes those of the file's cuts that this fork lacks, and returns the checkpoint that follows them.
    /// `Ok(None)` says that its own cuts are not the file's first. After an error it may have some of them.
    pub fn take_cuts(&mut self, file: &[u8]) -> Result<Option<Vec<u8>>> {
        let known = self.live.as_ref().map_or(Vec::new(), |live| live.cuts.clone());
        if !file.starts_with(&FORMAT.magic) {
            return Ok(known.is_empty().then(|| file.to_vec()));
        }
        let reader = &mut FORMAT.open(file)?;
        if reader.pod::<u64>()? != self.hash() {
            return Err(Error::WrongCheckpoint("other geometry or part IDs"));
        }
        let (has_sites, mut known) = (reader.flag()?, known.iter());
        while let Some(&style) = Style::ALL.get(reader.index(Style::ALL.len() + 1)? as usize) {
            let cut = read_cut(reader, style, has_sites)?;
            match known.next() {
                Some(own) if own.hit != cut.hit => return Ok(None),
                Some(_) => {}
                None => self.repeat(cut, has_sites, reader)?,
            }
        }
        let checkpoint = reader.list()?;
        reader.finish()?;
        Ok(known.next().is_none().then_some(checkpoint))
    }

    fn repeat(&mut self, cut: Cut, has_sites: bool, reader: &Reader) -> Result<()> {
        let mut is_free: Vec<bool> = (0..self.leaves.len() as u32).map(|leaf| !self.is_cut(leaf)).collect();
        let mut leaves =
            cut.parts.iter().flat_map(|part| &part.leaves).chain(cut.hit.leaves.iter().filter(|_| !has_sites));
        let are_free = leaves.all(|&leaf| is_free.get_mut(leaf as usize).is_some_and(std::mem::take));
        reader.check(are_free && self.chunks.len() < MAX_TREE_CHUNKS, "cuts")?;
        let names = cut.names.clone();
        let mut job = if has_sites { Job::repeating(cut) } else { Job::new(self, cut.hit) };
        job.advance(self, usize::MAX, false);
        let first = self.leaves.len() as u32;
        let has_pieces = self.finish(job);
        let made = (first..self.leaves.len() as u32).map(|leaf| self.name_of(leaf));
        reader.check(has_pieces && (!has_sites || made.eq(names)), "cuts")
    }
}

fn write_numbers(writer: &mut Writer, numbers: &[u32]) {
    writer.count(numbers.len());
    numbers.iter().for_each(|&number| writer.varint(number));
}

fn read_numbers(reader: &mut Reader) -> Result<Vec<u32>> {
    (0..reader.count(1)?).map(|_| reader.varint()).collect()
}

fn write_cut(writer: &mut Writer, Cut { hit, metric, parts, names }: &Cut, has_sites: bool) {
    writer.varint(hit.style as u32);
    writer.pod([hit.point, hit.normal]);
    writer.pod([hit.radius, hit.least_size]);
    [hit.pieces, hit.seed].into_iter().for_each(|number| writer.varint(number));
    write_numbers(writer, &hit.leaves);
    if has_sites {
        writer.pod(metric.to_cols_array());
        writer.count(parts.len());
        for part in parts {
            write_numbers(writer, &part.leaves);
            writer.list(&part.sites);
            writer.varint(part.inner);
        }
        write_numbers(writer, names);
    }
}

fn read_cut(reader: &mut Reader, style: Style, has_sites: bool) -> Result<Cut> {
    let is_near = |values: &[f32]| values.iter().all(|value| f64::from(value.abs()) <= MAX_COORDINATE);
    let row: [f32; 8] = reader.pod()?;
    reader.check(is_near(&row) && row[6] >= 0.0 && row[7] >= 0.0, "cuts")?;
    let (point, normal) = (Vec3::from_slice(&row), Vec3::from_slice(&row[3..]));
    let (pieces, seed, leaves) = (reader.index(MAX_LIVE_PIECES + 1)?, reader.varint()?, read_numbers(reader)?);
    let hit = Hit { style, point, normal, radius: row[6], least_size: row[7], pieces, seed, leaves };
    let mut cut = Cut { hit, metric: Mat3::IDENTITY, parts: Vec::new(), names: Vec::new() };
    if has_sites {
        let metric: [f32; 9] = reader.pod()?;
        cut.metric = Mat3::from_cols_array(&metric);
        reader.check(is_near(&metric) && cut.metric.as_dmat3().determinant() > 0.0, "cuts")?;
        for _ in 0..reader.count(3)? {
            let part = Part { leaves: read_numbers(reader)?, sites: reader.list()?, inner: reader.varint()? };
            let is_sound = part.sites.len() <= 2 * MAX_LIVE_PIECES && is_near(bytemuck::cast_slice(&part.sites));
            reader.check(is_sound && (style == Style::Blade || !part.sites.is_empty()), "cuts")?;
            cut.parts.push(part);
        }
        cut.names = read_numbers(reader)?;
    }
    Ok(cut)
}
