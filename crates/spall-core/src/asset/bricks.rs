//! Finds the leaves that are bricks, so that they can be drawn from one geometry. They are known by their meshes,
//! which holds for a wall that was stored, or turned and joined to other parts.

use glam::{Affine3A, Vec3A};

use super::Asset;
use super::masonry::unit_brick;

pub struct Brick {
    pub leaf: u32,
    pub material: u32,
    /// From a cube with sides of 1 about the origin.
    pub placement: Affine3A,
}

impl Asset {
    pub fn bricks(&self) -> Vec<Brick> {
        let (model, mut bricks) = (unit_brick(), Vec::new());
        for leaf in 0..self.leaves.len() as u32 {
            let mesh = &self.leaf(leaf).mesh;
            let is_like_model = mesh.triangles == model.triangles && mesh.attributes.contains(&model.attributes[1]);
            let (true, [group]) = (is_like_model, &mesh.groups[..]) else { continue };
            let middle = |face: usize| Vec3A::from(mesh.positions[4 * face].midpoint(mesh.positions[4 * face + 2]));
            let axis = |axis: usize| middle(2 * axis) - middle(2 * axis + 1);
            let placement = Affine3A::from_cols(axis(0), axis(1), axis(2), middle(0).midpoint(middle(1)));
            let slack = 1e-3 * placement.x_axis.length() + self.bounds.rounding() as f32;
            let mut corners = model.positions.iter().zip(&mesh.positions);
            if corners.all(|(&corner, &actual)| placement.transform_point3(0.5 * corner).distance(actual) <= slack) {
                bricks.push(Brick { leaf, material: group.material, placement });
            }
        }
        bricks
    }
}
