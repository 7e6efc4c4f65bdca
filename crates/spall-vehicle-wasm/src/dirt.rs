use glam::Vec3;
use spall_vehicle::dirt::{Dirt, Splash};
use wasm_bindgen::prelude::*;

use spall_glue::refusal;

#[wasm_bindgen]
pub struct DirtHandle(Dirt);

#[wasm_bindgen]
impl DirtHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(corners: &[f32], is_along_z: bool) -> Self {
        Self(Dirt::new(Vec3::from_slice(corners), Vec3::from_slice(&corners[3..]), is_along_z))
    }

    /// A row is the point, the radius, the heading's X and Z, the deposit, the wash and the look.
    pub fn splash(&mut self, rows: &[f32]) {
        for &[x, y, z, radius, along_x, along_z, deposit, wash, look @ ..] in rows.as_chunks::<12>().0 {
            let (point, heading) = (Vec3::new(x, y, z), Vec3::new(along_x, 0.0, along_z));
            self.0.splash(&Splash { point, radius, heading, deposit, wash, look });
        }
    }

    pub fn wash(&mut self, share: f32) {
        self.0.wash(share);
    }

    pub fn cover(&self) -> f64 {
        self.0.cover()
    }

    #[wasm_bindgen(js_name = amountAt)]
    pub fn amount_at(&self, x: f32, y: f32, z: f32) -> f32 {
        self.0.amount_at(Vec3::new(x, y, z))
    }

    pub fn texels(&self) -> Vec<u8> {
        self.0.texels()
    }

    pub fn hash(&self) -> u64 {
        self.0.hash()
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn restore(&mut self, file: &[u8]) -> Result<(), JsValue> {
        self.0.restore(file).map_err(refusal)
    }
}
