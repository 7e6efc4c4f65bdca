import { Runtime } from '../runtime/runtime.js';
import type { VoxelGrid } from './grid.js';
import { castRay } from './rays.js';
import type { VoxelOptions } from './spawn-options.js';
import { VoxelSystem } from './system.js';
import type { VoxelHit, VoxelRay, VoxelShape } from './voxel-shape.js';

/** Puts a copy of a grid in the world. `destruction` is what `createDestruction` returned. */
export function spawnVoxels(destruction: { step(): void }, grid: VoxelGrid, options: VoxelOptions = {}): VoxelShape {
  return Runtime.of(destruction).system(VoxelSystem).spawn(grid, options);
}

/** The nearest voxel of any shape along a ray. */
export function castVoxelRay(destruction: { step(): void }, ray: VoxelRay): VoxelHit | undefined {
  const { shapes } = Runtime.of(destruction).system(VoxelSystem);
  return castRay(
    [...shapes].flatMap((shape) => shape.current()),
    ray,
  );
}
