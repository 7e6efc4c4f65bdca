import { compose, identityPose, type Pose, toWorld, unrotate } from '../base/pose.js';
import { dot, length, type Vec3, vec, vecAt } from '../base/vector.js';
import type { Box } from '../kernel/vehicle/lattice.js';
import type { Collider, RigidBody, Shape } from './rapier.js';

export function collidersOf(rigid: RigidBody): Collider[] {
  return Array.from({ length: rigid.numColliders() }, (_, index) => rigid.collider(index));
}

/** The box around a body's solid colliders, in the body's space. Undefined if it has none whose shape tells. */
export function boxOfColliders(rigid: RigidBody): Box | undefined {
  const solid = collidersOf(rigid).filter((collider) => collider.isEnabled() && !collider.isSensor());
  const reach = (x: number, y: number, z: number): number =>
    solid.reduce((most, one) => Math.max(most, reachOf(one.shape, poseInBody(one), vec(x, y, z))), -Infinity);
  const min = vec(-reach(-1, 0, 0), -reach(0, -1, 0), -reach(0, 0, -1));
  const max = vec(reach(1, 0, 0), reach(0, 1, 0), reach(0, 0, 1));
  return min.x <= max.x ? { min, max } : undefined;
}

function poseInBody(collider: Collider): Pose {
  const { position, rotation } = identityPose();
  return { position: collider.translationWrtParent() ?? position, rotation: collider.rotationWrtParent() ?? rotation };
}

/** How far a shape at `pose` reaches along a direction of length 1. A cone counts as a cylinder. */
function reachOf(shape: Shape, pose: Pose, direction: Vec3): number {
  const { shapes, positions, rotations, vertices, halfExtents, halfHeight, radius, borderRadius = 0 } = shape;
  let most = -Infinity;
  if (shapes && positions && rotations) {
    for (const [at, part] of shapes.entries()) {
      most = Math.max(
        most,
        reachOf(part, compose(pose, { position: positions[at], rotation: rotations[at] }), direction),
      );
    }
    return most;
  }
  if (vertices) {
    for (let at = 0; at < vertices.length; at += 3) {
      most = Math.max(most, dot(toWorld(pose, vecAt(vertices, at)), direction));
    }
    return most + borderRadius;
  }
  const { x, y, z } = unrotate(pose.rotation, direction);
  const center = dot(pose.position, direction) + borderRadius;
  if (halfExtents) return center + dot(halfExtents, vec(Math.abs(x), Math.abs(y), Math.abs(z)));
  if (radius === undefined) return most;
  const isRound = halfHeight === undefined || shape.type === CAPSULE;
  return center + Math.abs(y) * (halfHeight ?? 0) + radius * (isRound ? 1 : length(vec(x, 0, z)));
}

/** In Rapier's `ShapeType`. */
const CAPSULE = 2;

/** Whether the collider lies on a stretch of a line. */
export function meetsRay(collider: Collider, origin: Vec3, direction: Vec3, range: number): boolean {
  return collider.isValid() && collider.castRay({ origin, dir: direction }, range, true) >= 0;
}
