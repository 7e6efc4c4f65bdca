import { spawnVoxels, VoxelGrid } from 'spall/voxel';
import { createScene, RAPIER } from '../support/scene.js';

/** A grid with boxes in it, each as its least voxel, its greatest, and perhaps its palette index. */
export function gridOf(size, ...boxes) {
  const grid = new VoxelGrid(size);
  for (const [min, max, index = 1] of boxes) grid.fill(min, max, index);
  return grid;
}

export const blockOf = (size, index = 1) => gridOf(size, [[0, 0, 0], size, index]);

/** A post with an arm of 20 × 4 × 4 voxels that reaches along X. */
export const gallows = () =>
  gridOf(
    [24, 24, 4],
    [
      [0, 0, 0],
      [3, 23, 3],
    ],
    [
      [4, 20, 0],
      [23, 23, 3],
    ],
  );

export const countsOf = (shape) => shape.pieces().map(({ count }) => count);

/** A scene with no gravity, where nothing but an edit changes the voxels. */
export function stillScene(grid, options = {}, { rapier = RAPIER, settings } = {}) {
  const scene = createScene(rapier, { gravity: 0, settings });
  const shape = spawnVoxels(scene.destruction, grid, { collisionDamage: false, ...options });
  scene.run(1);
  return { ...scene, shape, bodyOf: (index) => scene.world.getRigidBody(shape.pieces().at(index).body) };
}

/** How far a Rapier ray goes, or undefined. */
export function rayDistance({ world }, rapier, [x, y, z], [dx, dy, dz]) {
  return world.castRay(new rapier.Ray({ x, y, z }, { x: dx, y: dy, z: dz }), 1000, true)?.timeOfImpact;
}
