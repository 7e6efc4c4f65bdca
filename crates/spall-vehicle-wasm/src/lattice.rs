//! A box crosses as its two corners. A patch crosses as its point, direction, first axis and two corners.

use glam::{DVec3, UVec3, Vec2, Vec3};
use spall_core::bounds::Bounds;
use spall_vehicle::lattice::{Lattice, Metal, Patch, Push, Zone};
use wasm_bindgen::prelude::*;

use spall_glue::{refusal, span};

#[wasm_bindgen]
pub struct LatticeHandle {
    pub(crate) lattice: Lattice,
    metal: Metal,
}

#[wasm_bindgen]
impl LatticeHandle {
    /// `table` holds the box, the node counts, the stiffness, the deepest dent, and each zone's box and stiffness.
    #[wasm_bindgen(constructor)]
    pub fn new(table: &[f64]) -> Result<Self, JsValue> {
        let counts: UVec3 = DVec3::from_slice(&table[6..]).as_uvec3();
        let lattice = Lattice::new(bounds(table), counts).map_err(refusal)?;
        let zone = |row: &[f64]| Zone { bounds: bounds(row), stiffness: row[6] as f32 };
        let zones: Vec<Zone> = table[11..].chunks_exact(7).map(zone).collect();
        Ok(Self { metal: Metal::new(&lattice, table[9] as f32, &zones, table[10] as f32), lattice })
    }

    /// `kind` is 0 for a blow, 1 for travel and 2 for a load.
    pub fn dent(&mut self, place: &[f32], kind: usize, depth: f32) -> f32 {
        self.lattice.dent(&self.metal, &patch(place), [Push::Blow, Push::Travel, Push::Load][kind](depth))
    }

    pub fn scratch(&mut self, place: &[f32], amount: f32) -> bool {
        self.lattice.scratch(&patch(place), amount)
    }

    pub fn sample(&self, x: f64, y: f64, z: f64) -> Vec<f32> {
        self.lattice.sample(DVec3::new(x, y, z)).to_array().into()
    }

    pub fn nodes(&self) -> Vec<u32> {
        span(self.lattice.nodes()).into()
    }

    #[wasm_bindgen(js_name = chunksChangedSince)]
    pub fn chunks_changed_since(&self, earlier: &[f32]) -> usize {
        self.lattice.chunks_changed_since(earlier.as_chunks().0)
    }

    pub fn repair(&mut self) {
        self.lattice.repair();
    }

    pub fn hash(&self) -> u64 {
        self.lattice.hash()
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.lattice.to_bytes()
    }

    /// Unless it `applies`, it only checks.
    pub fn restore(&mut self, file: &[u8], applies: bool) -> Result<(), JsValue> {
        let lattice = self.lattice.with_bytes(file).map_err(refusal)?;
        if applies {
            self.lattice = lattice;
        }
        Ok(())
    }
}

fn bounds(row: &[f64]) -> Bounds {
    Bounds { min: DVec3::from_slice(row), max: DVec3::from_slice(&row[3..]) }
}

fn patch(row: &[f32]) -> Patch {
    let [point, direction, across] = [0, 3, 6].map(|at| Vec3::from_slice(&row[at..]));
    Patch { point, direction, across, min: Vec2::from_slice(&row[9..]), max: Vec2::from_slice(&row[11..]) }
}
