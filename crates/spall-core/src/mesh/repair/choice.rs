//! Chooses between filling and thickening each open patch, by what the fill would look like.
//!
//! A fill is right where nobody sees it, or where it closes a modest gap onto nothing. It is wrong where it would
//! hide other faces, or stop up a vessel or a pipe.

use super::fill::Fill;
use super::patches::{Patch, cone_volume};
use super::probe::{self, Probe};
use super::{OpenShells, Repair, Repairs};
use crate::bounds::Bounds;
use crate::mesh::{Surface, Triangle};

/// Of a sheet's size.
pub const THICKNESS: f64 = 0.01;
/// Of the mesh's size: faces nearer to each other than this flicker.
const FLICKER_GAP: f64 = 5e-4;
/// Shares of a patch's area. A box that lacks one side has a fill of a fifth.
const MOST_VISIBLE: f64 = 0.3;
const MOST_HIDING: f64 = 0.01;
/// A bent fill nearly as large as its patch runs close to it, and likely through it.
const MOST_BENT: f64 = 0.7;
/// An opening with this many corners was drawn round, on purpose.
const ROUND_CORNERS: usize = 6;

pub struct Open {
    pub patch: Patch,
    pub fill: Fill,
}

pub enum Closing {
    Fill { recess: f64 },
    Thicken { thickness: f64 },
}

impl Open {
    pub fn new(surface: &Surface, patch: Patch) -> Self {
        Self { fill: Fill::new(&patch, &surface.points), patch }
    }

    fn filled_volume(&self, surface: &Surface, bounds: &Bounds) -> f64 {
        self.patch.volume(surface, bounds.center()) + cone_volume(self.fill.corners(&surface.points), bounds.center())
    }

    pub fn has_volume(&self, surface: &Surface, bounds: &Bounds) -> bool {
        self.filled_volume(surface, bounds).abs() > 4.0 * bounds.rounding() * self.patch.area
    }

    fn is_nearly_closed(&self) -> bool {
        self.fill.area <= MOST_VISIBLE * self.patch.area
    }
}

/// Also turns outward the patches that are inside out.
pub fn choose(
    surface: &mut Surface,
    open: &mut [Open],
    bounds: &Bounds,
    repair: Repair,
    report: &mut Repairs,
) -> Vec<Closing> {
    // In a mesh that is right side out, a patch that looks inward is a recess or an inner wall, and is meant to.
    let closed_volume =
        cone_volume(surface.triangles.iter().map(|triangle| surface.corners(triangle)), bounds.center());
    let volumes: Vec<f64> = open.iter().map(|one| one.filled_volume(surface, bounds)).collect();
    let is_inside_out = closed_volume + volumes.iter().sum::<f64>() < 0.0;
    for (one, _) in open.iter_mut().zip(&volumes).filter(|(_, volume)| **volume < 0.0) {
        let is_sealed = one.fill.area <= super::CRACK_SHARE * one.patch.area;
        if one.patch.is_two_sided()
            || (is_inside_out && one.is_nearly_closed())
            || (repair.open_shells == OpenShells::Fill && !is_sealed)
        {
            report.faces_flipped += one.patch.flip(surface);
            one.fill.flip();
        }
    }

    let spread = |one: &Open| {
        let on_fill =
            probe::spread(one.fill.corners(&surface.points), one.fill.area, (16 * one.fill.loops.len()).min(128));
        [on_fill, probe::spread(one.patch.corners(surface), one.patch.area, 16)]
    };
    let mut probes: Vec<[Vec<Probe>; 2]> = open.iter().map(spread).collect();
    let fronts = open.iter().flat_map(|one| &one.patch.faces).map(|face| face.front);
    let triangles: Vec<Triangle> = surface.triangles.iter().copied().chain(fronts).collect();
    probe::cast(surface, &triangles, probes.iter_mut().flatten().flatten().collect());

    let closing = |(one, [on_fill, on_patch]): (&Open, &[Vec<Probe>; 2])| {
        let judge =
            Judge { one, on_fill, bounds, own_bounds: one.patch.bounds(surface), gap: FLICKER_GAP * bounds.diagonal() };
        let thickness = judge.thickness(on_patch);
        let volume = one.filled_volume(surface, bounds);
        // Closing the cracks of an inner wall makes a cavity.
        let is_sealed = one.fill.area <= 1e-3 * one.patch.area && one.has_volume(surface, bounds);
        let fills = match repair.open_shells {
            OpenShells::Auto => volume > thickness * one.patch.area && judge.fill_looks_right(),
            OpenShells::Fill => volume > 0.1 * thickness * one.patch.area,
            OpenShells::Thicken => false,
        };
        if fills || (is_sealed && repair.open_shells != OpenShells::Thicken && !judge.is_vessel()) {
            Closing::Fill { recess: judge.recess(volume) }
        } else {
            Closing::Thicken { thickness: repair.thickness.unwrap_or(thickness).max(16.0 * bounds.rounding()) }
        }
    };
    open.iter().zip(&probes).map(closing).collect()
}

struct Judge<'a> {
    one: &'a Open,
    on_fill: &'a [Probe],
    bounds: &'a Bounds,
    own_bounds: Bounds,
    gap: f64,
}

impl Judge<'_> {
    /// No more than half the way to the next surface that looks the other way, which it would come through.
    fn thickness(&self, on_patch: &[Probe]) -> f64 {
        let usual = THICKNESS * self.own_bounds.diagonal();
        let far_sides = on_patch.iter().filter_map(|probe| probe.behind(8.0 * self.bounds.rounding()));
        let room = far_sides.filter(|hit| !hit.faces_along).map(|hit| -0.5 * hit.distance);
        room.fold(usual, f64::min).max(0.1 * usual)
    }

    /// What a model stands on is never seen.
    fn is_visible(&self, probe: &Probe) -> bool {
        let is_underside = probe.normal.y < -0.7 && probe.position.y - self.bounds.min.y < 0.1 * self.bounds.size().y;
        !is_underside && probe.hits.iter().all(|hit| hit.distance < -self.gap)
    }

    fn fill_looks_right(&self) -> bool {
        let Open { patch, fill } = self.one;
        let visible = self.on_fill.iter().filter(|probe| self.is_visible(probe));
        let hiding = visible.clone().filter(|probe| probe.behind(self.gap).is_some_and(|hit| hit.faces_along));
        visible.map(|probe| probe.area).sum::<f64>() <= MOST_VISIBLE * patch.area
            && hiding.map(|probe| probe.area).sum::<f64>() <= MOST_HIDING * patch.area
            && (fill.area <= MOST_BENT * patch.area || fill.loops.iter().all(|outline| outline.is_flat))
            && !self.is_vessel()
    }

    /// Whether it has a round mouth at its top, or two round ends, in plain sight.
    fn is_vessel(&self) -> bool {
        let fill = &self.one.fill;
        // Loops inside each other are the cut edge of a thick wall.
        let is_ring = fill.area < 0.9 * fill.loops.iter().map(|outline| outline.area).sum::<f64>();
        let round = fill.loops.iter().filter(|outline| outline.is_flat && outline.corner_count >= ROUND_CORNERS);
        let mouths = round.filter(|outline| {
            let near = outline.bounds.grown(self.gap);
            let mut inside = self.on_fill.iter().filter(|probe| near.distance_to(probe.position) == 0.0);
            inside.any(|probe| self.is_visible(probe))
        });
        let top = self.own_bounds.max.y - 0.1 * self.own_bounds.size().y;
        !is_ring
            && (mouths.clone().any(|mouth| mouth.normal.y > 0.7 && mouth.bounds.max.y >= top) || mouths.count() == 2)
    }

    fn recess(&self, volume: f64) -> f64 {
        let has_lid = |probe: &Probe| probe.hits.iter().any(|hit| hit.faces_along && hit.distance.abs() < self.gap);
        let is_crack = self.one.fill.area <= 1e-3 * self.one.patch.area;
        if !is_crack && self.on_fill.iter().any(has_lid) {
            (3.0 * self.gap).min(0.3 * volume / self.one.patch.area)
        } else {
            0.0
        }
    }
}
