//! Tells whether directed edges cancel, without a table of them.
//!
//! Give every point a random place in the plane of 64-bit integers. Edges that cancel enclose no area there,
//! and edges that do not cancel enclose none only by a chance of about one in 2^60.

use crate::random::mix;

/// Twice the triangle's area in that plane.
#[inline]
pub(crate) fn triangle_residue([a, b, c]: [u32; 3]) -> u64 {
    residue_of([place(a), place(b), place(c)])
}

/// The same, from its corners' places.
#[inline]
pub(crate) fn residue_of([[ax, ay], [bx, by], [cx, cy]]: [[u64; 2]; 3]) -> u64 {
    let (ux, uy, vx, vy) = (bx.wrapping_sub(ax), by.wrapping_sub(ay), cx.wrapping_sub(ax), cy.wrapping_sub(ay));
    ux.wrapping_mul(vy).wrapping_sub(vx.wrapping_mul(uy))
}

#[inline]
pub(crate) fn place(point: u32) -> [u64; 2] {
    let bits = mix(u64::from(point) + 1);
    [bits >> 32, bits & 0xffff_ffff]
}
