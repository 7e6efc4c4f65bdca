//! A world save: entries that belong to the facade's features, in one envelope. See docs/saving.md.

use crate::Result;
use crate::container::Format;

const FORMAT: Format = Format { name: "world save", magic: *b"SPWS", version: 1 };

/// The feature that reads it, its key, and its contents.
pub type Entry<'a> = [&'a [u8]; 3];

pub fn write(entries: &[Entry]) -> Vec<u8> {
    FORMAT.write(|writer| {
        writer.count(entries.len());
        entries.as_flattened().iter().for_each(|field| writer.list(field));
    })
}

pub fn read(file: &[u8]) -> Result<Vec<Entry<'_>>> {
    let mut reader = FORMAT.open(file)?;
    let mut entries = Vec::new();
    for _ in 0..reader.count(3)? {
        let (feature, key, length) = (reader.string()?, reader.string()?, reader.count(1)?);
        entries.push([feature.as_bytes(), key.as_bytes(), reader.bytes(length)?]);
    }
    reader.finish().map(|()| entries)
}
