import { cornersOf } from '../../base/box.js';
import { compose, type Pose, toWorld } from '../../base/pose.js';
import { set, times, type Vec3, vec } from '../../base/vector.js';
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
  if (shapes && positions && rotations) {
    return shapes.map((part, at) => {
      const points = part.halfExtents ? cuboidCorners(part.halfExtents) : HULLS.includes(part.type) && part.vertices;
      return partOf(part, compose(pose, { position: positions[at], rotation: rotations[at] }), points);
    });
  }
  // The shape that Rapier keeps in JavaScript misses a later resize, and has every point that a hull was made from.
  if (BOXES.includes(shape.type)) return [partOf(shape, pose, cuboidCorners(collider.halfExtents()))];
  return [partOf(shape, pose, HULLS.includes(shape.type) && collider.vertices())];
}

function partOf(shape: TypedShape, pose: Pose, local: Float32Array | false | undefined): Part {
  if (!local) return { shape, pose, convex: undefined };
  const points = new Float32Array(local.length);
  const point = vec();
  for (let at = 0; at < points.length; at += 3) {
    toWorld(pose, set(point, local[at], local[at + 1], local[at + 2]), point);
    points[at] = point.x;
    points[at + 1] = point.y;
    points[at + 2] = point.z;
  }
  return { shape, pose, convex: { points, radius: shape.borderRadius ?? 0 } };
}

const cuboidCorners = (half: Vec3): Float32Array => cornersOf({ min: times(half, -1), max: half });
