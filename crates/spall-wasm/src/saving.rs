//! A stance crosses as numbers: the body type, the home pose, and then for each placement whether it is the
//! original, whether it is asleep, its birth, its motion, a count and that many leaves.

use spall_core::save;
use spall_core::structure::{Placement, Stance};
use wasm_bindgen::prelude::*;

use crate::asset::AssetHandle;
use crate::graph::GraphHandle;
use crate::refusal;

#[wasm_bindgen]
impl GraphHandle {
    pub fn checkpoint(&self, instance: u32, asset: &AssetHandle, stance: &[f64]) -> Vec<u8> {
        let (mut placements, mut rest) = (Vec::new(), &stance[8..]);
        while let Some((row, after)) = rest.split_at_checked(27) {
            let leaves;
            (leaves, rest) = after.split_at(row[26] as usize);
            placements.push(Placement {
                leaves: leaves.iter().map(|&leaf| leaf as u32).collect(),
                is_original: row[0] > 0.0,
                is_asleep: row[1] > 0.0,
                birth: row[2] as u32,
                motion: std::array::from_fn(|at| row[3 + at] as f32),
            });
        }
        let stance = Stance { body_type: stance[0] as u32, home: std::array::from_fn(|at| stance[1 + at]), placements };
        self.graph.checkpoint(instance, &asset.0, stance).to_bytes()
    }

    /// With no `peers`, it only checks. Returns a count, that many missing leaves, and the stance.
    pub fn restore(
        &mut self,
        instance: u32,
        asset: &AssetHandle,
        body_type: u32,
        file: &[u8],
        peers: &[u32],
    ) -> Result<Vec<f64>, JsValue> {
        let checkpoint = self.graph.open_checkpoint(instance, &asset.0, body_type, file).map_err(refusal)?;
        if peers.is_empty() {
            return Ok(Vec::new());
        }
        self.graph.restore(instance, &asset.0, &checkpoint, peers);
        let mut table = vec![checkpoint.missing_leaves().count() as f64];
        table.extend(checkpoint.missing_leaves().chain([body_type]).map(f64::from));
        table.extend(checkpoint.stance.home);
        for Placement { leaves, is_original, is_asleep, birth, motion } in checkpoint.stance.placements {
            table.extend([is_original.into(), is_asleep.into(), f64::from(birth)]);
            table.extend(motion.map(f64::from));
            table.push(leaves.len() as f64);
            table.extend(leaves.into_iter().map(f64::from));
        }
        Ok(table)
    }
}

/// `fields` are the entries' three fields one after another, and `lengths` has the length of each.
#[wasm_bindgen(js_name = writeSave)]
pub fn write_save(mut fields: &[u8], lengths: &[u32]) -> Vec<u8> {
    let mut next = |length: u32| fields.split_off(..length as usize).unwrap_or_default();
    save::write(&lengths.as_chunks().0.iter().map(|entry| entry.map(&mut next)).collect::<Vec<_>>())
}

/// The start and end in `file` of each entry's three fields.
#[wasm_bindgen(js_name = readSave)]
pub fn read_save(file: &[u8]) -> Result<Vec<u32>, JsValue> {
    let place = |field: &&[u8]| [0, field.len()].map(|at| (field.as_ptr().addr() + at - file.as_ptr().addr()) as u32);
    Ok(save::read(file).map_err(refusal)?.as_flattened().iter().flat_map(place).collect())
}
