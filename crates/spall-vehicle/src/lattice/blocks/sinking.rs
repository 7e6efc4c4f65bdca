//! A hull only ever stands over a dent. Sunk a little, it errs on both sides, and serves where two would be needed.
//! Each of its six sides moves in by its own amount. That is one affine map, so the hull keeps its triangles.

use glam::Vec3A;

use super::samples::Sample;
use spall_core::hull::Hull;

/// The most that a side sinks, as a share of the goal.
const DEEPEST: f32 = 0.7;

pub(super) struct Sinking {
    /// The hull's low corner, how far that moves, and how much the move grows for each meter from there.
    low: Vec3A,
    shift: Vec3A,
    slope: Vec3A,
}

impl Sinking {
    /// `strays` tell how far the hull stands over each sample. `None` if it need not sink.
    pub fn new(hull: &Hull, samples: &[Sample], strays: &[f32], goal: f32) -> Option<Self> {
        if !strays.iter().any(|&stray| stray > goal) {
            return None;
        }
        let around = |(low, high): (Vec3A, Vec3A), &point| (low.min(Vec3A::from(point)), high.max(Vec3A::from(point)));
        let (low, high) = hull.points.iter().fold((Vec3A::MAX, Vec3A::MIN), around);
        let most = Vec3A::splat(DEEPEST * goal).min(0.25 * (high - low));
        let [(is_low_open, from_low), (is_high_open, from_high)] = [-1.0, 1.0].map(|sign| {
            let (mut highest, mut allowed) = (Vec3A::MIN, most * most);
            for (sample, &stray) in samples.iter().zip(strays) {
                let faces = (sample.normal * sign).cmpgt(Vec3A::splat(0.5));
                highest = highest.max(Vec3A::select(faces, Vec3A::splat(stray), Vec3A::MIN));
                // What was never dented stays exactly where it was.
                let moved = if sample.is_in_cell { sample.dented.distance_squared(sample.rest) } else { f32::MAX };
                allowed = allowed.min(Vec3A::select(faces, Vec3A::splat(moved), Vec3A::MAX));
            }
            // A little past the goal, which a side that is not square to the surface would otherwise just miss.
            let wanted = Vec3A::select(highest.cmpgt(Vec3A::splat(goal)), highest - 0.8 * goal, Vec3A::ZERO);
            (highest.cmpgt(Vec3A::MIN), -sign * wanted.min(allowed.sqrt()))
        });
        // A side that a neighbor hides goes along with the one across from it.
        let shift = Vec3A::select(is_low_open, from_low, from_high);
        Some(Self { low, shift, slope: (Vec3A::select(is_high_open, from_high, from_low) - shift) / (high - low) })
    }

    fn move_at(&self, point: Vec3A) -> Vec3A {
        self.shift + self.slope * (point - self.low)
    }

    pub fn apply(&self, hull: &mut Hull, samples: &[Sample], strays: &mut [f32]) {
        for point in &mut hull.points {
            *point += glam::Vec3::from(self.move_at((*point).into()));
        }
        for (sample, stray) in samples.iter().zip(strays) {
            *stray += self.move_at(sample.dented).dot(sample.normal);
        }
    }
}
