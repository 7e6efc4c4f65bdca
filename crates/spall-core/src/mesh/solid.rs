//! Arranges closed shells into parts: an outer shell that faces out, with the cavities inside it.

use std::ops::Range;

use super::ray::winding_number;
use super::repair::{close_shells, thicken_each_face};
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
    /// Whether parts that touch inside a cell become one piece.
    pub(crate) merges_parts: bool,
    /// Whether all its points are on one shell.
    pub(crate) is_one_shell: bool,
    pub bounds: Bounds,
    /// Where parts overlap, each of them counts.
    pub volume: f64,
    pub interior: Interior,
    pub repairs: Repairs,
}

impl Solid {
    /// Makes a solid of any mesh. New faces get `interior_material`.
    pub fn new(mesh: Mesh, interior_material: u32, repair: Repair) -> Result<Self> {
        mesh.validate()?;
        let mut surface = Surface::weld(mesh);
        let interior = Interior::new(&surface, interior_material);
        let (mut shells, mut repairs) = (find_shells(&mut surface), Repairs::default());
        if !shells.iter().all(Shell::is_sound) {
            repairs = close_shells(&mut surface, &shells, &interior, repair);
            shells = find_shells(&mut surface);
            if !shells.iter().any(Shell::has_volume) {
                thicken_each_face(&mut surface, &shells, &mut repairs);
                shells = find_shells(&mut surface);
            }
        }
        let solid = Self::from_shells(surface, shells, interior, repairs)?;
        Ok(Self { merges_parts: !repair.keep_shells_apart, ..solid })
    }

    /// Makes a solid of a piece of an earlier cut, to cut it again. Its new faces match its old ones.
    pub fn of_piece(mesh: Mesh, interior: &Interior) -> Result<Self> {
        let mut surface = Surface::weld(mesh);
        let shells = find_shells(&mut surface);
        Self::from_shells(surface, shells, interior.clone(), Repairs::default())
    }

    /// The same where the first cut's interior is not known. It is worked out from the chunk's own faces.
    pub fn of_chunk(mesh: Mesh, interior_material: u32) -> Result<Self> {
        let mut surface = Surface::weld(mesh);
        let (interior, shells) = (Interior::new(&surface, interior_material), find_shells(&mut surface));
        Self::from_shells(surface, shells, interior, Repairs::default())
    }

    fn from_shells(
        mut surface: Surface,
        mut shells: Vec<Shell>,
        interior: Interior,
        mut repairs: Repairs,
    ) -> Result<Self> {
        if shells.is_empty() {
            return Err(Error::EmptyMesh);
        }
        if !shells.iter().all(|shell| shell.closed) {
            return Err(Error::NotClosed);
        }
        let outer_of = nest(&mut surface, &mut shells, &mut repairs);
        let bounds = shells.iter().fold(Bounds::EMPTY, |bounds, shell| bounds.union(shell.bounds));
        let volume: f64 = shells.iter().map(|shell| shell.volume).sum();
        if volume <= 1e-14 * bounds.diagonal() * bounds.size().length_squared() {
            return Err(Error::NoVolume);
        }
        let parts = gather_parts(&mut surface, &shells, &outer_of);
        repairs.shells = parts.len() as u32;
        let is_one_shell = shells[0].point_count == surface.points.len();
        Ok(Self { surface, parts, merges_parts: true, is_one_shell, bounds, volume, interior, repairs })
    }
}

/// Puts the triangles of each outer shell and its cavities together.
fn gather_parts(surface: &mut Surface, shells: &[Shell], outer_of: &[u32]) -> Vec<Range<usize>> {
    if outer_of.iter().zip(0..).all(|(&outer, shell)| outer == shell) {
        return shells.iter().map(|shell| shell.triangles.clone()).collect();
    }
    let (mut triangles, mut parts) = (Vec::with_capacity(surface.triangles.len()), Vec::new());
    for members in Buckets::of_labels(shells.len(), outer_of).iter().filter(|members| !members.is_empty()) {
        let start = triangles.len();
        for &shell in members {
            triangles.extend_from_slice(&surface.triangles[shells[shell as usize].triangles.clone()]);
        }
        parts.push(start..triangles.len());
    }
    surface.triangles = triangles;
    parts
}

/// For each shell, the outer shell of its part. A shell that faces in and is inside nothing is turned outward,
/// along with all that it holds.
fn nest(surface: &mut Surface, shells: &mut [Shell], repairs: &mut Repairs) -> Vec<u32> {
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
            let mut turned = surface.triangles[shells[shell].triangles.clone()].to_vec();
            surface.flip(&mut turned);
            surface.triangles[shells[shell].triangles.clone()].copy_from_slice(&turned);
            repairs.faces_flipped += turned.len() as u32;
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
