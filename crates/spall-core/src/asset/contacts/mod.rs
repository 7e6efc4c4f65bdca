//! Finds the bonds between closed meshes that were not cut from one solid.

mod facing;
mod sinking;

use std::cell::OnceCell;

use glam::DVec3;

use super::Bond;
use crate::bounds::Bounds;
use crate::box_tree::BoxTree;
use crate::mesh::{Corners, Mass, Mesh, area_vector};
use crate::sort;
pub(super) use facing::Polygon;

/// A bond for each two of `meshes` whose faces oppose each other within `gap`, or that sink into each other.
/// Meshes that meet only along an edge or at a corner get none. The bonds are in order of `between`.
pub fn find_bonds(meshes: &[&Mesh], gap: f64) -> Vec<Bond> {
    find(meshes, gap, true, None)
}

/// Only the bonds from the meshes before `split` to those from it on.
pub fn find_bonds_across(meshes: &[&Mesh], split: usize, gap: f64) -> Vec<Bond> {
    find(meshes, gap, true, Some(split))
}

/// The same for the pieces of one solid, which cannot sink into each other.
pub(super) fn find_bonds_of_pieces(meshes: &[&Mesh], gap: f64) -> Vec<Bond> {
    find(meshes, gap, false, None)
}

fn find(meshes: &[&Mesh], gap: f64, may_sink: bool, split: Option<usize>) -> Vec<Bond> {
    let mut parts: Vec<Part> = meshes.iter().map(|mesh| Part::new(mesh)).collect();
    let tree = BoxTree::new(parts.iter().map(|part| part.bounds));
    let mut bonds = Vec::new();
    for first in 0..split.unwrap_or(parts.len()) {
        let part = &parts[first];
        let mut near = tree.overlapping(&part.bounds.grown(gap + 2.0 * part.bounds.rounding()));
        near.retain(|&second| second as usize >= split.unwrap_or(first + 1));
        sort::by_integer(&mut near, |&second| second.into());
        for second in near {
            let bond = bond_between(part, &parts[second as usize], gap, may_sink);
            bonds.extend(bond.map(|bond| Bond { between: [first as u32, second], ..bond }));
        }
        parts[first].tree.take();
    }
    bonds
}

struct Part<'a> {
    mesh: &'a Mesh,
    bounds: Bounds,
    /// Twice the volume over the area: a sheet's thickness, or a third of a cube's side.
    thickness: f64,
    tree: OnceCell<BoxTree>,
}

impl<'a> Part<'a> {
    fn new(mesh: &'a Mesh) -> Self {
        let bounds = mesh.bounds();
        let area: f64 = mesh.corners().map(|corners| area_vector(corners).length()).sum();
        let volume = Mass::of_triangles(mesh.corners(), bounds.center()).volume;
        Self { mesh, bounds, thickness: 2.0 * volume.abs() / area.max(f64::MIN_POSITIVE), tree: OnceCell::new() }
    }

    #[inline(never)]
    fn tree(&self) -> &BoxTree {
        self.tree.get_or_init(|| BoxTree::new(self.mesh.corners().map(Bounds::of)))
    }

    #[inline(never)]
    fn corners(&self, triangle: u32) -> Corners {
        self.mesh.triangles[triangle as usize].map(|vertex| self.mesh.positions[vertex as usize].as_dvec3())
    }
}

/// Where two parts meet.
struct Patch {
    area: f64,
    centroid: DVec3,
    normal: DVec3,
    /// How far the two surfaces are from each other, whether apart or sunk.
    depth: f64,
    bounds: Bounds,
}

fn bond_between(first: &Part, second: &Part, gap: f64, may_sink: bool) -> Option<Bond> {
    let noise = first.bounds.rounding().max(second.bounds.rounding());
    let (gap, thickness) = (gap + noise, first.thickness.min(second.thickness));
    // An edge that is a little off leaves a strip about as wide as it is off.
    let is_face = |patch: &Patch| {
        let least_width = (2.5 * patch.depth).min(2.0 * gap).min(0.25 * thickness).max(noise);
        patch.area > least_width * patch.bounds.diagonal()
    };
    // Any deeper, and the far sides of two thin parts would count as facing each other.
    let meeting = facing::meet(first, second, gap, gap.min(0.5 * thickness).max(noise), noise, may_sink);
    let facing = Some(meeting.patch).filter(is_face);
    let is_whole_story =
        facing.as_ref().is_some_and(|patch| !meeting.goes_deeper && patch.bounds.grown(gap).contains(&meeting.seam));
    let sunk = if is_whole_story || !may_sink {
        None
    } else {
        sinking::overlap(first, second, meeting.seam, noise).filter(is_face)
    };
    let patch = match (facing, sunk) {
        // The overlap is only sampled, so it must win clearly.
        (Some(facing), Some(sunk)) if sunk.area > 1.1 * facing.area => sunk,
        (facing, sunk) => facing.or(sunk)?,
    };
    let normal = patch.normal.try_normalize().or((second.bounds.center() - first.bounds.center()).try_normalize());
    Some(Bond { between: [0; 2], area: patch.area, centroid: patch.centroid, normal: normal.unwrap_or(DVec3::Y) })
}
