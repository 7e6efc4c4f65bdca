//! Triangle meshes as users bring them, and the closed solids that the cutter needs.

pub(crate) mod closure;
mod edit;
mod interior;
mod mass;
pub(crate) mod proximity;
pub(crate) mod ray;
mod repair;
mod shells;
mod solid;
mod validate;
mod weld;

use std::rc::Rc;

use glam::{DVec3, Vec3};

use crate::bounds::Bounds;
pub use interior::Interior;
pub use mass::{Mass, Moments};
pub use repair::{OpenShells, Repair, Repairs};
pub use solid::Solid;
pub(crate) use weld::{Surface, Triangle, weld_positions};

/// Three corners, counterclockwise from outside.
pub type Corners = [DVec3; 3];

#[derive(Debug, Clone, PartialEq)]
pub struct Attribute {
    pub name: String,
    pub item_size: usize,
}

/// What an attribute means, which decides its value on new faces. Names follow three.js.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Normal,
    Tangent,
    Uv,
    Other,
}

impl Attribute {
    pub(crate) fn role(&self) -> Role {
        match (self.name.as_str(), self.item_size) {
            ("normal", 3) => Role::Normal,
            ("tangent", 4) => Role::Tangent,
            ("uv" | "uv1" | "uv2" | "uv3", 2) => Role::Uv,
            _ => Role::Other,
        }
    }
}

/// A run of triangles that share a material.
#[derive(Debug, Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Group {
    pub first_triangle: u32,
    pub triangle_count: u32,
    pub material: u32,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Shared by all the pieces of a cut.
    pub layout: Rc<[Attribute]>,
    /// One array for each entry of `layout`.
    pub attributes: Vec<Vec<f32>>,
    /// Triangles in no group have material 0.
    pub groups: Vec<Group>,
}

impl Mesh {
    pub fn corners(&self) -> impl Iterator<Item = Corners> + Clone {
        self.triangles.iter().map(|triangle| triangle.map(|vertex| self.positions[vertex as usize].as_dvec3()))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.positions.iter().map(|position| position.as_dvec3()))
    }

    /// One past the highest that the mesh uses.
    pub fn next_material(&self) -> u32 {
        self.groups.iter().map(|group| group.material).max().unwrap_or(0).saturating_add(1)
    }
}

/// The triangle's normal, as long as its area.
#[inline]
pub fn area_vector([a, b, c]: Corners) -> DVec3 {
    0.5 * (b - a).cross(c - a)
}
