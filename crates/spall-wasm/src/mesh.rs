use glam::DVec3;
use spall_core::cut::{Piece, Plane, cut_by_plane};
use spall_core::mesh::{Attribute, Mesh, OpenShells, Repair, Solid};
use wasm_bindgen::prelude::*;

use crate::{refusal, span};

/// A mesh on its way in. The call that takes it frees it.
#[wasm_bindgen]
pub struct MeshInput {
    pub(crate) mesh: Mesh,
    pub(crate) repair: Repair,
}

#[wasm_bindgen]
impl MeshInput {
    /// Each array's length is a multiple of three. With no indices, each three vertices are a triangle.
    #[wasm_bindgen(constructor)]
    pub fn new(positions: Vec<f32>, indices: Option<Vec<u32>>, groups: Vec<u32>) -> Self {
        let indices = indices.unwrap_or_else(|| (0..positions.len() as u32 / 3).collect());
        let mesh = Mesh {
            positions: triples(positions),
            triangles: triples(indices),
            groups: triples(groups),
            ..Mesh::default()
        };
        Self { mesh, repair: Repair::default() }
    }

    /// `open_shells` is 0 for auto, 1 to fill and 2 to thicken.
    #[wasm_bindgen(js_name = setRepair)]
    pub fn set_repair(&mut self, open_shells: u8, thickness: Option<f64>, keep_shells_apart: bool) {
        let open_shells = [OpenShells::Auto, OpenShells::Fill, OpenShells::Thicken][usize::from(open_shells % 3)];
        self.repair = Repair { open_shells, thickness, keep_shells_apart };
    }

    #[wasm_bindgen(js_name = addAttribute)]
    pub fn add_attribute(&mut self, name: String, item_size: usize, values: Vec<f32>) {
        self.mesh.layout = self.mesh.layout.iter().cloned().chain([Attribute { name, item_size }]).collect();
        self.mesh.attributes.push(values);
    }
}

fn triples<A: bytemuck::Pod, B: bytemuck::Pod>(values: Vec<A>) -> Vec<B> {
    bytemuck::try_cast_vec(values).unwrap_or_else(|(_, values)| bytemuck::pod_collect_to_vec(&values))
}

/// For each mesh, the spans of its positions, indices, groups and attributes.
pub(crate) fn mesh_spans<'a>(meshes: impl Iterator<Item = &'a Mesh>) -> Vec<u32> {
    let mut spans = Vec::new();
    for mesh in meshes {
        spans.extend([span(&mesh.positions), span(&mesh.triangles), span(&mesh.groups)].as_flattened());
        spans.extend(mesh.attributes.iter().flat_map(|values| span(values)));
    }
    spans
}

#[wasm_bindgen]
pub struct Sliced(Vec<Piece>);

#[wasm_bindgen]
impl Sliced {
    /// `plane` is a normal and then a point.
    #[wasm_bindgen(constructor)]
    pub fn new(input: MeshInput, plane: &[f64]) -> Result<Sliced, JsValue> {
        let slice = || {
            let plane = Plane::new(DVec3::from_slice(plane), DVec3::from_slice(&plane[3..]))?;
            let interior_material = input.mesh.next_material();
            let solid = Solid::new(input.mesh, interior_material, input.repair)?;
            cut_by_plane(&solid, plane)
        };
        slice().map(|cut| Self(cut.pieces)).map_err(refusal)
    }

    #[wasm_bindgen(js_name = meshSpans)]
    pub fn mesh_spans(&self) -> Vec<u32> {
        mesh_spans(self.0.iter().map(|piece| &piece.mesh))
    }

    /// For each piece, 1 if it is in front of the plane.
    pub fn sides(&self) -> Vec<u32> {
        self.0.iter().map(|piece| piece.cell).collect()
    }
}
