export { drawVoxels } from './draw-voxels.js';
export { type VoxelizeObjectOptions, voxelizeObject } from './voxelize-object.js';
