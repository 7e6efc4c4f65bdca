//! Greedy meshing of one tile, on rows of bits, with ambient occlusion at the corners (both after Mikola Lysenko).
//! Every visible face of a voxel is in exactly one quad, and faces merge only where color and shade agree.

use glam::IVec3;

use crate::grid::{Grid, between};

/// A tile with one voxel of its neighbors all around.
const PADDED: usize = 18;
/// From a row of the padded tile to the next along each axis. Along X, the next voxel is the next bit.
const ROW_STEP: [usize; 3] = [0, 1, PADDED];

type Rows = [u32; PADDED * PADDED];
/// For each layer along a face's axis, rows of the faces that are still to be merged.
type Layers = [[u16; 16]; 16];

/// A rectangle of faces. With `w` the axis of its normal, it spans `u = w + 1` and `v = w + 2`, modulo 3.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Quad {
    /// Four bits each, from the lowest: its first voxel's `u`, `v` and `w` in the tile, its width and height less
    /// one, and `2 w`, plus 1 if it faces the positive way.
    pub place: u32,
    /// The palette index, and then two bits of shade for each corner, at `u + 2 v`. 0 is open, and 3 is darkest.
    pub look: u32,
}

/// One bit for each palette index that can be seen through.
pub type ClearSet = [u32; 8];

#[derive(Default)]
pub struct Mesher {
    quads: Vec<Quad>,
    /// The look of each face in `Layers`.
    looks: Vec<u16>,
}

impl Mesher {
    /// The quads of the tile at `at`. Clear voxels hide only each other's faces, and cast no shade.
    pub fn mesh(&mut self, grid: &Grid, at: IVec3, clear: &ClearSet) -> &[Quad] {
        self.quads.clear();
        self.looks.resize(4096, 0);
        let Some(tile) = grid.tile(at) else { return &self.quads };
        let (solid, opaque) = gather(grid, at, clear);
        let mut layers = Layers::default();
        for face in 0..6 {
            let used = match face / 2 {
                0 => self.find_faces::<0>(tile.cells(), &solid, &opaque, face % 2 == 1, &mut layers),
                1 => self.find_faces::<1>(tile.cells(), &solid, &opaque, face % 2 == 1, &mut layers),
                _ => self.find_faces::<2>(tile.cells(), &solid, &opaque, face % 2 == 1, &mut layers),
            };
            for w in bits(used) {
                self.merge(&mut layers[w & 15], w, face);
            }
        }
        &self.quads
    }

    /// Notes the visible faces that point one way along the axis `W`. Returns the layers that have any.
    fn find_faces<const W: usize>(
        &mut self,
        cells: &[u8; 4096],
        solid: &Rows,
        opaque: &Rows,
        is_positive: bool,
        layers: &mut Layers,
    ) -> u32 {
        let (u, v) = ((W + 1) % 3, (W + 2) % 3);
        let mut used = 0;
        for index in 0..256 {
            let (y, z) = (index & 15, index >> 4);
            let row = y + 1 + PADDED * (z + 1);
            let front = if is_positive { row + ROW_STEP[W] } else { row - ROW_STEP[W] };
            // Bit `x` of a row that is shifted by this is in front of the voxel `x`.
            let shift = if W == 0 { 2 * usize::from(is_positive) } else { 1 };
            let hidden = opaque[front] >> shift | (solid[front] >> shift & !(opaque[row] >> 1));
            let visible = solid[row] >> 1 & !hidden & 0xffff;
            if visible == 0 {
                continue;
            }
            let beside = |along_u: isize, along_v: isize| {
                let rows = along_u * ROW_STEP[u] as isize + along_v * ROW_STEP[v] as isize;
                let along_x = if u == 0 { along_u } else { 0 } + if v == 0 { along_v } else { 0 };
                opaque[front.wrapping_add_signed(rows)] >> shift.wrapping_add_signed(along_x)
            };
            let shades =
                [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(a, b)| shade(beside(a, 0), beside(0, b), beside(a, b)));
            let shaded = shades.iter().fold(0, |any, [low, high]| any | low | high);
            for x in bits(visible) {
                let mut look = u32::from(cells[index << 4 | x & 15]);
                if shaded >> x & 1 == 1 {
                    for (corner, [low, high]) in shades.iter().enumerate() {
                        look |= (low >> x & 1 | (high >> x & 1) << 1) << (8 + 2 * corner);
                    }
                }
                let voxel = [x & 15, y, z];
                layers[voxel[W]][voxel[v]] |= 1 << voxel[u];
                self.looks[voxel[u] | voxel[v] << 4 | voxel[W] << 8] = look as u16;
                used |= 1 << voxel[W];
            }
        }
        used
    }

    /// Empties a layer into quads. Neighbors with one look share two corners, so the shade is even along a merge.
    fn merge(&mut self, rows: &mut [u16; 16], w: usize, face: usize) {
        let looks = &self.looks[w << 8..][..256];
        for v in 0..16 {
            while rows[v] != 0 {
                let u = rows[v].trailing_zeros() as usize;
                let look = looks[v << 4 | u];
                let run =
                    |v: usize, most: usize| looks[v << 4 | u..][..most].iter().take_while(|&&l| l == look).count();
                let width = run(v, (rows[v] >> u).trailing_ones() as usize);
                let mask = (((1u32 << width) - 1) << u) as u16;
                let more =
                    (v + 1..16).take_while(|&next| rows[next] & mask == mask && run(next, width) == width).count();
                for row in &mut rows[v..=v + more] {
                    *row &= !mask;
                }
                let place = u | v << 4 | w << 8 | (width - 1) << 12 | more << 16 | face << 20;
                self.quads.push(Quad { place: place as u32, look: look.into() });
            }
        }
    }
}

/// The two bits of each corner's shade: how many of three voxels are there, and 3 between two sides.
#[inline]
fn shade(side: u32, other_side: u32, corner: u32) -> [u32; 2] {
    let both = side & other_side;
    [(side ^ other_side ^ corner) | both, both | (corner & (side | other_side))]
}

#[inline]
fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Which voxels of the padded tile are there, and which of those cannot be seen through.
fn gather(grid: &Grid, at: IVec3, clear: &ClearSet) -> (Rows, Rows) {
    let (mut solid, mut opaque) = ([0; PADDED * PADDED], [0; PADDED * PADDED]);
    let has_clear = *clear != ClearSet::default();
    let border = |step: i32| [15..16, 0..16, 0..1][(step + 1) as usize].clone();
    for step in between(IVec3::NEG_ONE, IVec3::ONE) {
        let Some(tile) = grid.tile(at + step) else { continue };
        let wanted = [0x8000, 0xffff, 1][(step.x + 1) as usize];
        let padded = |row: u32| ((u64::from(row) << (16 * step.x + 17)) >> 16) as u32;
        for z in border(step.z) {
            for y in border(step.y) {
                let from = (y + 16 * z) as usize;
                let to = (y + 16 * step.y + 1) as usize + PADDED * (z + 16 * step.z + 1) as usize;
                let there = u32::from(tile.solid()[from]) & wanted;
                let mut seen_through = 0;
                for x in bits(if has_clear { there } else { 0 }) {
                    let index = usize::from(tile.cells()[from << 4 | x & 15]);
                    seen_through |= (clear[index >> 5] >> (index & 31) & 1) << x;
                }
                solid[to] |= padded(there);
                opaque[to] |= padded(there & !seen_through);
            }
        }
    }
    (solid, opaque)
}
