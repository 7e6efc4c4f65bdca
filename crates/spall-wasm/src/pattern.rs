use glam::{DVec3, Mat4};
use spall_core::asset::{Asset, Masonry, Opening};
use spall_core::pattern::{Level, Pattern, Planes, Radial, Slices};
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;
use crate::{refusal, vectors};

#[wasm_bindgen]
impl AssetHandle {
    /// `shape` is the size, and then each opening's x, y, width and height.
    pub fn masonry(rows: usize, columns: usize, is_staggered: bool, shape: &[f64]) -> Result<AssetHandle, JsValue> {
        let openings = shape[3..].as_chunks().0.iter().map(|&[x, y, width, height]| Opening { x, y, width, height });
        let wall =
            Masonry { rows, columns, size: DVec3::from_slice(shape), is_staggered, openings: openings.collect() };
        Asset::masonry(&wall).map(Self).map_err(refusal)
    }

    /// For each leaf that is a brick: the leaf, its material, and a 4 × 4 matrix that makes it of a unit cube.
    pub fn bricks(&self) -> Vec<f32> {
        let mut table = Vec::new();
        for brick in self.0.bricks() {
            table.extend_from_slice(&[brick.leaf as f32, brick.material as f32]);
            table.extend_from_slice(&Mat4::from(brick.placement).to_cols_array());
        }
        table
    }
}

/// Reads what `packLevels` wrote: for each level a header, in which NaN stands for a default, and then its sites.
pub(crate) fn unpack_levels(mut packed: &[f64]) -> Vec<Level> {
    let mut levels = Vec::new();
    while let [kind, roughness, pieces, cx, cy, cz, x, y, z, first, second, site_count, ref rest @ ..] = *packed {
        let given = |value: f64| (!value.is_nan()).then_some(value);
        let count = |value: f64| given(value).map(|value| value as usize);
        let (center, vector) = (given(cx).map(|_| DVec3::new(cx, cy, cz)), given(x).map(|_| DVec3::new(x, y, z)));
        let (pieces, (sites, next)) = (pieces as usize, rest.split_at(3 * site_count as usize));
        packed = next;
        let pattern = match (kind as u32, center) {
            (0, _) if !sites.is_empty() => Pattern::Sites(vectors(sites)),
            (0, Some(center)) => Pattern::Clustered { pieces, center, radius: given(first) },
            (0, None) => Pattern::Even { pieces },
            (1, _) => Pattern::Splinters { pieces, grain: vector, stretch: first },
            (2, _) => {
                Pattern::Radial(Radial { pieces, center, axis: vector, spokes: count(first), rings: count(second) })
            }
            _ => {
                let planes =
                    vector.map_or(Planes::ForPieces(pieces), |_| Planes::PerAxis([x, y, z].map(|n| n as usize)));
                Pattern::Slices(Slices { planes, linear_noise: first, angular_noise: second })
            }
        };
        levels.push(Level { pattern, roughness });
    }
    levels
}
