//! Arranges closed shells into parts: an outer shell that faces out, with the cavities inside it.

use std::ops::Range;

use super::ray::winding_number;
use super::shells::{Shell, find_shells};
use super::{Interior, Mesh, Repair, Repairs, Surface};
use crate::bounds::Bounds;
use crate::buckets::Buckets;
use crate::{Error, Result};

/// A closed, welded mesh that is ready to cut.
#[derive(Clone)]
pub struct Solid {
    pub(crate) surface: Surface,
    /// Each part's triangles. Parts share no point, and may overlap.
    pub(crate) parts: Vec<Range<usize>>,
    pub bounds: Bounds,
    /// Where parts overlap, each of them counts.
    pub volume: f64,
    pub interior: Interior,
    pub repairs: Repairs,
}

impl Solid {
    /// Makes a solid of a mesh from outside. New faces get `interior_material`.
    pub fn new(mesh: Mesh, interior_material: u32, _repair: Repair) -> Result<Self> {
        mesh.validate()?;
        let surface = Surface::weld(mesh);
        let interior = Interior::new(&surface, interior_material);
        Self::from_closed(surface, interior)
    }

    /// Makes a solid of a piece of an earlier cut, to cut it again. Its new faces match its old ones.
    pub fn of_piece(mesh: Mesh, interior: &Interior) -> Result<Self> {
        Self::from_closed(Surface::weld(mesh), interior.clone())
    }

    fn from_closed(mut surface: Surface, interior: Interior) -> Result<Self> {
        if surface.triangles.is_empty() {
            return Err(Error::EmptyMesh);
        }
        let shells = find_shells(&mut surface);
        if !shells.iter().all(|shell| shell.closed) {
            return Err(Error::NotClosed);
        }
        Self::from_shells(surface, shells, interior)
    }

    fn from_shells(mut surface: Surface, mut shells: Vec<Shell>, interior: Interior) -> Result<Self> {
        let outer_of = nest(&mut surface, &mut shells);
        let bounds = shells.iter().fold(Bounds::EMPTY, |bounds, shell| bounds.union(shell.bounds));
        let volume: f64 = shells.iter().map(|shell| shell.volume).sum();
        if volume <= 1e-12 * bounds.diagonal() * bounds.size().length_squared() {
            return Err(Error::NoVolume);
        }
        if let [only] = &shells[..] {
            return Ok(Self {
                surface,
                parts: vec![only.triangles.clone()],
                bounds,
                volume,
                interior,
                repairs: Repairs::default(),
            });
        }

        let mut triangles = Vec::with_capacity(surface.triangles.len());
        let mut parts = Vec::new();
        for members in Buckets::of_labels(shells.len(), &outer_of).iter().filter(|members| !members.is_empty()) {
            let start = triangles.len();
            for &shell in members {
                triangles.extend_from_slice(&surface.triangles[shells[shell as usize].triangles.clone()]);
            }
            parts.push(start..triangles.len());
        }
        surface.triangles = triangles;
        Ok(Self { surface, parts, bounds, volume, interior, repairs: Repairs::default() })
    }
}

/// For each shell, the outer shell of its part. A shell that faces in and is inside nothing is turned outward,
/// along with all that it holds.
fn nest(surface: &mut Surface, shells: &mut [Shell]) -> Vec<u32> {
    let mut outer_of: Vec<u32> = (0..shells.len() as u32).collect();
    if shells.iter().all(|shell| shell.volume >= 0.0) {
        return outer_of;
    }
    let mut largest_first: Vec<usize> = (0..shells.len()).collect();
    crate::sort::by_float(&mut largest_first, |&shell| -shells[shell].volume.abs());

    let mut flipped = vec![false; shells.len()];
    for (rank, &shell) in largest_first.iter().enumerate() {
        let mut larger = largest_first[..rank].iter().rev().copied();
        let holder = larger.find(|&other| holds(surface, &shells[other], &shells[shell]));
        let faces_in = shells[shell].volume < 0.0;
        match holder {
            Some(holder) if shells[holder].volume > 0.0 && faces_in != flipped[holder] => {
                outer_of[shell] = holder as u32;
                flipped[shell] = flipped[holder];
            }
            _ => flipped[shell] = faces_in,
        }
        if flipped[shell] {
            Surface::flip(&mut surface.triangles[shells[shell].triangles.clone()]);
            shells[shell].volume = -shells[shell].volume;
        }
    }
    outer_of
}

/// Judged by a spread of the inner shell's faces.
fn holds(surface: &Surface, outer: &Shell, inner: &Shell) -> bool {
    const SAMPLES: usize = 8;
    let wall = surface.triangles[outer.triangles.clone()].iter().map(|triangle| surface.corners(triangle));
    let faces = &surface.triangles[inner.triangles.clone()];
    outer.bounds.contains(&inner.bounds)
        && faces.iter().step_by(faces.len().div_ceil(SAMPLES)).all(|triangle| {
            let [a, b, c] = surface.corners(triangle);
            winding_number(wall.clone(), 0.31 * a + 0.33 * b + 0.36 * c) != 0
        })
}
