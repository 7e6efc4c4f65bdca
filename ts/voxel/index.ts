export { type CharacterOptions, type VoxelCharacter, voxelCharacter } from './character.js';
export { VoxelGrid } from './grid.js';
export type { Palette, PaletteEntry, VoxelMaterial } from './palette.js';
export { castVoxelRay, spawnVoxels } from './spawn.js';
export type { VoxelOptions } from './spawn-options.js';
export { loadVox, type VoxInstance, type VoxScene } from './vox/load-vox.js';
export { type SceneOptions, spawnScene } from './vox/spawn-scene.js';
export type { Brush, CutOptions, Face, VoxelFractureOptions, VoxelHit, VoxelRay, VoxelShape } from './voxel-shape.js';
export { type Voxelized, type VoxelizeOptions, voxelize } from './voxelize/voxelize.js';
