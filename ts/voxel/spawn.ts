import type { Destruction } from '../destruction.js';
import { Runtime } from '../runtime/runtime.js';
import type { VoxelGrid } from './grid.js';
import { castRay } from './rays.js';
import type { VoxelOptions } from './spawn-options.js';
import { VoxelSystem } from './system.js';
import type { VoxelRay, VoxelRayHit, VoxelShape } from './voxel-shape.js';

/** Puts a copy of a grid in the world. */
export function spawnVoxels(destruction: Destruction, grid: VoxelGrid, options: VoxelOptions = {}): VoxelShape {
  return Runtime.of(destruction).system(VoxelSystem).spawn(grid, options);
}

/** The nearest voxel of any shape along a ray. */
export function castVoxelRay(destruction: Destruction, ray: VoxelRay): VoxelRayHit | undefined {
  const { shapes } = Runtime.of(destruction).system(VoxelSystem);
  return castRay(
    [...shapes].flatMap((shape) => shape.current()),
    ray,
  );
}
