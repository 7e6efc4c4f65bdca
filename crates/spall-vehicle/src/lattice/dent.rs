//! The shape of a dent: the metal under the patch goes in, a zone behind it is crushed, and that zone buckles.

use glam::{UVec3, Vec2, Vec3};

use super::patch::Footprint;
use super::{Lattice, Metal, Patch, displacement, fade};
use spall_core::random::Random;

/// The crushed zone is this many times as long as the dent is deep.
const CRUSH_LENGTH: f32 = 2.8;
/// Shares of the depth: the outward bulge, the folds in it, and each node's own stray.
const BULGE: f32 = 0.3;
const FOLD: f32 = 0.1;
const STRAY: f32 = 0.025;
/// The slow waves that keep a crushed side from looking flat.
const WARP: f32 = 0.13;
/// How far the metal beside a narrow dent wraps toward it, and how far a crushed roof leans on its pillars.
const WRAP: f32 = 0.45;
const LEAN: Vec3 = Vec3::new(0.25, 0.0, 0.4);
/// A dent takes a push in full up to this share of the deepest dent, and less and less of it after.
const HARDENS_AT: f32 = 0.6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Push {
    /// A blow that would go this deep into metal of stiffness 1.
    Blow(f32),
    /// Something that cannot be stopped has advanced this far.
    Travel(f32),
    /// A lasting force that holds metal of stiffness 1 this deep. It adds nothing to a dent that is as deep.
    Load(f32),
}

impl Lattice {
    /// Returns the farthest that a node moved.
    pub fn dent(&mut self, metal: &Metal, patch: &Patch, push: Push) -> f32 {
        let footprint = Footprint::new(self, patch);
        let softness = metal.softness[self.nearest_node(patch.point)];
        let wanted = match push {
            Push::Blow(depth) => depth * softness,
            Push::Travel(depth) => depth,
            Push::Load(depth) => depth * softness - footprint.dent,
        };
        let depth = harden(footprint.dent, wanted, metal.max_dent);
        if depth.is_nan() || depth < 1e-3 {
            return 0.0;
        }
        // A run of small pushes must add up to the shape of one large one.
        let total = depth + footprint.dent;
        let thickness = (footprint.direction * self.bounds.size().as_vec3()).length();
        let length = (CRUSH_LENGTH * total).min(0.95 * thickness) - footprint.dent;
        let is_unstoppable = matches!(push, Push::Travel(_));
        let shape = Shape {
            is_flat: is_unstoppable,
            length: length.max(1.3 * depth).max(1.5 * footprint.cell_depth),
            skirt: (1.2 * footprint.cell).max(Vec2::splat(0.9 * total)),
            center: self.bounds.center().as_vec3(),
            half: 0.5 * self.bounds.size().as_vec3(),
            footprint,
        };
        let mut steps = Vec::with_capacity(self.nodes.len());
        for (at, (node, rest)) in self.rest_places().enumerate() {
            let old = displacement(self.nodes[at]);
            let step = shape.step(node, rest, rest + old).map_or(Vec3::ZERO, |step| {
                let give = if is_unstoppable { 1.0 } else { (metal.softness[at] / softness).min(1.5) };
                (old + step * depth * give).clamp_length_max(metal.max_dent.max(old.length())) - old
            });
            steps.push(step);
        }
        self.advance(&steps)
    }

    fn nearest_node(&self, point: Vec3) -> usize {
        let place = (point.as_dvec3() - self.bounds.min) / self.cell_size() + 0.5;
        self.index(place.as_uvec3().min(self.counts - 1))
    }
}

/// How much deeper a dent gets. It nears `max_dent` and never passes it.
fn harden(dent: f32, wanted: f32, max_dent: f32) -> f32 {
    let free = (HARDENS_AT * max_dent - dent).max(0.0).min(wanted);
    let (rest, room) = (wanted - free, (max_dent - dent - free).max(0.0));
    if rest > 0.0 { free + room * rest / (room + rest) } else { free }
}

struct Shape {
    footprint: Footprint,
    /// Of the crushed zone.
    length: f32,
    /// How far beside the patch the metal is dragged along.
    skirt: Vec2,
    /// A press leaves a face as flat as its own.
    is_flat: bool,
    center: Vec3,
    half: Vec3,
}

impl Shape {
    /// A node's move for each meter of depth, if it is in reach.
    #[inline]
    fn step(&self, node: UVec3, rest: Vec3, place: Vec3) -> Option<Vec3> {
        let Self { footprint, length, .. } = self;
        let direction = footprint.direction;
        let behind = footprint.depth_of(place) / length;
        if behind >= 1.0 {
            return None;
        }
        // What stands out in front of the patch goes along, unless it is far out.
        let ahead = fade(-behind - 1.0);
        let offset = footprint.offset_of(place) / self.skirt;
        let beside = offset.length();
        if beside >= 1.0 || ahead == 0.0 {
            return None;
        }
        let weight = ahead * (0.5 * fade(beside) + 0.5 * (1.0 - beside) * (1.0 - beside));
        let t = behind.max(0.0);
        let inward = (1.0 - t) * (1.0 - 0.35 * t);

        // Crushed metal has to go somewhere: outward and above all upward, in folds that lie across the push.
        let from_center = (rest - self.center) / self.half;
        let lift = 0.5 + 0.5 * from_center.y;
        let outward = Vec3::new(0.45 * from_center.x, 1.6 * lift.min(0.7), 0.45 * from_center.z);
        let pleat = if node[direction.abs().max_position()].is_multiple_of(2) { FOLD } else { -FOLD };
        let buckling = outward * 4.0 * t * (1.0 - t) * (BULGE + pleat);

        let wrap = -WRAP * (footprint.axes[0] * offset.x + footprint.axes[1] * offset.y);
        let lean = LEAN * (-direction.y).max(0.0);
        let Vec3 { x, y, z } = from_center;
        let warp = WARP * Vec3::new(wave(0.7 * z + 0.3 * y + 0.2), wave(0.8 * x + 0.45 * z), wave(0.9 * x - 0.3 * y));
        let stray = STRAY * Random::new(u64::from(node.x | node.y << 10 | node.z << 20)).in_cube().as_vec3();
        let uneven = (warp + stray) * (1.0 - t * t);
        let sideways = buckling + (wrap + lean) * inward + uneven;
        let deeper = if self.is_flat { 0.0 } else { uneven.dot(direction) };
        Some(weight * (sideways + direction * (inward + deeper - sideways.dot(direction))))
    }
}

/// Like a sine with a period of 1, of parabolas.
#[inline]
fn wave(phase: f32) -> f32 {
    let t = 2.0 * (phase - phase.floor()) - 1.0;
    4.0 * t * (1.0 - t.abs())
}
