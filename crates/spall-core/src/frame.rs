//! Axes on a plane.

use glam::{DVec2, DVec3};

/// Right-handed axes on a plane. `v` points up where it can, so that textures stand upright.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub normal: DVec3,
    pub u: DVec3,
    pub v: DVec3,
}

impl Frame {
    pub fn new(normal: DVec3) -> Self {
        let u = if normal.y.abs() < 0.9 { DVec3::Y.cross(normal) } else { normal.cross(DVec3::Z) }.normalize();
        Self { normal, u, v: normal.cross(u) }
    }

    #[inline]
    pub fn project(&self, point: DVec3) -> DVec2 {
        DVec2::new(point.dot(self.u), point.dot(self.v))
    }
}
