//! Everything that the core can refuse, with a stable code for each kind.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq)]
pub enum Error {
    /// The mesh has no triangle with three distinct corners.
    EmptyMesh,
    /// An array holds NaN or an infinity.
    NotFinite { array: String, index: usize },
    /// An index names a vertex that the mesh does not have.
    IndexOutOfRange { at: usize, index: u32, vertices: usize },
    /// An attribute does not have one item for each vertex.
    AttributeLength { name: String, length: usize, expected: usize },
    /// A material group reaches past the last triangle.
    GroupOutOfRange { group: usize, triangles: usize },
    /// A piece that is to be cut again is not closed.
    NotClosed,
    /// Every triangle of the mesh is a line.
    NoVolume,
    /// A count or a coordinate is past one of the values in `limits`.
    TooLarge { what: &'static str, limit: u64 },
    /// An option's value is outside its range.
    BadOption { name: &'static str, expected: &'static str },
    /// Rounding defeated every attempt at a cut.
    CutFailed,
    /// A sound checkpoint is of an object that differs from this one in the way named.
    WrongCheckpoint(&'static str),
    /// A stored asset or save cannot be opened.
    File { name: &'static str, fault: crate::container::Fault },
}

impl Error {
    pub fn code(&self) -> &'static str {
        match self {
            Self::EmptyMesh => "mesh/empty",
            Self::NotFinite { .. } => "mesh/not-finite",
            Self::IndexOutOfRange { .. } => "mesh/index-out-of-range",
            Self::AttributeLength { .. } => "mesh/attribute-length",
            Self::GroupOutOfRange { .. } => "mesh/group-out-of-range",
            Self::NotClosed => "mesh/not-closed",
            Self::NoVolume => "mesh/no-volume",
            Self::TooLarge { .. } => "limit/exceeded",
            Self::BadOption { .. } => "options/invalid",
            Self::CutFailed => "cut/failed",
            Self::WrongCheckpoint(_) => "checkpoint/wrong-object",
            Self::File { fault, .. } => fault.code(),
        }
    }

    pub fn check_limit(what: &'static str, count: usize, limit: usize) -> Result<()> {
        if count > limit { Err(Self::TooLarge { what, limit: limit as u64 }) } else { Ok(()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyMesh => f.write_str("The mesh is empty: it has no triangle with three distinct corners."),
            Self::NotFinite { array, index } => write!(f, "{array}[{index}] is NaN or infinite."),
            Self::IndexOutOfRange { at, index, vertices } => {
                write!(f, "indices[{at}] is {index}, but the mesh has {vertices} vertices.")
            }
            Self::AttributeLength { name, length, expected } => {
                write!(f, "The attribute \"{name}\" has {length} numbers, but the mesh's vertices need {expected}.")
            }
            Self::GroupOutOfRange { group, triangles } => {
                write!(f, "groups[{group}] reaches past the mesh's {triangles} triangles.")
            }
            Self::NotClosed => f.write_str("The mesh is not closed: it has holes or faces that are wound both ways."),
            Self::NoVolume => f.write_str("The mesh has no area: all its triangles are lines."),
            Self::TooLarge { what, limit } => write!(f, "Past the limit for {what}, which is {limit}."),
            Self::BadOption { name, expected } => write!(f, "\"{name}\" must be {expected}."),
            Self::WrongCheckpoint(what) => write!(f, "The checkpoint is of an object with {what}."),
            Self::File { name, fault } => fault.describe(name, f),
            Self::CutFailed => f.write_str(
                "Rounding spoiled every attempt at this cut. Move the mesh and its sites nearer to the origin.",
            ),
        }
    }
}

impl std::error::Error for Error {}
