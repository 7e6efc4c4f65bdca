import type { Box } from '../base/box.js';
import { compose, copyPose, identityPose, type Pose, unrotate } from '../base/pose.js';
import { AXES, dot, type Vec3, vec, vecAt } from '../base/vector.js';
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
  const spans = noSpans();
  for (const collider of new Set(solidCollidersOf(rigid).map(originalOf))) {
    if (collider.isValid()) cover(collider.shape, poseInBody(collider), spans);
  }
  return spans[0] <= spans[3] ? { min: vecAt(spans, 0), max: vecAt(spans, 3) } : undefined;
}

/** Worked out once. */
export function boxInBody(collider: Collider): Notes['box'] {
  const known = notes.get(collider);
  if (known?.box || !CONVEX_TYPES.includes(collider.shape.type)) return known?.box;
  const spans = noSpans();
  cover(collider.shape, poseInBody(collider), spans);
  const box = spans.map((end, at) => (at < 3 ? spans[at + 3] + end : end - spans[at - 3]) / 2);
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

/** The least along each axis, and then the most. */
const noSpans = (): number[] => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

const direction = vec();

/** Widens the spans over a shape at `pose`. A cone counts as a cylinder. */
function cover(shape: Shape, pose: Pose, spans: number[]): void {
  const { shapes, positions, rotations, vertices, halfExtents, halfHeight, radius, borderRadius = 0 } = shape;
  if (shapes && positions && rotations) {
    for (let at = 0; at < shapes.length; at++) {
      cover(shapes[at], compose(pose, { position: positions[at], rotation: rotations[at] }), spans);
    }
    return;
  }
  for (let axis = 0; axis < 3; axis++) {
    const { x, y, z } = unrotate(pose.rotation, AXES[axis], direction);
    let high = -Infinity;
    let low = Infinity;
    if (vertices) {
      for (let at = 0; at < vertices.length; at += 3) {
        const along = x * vertices[at] + y * vertices[at + 1] + z * vertices[at + 2];
        high = Math.max(high, along);
        low = Math.min(low, along);
      }
    } else if (halfExtents) {
      high = halfExtents.x * Math.abs(x) + halfExtents.y * Math.abs(y) + halfExtents.z * Math.abs(z);
    } else if (radius !== undefined) {
      const isRound = halfHeight === undefined || shape.type === CAPSULE;
      high = Math.abs(y) * (halfHeight ?? 0) + radius * (isRound ? 1 : Math.sqrt(x * x + z * z));
    }
    const center = dot(pose.position, AXES[axis]);
    spans[axis] = Math.min(spans[axis], center + ((vertices ? low : -high) - borderRadius));
    spans[axis + 3] = Math.max(spans[axis + 3], center + (high + borderRadius));
  }
}

/** In Rapier's `ShapeType`. */
const CAPSULE = 2;
const CONVEX_TYPES = [0, 1, CAPSULE, 9, 10, 11, 12, 14, 15, 16];

/** Whether the collider lies on a stretch of a line. */
export function meetsRay(collider: Collider, origin: Vec3, direction: Vec3, range: number): boolean {
  return collider.isValid() && collider.castRay({ origin, dir: direction }, range, true) >= 0;
}
