//! The shape of a dent: the metal under the patch goes in, a zone behind it is crushed, and that zone buckles.

use glam::{Vec2, Vec3, Vec4};

use super::patch::Footprint;
use super::quad::{Quad, Run, Runs, fade_each};
use super::{Lattice, Metal, Patch};

/// The crushed zone is this many times as long as the dent is deep.
const CRUSH_LENGTH: f32 = 2.8;
/// Shares of the depth: the outward bulge, and the folds in it.
const BULGE: f32 = 0.3;
const FOLD: f32 = 0.1;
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
        let softness = metal.grain[self.nearest_node(patch.point)].w;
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
            fold_axis: footprint.direction.abs().max_position(),
            center: self.bounds.center().as_vec3(),
            half: 0.5 * self.bounds.size().as_vec3(),
            footprint,
        };
        let runs = Runs::of(self);
        let mut steps = vec![Vec4::ZERO; self.nodes.len().next_multiple_of(4)];
        let chunks = self.nodes.chunks(4).zip(metal.grain.chunks(4)).zip(steps.as_chunks_mut().0);
        for (number, ((nodes, grain), steps)) in chunks.enumerate() {
            let run = runs.read(number, nodes);
            let Some(reach) = shape.reach(&run) else { continue };
            let lane = |lane: usize| grain[lane.min(grain.len() - 1)];
            let (uneven, own_softness) = Quad::gather([lane(0), lane(1), lane(2), lane(3)]);
            let give = if is_unstoppable { Vec4::ONE } else { (own_softness / softness).min(Vec4::splat(1.5)) };
            let step = shape.step(&run, &reach, uneven) * (reach.weight * give * depth);
            *steps = within(metal.max_dent, run.displacement, step).scatter();
        }
        steps.truncate(self.nodes.len());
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
    /// Folds lie across this axis.
    fold_axis: usize,
    center: Vec3,
    half: Vec3,
}

/// Where four nodes lie in a dent.
struct Reach {
    /// As a share of the crushed zone's length.
    behind: Vec4,
    /// As shares of the skirt.
    offset: [Vec4; 2],
    /// From 1 under the patch to 0 out of reach.
    weight: Vec4,
}

impl Shape {
    #[inline(always)]
    fn reach(&self, run: &Run) -> Option<Reach> {
        let place = run.rest + run.displacement;
        let behind = self.footprint.depth_of(place) * (1.0 / self.length);
        let offset @ [u, v] = self.footprint.offset_of(place, self.skirt);
        let squared = u * u + v * v;
        let is_in_reach = behind.max(squared).cmplt(Vec4::ONE);
        if !is_in_reach.any() {
            return None;
        }
        // What stands out in front of the patch goes along, unless it is far out.
        let (ahead, beside) = (fade_each(-behind - 1.0), squared.sqrt());
        let weight = ahead * 0.5 * (fade_each(beside) + (1.0 - beside) * (1.0 - beside));
        Some(Reach { behind, offset, weight: Vec4::select(is_in_reach, weight, Vec4::ZERO) })
    }

    /// The nodes' moves for each meter of depth, at full weight.
    #[inline(always)]
    fn step(&self, run: &Run, &Reach { behind, offset, .. }: &Reach, uneven: Quad) -> Quad {
        let Footprint { direction, axes, .. } = self.footprint;
        let t = behind.max(Vec4::ZERO);
        let inward = (1.0 - t) * (1.0 - 0.35 * t);

        // Crushed metal has to go somewhere: outward and above all upward, in folds that lie across the push.
        let Quad { x, y, z } = (run.rest - Quad::splat(self.center)) * Quad::splat(self.half.recip());
        let outward = Quad { x: 0.45 * x, y: 1.6 * (0.5 + 0.5 * y).min(Vec4::splat(0.7)), z: 0.45 * z };
        let half_row = 0.5 * [run.grid.x, run.grid.y, run.grid.z][self.fold_axis];
        let pleat = FOLD - 4.0 * FOLD * (half_row - half_row.floor());
        let buckling = outward * (4.0 * t * (1.0 - t) * (BULGE + pleat));

        let wrap = Quad::splat(-WRAP * axes[0]) * offset[0] + Quad::splat(-WRAP * axes[1]) * offset[1];
        let lean = Quad::splat(if direction.y < 0.0 { LEAN * -direction.y } else { Vec3::ZERO });
        let (uneven, direction) = (uneven * (1.0 - t * t), Quad::splat(direction));
        let sideways = buckling + (wrap + lean) * inward + uneven;
        let deeper = if self.is_flat { Vec4::ZERO } else { uneven.dot(direction) };
        sideways + direction * (inward + deeper - sideways.dot(direction))
    }
}

/// The step, cut short so that it takes no node past `max_dent`, or farther past it.
#[inline(always)]
fn within(max_dent: f32, old: Quad, step: Quad) -> Quad {
    let new = old + step;
    let (squared, most) = (new.dot(new), old.dot(old).max(Vec4::splat(max_dent * max_dent)));
    let is_past = squared.cmpgt(most);
    if !is_past.any() {
        return step;
    }
    step + new * Vec4::select(is_past, (most / squared).sqrt() - 1.0, Vec4::ZERO)
}
