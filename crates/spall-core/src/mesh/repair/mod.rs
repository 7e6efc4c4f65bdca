//! Turns any triangles into closed shells, without taking any away or changing how the outside looks.
//!
//! Shells that are sound pass untouched. The rest have their seams welded and their doubled faces set aside, and are
//! split into patches that each face one way. A patch that is still open is then filled or thickened.

mod choice;
mod doubles;
mod edges;
mod fill;
mod outline;
mod patches;
mod probe;
mod seams;
mod thicken;

use super::shells::Shell;
use super::{Interior, Surface, Triangle};
use crate::bounds::Bounds;
use choice::{Closing, Open};
use patches::Patch;

/// What to do with a shell that has a boundary.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum OpenShells {
    /// Whichever fits each shell.
    #[default]
    Auto,
    /// Flat shells are thickened all the same.
    Fill,
    Thicken,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Repair {
    pub open_shells: OpenShells,
    /// Of a thickened sheet. By default it follows the sheet's size.
    pub thickness: Option<f64>,
    /// Whether shells that touch or overlap inside a cell stay separate pieces.
    pub keep_shells_apart: bool,
}

/// What a repair found and did.
#[derive(Debug, Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Repairs {
    pub seams_welded: u32,
    pub doubled_faces: u32,
    pub faces_flipped: u32,
    pub holes_filled: u32,
    pub sheets_thickened: u32,
    /// Separate solids. Where they touch, each piece takes its share of them all.
    pub shells: u32,
}

/// A fill under this share of its shell's area only seals cracks, such as those at T-junctions.
const CRACK_SHARE: f64 = 0.02;

impl Shell {
    /// A closed surface has about twice as many triangles as points. Many more hint at doubled faces.
    pub(super) fn is_sound(&self) -> bool {
        self.closed
            && 10 * self.triangles.len() <= 22 * self.point_count
            && self.volume.abs() > 4.0 * self.bounds.rounding() * self.bounds.size().length_squared()
    }

    pub(super) fn has_volume(&self) -> bool {
        self.volume.abs() > 1e-12 * self.bounds.diagonal() * self.bounds.size().length_squared()
    }
}

/// Leaves every shell of `surface` closed.
pub(super) fn close_shells(surface: &mut Surface, shells: &[Shell], interior: &Interior, repair: Repair) -> Repairs {
    let bounds = shells.iter().fold(Bounds::EMPTY, |bounds, shell| bounds.union(shell.bounds));
    let all = std::mem::take(&mut surface.triangles);
    let mut suspects = Vec::new();
    for shell in shells {
        let list = if shell.is_sound() { &mut surface.triangles } else { &mut suspects };
        list.extend_from_slice(&all[shell.triangles.clone()]);
    }
    drop(all);

    let mut report = Repairs { seams_welded: seams::weld(surface, &mut suspects, &bounds), ..Repairs::default() };
    let faces = doubles::set_aside(surface, &suspects, &mut report);
    let mut open = Vec::new();
    for group in patches::find(surface, faces, &mut report) {
        sort_out(surface, group, &bounds, &mut open, &mut report);
    }

    let closings = choice::choose(surface, &mut open, &bounds, repair, &mut report);
    for (Open { patch, fill }, closing) in open.into_iter().zip(closings) {
        match closing {
            Closing::Fill { recess } => {
                report.holes_filled += fill.loops.len() as u32;
                fill.add_to(surface, &patch, interior, recess);
                patch.add_to(surface);
            }
            Closing::Thicken { thickness } => {
                report.sheets_thickened += 1;
                thicken::thicken(surface, &patch, thickness);
            }
        }
    }
    report
}

/// The last resort, for a tangle whose closed shells enclose as much backward as forward.
pub(super) fn thicken_each_face(surface: &mut Surface, shells: &[Shell], report: &mut Repairs) {
    let triangles = std::mem::take(&mut surface.triangles);
    for shell in shells {
        for &front in &triangles[shell.triangles.clone()] {
            let [a, b, c] = surface.points_of(&front);
            let patch =
                Patch { faces: vec![Face { front, back: None }], boundary: vec![[a, b], [b, c], [c, a]], area: 0.0 };
            thicken::thicken(surface, &patch, choice::THICKNESS * shell.bounds.diagonal());
            report.sheets_thickened += 1;
        }
    }
}

/// Adds a group of patches to the surface if it is closed, and otherwise to `open`: whole if it has only cracks.
fn sort_out(surface: &mut Surface, mut group: Vec<Patch>, bounds: &Bounds, open: &mut Vec<Open>, report: &mut Repairs) {
    if group.len() > 1 {
        let whole = Open::new(surface, Patch::join(&group));
        if whole.fill.area <= CRACK_SHARE * whole.patch.area && whole.has_volume(surface, bounds) {
            group = vec![whole.patch];
        }
    }
    for mut patch in group {
        if !patch.boundary.is_empty() {
            open.push(Open::new(surface, patch));
            continue;
        }
        if patch.is_two_sided() && patch.volume(surface, bounds.center()) < 0.0 {
            report.faces_flipped += patch.flip(surface);
        }
        patch.add_to(surface);
    }
}

/// A place on the surface, seen from one side or from both.
#[derive(Clone, Copy)]
struct Face {
    front: Triangle,
    back: Option<Triangle>,
}

#[cfg(test)]
mod tests;
