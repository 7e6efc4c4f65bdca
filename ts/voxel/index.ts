export { VoxelGrid } from './grid.js';
export type { Palette, PaletteEntry, VoxelMaterial } from './palette.js';
export { loadVox, type VoxInstance, type VoxScene } from './vox/load-vox.js';
export { type Voxelized, type VoxelizeOptions, voxelize } from './voxelize/voxelize.js';
