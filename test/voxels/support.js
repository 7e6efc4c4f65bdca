import { spawnVoxels, VoxelGrid } from 'spall/voxel';
import { createScene, RAPIER } from '../support/scene.js';

/** A grid with boxes in it, each as the coordinates of its least voxel and of its greatest, and perhaps its palette index. */
export function boxesOf(size, ...boxes) {
  const grid = new VoxelGrid(size);
  for (const box of boxes) grid.fill(box.slice(0, 3), box.slice(3, 6), box[6] ?? 1);
  return grid;
}

export const blockOf = (size, index = 1) => boxesOf(size, [0, 0, 0, ...size, index]);

/** A post with an arm of 20 × 4 × 4 voxels that reaches along X. */
export const gallows = () => boxesOf([24, 24, 4], [0, 0, 0, 3, 23, 3], [4, 20, 0, 23, 23, 3]);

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
