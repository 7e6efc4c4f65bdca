//! What one wheel throws at the body: a plume that is densest low behind it, and a haze that reaches everywhere.

use glam::{Vec3, Vec4};

use super::{AMOUNT, COUNTS, Dirt, FULL, Node};
use crate::lattice::fade_each;

/// The plume's reach, in wheel radii.
const AHEAD: f32 = 3.4;
const BEHIND: f32 = 8.0;
const ASIDE: f32 = 2.4;
const ABOVE: f32 = 2.6;
/// The haze's weight at the foot of the body, for dirt that is all clumps, for fine dust, and for water.
const CLUMP_HAZE: f32 = 0.03;
const DUST_HAZE: f32 = 0.18;
const WATER_HAZE: f32 = 0.15;

#[derive(Debug, Clone, Copy)]
pub struct Splash {
    /// Where the tire meets the ground, in the body's space.
    pub point: Vec3,
    pub radius: f32,
    /// The way that the wheel travels: level, and of length 1.
    pub heading: Vec3,
    /// How much of a full coat is added, and how much is washed off first, where the plume is densest.
    pub deposit: f32,
    pub wash: f32,
    /// Red, green, blue and clumping, from 0 to 1.
    pub look: [f32; 4],
}

impl Dirt {
    pub fn splash(&mut self, splash: &Splash) {
        let heading = self.lengthwise(splash.heading);
        let (first, cell) = ((self.min - self.lengthwise(splash.point)) / splash.radius, self.cell / splash.radius);
        let look = splash.look.map(|value| (FULL * value + 0.5) as u16);
        let haze = DUST_HAZE + (CLUMP_HAZE - DUST_HAZE) * splash.look[3];
        for (x, z) in (0..COUNTS.z).flat_map(|z| (0..COUNTS.x).step_by(4).map(move |x| (x, z))) {
            let along = first.x + cell.x * (Vec4::new(0.0, 1.0, 2.0, 3.0) + x as f32);
            let (density, thinning) = plume(along, first.z + cell.z * z as f32, heading);
            for y in 0..COUNTS.y {
                let weight = density * fade_each((first.y + cell.y * y as f32 - 0.9) * thinning);
                let lowness = Vec4::splat(1.0 - 0.75 / (COUNTS.y - 1) as f32 * y as f32);
                let washed = FULL * splash.wash * weight.max(WATER_HAZE * lowness);
                let added = FULL * splash.deposit * weight.max(haze * lowness);
                coat(&mut self.nodes[(x + COUNTS.x * (y + COUNTS.y * z)) as usize..][..4], washed, added, look);
            }
        }
        if splash.wash > 0.0 {
            self.forget_color_if_clean();
        }
    }
}

/// Four nodes in a row.
#[inline(always)]
fn coat(nodes: &mut [Node], washed: Vec4, added: Vec4, look: [u16; 4]) {
    let amount = |lane: usize| f32::from(nodes[lane][AMOUNT]);
    let left = (Vec4::new(amount(0), amount(1), amount(2), amount(3)) - washed).max(Vec4::ZERO);
    let amounts = (left + added + 0.5).to_array();
    for (lane, node) in nodes.iter_mut().enumerate() {
        if [node[0], node[1], node[2], node[3]] != look && added[lane] > 0.0 {
            // What lands last lies on top, so it counts for more than its share.
            let share = added[lane] / (added[lane] + 0.5 * left[lane]);
            for (value, new) in node.iter_mut().zip(look) {
                *value = (f32::from(*value) * (1.0 - share) + f32::from(new) * share + 0.5) as u16;
            }
        }
        node[AMOUNT] = amounts[lane] as u16;
    }
}

/// How dense it is at the ground, from 0 to 1, and how fast it thins with height. The offsets are in wheel radii.
#[inline]
fn plume(x: Vec4, z: f32, heading: Vec3) -> (Vec4, Vec4) {
    let behind = -(x * heading.x + z * heading.z);
    let along = fade_each(((1.0 - behind) / AHEAD).max((behind - 2.0) / BEHIND));
    let aside = (x * heading.z - z * heading.x).abs();
    let across = fade_each((aside - 0.5) / (ASIDE + 0.6 * behind.max(Vec4::ZERO)));
    (along * across, 1.0 / (ABOVE * (0.5 + 0.5 * along)))
}
