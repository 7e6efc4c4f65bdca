//! The envelope of everything that Spall stores, and a reader that trusts none of it. See docs/file-format.md.
//!
//! A file is a magic number, a version, the body's length, a checksum and the body. All numbers are little-endian.

use bytemuck::Pod;
use xxhash_rust::xxh64::xxh64;

use crate::{Error, Result};

pub const HEADER_BYTES: usize = 20;
const CHECKSUM_AT: usize = 12;

/// One kind of file.
#[derive(Debug, Clone, Copy)]
pub struct Format {
    /// For messages, such as "asset".
    pub name: &'static str,
    pub magic: [u8; 4],
    /// The one that is written. Files from 1 up to it are opened.
    pub version: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    /// It does not start with the format's magic number.
    Unrecognized,
    /// It ends before its header says that it does.
    CutOff { length: usize, expected: u64 },
    /// Its checksum does not match, or more bytes follow its end.
    Damaged,
    /// A later release wrote it.
    Newer { version: u32, supported: u32 },
    /// Its checksum matches, but this part of its contents cannot be true.
    Malformed(&'static str),
}

impl Fault {
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Unrecognized => "file/unrecognized",
            Self::CutOff { .. } => "file/cut-off",
            Self::Damaged => "file/damaged",
            Self::Newer { .. } => "file/newer",
            Self::Malformed(_) => "file/malformed",
        }
    }

    pub(crate) fn describe(self, name: &str, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unrecognized => write!(f, "These bytes are not a Spall {name}."),
            Self::CutOff { length, expected } => {
                write!(f, "The {name} is cut off: it has {length} bytes, and needs {expected}.")
            }
            Self::Damaged => write!(f, "The {name} is damaged: its checksum does not match."),
            Self::Newer { version, supported } => write!(
                f,
                "The {name} has the newer format version {version}, and this release reads up to {supported}. Update Spall."
            ),
            Self::Malformed(what) => write!(f, "The {name} is malformed, in its {what}."),
        }
    }
}

impl Format {
    /// The file whose body `fill` writes. The body must be under 4 GB.
    pub fn write(self, fill: impl FnOnce(&mut Writer)) -> Vec<u8> {
        let mut writer = Writer(Vec::new());
        writer.0.extend(self.magic);
        writer.pod(self.version);
        writer.0.resize(HEADER_BYTES, 0);
        fill(&mut writer);
        seal(&mut writer.0);
        writer.0
    }

    /// Checks the envelope, and gives a reader of the body.
    pub fn open(self, file: &[u8]) -> Result<Reader<'_>> {
        let refuse = |fault| Err(Error::File { name: self.name, fault });
        if !file.iter().zip(self.magic).all(|(&byte, expected)| byte == expected) {
            return refuse(Fault::Unrecognized);
        }
        if file.len() < HEADER_BYTES {
            return refuse(Fault::CutOff { length: file.len(), expected: HEADER_BYTES as u64 });
        }
        let mut reader = Reader { rest: &file[4..], name: self.name, version: 0 };
        let (version, length, stored): (u32, u32, u64) = (reader.pod()?, reader.pod()?, reader.pod()?);
        let expected = u64::from(length) + HEADER_BYTES as u64;
        if version > self.version {
            refuse(Fault::Newer { version, supported: self.version })
        } else if (file.len() as u64) < expected {
            refuse(Fault::CutOff { length: file.len(), expected })
        } else if file.len() as u64 > expected || version == 0 || stored != checksum(file) {
            refuse(Fault::Damaged)
        } else {
            Ok(Reader { version, ..reader })
        }
    }
}

fn checksum(file: &[u8]) -> u64 {
    xxh64(&file[HEADER_BYTES..], xxh64(&file[..CHECKSUM_AT], 0))
}

/// Sets the length and the checksum in the header that `file` starts with. Fuzzers use it to get past the envelope.
pub fn seal(file: &mut [u8]) {
    let length = (file.len() - HEADER_BYTES) as u32;
    file[8..CHECKSUM_AT].copy_from_slice(&length.to_le_bytes());
    let checksum = checksum(file);
    file[CHECKSUM_AT..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
}

/// Each method has a twin of the same name in `Reader`.
pub struct Writer(Vec<u8>);

impl Writer {
    /// As it lies in memory.
    pub fn pod<T: Pod>(&mut self, value: T) {
        self.bytes(bytemuck::bytes_of(&value));
    }

    /// With no length before them.
    #[inline(never)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// LEB128: seven bits a byte, lowest first.
    #[inline(never)]
    pub fn varint(&mut self, mut value: u32) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    pub fn count(&mut self, count: usize) {
        self.varint(count as u32);
    }

    pub fn flag(&mut self, flag: bool) {
        self.varint(flag.into());
    }

    pub fn list<T: Pod>(&mut self, items: &[T]) {
        self.count(items.len());
        self.bytes(bytemuck::cast_slice(items));
    }

    pub fn string(&mut self, text: &str) {
        self.list(text.as_bytes());
    }

    /// A tag, a 32-bit length, and what `fill` writes.
    pub fn section(&mut self, tag: [u8; 4], fill: impl FnOnce(&mut Self)) {
        self.pod([tag, [0; 4]]);
        let start = self.0.len();
        fill(self);
        let length = (self.0.len() - start) as u32;
        self.0[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }
}

/// Never reads past its end, and never allocates more than the bytes that it has left.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    rest: &'a [u8],
    name: &'static str,
    /// Of the file.
    pub version: u32,
}

impl<'a> Reader<'a> {
    /// `what` completes "The asset is malformed, in its …".
    pub fn malformed(&self, what: &'static str) -> Error {
        Error::File { name: self.name, fault: Fault::Malformed(what) }
    }

    pub fn check(&self, is_sound: bool, what: &'static str) -> Result<()> {
        if is_sound { Ok(()) } else { Err(self.malformed(what)) }
    }

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// Refuses bytes that are left over.
    pub fn finish(self) -> Result<()> {
        self.check(self.rest.is_empty(), "lengths")
    }

    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        let (bytes, rest) = self.rest.split_at_checked(length).ok_or_else(|| self.malformed("lengths"))?;
        self.rest = rest;
        Ok(bytes)
    }

    /// Floats in it may be NaN.
    pub fn pod<T: Pod>(&mut self) -> Result<T> {
        self.bytes(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    /// What `Writer::pod` wrote of a type made of `f64`s. NaN, and any number larger in size than `limit`, is refused.
    pub fn floats<T: Pod>(&mut self, limit: f64) -> Result<T> {
        let bytes = self.bytes(size_of::<T>())?;
        let is_sound = bytes.as_chunks().0.iter().all(|&value| f64::from_le_bytes(value).abs() <= limit);
        self.check(is_sound, "numbers").map(|()| bytemuck::pod_read_unaligned(bytes))
    }

    #[inline]
    pub fn varint(&mut self) -> Result<u32> {
        match self.rest {
            &[byte, ref rest @ ..] if byte < 0x80 => {
                self.rest = rest;
                Ok(byte.into())
            }
            _ => self.long_varint(),
        }
    }

    #[inline(never)]
    fn long_varint(&mut self) -> Result<u32> {
        let mut value = 0;
        for (at, &byte) in self.rest.iter().take(5).enumerate() {
            value |= u64::from(byte & 0x7f) << (7 * at);
            if byte < 0x80 {
                self.rest = &self.rest[at + 1..];
                return u32::try_from(value).map_err(|_| self.malformed("numbers"));
            }
        }
        Err(self.malformed("numbers"))
    }

    /// A varint that is below `end`.
    #[inline(never)]
    pub fn index(&mut self, end: usize) -> Result<u32> {
        let index = self.varint()?;
        self.check((index as usize) < end, "indices").map(|()| index)
    }

    /// Of items that follow and take at least `bytes_each`, so it is safe to allocate for.
    pub fn count(&mut self, bytes_each: usize) -> Result<usize> {
        let count = self.varint()? as usize;
        self.check(count <= self.rest.len() / bytes_each.max(1), "lengths").map(|()| count)
    }

    pub fn flag(&mut self) -> Result<bool> {
        self.index(2).map(|flag| flag == 1)
    }

    /// Floats in it may be NaN.
    pub fn list<T: Pod>(&mut self) -> Result<Vec<T>> {
        let count = self.count(size_of::<T>())?;
        self.bytes(count * size_of::<T>()).map(bytemuck::pod_collect_to_vec)
    }

    #[inline(never)]
    pub fn string(&mut self) -> Result<&'a str> {
        let length = self.count(1)?;
        str::from_utf8(self.bytes(length)?).map_err(|_| self.malformed("text"))
    }

    /// The first section with this tag, where all that is left is sections. Others are passed over.
    #[inline(never)]
    pub fn section(mut self, tag: [u8; 4]) -> Result<Option<Self>> {
        while !self.rest.is_empty() {
            let (found, length): ([u8; 4], u32) = (self.pod()?, self.pod()?);
            let rest = self.bytes(length as usize)?;
            if found == tag {
                return Ok(Some(Self { rest, ..self }));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests;
