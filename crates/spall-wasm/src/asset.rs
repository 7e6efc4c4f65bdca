use std::cell::Cell;

use glam::DVec3;
use spall_core::asset::{Asset, Bond};
use spall_core::bounds::Bounds;
use spall_core::hull::Hull;
use spall_core::mesh::Mass;
use wasm_bindgen::prelude::*;

use crate::mesh::{MeshInput, mesh_spans};
use crate::pattern::unpack_levels;
use crate::{refusal, span};

thread_local! {
    /// JavaScript reads it in place, since a copy would take a buffer, which costs more than measuring does.
    static LAST_MEASURE: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

#[wasm_bindgen]
pub struct AssetHandle(pub(crate) Asset);

#[wasm_bindgen]
impl AssetHandle {
    pub fn fracture(input: MeshInput, levels: &[f64], seed: f64) -> Result<AssetHandle, JsValue> {
        Asset::fracture_in_levels(input.mesh, input.repair, &unpack_levels(levels), seed.to_bits())
            .map(Self)
            .map_err(refusal)
    }

    /// The IDs of the chunks from `first` on, with a NUL between them.
    pub fn ids(&self, first: usize) -> String {
        self.0.chunks[first..].iter().map(|chunk| chunk.id.as_str()).collect::<Vec<_>>().join("\0")
    }

    /// For each chunk: parent or -1, depth, volume, centroid, bounds, and the inertia's xx, yy, zz, xy, yz and zx.
    pub fn chunks(&self, first: usize) -> Vec<f64> {
        let mut table = Vec::with_capacity(18 * (self.0.chunks.len() - first));
        for chunk in &self.0.chunks[first..] {
            let [x, y, z] = chunk.mass.inertia().to_cols_array_2d();
            table.extend([chunk.parent.map_or(-1.0, f64::from), chunk.depth.into(), chunk.mass.volume]);
            table
                .extend([chunk.mass.centroid, chunk.bounds.min, chunk.bounds.max].map(|v| v.to_array()).as_flattened());
            table.extend([x[0], y[1], z[2], x[1], y[2], z[0]]);
        }
        table
    }

    pub fn leaves(&self) -> Vec<u32> {
        self.0.leaves.clone()
    }

    /// For each bond: its two leaves, area, centroid and normal.
    pub fn bonds(&self) -> Vec<f64> {
        let row = |&Bond { between: [a, b], area, centroid: c, normal: n }: &Bond| {
            [a.into(), b.into(), area, c.x, c.y, c.z, n.x, n.y, n.z]
        };
        self.0.bonds.iter().map(row).collect::<Vec<_>>().into_flattened()
    }

    #[wasm_bindgen(js_name = meshSpans)]
    pub fn mesh_spans(&self) -> Vec<u32> {
        mesh_spans(self.0.chunks.iter().map(|chunk| &chunk.mesh))
    }

    #[wasm_bindgen(js_name = hullSpans)]
    pub fn hull_spans(&self, chunk: u32) -> Vec<u32> {
        hull_spans(self.0.hulls(chunk))
    }

    #[wasm_bindgen(js_name = mergedHullSpans)]
    pub fn merged_hull_spans(&self, chunk: u32) -> Vec<u32> {
        hull_spans(self.0.merged_hull(chunk))
    }

    #[wasm_bindgen(js_name = outerHullSpans)]
    pub fn outer_hull_spans(&self) -> Vec<u32> {
        hull_spans(self.0.outer_hull())
    }

    #[wasm_bindgen(js_name = interiorMaterial)]
    pub fn interior_material(&self) -> u32 {
        self.0.interior_material
    }

    #[wasm_bindgen(js_name = isAuthored)]
    pub fn is_authored(&self) -> bool {
        self.0.is_authored
    }

    /// The fields of `Repairs`, in order.
    pub fn repairs(&self) -> Vec<u32> {
        bytemuck::cast_slice(&[self.0.repairs]).to_vec()
    }

    pub fn hash(&self) -> u64 {
        self.0.hash()
    }

    pub fn tiles(&self, most_leaves: usize) -> Vec<u32> {
        self.0.tiles(most_leaves)
    }

    /// Of `leaves` together: volume, centroid, principal inertia, its frame, and the bounds' center and radius.
    /// Returns the row's address in words. It is good until the next call.
    pub fn measure(&self, leaves: &[u32], x: f64, y: f64, z: f64, density: f64) -> u32 {
        let (chunks, scale) = (leaves.iter().map(|&leaf| self.0.leaf(leaf)), DVec3::new(x, y, z));
        let mass = Mass::sum(leaves.iter().map(|&leaf| self.0.relative_mass(leaf, density))).scaled(scale);
        let bounds = chunks.fold(Bounds::EMPTY, |bounds, chunk| bounds.union(chunk.bounds));
        let (inertia, frame) = mass.principal_inertia();
        let sphere = (bounds.center() * scale).extend(0.5 * (bounds.size() * scale).length());
        let row =
            [&[mass.volume][..], &mass.centroid.to_array(), &inertia.to_array(), &frame.to_array(), &sphere.to_array()]
                .concat();
        let [address, _] = span(&row);
        LAST_MEASURE.set(row);
        address
    }

    /// The leaf and its distance. `query` is a point and then a scale.
    #[wasm_bindgen(js_name = nearestLeaf)]
    pub fn nearest_leaf(&self, leaves: &[u32], query: &[f64]) -> Vec<f64> {
        let nearest = self.0.nearest_leaf(leaves, DVec3::from_slice(query), DVec3::from_slice(&query[3..]));
        nearest.map_or(Vec::new(), |(leaf, distance)| vec![leaf.into(), distance])
    }
}

/// For each hull, the spans of its points and indices.
fn hull_spans<'a>(hulls: impl IntoIterator<Item = &'a Hull>) -> Vec<u32> {
    hulls.into_iter().flat_map(|hull| [span(&hull.points), span(&hull.triangles)]).flatten().collect()
}
