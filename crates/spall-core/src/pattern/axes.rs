//! Which way a solid is long, and which way it is thin.

use glam::{DMat3, DVec3};

use crate::bounds::Bounds;
use crate::mesh::{Mass, Solid};
use crate::sort;

/// A box along the principal axes must be this much smaller than the upright one to be preferred.
const SNUGGER: f64 = 0.7;

/// Three square axes, from the thinnest to the longest. They are X, Y and Z unless the solid lies at a slant.
pub fn by_length(solid: &Solid) -> [DVec3; 3] {
    let (surface, upright) = (&solid.surface, solid.bounds.size());
    let mass = Mass::of_triangles(surface.triangles.iter().map(|t| surface.corners(t)), solid.bounds.center());
    let principal = DMat3::from_quat(mass.principal_inertia().1);
    let slanted = Bounds::of(surface.points.iter().map(|&point| principal.transpose() * point)).size();
    let is_slanted = slanted.element_product() < SNUGGER * upright.element_product();
    let (axes, size) = if is_slanted { (principal, slanted) } else { (DMat3::IDENTITY, upright) };
    // Where sides are equal, a pane faces along Z and the grain runs up.
    let mut order = [2, 0, 1];
    sort::by_float(&mut order, |&axis| size[axis]);
    order.map(|axis| axes.col(axis))
}
