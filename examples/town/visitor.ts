// A user's .vox file, in place of the town.
import { spawnVoxScene, type VoxScene } from 'spall/voxel';
import { Box3, Matrix4, Vector3 } from 'three';
import type { Level } from '../stage/level.js';

/** In meters. Small models get large voxels, and large scenes small ones. */
const [LONGEST_SIDE, LARGEST_VOXEL] = [24, 0.2];

/** Stands the scene on the origin. Returns its size, and how many voxels it shows. */
export function placeScene({ destruction }: Level, scene: VoxScene): { size: Vector3; count: number } {
  const shown = scene.instances.filter(({ hidden, model }) => !hidden && scene.models[model].count > 0);
  if (shown.length === 0) throw new Error('It shows no voxels.');
  const box = new Box3();
  for (const { model, transform } of shown) {
    const own = new Box3(new Vector3(), new Vector3().copy(scene.models[model].size));
    box.union(own.applyMatrix4(new Matrix4().fromArray(transform)));
  }
  const size = box.getSize(new Vector3());
  const voxelSize = Math.min(LARGEST_VOXEL, LONGEST_SIDE / Math.max(...size));
  const position = box.getCenter(new Vector3()).setY(box.min.y).multiplyScalar(-voxelSize);
  spawnVoxScene(destruction, scene, {
    id: 'scene',
    position,
    voxelSize,
    merge: Math.max(...size) <= 2048,
    substance: 'brick',
  });
  return {
    size: size.multiplyScalar(voxelSize),
    count: shown.reduce((sum, { model }) => sum + scene.models[model].count, 0),
  };
}
