// What a body rests or slides against. Such contacts make no jump in velocity, so the contact reader never sees them.
import { add, copy, dot, subtract, times, type Vec3, vec } from '../base/vector.js';
import { contactPoints } from './contacts.js';
import type { Pair } from './pairs.js';
import type { Physics } from './physics.js';
import type { Collider, Manifold, RigidBody } from './rapier.js';

/** A contact point nearer than this touches. */
const TOUCH_DISTANCE = 0.005;

/** All of a body's contacts with one other body that push the same way. */
export interface Touch {
  /** The one that is deepest in. */
  other: Collider;
  /** Into the body. */
  direction: Vec3;
  overlap: number;
  /** On the body's own surface. */
  readonly points: Vec3[];
  /** In the last step. Rapier 0.21 reports none for a compound or a triangle mesh. */
  impulse: number;
}

/** Of one other body's pairs. It stops once it has `mostPoints`. */
export function readTouches({ world }: Physics<unknown>, pairs: readonly Pair[], mostPoints: number): Touch[] {
  const touches: Touch[] = [];
  for (const [collider, other] of pairs) {
    world.contactPair(collider, other, (manifold, flipped) => gather(touches, collider, other, manifold, flipped));
    if (touches.some(({ points }) => points.length >= mostPoints)) break;
  }
  return touches;
}

function gather(touches: Touch[], collider: Collider, other: Collider, manifold: Manifold, flipped: boolean): void {
  let touch: Touch | undefined;
  let pointAt: ReturnType<typeof contactPoints> | undefined;
  for (let index = manifold.numContacts() - 1; index >= 0; index--) {
    const overlap = -manifold.contactDist(index);
    if (overlap < -TOUCH_DISTANCE) continue;
    pointAt ??= contactPoints(collider, manifold, flipped);
    const point = pointAt(index);
    if (!point) continue;
    if (!touch || overlap > touch.overlap) {
      const direction = times(copy(manifold.normal()), flipped ? 1 : -1);
      touch ??= touches.find((known) => dot(known.direction, direction) > 0.8);
      if (!touch) touches.push({ other, direction, overlap, points: [], impulse: 0 });
      touch ??= touches[touches.length - 1];
      if (overlap > touch.overlap) Object.assign(touch, { other, direction, overlap });
    }
    touch.points.push(point);
    touch.impulse += manifold.contactImpulse(index);
  }
}

export function centerOf({ points }: Touch): Vec3 {
  return times(
    points.reduce((sum, point) => add(sum, point, sum), vec()),
    1 / points.length,
  );
}

/** Of a point of a body, after the last step. */
export function velocityAt(physics: Physics<unknown>, rigid: RigidBody | null, point: Vec3): Vec3 {
  return rigid && !rigid.isFixed()
    ? physics.motionOf(rigid).after.at(subtract(point, physics.motionOf(rigid).bulk.center))
    : vec();
}
