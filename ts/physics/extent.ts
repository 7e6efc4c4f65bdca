import type { Box } from '../base/box.js';
import { copyPose, identityPose, type Pose, unrotate } from '../base/pose.js';
import { AXES, dot, length, times, type Vec3, vec } from '../base/vector.js';
import type { Collider, RigidBody, Shape } from './rapier.js';

export function collidersOf(rigid: RigidBody): Collider[] {
  const colliders: Collider[] = [];
  for (let index = 0, count = rigid.numColliders(); index < count; index++) colliders.push(rigid.collider(index));
  return colliders;
}

/** Those that are switched on and are not sensors. */
export function solidCollidersOf(rigid: RigidBody): Collider[] {
  return collidersOf(rigid).filter((collider) => collider.isEnabled() && !collider.isSensor());
}

/** What is known of a collider without asking Rapier. */
interface Notes {
  /** A convex collider's center and then its half sizes, in its body's space or else its own. */
  box: readonly number[] | undefined;
  /** The game's collider that this one stands in for. */
  original?: Collider;
  isBlock?: boolean;
}

const notes = new WeakMap<Collider, Notes>();

/** The collider itself, unless Spall has put it in place of one of the game's. */
export function originalOf(collider: Collider): Collider {
  return notes.get(collider)?.original ?? collider;
}

/** A block has its box from the start. */
export function noteStandIn(collider: Collider, original: Collider, box?: readonly number[]): void {
  notes.set(collider, { box, original, isBlock: box !== undefined });
}

export function blockBoxOf(collider: Collider): readonly number[] | undefined {
  const known = notes.get(collider);
  return known?.isBlock ? known.box : undefined;
}

/** The box around a body's own solid colliders, in the body's space. Undefined if it has none whose shape tells. */
export function boxOfColliders(rigid: RigidBody): Box | undefined {
  const own = new Set(solidCollidersOf(rigid).map(originalOf));
  const solid = [...own].filter((one) => one.isValid()).map((one) => ({ shape: one.shape, pose: poseInBody(one) }));
  const reach = (x: number, y: number, z: number): number =>
    solid.reduce((most, { shape, pose }) => Math.max(most, reachOf(shape, pose, vec(x, y, z))), -Infinity);
  const min = vec(-reach(-1, 0, 0), -reach(0, -1, 0), -reach(0, 0, -1));
  const max = vec(reach(1, 0, 0), reach(0, 1, 0), reach(0, 0, 1));
  return min.x <= max.x ? { min, max } : undefined;
}

/** Worked out once. */
export function boxInBody(collider: Collider): Notes['box'] {
  const known = notes.get(collider);
  if (known?.box || !CONVEX_TYPES.includes(collider.shape.type)) return known?.box;
  const pose = poseInBody(collider);
  const box = [0, 0, 0, 0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const high = reachOf(collider.shape, pose, AXES[axis]);
    const low = reachOf(collider.shape, pose, times(AXES[axis], -1));
    box[axis] = (high - low) / 2;
    box[3 + axis] = (high + low) / 2;
  }
  notes.set(collider, { ...known, box });
  return box;
}

export function poseOf(thing: Collider | RigidBody): Pose {
  // Copied, since the shared arithmetic slows down once it has met vectors of many classes.
  return copyPose({ position: thing.translation(), rotation: thing.rotation() });
}

function poseInBody(collider: Collider): Pose {
  const { position, rotation } = identityPose();
  return copyPose({
    position: collider.translationWrtParent() ?? position,
    rotation: collider.rotationWrtParent() ?? rotation,
  });
}

/** How far a shape at `pose` reaches along a direction of length 1. A cone counts as a cylinder. */
function reachOf(shape: Shape, pose: Pose, direction: Vec3): number {
  return dot(pose.position, direction) + ownReachOf(shape, unrotate(pose.rotation, direction));
}

function ownReachOf(shape: Shape, direction: Vec3): number {
  const { shapes, positions, rotations, vertices, halfExtents, halfHeight, radius, borderRadius = 0 } = shape;
  let most = -Infinity;
  const { x, y, z } = direction;
  if (shapes && positions && rotations) {
    for (let at = 0; at < shapes.length; at++) {
      const local = rotations[at].w === 1 ? direction : unrotate(rotations[at], direction);
      most = Math.max(most, dot(positions[at], direction) + ownReachOf(shapes[at], local));
    }
    return most;
  }
  if (vertices) {
    for (let at = 0; at < vertices.length; at += 3) {
      most = Math.max(most, x * vertices[at] + y * vertices[at + 1] + z * vertices[at + 2]);
    }
    return borderRadius + most;
  }
  if (halfExtents)
    return borderRadius + halfExtents.x * Math.abs(x) + halfExtents.y * Math.abs(y) + halfExtents.z * Math.abs(z);
  if (radius === undefined) return most;
  const isRound = halfHeight === undefined || shape.type === CAPSULE;
  return borderRadius + Math.abs(y) * (halfHeight ?? 0) + radius * (isRound ? 1 : length(vec(x, 0, z)));
}

/** In Rapier's `ShapeType`. */
const CAPSULE = 2;
const CONVEX_TYPES = [0, 1, CAPSULE, 9, 10, 11, 12, 14, 15, 16];

/** Whether the collider lies on a stretch of a line. */
export function meetsRay(collider: Collider, origin: Vec3, direction: Vec3, range: number): boolean {
  return collider.isValid() && collider.castRay({ origin, dir: direction }, range, true) >= 0;
}
