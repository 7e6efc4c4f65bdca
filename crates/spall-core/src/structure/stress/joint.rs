//! A bond's face, taken as a rectangle: how stiff it is, and the stresses that a load makes in it.

use glam::{DAffine3, DVec2, DVec3, Vec3, Vec3A};

use super::Material;
use super::solver::{Local, Screw, Spring, Symmetric, larger};
use crate::asset::Bond;
use crate::frame::Frame;
use crate::mesh::Mesh;

/// The shear modulus, as a share of Young's.
const TWISTING: f32 = 0.4;
/// A cracked joint whose thrust passes this many half widths from its center is beyond any help from a hinge.
const HOPELESS: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Joint {
    pub point: DVec3,
    /// From the bond's first end to its second.
    pub normal: Vec3,
    /// Along the shorter side.
    across: Vec3,
    /// Half of the longer side, and half of the shorter.
    halves: [f32; 2],
    pub area: f32,
    /// On the first end, about `point`.
    force: Vec3,
    moment: Vec3,
    /// The last model that took it in.
    pub model: u32,
    /// Whether it turned without end as a hinge in that model.
    pub gave_way: bool,
}

/// In pascals, as if the joint were whole.
#[derive(Clone, Copy)]
pub struct Stresses {
    /// The mean, which is negative in a pull.
    pub pressure: f32,
    /// What bending adds at one edge and takes at the other.
    pub bending: f32,
    pub shear: f32,
}

/// What a joint can take. No limit is under `floor`, the stress that may be the solver's own error.
#[derive(Clone, Copy)]
pub struct Limits {
    compression: f32,
    tension: f32,
    shear: f32,
    friction: f32,
    health: f32,
    pub floor: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cracked {
    Holds,
    /// Its thrust is this many half widths from its center, so it must turn and shed some of its moment.
    Rocks(f32),
    Fails,
}

/// Half of one side of the least rectangle around where two meshes meet.
fn half_side(face: &Bond, meshes: [&Mesh; 2]) -> DVec3 {
    let (frame, width) = (Frame::new(face.normal), face.area.sqrt());
    let (normal, level) = (face.normal.as_vec3(), face.normal.dot(face.centroid) as f32);
    let (mut points, mut split) = (Vec::with_capacity(32), 0);
    for mesh in meshes {
        split = points.len();
        let height = |point: &Vec3| (point.dot(normal) - level).abs();
        let reach =
            mesh.positions.iter().map(height).fold(f32::MAX, |a, b| if b < a { b } else { a }) + 0.02 * width as f32;
        points
            .extend(mesh.positions.iter().filter(|point| height(point) <= reach).map(|p| frame.project(p.as_dvec3())));
    }
    let (mut best, mut least) = (DVec2::X * width, f64::INFINITY);
    let first_few = points.iter().take(6).filter_map(|point| (point - points[0]).try_normalize());
    for axis in std::iter::once(DVec2::X).chain(first_few) {
        let (mut min, mut max) = (DVec2::MIN, DVec2::MAX);
        for side in [&points[..split], &points[split..]] {
            let turned = side.iter().map(|point| DVec2::new(axis.dot(*point), axis.perp_dot(*point)));
            let (low, high) = turned.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
            (min, max) = (min.max(low), max.min(high));
        }
        let size = (max - min).max(DVec2::ZERO);
        // A curved face has few corners on its plane, and is taken as a square.
        if (0.5 * face.area..least).contains(&(size.x * size.y)) {
            (best, least) = (axis * width * (size.x / size.y).sqrt(), size.x * size.y);
        }
        if least < 1.001 * face.area {
            break;
        }
    }
    0.5 * (frame.u * best.x + frame.v * best.y)
}

impl Joint {
    /// `area` is that of the face after `placing`.
    pub fn new(face: &Bond, meshes: [&Mesh; 2], placing: &DAffine3, area: f64) -> Box<Self> {
        let face = Bond { normal: face.normal.normalize_or(DVec3::Y), ..*face };
        let side = half_side(&face, meshes);
        let (side, other) = (placing.matrix3 * side, placing.matrix3 * face.normal.cross(side));
        let normal = (side.cross(other) * placing.matrix3.determinant()).normalize_or(DVec3::Y);
        let (first, along) = (side.length().max(1e-9), side.normalize_or(DVec3::X));
        let second = (0.25 * area / first).max(1e-9);
        Box::new(Self {
            point: placing.transform_point3(face.centroid),
            normal: normal.as_vec3(),
            across: if first < second { along } else { normal.cross(along) }.as_vec3(),
            halves: [first.max(second) as f32, first.min(second) as f32],
            area: (4.0 * first * second) as f32,
            force: Vec3::ZERO,
            moment: Vec3::ZERO,
            model: 0,
            gave_way: false,
        })
    }

    /// How much of a chunk lies behind the face, and so yields.
    pub fn depth_to(&self, centroid: DVec3) -> f32 {
        larger(((centroid - self.point).dot(self.normal.as_dvec3()) as f32).abs(), 0.1 * self.halves[1])
    }

    /// `give` is the gap that a unit of stress opens.
    pub fn spring(&self, origin: DVec3, give: f32, [high, low]: [u32; 2]) -> Spring {
        let (stiffness, [long, short]) = (self.area / give, self.halves.map(|half| half * half * (1.0 / 3.0)));
        let (across, normal) = (Vec3A::from(self.across), Vec3A::from(self.normal));
        let twisting = TWISTING * 4.0 * long * short / (long + short);
        // It has `short` about every axis, and more about two of them.
        let more = Symmetric::along(across, long - short) + Symmetric::along(normal, twisting - short);
        let turning = more.plus_identity(short) * stiffness;
        Spring { point: (self.point - origin).as_vec3a(), turning, stiffness, grip: stiffness, high, low }
    }

    /// `sign` is 1 if the load is on the first end, and -1 if it is on the second.
    pub fn take_load(&mut self, [force, moment]: Local, sign: f32) {
        (self.force, self.moment) = ((force * sign).into(), (moment * sign).into());
    }

    #[inline(never)]
    pub fn load_on(&self, end: usize) -> Screw {
        [self.force, self.moment].map(|half| if end == 0 { half } else { -half }.as_dvec3())
    }

    #[inline(never)]
    pub fn stresses(&self) -> Stresses {
        let (pull, twist, [long, short]) = (self.force.dot(self.normal), self.moment.dot(self.normal), self.halves);
        let bends = [self.moment.dot(self.normal.cross(self.across)) / short, self.moment.dot(self.across) / long];
        let twisting = twist.abs() * (1.5 + 0.9 * short / long) / short;
        Stresses {
            pressure: -pull / self.area,
            bending: 3.0 * (bends[0] * bends[0] + bends[1] * bends[1]).sqrt() / self.area,
            shear: ((self.force - self.normal * pull).length() + twisting) / self.area,
        }
    }
}

impl Limits {
    /// A joint is as weak as the weaker side, and its hold against a pull or a slip falls with its `health`.
    pub fn new([a, b]: [&Material; 2], health: f64, floor: f32) -> Self {
        let least = |a: f64, b: f64, share: f64, floor| larger((if a < b { a } else { b } * share) as f32, floor);
        Self {
            compression: least(a.compression, b.compression, 1.0, floor),
            tension: least(a.tension, b.tension, health, floor),
            shear: least(a.shear, b.shear, health, floor),
            friction: least(a.friction, b.friction, 1.0, 0.0),
            health: health as f32,
            floor,
        }
    }
}

impl Stresses {
    /// For a whole joint: 1 at its limit. Friction takes its part of the shear, after Mohr and Coulomb.
    #[inline(never)]
    pub fn usage(&self, limits: &Limits) -> f32 {
        let slip = self.shear - limits.friction * larger(self.pressure, 0.0);
        let (crush, pull) = ((self.bending + self.pressure) / limits.compression, self.bending - self.pressure);
        // Damage does not lower the limit in compression, but once that is passed it speeds the end all the same.
        let crush = if crush > 1.0 { crush / limits.health } else { crush };
        larger(larger(crush, pull / limits.tension), slip / limits.shear).clamp(0.0, 1e6)
    }

    /// How far the thrust is from the center, in half widths.
    #[inline(never)]
    pub fn offset(&self, limits: &Limits) -> f32 {
        self.bending / (3.0 * (self.pressure + limits.floor).max(1e-3 * limits.floor))
    }

    /// The highest pressure in a cracked joint, which bears only on the part around its thrust.
    #[inline(never)]
    pub fn bearing(&self, limits: &Limits) -> f32 {
        let offset = self.offset(limits).min(0.9);
        self.pressure.max(0.0) * if offset < 1.0 / 3.0 { 1.0 + 3.0 * offset } else { 4.0 / (3.0 * (1.0 - offset)) }
    }

    /// For a cracked joint: how near it is to being crushed or to sliding.
    #[inline(never)]
    pub fn cracked_usage(&self, limits: &Limits) -> f32 {
        let grip = limits.friction * self.pressure.max(0.0) + limits.floor;
        (self.bearing(limits) / limits.compression).max(self.shear / grip).max(-self.pressure / limits.floor)
    }

    #[inline(never)]
    pub fn when_cracked(&self, limits: &Limits) -> Cracked {
        match self.offset(limits) {
            offset if offset > HOPELESS || self.cracked_usage(limits) > 1.0 => Cracked::Fails,
            offset if offset > 1.0 => Cracked::Rocks(offset),
            _ => Cracked::Holds,
        }
    }
}
