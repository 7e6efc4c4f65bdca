//! A first guess for a structure that has no last answer.
//!
//! Most of what a building does under its weight is to shorten: each layer by the load on it, over its stiffness.
//! The multigrid's groups are rigid and lie at uneven heights, so they would take an iteration or two to find that.

use bytemuck::{Zeroable, zeroed_vec};
use glam::{DVec2, Vec3A, Vec3Swizzles};

use super::Chunk;
use super::course::Descent;
use super::level::Level;
use super::spring::{Screw, moment_with};

const BODIES_PER_LAYER: usize = 4;

/// What the guess does to one body.
#[derive(Clone, Copy, Zeroable)]
struct Sinking {
    layer: u32,
    depth: f32,
    /// The sum of its springs' downward forces, and of their points, each times its force.
    force: f32,
    weighted: Vec3A,
}

/// For numbers from 0 to 8 million. A cast checks its range, and takes several times as long.
fn rounded(value: f32) -> u32 {
    (value + 8_388_608.0).to_bits() & 0x7f_ffff
}

impl Level<'_> {
    /// Moves bodies that were still as if level layers stayed level, and leaves them the loads that are then out of
    /// balance. Down is where the loads point. Returns twice the energy that this gains.
    #[inline(never)]
    pub fn sink_in_layers(&mut self, chunks: &[Chunk], motions: &mut [Screw]) -> f64 {
        let (mut sum, mut min, mut max) = (Vec3A::ZERO, Vec3A::ZERO, Vec3A::ZERO);
        for chunk in chunks {
            (sum, min, max) = (sum + chunk.load[0], min.min(chunk.centroid), max.max(chunk.centroid));
        }
        let (down, count, top) = (sum.normalize_or_zero(), chunks.len(), chunks.len() / BODIES_PER_LAYER);
        let bottom = Vec3A::select(down.cmpgt(Vec3A::ZERO), max, min);
        let rise = down * (top as f32 / (max - min).dot(down.abs()));

        // What each layer adds to the load on those below, and to their stiffness against an even strain.
        let (mut layers, mut sinkings) = (zeroed_vec::<DVec2>(top + 1), zeroed_vec::<Sinking>(count));
        let (bodies, springs) = (&mut self.bodies[..count], &self.springs[..]);
        for at in 1..count {
            let (layer, mut sum) = (rounded((bottom - chunks[at].centroid).dot(rise)).min(top as u32), 0.0);
            for spring in &springs[bodies[at].span()] {
                let low = sinkings[spring.low as usize].layer;
                let stiffness = f64::from(spring.stiffness) * f64::from(layer as i32 - low as i32);
                layers[low as usize].y -= stiffness;
                sum += stiffness;
            }
            layers[layer as usize] += DVec2::new(chunks[at].load[0].dot(down).into(), sum);
            sinkings[at].layer = layer;
        }
        // Each `x` becomes how much less that layer sinks than the top.
        let (mut above, mut sunk, mut descent) = (DVec2::ZERO, 0.0, Descent::default());
        for layer in layers.iter_mut().rev() {
            let strain = if above.y > 0.0 { above.x / above.y } else { 0.0 };
            (sunk, descent.slope) = (sunk + strain, descent.slope + strain * above.x);
            above += *layer;
            layer.x = sunk;
        }

        for at in 1..count {
            let (earlier, [own, ..]) = sinkings.split_at_mut(at) else { break };
            let (depth, mut force, mut weighted) = ((sunk - layers[own.layer as usize].x) as f32, 0.0, Vec3A::ZERO);
            for spring in &springs[bodies[at].span()] {
                let low = &mut earlier[spring.low as usize];
                let push = (depth - low.depth) * spring.stiffness;
                descent.curvature += f64::from(push) * f64::from(depth - low.depth);
                (low.force, low.weighted) = (low.force + push, low.weighted + spring.point * push);
                (force, weighted) = (force - push, weighted - spring.point * push);
            }
            *own = Sinking { depth, force, weighted, ..*own };
        }
        // Where layers are a poor likeness, the step is short.
        let way = down * descent.step() as f32;
        for ((body, own), motion) in bodies.iter_mut().zip(&sinkings).zip(motions) {
            let ([force, moment], arm) = (body.load, own.weighted - body.center * own.force);
            body.load = [force + way.zxy() * own.force, moment_with(way.zxy(), arm, moment)];
            motion[0] = way.as_dvec3() * f64::from(own.depth);
        }
        descent.step() * descent.slope
    }
}
