export { type VoxelCharacter, type VoxelCharacterOptions, voxelCharacter } from './character.js';
export { VoxelGrid } from './grid.js';
export type { Palette, PaletteEntry, VoxelMaterial } from './palette.js';
export { castVoxelRay, spawnVoxels } from './spawn.js';
export type { VoxelOptions } from './spawn-options.js';
export { loadVox, type VoxInstance, type VoxScene } from './vox/load-vox.js';
export { spawnVoxScene, type VoxSceneOptions } from './vox/spawn-vox-scene.js';
export type {
  Brush,
  VoxelCutOptions,
  VoxelFace,
  VoxelFractureOptions,
  VoxelRay,
  VoxelRayHit,
  VoxelShape,
} from './voxel-shape.js';
export { type Voxelized, type VoxelizeOptions, voxelize } from './voxelize/voxelize.js';
