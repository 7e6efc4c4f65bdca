import { compose, type Pose, toWorld } from '../../base/pose.js';
import { type Vec3, vecAt } from '../../base/vector.js';
import type { FullCollider, TypedShape } from './rapier.js';

/** Rapier's `ShapeType`s. */
const BOXES = [1, 12];
const HULLS = [9, 16];

/** A box or a convex hull, in the body's space. */
export interface ConvexPart {
  points: Float32Array;
  /** By which a rounded shape is grown. */
  radius: number;
}

/** A collider's own shape, or one in its compound. */
export interface Part {
  shape: TypedShape;
  pose: Pose;
  /** Undefined for any other kind of shape. */
  convex: ConvexPart | undefined;
}

export function partsOf(collider: FullCollider): Part[] {
  const { shape } = collider;
  const pose = { position: collider.translationWrtParent(), rotation: collider.rotationWrtParent() };
  const { shapes, positions, rotations } = shape;
  if (!shapes || !positions || !rotations) {
    // The shape that Rapier keeps in JavaScript misses a later `setHalfExtents`.
    return [partOf(shape, pose, BOXES.includes(shape.type) ? collider.halfExtents() : undefined)];
  }
  return shapes.map((part, at) => partOf(part, compose(pose, { position: positions[at], rotation: rotations[at] })));
}

function partOf(shape: TypedShape, pose: Pose, half = shape.halfExtents): Part {
  const points = half ? cornersOf(half) : HULLS.includes(shape.type) && Float32Array.from(shape.vertices ?? []);
  if (!points) return { shape, pose, convex: undefined };
  for (let at = 0; at < points.length; at += 3) {
    const { x, y, z } = toWorld(pose, vecAt(points, at));
    points.set([x, y, z], at);
  }
  return { shape, pose, convex: { points, radius: shape.borderRadius ?? 0 } };
}

function cornersOf({ x, y, z }: Vec3): Float32Array {
  return Float32Array.from({ length: 24 }, (_, at) => [x, y, z][at % 3] * ((at / 3) & (1 << (at % 3)) ? 1 : -1));
}
