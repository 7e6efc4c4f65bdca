use glam::IVec3;

/// Some of the voxels of a box.
pub struct VoxelSet {
    min: IVec3,
    size: IVec3,
    bits: Vec<u32>,
}

impl VoxelSet {
    /// With room from `min` to `max`, both included.
    pub fn new(min: IVec3, max: IVec3) -> Self {
        let size = (max - min + 1).max(IVec3::ZERO);
        Self { min, size, bits: vec![0; (size.element_product() as usize).div_ceil(32)] }
    }

    fn index_of(&self, voxel: IVec3) -> Option<usize> {
        let at = voxel - self.min;
        let is_inside = at.as_uvec3().cmplt(self.size.as_uvec3()).all();
        is_inside.then(|| (at.x + self.size.x * (at.y + self.size.y * at.z)) as usize)
    }

    pub fn has(&self, voxel: IVec3) -> bool {
        self.index_of(voxel).is_some_and(|index| self.bits[index >> 5] >> (index & 31) & 1 == 1)
    }

    pub fn insert(&mut self, voxel: IVec3) {
        if let Some(index) = self.index_of(voxel) {
            self.bits[index >> 5] |= 1 << (index & 31);
        }
    }
}
