//! Where to cut a cell whose block strays too far.

use super::field::Survey;
use super::samples::{Sample, Samples};

/// An undented end is cut off first if it is this share of the cell, so that it stays one block.
const UNDENTED_SHARE: f32 = 0.25;
/// A cell that is this share of a step wide is not cut again that way.
const NARROWEST: f32 = 0.1;

/// An axis, and a place along it.
pub(super) type Cut = (u32, f32);

pub(super) fn undented_end(planes: &[Vec<f32>; 3], &Survey { low, high, .. }: &Survey) -> Option<Cut> {
    let mut best = (None, UNDENTED_SHARE);
    for (axis, planes) in planes.iter().enumerate() {
        let (first, last) = (planes[0], planes[planes.len() - 1]);
        for &at in &planes[1..planes.len() - 1] {
            let undented = if at < low[axis] {
                at - first
            } else if at > high[axis] {
                last - at
            } else {
                0.0
            };
            if undented / (last - first) > best.1 {
                best = (Some((axis as u32, at)), undented / (last - first));
            }
        }
    }
    best.0
}

/// Across the direction in which the surface bends most around `worst`, at the crease where it is farthest off.
pub(super) fn across_bend(samples: &Samples, worst: &Sample) -> Option<Cut> {
    let Samples { cell, field, .. } = samples;
    let mut best = (None, 0.0);
    for (axis, planes) in samples.planes.iter().enumerate() {
        let (low, high) = (cell.min[axis], cell.max[axis]);
        let height_at = |at: f32| {
            let mut point = worst.rest;
            point[axis] = at;
            field.displacement_at(point).dot(worst.normal)
        };
        let along_surface = 1.01 - worst.normal[axis].abs();
        let (first, last) = (height_at(low), height_at(high));
        // A patch that only twists has no crease, and is halved the long way.
        let mut offer = |at: f32, bend: f32| {
            let score = (bend + 1e-3 * (at - low).min(high - at)) * along_surface;
            if score > best.1 {
                best = (Some((axis as u32, at)), score);
            }
        };
        for &at in &planes[1..planes.len() - 1] {
            let sag = first + (last - first) * (at - low) / (high - low) - height_at(at);
            offer(at, sag.max(-0.5 * sag));
        }
        if planes.len() == 2 && high - low > NARROWEST * field.step[axis] {
            offer(0.5 * (low + high), 0.0);
        }
    }
    best.0
}
