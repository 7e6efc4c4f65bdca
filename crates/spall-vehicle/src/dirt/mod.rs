//! A coarse grid of dirt over a body. Nodes are whole numbers, so a save and a replica hold exactly the same.

mod format;
mod splash;

use glam::{UVec3, Vec3, Vec3Swizzles};

pub use splash::Splash;

/// Nodes along the body's length, height and width.
pub const COUNTS: UVec3 = UVec3::new(16, 6, 6);
const NODES: usize = (COUNTS.x * COUNTS.y * COUNTS.z) as usize;
const FULL: f32 = u16::MAX as f32;

/// Red, green, blue, clumping and amount.
type Node = [u16; 5];
const AMOUNT: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub struct Dirt {
    /// Like all that is private here, along the length, height and width.
    min: Vec3,
    cell: Vec3,
    is_along_z: bool,
    /// The length runs fastest, then the height.
    nodes: Vec<Node>,
}

impl Dirt {
    /// The outermost nodes lie on the box, which is in the body's space.
    pub fn new(min: Vec3, max: Vec3, is_along_z: bool) -> Self {
        let mut dirt = Self { min, cell: Vec3::ONE, is_along_z, nodes: vec![[0; 5]; NODES] };
        dirt.min = dirt.lengthwise(min);
        dirt.cell = dirt.lengthwise(max - min) / (COUNTS - 1).as_vec3();
        dirt
    }

    fn lengthwise(&self, vector: Vec3) -> Vec3 {
        if self.is_along_z { vector.zyx() } else { vector }
    }

    /// Takes off a share of what is there.
    pub fn wash(&mut self, share: f32) {
        for node in &mut self.nodes {
            node[AMOUNT] = (f32::from(node[AMOUNT]) * (1.0 - share)) as u16;
        }
        self.forget_color_if_clean();
    }

    fn forget_color_if_clean(&mut self) {
        if self.nodes.iter().all(|node| node[AMOUNT] == 0) {
            self.nodes.fill([0; 5]);
        }
    }

    /// The mean amount, from 0 to 1.
    pub fn cover(&self) -> f64 {
        let total: u32 = self.nodes.iter().map(|node| u32::from(node[AMOUNT])).sum();
        f64::from(total) / (NODES as f64 * f64::from(FULL))
    }

    /// Trilinear. A point outside the box is as dirty as the nearest point of the box.
    pub fn amount_at(&self, point: Vec3) -> f32 {
        let place = ((self.lengthwise(point) - self.min) / self.cell).max(Vec3::ZERO).min((COUNTS - 1).as_vec3());
        let cell = place.as_uvec3().min(COUNTS - 2);
        let corners = (0..8).map(|corner| cell + UVec3::new(corner & 1, corner >> 1 & 1, corner >> 2));
        let share = |node: UVec3| {
            let at = node.x + COUNTS.x * (node.y + COUNTS.y * node.z);
            f32::from(self.nodes[at as usize][AMOUNT]) * (1.0 - (place - node.as_vec3()).abs()).element_product()
        };
        (corners.map(share).sum::<f32>() / FULL).min(1.0)
    }

    /// Two blocks of RGBA bytes, for one texture: each node's color and amount, and then its clumping in red.
    pub fn texels(&self) -> Vec<u8> {
        let mut texels = vec![[0; 4]; 2 * NODES];
        let (colors, clumps) = texels.split_at_mut(NODES);
        for ((node, color), clump) in self.nodes.iter().zip(colors).zip(clumps) {
            let byte = |channel: usize| (node[channel] >> 8) as u8;
            (*color, clump[0]) = ([byte(0), byte(1), byte(2), byte(AMOUNT)], byte(3));
        }
        texels.into_flattened()
    }

    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh64::xxh64(bytemuck::cast_slice(&self.nodes), 0)
    }
}

#[cfg(test)]
mod tests;
