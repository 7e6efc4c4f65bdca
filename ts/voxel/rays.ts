import { checkOptions, readNumber, readVector } from '../base/check.js';
import { rotate } from '../base/pose.js';
import { AXES, addScaled, dot, subtract, times } from '../base/vector.js';
import { EVERYWHERE, readDirection } from './brushes.js';
import type { Piece } from './piece.js';
import { FACES, type VoxelRay, type VoxelRayHit } from './voxel-shape.js';

/** The nearest voxel along a ray. It reads the voxels and not the colliders, so it works before the first step. */
export function castRay(pieces: readonly Piece[], ray: VoxelRay): VoxelRayHit | undefined {
  checkOptions('castRay()', ray, ['origin', 'direction', 'maxDistance']);
  const [origin, direction] = [readVector('origin', ray.origin), readDirection('direction', ray.direction)];
  const { maxDistance = Infinity } = ray;
  const range = maxDistance === Infinity ? EVERYWHERE : readNumber('maxDistance', maxDistance, { min: 0 });
  let best: VoxelRayHit | undefined;
  for (const piece of pieces) {
    const { shape, grid, body } = piece;
    const abreast = Math.max(0, dot(subtract(piece.middle(), origin), direction));
    if (!piece.mayBeWithin(addScaled(origin, direction, abreast), 0)) continue;
    const along = piece.turnToGrid(direction);
    const hit = grid.castRay(piece.toGrid(origin), along, (best?.distance ?? range) / shape.voxelSize);
    if (!hit || !body.rigid) continue;
    const { voxel, axis } = hit;
    const isLowSide = dot(along, AXES[axis]) > 0;
    const distance = hit.distance * shape.voxelSize;
    best = {
      shape,
      voxel,
      face: FACES[2 * axis + Number(isLowSide)],
      paletteIndex: grid.get(voxel.x, voxel.y, voxel.z),
      position: addScaled(origin, direction, distance),
      normal: rotate(piece.pose().rotation, times(AXES[axis], isLowSide ? -1 : 1)),
      distance,
      body: body.rigid.handle,
    };
  }
  return best;
}
