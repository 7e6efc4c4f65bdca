// Colliders for boxes on a grid of voxels.
import { identityPose, type Pose, toLocal, toWorld } from '../base/pose.js';
import { add, times, type Vec3, vec } from '../base/vector.js';
import type { Physics } from './physics.js';
import type { Collider, ColliderDesc, RapierApi, RigidBody } from './rapier.js';

export interface Boxes {
  /** Six numbers each: the low corner and the size, in voxels. */
  readonly list: Int32Array;
  /** From the voxels' space, after its scale, to the body's. */
  readonly offset: Pose;
  readonly voxelSize: number;
  /** How many compounds to deal them out to. */
  readonly groups: number;
  /** Whether they may be one of Rapier's voxel colliders, where it has no compounds. */
  readonly mayBeVoxels: boolean;
  readonly friction: number;
  readonly restitution: number;
  readonly collisionGroups: number | undefined;
}

interface GridColliders {
  voxels(coordinates: Int32Array, size: Vec3): ColliderDesc;
}

interface Weighable extends Collider {
  setMassProperties(mass: number, centroid: Vec3, inertia: Vec3, frame: Pose['rotation']): void;
  setDensity(density: number): void;
}

const NO_ROTATION = identityPose().rotation;
const FEW_BOXES = 4;

/** They weigh nothing: see `weigh`. */
export function attachVoxels<Owner>(physics: Physics<Owner>, rigid: RigidBody, boxes: Boxes, owner: Owner): Collider[] {
  const { offset, friction, restitution, collisionGroups } = boxes;
  return describe(physics.rapier, boxes).map(({ desc, center }) => {
    const { x, y, z } = toWorld(offset, center);
    desc.setTranslation(x, y, z).setRotation(offset.rotation);
    desc.setDensity(0).setFriction(friction).setRestitution(restitution);
    if (collisionGroups !== undefined) desc.setCollisionGroups(collisionGroups);
    const collider = physics.world.createCollider(desc, rigid);
    physics.owners.set(collider, owner);
    return collider;
  });
}

interface Part {
  desc: ColliderDesc;
  center: Vec3;
}

function describe({ ColliderDesc }: RapierApi, { list, voxelSize, groups, mayBeVoxels }: Boxes): Part[] {
  const count = list.length / 6;
  if (!ColliderDesc.compound && mayBeVoxels && count > FEW_BOXES) {
    const size = vec(voxelSize, voxelSize, voxelSize);
    return [{ desc: (ColliderDesc as unknown as GridColliders).voxels(voxelsOf(list), size), center: vec() }];
  }
  const hands = Array.from({ length: ColliderDesc.compound ? Math.min(groups, count) : count }, (): Part[] => []);
  for (let at = 0; at < list.length; at += 6) {
    const half = times(vec(list[at + 3], list[at + 4], list[at + 5]), voxelSize / 2);
    const center = vec(list[at], list[at + 1], list[at + 2]);
    add(times(center, voxelSize, center), half, center);
    hands[(at / 6) % hands.length].push({ desc: ColliderDesc.cuboid(half.x, half.y, half.z), center });
  }
  return hands.map((parts) => {
    if (parts.length === 1 || !ColliderDesc.compound) return parts[0];
    const [shapes, centers] = [parts.map(({ desc }) => desc.shape), parts.map(({ center }) => center)];
    const rotations = parts.map(() => NO_ROTATION);
    return { desc: ColliderDesc.compound(shapes, centers, rotations), center: vec() };
  });
}

function voxelsOf(list: Int32Array): Int32Array {
  const voxels: number[] = [];
  for (let at = 0; at < list.length; at += 6) {
    const [left, bottom, back, width, height, depth] = list.subarray(at, at + 6);
    for (let z = back; z < back + depth; z++) {
      for (let y = bottom; y < bottom + height; y++) for (let x = left; x < left + width; x++) voxels.push(x, y, z);
    }
  }
  return Int32Array.from(voxels);
}

/** Has one collider carry all the mass. `centroid` is in the body's space, and `frame` in the collider's. */
export function weigh(collider: Collider, mass: number, centroid: Vec3, inertia: Vec3, frame: Pose['rotation']): void {
  const pose = {
    position: collider.translationWrtParent() ?? vec(),
    rotation: collider.rotationWrtParent() ?? NO_ROTATION,
  };
  (collider as Weighable).setMassProperties(mass, toLocal(pose, centroid), inertia, frame);
}

export function unweigh(collider: Collider): void {
  if (collider.isValid()) (collider as Weighable).setDensity(0);
}
