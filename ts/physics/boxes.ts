import { type Pose, toWorld } from '../base/pose.js';
import { type Vec3, vec } from '../base/vector.js';
import type { Solid } from './colliders.js';
import type { Physics } from './physics.js';
import type { Collider, ColliderDesc, RapierApi } from './rapier.js';

/** Of a box whose corner `i` is high along x, y and z for the bits 1, 2 and 4 of `i`. */
const TRIANGLES = [
  0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
];

/** Equal boxes that never move, as one collider with no body. Each collider costs Rapier in every step. */
export function attachBoxes<Owner>(
  physics: Physics<Owner>,
  poses: readonly Pose[],
  half: Vec3,
  { friction, restitution, collisionGroups }: Pick<Solid, 'friction' | 'restitution' | 'collisionGroups'>,
  owner: Owner,
): Collider {
  const desc = describeBoxes(physics.rapier, poses, half).setFriction(friction).setRestitution(restitution);
  if (collisionGroups !== undefined) desc.setCollisionGroups(collisionGroups);
  const collider = physics.world.createCollider(desc);
  physics.owners.set(collider, owner);
  return collider;
}

function describeBoxes({ ColliderDesc }: RapierApi, poses: readonly Pose[], half: Vec3): ColliderDesc {
  if (ColliderDesc.compound) {
    const { shape } = ColliderDesc.cuboid(half.x, half.y, half.z);
    const [positions, rotations] = [poses.map((pose) => pose.position), poses.map((pose) => pose.rotation)];
    return ColliderDesc.compound(new Array(poses.length).fill(shape), positions, rotations);
  }
  const points = new Float32Array(24 * poses.length);
  const indices = new Uint32Array(36 * poses.length);
  for (const [box, pose] of poses.entries()) {
    for (let bits = 0; bits < 8; bits++) {
      const corner = vec(bits & 1 ? half.x : -half.x, bits & 2 ? half.y : -half.y, bits & 4 ? half.z : -half.z);
      const { x, y, z } = toWorld(pose, corner, corner);
      points.set([x, y, z], 24 * box + 3 * bits);
    }
    for (const [at, corner] of TRIANGLES.entries()) indices[36 * box + at] = 8 * box + corner;
  }
  return ColliderDesc.trimesh(points, indices);
}
