// The pairs of colliders that may touch. Two wrecks side by side have hundreds, and each costs Rapier 3 µs to read.
import { type Pose, rotate, toLocal, unrotate } from '../base/pose.js';
import { AXES, type Vec3, vec } from '../base/vector.js';
import { boxInBody, poseOf } from './extent.js';
import type { Physics } from './physics.js';
import type { Collider, RigidBody, WorldApi } from './rapier.js';

export type Pair = readonly [own: Collider, other: Collider];

/** By the other's body, or by the other itself if it has none. `wants` may rule a body out. */
export function nearPairs(
  world: WorldApi,
  colliders: readonly Collider[],
  wants?: (other: RigidBody) => boolean,
): Pair[][] {
  const byOther = new Map<object, Pair[] | null>();
  let own: Collider;
  let lastKey: object | undefined;
  let pairs: Pair[] | null | undefined;
  const note = (other: Collider): void => {
    // The game may have removed it since the step.
    if (!other) return;
    const rigid = other.parent();
    const key = rigid ?? other;
    if (key !== lastKey) {
      lastKey = key;
      pairs = byOther.get(key);
      if (pairs === undefined) {
        pairs = rigid && wants?.(rigid) === false ? null : [];
        byOther.set(key, pairs);
      }
    }
    pairs?.push([own, other]);
  };
  for (own of colliders) world.contactPairsWith(own, note);
  return [...byOther.values()].filter((list) => list !== null);
}

/**
 * Of one other body's pairs, the `most` whose boxes are deepest in each other, in that order, and none whose boxes are
 * more than `widest` apart. A triangle mesh's box tells nothing, and scenery of many shapes may be a floor under most
 * pairs and a wall at one, so those lose none.
 */
export function nearestOf(physics: Physics<unknown>, pairs: Pair[], most: number, widest: number): Pair[] {
  if (pairs.length < 2) return pairs;
  const own = pairs[0][0];
  const first = pairs[0][1];
  const isScenery = first.parent()?.isFixed() ?? true;

  const mine = frameOf(physics, own);
  const theirs = frameOf(physics, first);
  for (let axis = 0; axis < 3; axis++) {
    putInFrame(3 * axis, unrotate(mine.rotation, rotate(theirs.rotation, AXES[axis], scratch), scratch));
  }
  putInFrame(9, toLocal(mine, theirs.position, scratch));

  const nearest: Pair[] = [];
  const gaps: number[] = [];
  let ownBox = boxInBody(own);
  for (let index = 0; index < pairs.length; index++) {
    const pair = pairs[index];
    if (index > 0 && pair[0] !== pairs[index - 1][0]) ownBox = boxInBody(pair[0]);
    const otherBox = boxInBody(pair[1]);
    if (!ownBox || !otherBox || (isScenery && pair[1] !== first)) return pairs;
    const gap = gapBetween(ownBox, otherBox);
    let at = nearest.length;
    if (gap > widest) continue;
    if (at === most && gap >= gaps[--at]) continue;
    for (; at > 0 && gaps[at - 1] > gap; at--) {
      gaps[at] = gaps[at - 1];
      nearest[at] = nearest[at - 1];
    }
    gaps[at] = gap;
    nearest[at] = pair;
  }
  return nearest;
}

/** The pose of the space that `boxInBody` is in. */
function frameOf(physics: Physics<unknown>, collider: Collider): Pose {
  const rigid = collider.parent();
  return (rigid && physics.motionOf(rigid).body?.pose) ?? poseOf(rigid ?? collider);
}

/** The other's axes and origin, in this body's space. */
const frame = new Float64Array(12);
const offset = new Float64Array(3);
const scratch = vec();

function putInFrame(at: number, { x, y, z }: Vec3): void {
  frame[at] = x;
  frame[at + 1] = y;
  frame[at + 2] = z;
}

/** The widest gap along any face's normal. A box is its center and then its half sizes. */
function gapBetween(a: readonly number[], b: readonly number[]): number {
  let widest = -Infinity;
  for (let i = 0; i < 3; i++) {
    const x = frame[i];
    const y = frame[3 + i];
    const z = frame[6 + i];
    offset[i] = frame[9 + i] + x * b[0] + y * b[1] + z * b[2] - a[i];
    const reach = a[3 + i] + Math.abs(x) * b[3] + Math.abs(y) * b[4] + Math.abs(z) * b[5];
    widest = Math.max(widest, Math.abs(offset[i]) - reach);
  }
  for (let i = 0; i < 3; i++) {
    const x = frame[3 * i];
    const y = frame[3 * i + 1];
    const z = frame[3 * i + 2];
    const reach = b[3 + i] + Math.abs(x) * a[3] + Math.abs(y) * a[4] + Math.abs(z) * a[5];
    widest = Math.max(widest, Math.abs(x * offset[0] + y * offset[1] + z * offset[2]) - reach);
  }
  return widest;
}
