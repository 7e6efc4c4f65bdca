//! What one wheel throws at the body: a plume that is densest low behind it, and a haze that reaches everywhere.

use glam::Vec3;

use super::{AMOUNT, COUNTS, Dirt, FULL, Node};
use crate::lattice::fade;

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
        for column in 0..COUNTS.x * COUNTS.z {
            let (x, z) = (column % COUNTS.x, column / COUNTS.x);
            let (density, thinning) = plume(first + cell * Vec3::new(x as f32, 0.0, z as f32), heading);
            for y in 0..COUNTS.y {
                let weight = density * fade((first.y + cell.y * y as f32 - 0.9) * thinning);
                let lowness = 1.0 - 0.75 / (COUNTS.y - 1) as f32 * y as f32;
                let washed = FULL * splash.wash * weight.max(WATER_HAZE * lowness);
                let added = FULL * splash.deposit * weight.max(haze * lowness);
                coat(&mut self.nodes[(x + COUNTS.x * (y + COUNTS.y * z)) as usize], washed, added, look);
            }
        }
        if splash.wash > 0.0 {
            self.forget_color_if_clean();
        }
    }
}

#[inline(always)]
fn coat(node: &mut Node, washed: f32, added: f32, look: [u16; 4]) {
    let left = (f32::from(node[AMOUNT]) - washed).max(0.0);
    if added > 0.0 && [node[0], node[1], node[2], node[3]] != look {
        // What lands last lies on top, so it counts for more than its share.
        let share = added / (added + 0.5 * left);
        for (value, new) in node.iter_mut().zip(look) {
            *value = (f32::from(*value) * (1.0 - share) + f32::from(new) * share + 0.5) as u16;
        }
    }
    node[AMOUNT] = (left + added + 0.5) as u16;
}

/// How dense it is at the ground, from 0 to 1, and how fast it thins with height. The offset is in wheel radii.
#[inline]
fn plume(offset: Vec3, heading: Vec3) -> (f32, f32) {
    let behind = -offset.dot(heading);
    let along = fade(((1.0 - behind) / AHEAD).max((behind - 2.0) / BEHIND));
    let aside = (offset.x * heading.z - offset.z * heading.x).abs();
    let across = fade((aside - 0.5) / (ASIDE + 0.6 * behind.max(0.0)));
    (along * across, 1.0 / (ABOVE * (0.5 + 0.5 * along)))
}
