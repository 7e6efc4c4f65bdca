//! A grid as one piece of a live shape. `ts/kernel/voxel/piece.ts` knows the layout of each array.

use glam::{DVec3, IVec3};
use spall_glue::refusal;
use spall_voxel::crumbs::Crumbs;
use spall_voxel::edit::Edit;
use spall_voxel::measure::measure;
use spall_voxel::regions::Split;
use spall_voxel::tile::tile_at;
use spall_voxel::{boxes, query};
use wasm_bindgen::prelude::*;

use crate::grid::GridHandle;

/// One voxel's mass and one face's toughness, by palette index.
#[wasm_bindgen]
pub struct MatterHandle {
    masses: [f64; 256],
    pub(crate) toughness: [f64; 256],
}

#[wasm_bindgen]
impl MatterHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(masses: &[f64], toughness: &[f64]) -> Self {
        Self { masses: std::array::from_fn(|at| masses[at]), toughness: std::array::from_fn(|at| toughness[at]) }
    }
}

#[wasm_bindgen]
pub struct SplitHandle(Split);

#[wasm_bindgen]
impl SplitHandle {
    #[wasm_bindgen(js_name = takeRegion)]
    pub fn take_region(&mut self) -> Option<GridHandle> {
        self.0.regions.pop().map(|grid| GridHandle { grid })
    }

    pub fn summary(&self) -> Vec<f64> {
        with_crumbs(vec![self.0.patches as f64], &self.0.crumbs)
    }
}

#[wasm_bindgen]
impl GridHandle {
    pub fn hash(&self) -> u64 {
        self.grid.hash()
    }

    pub fn replace(&mut self, other: GridHandle) {
        self.grid.replace(other.grid);
    }

    pub fn reaches(&self, edit: &[f64]) -> Result<bool, JsValue> {
        Edit::read(edit).and_then(|edit| edit.reaches(&self.grid)).map_err(refusal)
    }

    pub fn edit(&mut self, edit: &[f64], is_anchored: bool, matter: &MatterHandle) -> Result<Vec<f64>, JsValue> {
        let effect = Edit::read(edit).map_err(refusal)?.apply(&mut self.grid, is_anchored, &matter.toughness);
        Ok(with_crumbs(
            vec![effect.added.into(), effect.painted.into(), effect.faces.into(), effect.joules],
            &effect.removed,
        ))
    }

    #[wasm_bindgen(js_name = findStrays)]
    pub fn find_strays(&mut self, is_anchored: bool) {
        self.grid.find_strays(is_anchored);
    }

    #[wasm_bindgen(js_name = dropDoubts)]
    pub fn drop_doubts(&mut self) {
        self.grid.drop_doubts();
    }

    pub fn split(&mut self, is_anchored: bool, least: u32) -> SplitHandle {
        SplitHandle(self.grid.split(is_anchored, least))
    }

    pub fn crumbs(&self) -> Vec<f64> {
        with_crumbs(Vec::new(), &Crumbs::of(&self.grid))
    }

    pub fn measure(&self, matter: &MatterHandle) -> Vec<f64> {
        let Some(found) = measure(&self.grid, &matter.masses) else { return Vec::new() };
        let (inertia, frame) = found.mass.principal_inertia();
        let vectors = [found.mass.centroid, inertia, found.min.as_dvec3(), found.max.as_dvec3()];
        [&[found.mass.volume], bytemuck::cast_slice(&vectors), &frame.to_array()[..]].concat()
    }

    #[wasm_bindgen(js_name = windowBoxes)]
    pub fn window_boxes(&self, x: i32, y: i32, z: i32) -> Vec<i32> {
        bytemuck::cast_slice(&boxes::window(&self.grid, IVec3::new(x, y, z))).into()
    }

    #[wasm_bindgen(js_name = slabBoxes)]
    pub fn slab_boxes(&self, block: u32) -> Vec<i32> {
        bytemuck::cast_slice(&boxes::slabs(&self.grid, tile_at(block))).into()
    }

    #[wasm_bindgen(js_name = detailBoxes)]
    pub fn detail_boxes(&self, tile: u32) -> Vec<i32> {
        bytemuck::cast_slice(&boxes::details(&self.grid, tile_at(tile))).into()
    }

    #[wasm_bindgen(js_name = castRay)]
    pub fn cast_ray(&self, ray: &[f64]) -> Vec<f64> {
        let hit = query::cast_ray(&self.grid, DVec3::from_slice(ray), DVec3::from_slice(&ray[3..]), ray[6]);
        hit.map_or_else(Vec::new, |hit| {
            [&hit.voxel.as_dvec3().to_array()[..], &[hit.distance, hit.axis as f64]].concat()
        })
    }

    pub fn nearest(&self, x: f64, y: f64, z: f64, range: f64) -> Vec<f64> {
        let found = query::nearest(&self.grid, DVec3::new(x, y, z), range);
        found.map_or_else(Vec::new, |(voxel, distance)| voxel.as_dvec3().extend(distance).to_array().into())
    }
}

fn with_crumbs(mut numbers: Vec<f64>, crumbs: &Crumbs) -> Vec<f64> {
    numbers.extend(crumbs.counts.iter().map(|&count| f64::from(count)));
    numbers.extend(crumbs.sample.iter().flat_map(|&(voxel, index)| voxel.as_dvec3().extend(index.into()).to_array()));
    numbers
}
