//! The bond between parts that sink into each other, from grids of lines through the space that both hold.

use glam::{DVec2, DVec3};

use super::{Part, Patch};
use crate::bounds::Bounds;
use crate::mesh::ray::{across, pierce};
use crate::sort;

/// Along each side of each of the three grids.
const LINES: usize = 12;

/// `seam` is around where the surfaces touch, and empty if they do not.
pub fn overlap(first: &Part, second: &Part, seam: Bounds, noise: f64) -> Option<Patch> {
    let mut region = common(first.bounds, second.bounds);
    if seam.min.x <= seam.max.x {
        let middle_side = seam.size().element_sum() - seam.size().min_element() - seam.size().max_element();
        region = common(region, seam.grown(0.25 * middle_side));
    } else if !first.bounds.contains(&second.bounds) && !second.bounds.contains(&first.bounds) {
        return None;
    }
    if region.size().min_element() <= noise {
        return None;
    }

    let mut patch = Patch { area: 0.0, centroid: DVec3::ZERO, normal: DVec3::ZERO, depth: 0.0, bounds: Bounds::EMPTY };
    let (mut volume, mut shadows) = (0.0, DVec3::ZERO);
    for axis in 0..3 {
        let spacing = across(region.size(), axis) / LINES as f64;
        let area = spacing.element_product();
        for square in 0..LINES * LINES {
            let at = DVec2::new((square % LINES) as f64, (square / LINES) as f64) + 0.5;
            let line = across(region.min, axis) + spacing * at;
            let stretches = shared_stretches([first, second], axis, line, noise);
            shadows[axis] += if stretches.is_empty() { 0.0 } else { area };
            for Stretch { ends, facing } in stretches {
                let mut middle = DVec3::splat(0.5 * (ends[0] + ends[1]));
                (middle[(axis + 1) % 3], middle[(axis + 2) % 3]) = (line.x, line.y);
                volume += area * (ends[1] - ends[0]);
                patch.centroid += area * (ends[1] - ends[0]) * middle;
                patch.normal[axis] += area * facing;
                patch.bounds = patch.bounds.including(middle);
            }
        }
    }
    // Where one part goes right through the other, its faces cancel, and only the shadow tells the size.
    patch.area = patch.normal.length().max(shadows.max_element());
    if patch.normal.length() < 0.1 * patch.area {
        patch.normal = DVec3::ZERO;
    }
    patch.centroid /= volume;
    // Three grids each measured the volume, and a wedge is twice as deep as its mean.
    patch.depth = 2.0 * volume / (3.0 * patch.area);
    (volume > 0.0).then_some(patch)
}

fn common(a: Bounds, b: Bounds) -> Bounds {
    Bounds { min: a.min.max(b.min), max: a.max.min(b.max) }
}

struct Stretch {
    ends: [f64; 2],
    /// 1 if the line comes out of the first part and goes on in the second, and -1 the other way.
    facing: f64,
}

#[inline(never)]
fn shared_stretches(parts: [&Part; 2], axis: usize, line: DVec2, noise: f64) -> Vec<Stretch> {
    let (mut piercings, mut near) = (Vec::new(), Vec::new());
    for (side, part) in parts.iter().enumerate() {
        let is_on_line = |b: &Bounds| across(b.min, axis).cmple(line).all() && across(b.max, axis).cmpge(line).all();
        part.tree().search(is_on_line, &mut near);
        piercings
            .extend(near.iter().filter_map(|&triangle| Some((pierce(&part.corners(triangle), axis, line)?, side))));
    }
    sort::by_float(&mut piercings, |(piercing, _)| piercing.depth);

    // Which part's face is at a piercing: 1 for the first, -1 for the second, 0 where they are flush.
    let owner = |at: usize| {
        let (piercing, side) = piercings[at];
        let mut neighbors = piercings[at.saturating_sub(1)..].iter().take(3);
        let is_flush = neighbors.any(|other| other.1 != side && (other.0.depth - piercing.depth).abs() <= noise);
        if is_flush { 0.0 } else { 1.0 - 2.0 * side as f64 }
    };
    let (mut windings, mut stretches) = ([0; 2], Vec::new());
    for (at, pair) in piercings.windows(2).enumerate() {
        windings[pair[0].1] += pair[0].0.entering;
        let ends = [pair[0].0.depth, pair[1].0.depth];
        if windings[0] > 0 && windings[1] > 0 && ends[1] - ends[0] > 4.0 * noise {
            stretches.push(Stretch { ends, facing: 0.5 * (owner(at + 1) - owner(at)) });
        }
    }
    stretches
}
