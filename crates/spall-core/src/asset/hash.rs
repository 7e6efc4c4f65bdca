//! A fingerprint of an asset's geometry and part IDs.

use xxhash_rust::xxh64::Xxh64;

use super::Asset;

impl Asset {
    /// It is kept, because each checkpoint needs it.
    pub fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| self.digest())
    }

    fn digest(&self) -> u64 {
        let mut hasher = Xxh64::new(0);
        let mut add = |bytes: &[u8]| {
            hasher.update(&(bytes.len() as u64).to_le_bytes());
            hasher.update(bytes);
        };
        for chunk in &self.chunks {
            add(chunk.id.as_bytes());
            add(&chunk.parent.unwrap_or(crate::NONE).to_le_bytes());
            add(bytemuck::cast_slice(&chunk.mesh.positions));
            add(bytemuck::cast_slice(&chunk.mesh.triangles));
            add(bytemuck::cast_slice(&chunk.mesh.groups));
            chunk.mesh.attributes.iter().for_each(|values| add(bytemuck::cast_slice(values)));
        }
        for bond in &self.bonds {
            add(bytemuck::bytes_of(&bond.between));
        }
        hasher.digest()
    }
}
