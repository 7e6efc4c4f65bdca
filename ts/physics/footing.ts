// What a body stands on, and what share of its weight goes where. Rapier's own impulses will not do: 0.21 reports
// none for a compound, and 0.19.2 overstates them.
import { addScaled, cross, dot, normalize, subtract, type Vec3, vec } from '../base/vector.js';
import { collidersOf } from './extent.js';
import { joinedTo } from './joints.js';
import { nearPairs } from './pairs.js';
import type { Physics } from './physics.js';
import type { Collider, RigidBody } from './rapier.js';
import { readTouches } from './touches.js';

/** A contact carries weight if it pushes upward by at least this cosine. */
const LEAST_LIFT = 0.2;
const MOST_PAIRS = 48;
const MOST_FEET = 12;

export interface Foot {
  readonly point: Vec3;
  /** Undefined for a vehicle's wheel, which is only a ray. */
  readonly own: Collider | undefined;
  readonly ground: Collider;
  share: number;
}

export interface Footing {
  readonly feet: Foot[];
  /** With no feet, the bodies that it is joined to. */
  readonly hangers: RigidBody[];
  /** Pairs of colliders that were read. */
  readonly work: number;
}

/** At most `count` of the items, evenly spread. */
export function thinned<T>(items: readonly T[], count: number): T[] {
  const kept = Math.min(count, items.length);
  return Array.from({ length: kept }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / kept)]);
}

/** `up` is of length 1. */
export function readFooting(physics: Physics<unknown>, rigid: RigidBody, up: Vec3): Footing {
  const { world } = physics;
  const colliders = collidersOf(rigid);
  const pairs = thinned(nearPairs(world, colliders).flat(), MOST_PAIRS);
  const all: Foot[] = [];
  for (const pair of pairs) {
    for (const { direction, points } of readTouches(physics, [pair], Infinity)) {
      if (dot(direction, up) < LEAST_LIFT) continue;
      for (const point of points) all.push({ point, own: pair[0], ground: pair[1], share: 0 });
    }
  }
  for (const vehicle of world.vehicleControllers) {
    for (let wheel = vehicle.chassis() === rigid ? vehicle.numWheels() : 0; wheel-- > 0; ) {
      const [point, ground] = [vehicle.wheelContactPoint(wheel), vehicle.wheelGroundObject(wheel)];
      if (vehicle.wheelIsInContact(wheel) && point && ground?.isValid())
        all.push({ point, own: undefined, ground, share: 0 });
    }
  }
  const feet = thinned(all, MOST_FEET);
  if (feet.length > 0) shareWeight(feet, rigid.worldCom(), up);
  const mayHang = feet.length === 0 && world.impulseJoints.len() + world.multibodyJoints.len() > 0;
  const hangers = mayHang ? [...joinedTo(world, rigid, (other) => other.isDynamic())] : [];
  return { feet, hangers, work: pairs.length + colliders.length / 8 };
}

/** The lever rule: the evenest shares that balance about the center of mass. A foot cannot pull. */
function shareWeight(feet: Foot[], center: Vec3, up: Vec3): void {
  const mean = feet.reduce((sum, { point }) => addScaled(sum, point, 1 / feet.length, sum), vec());
  const east = normalize(cross(up, Math.abs(up.x) < 0.9 ? vec(1, 0, 0) : vec(0, 1, 0)));
  const level = (point: Vec3): number[] => [east, cross(up, east)].map((axis) => dot(subtract(point, mean), axis));
  const arms = feet.map(({ point }) => level(point));
  let [xx, xy, yy] = [0, 0, 0];
  for (const [x, y] of arms) [xx, xy, yy] = [xx + x * x, xy + x * y, yy + y * y];
  // Feet in a line, or in one spot, can balance nothing across it.
  const slack = 1e-4 * (xx + yy) + 1e-9;
  [xx, yy] = [xx + slack, yy + slack];
  const [[x, y], determinant] = [level(center), xx * yy - xy * xy];
  const tilt = [(yy * x - xy * y) / determinant, (xx * y - xy * x) / determinant];
  const shares = arms.map((arm) => Math.max(0, 1 / feet.length + arm[0] * tilt[0] + arm[1] * tilt[1]));
  const total = shares.reduce((sum, share) => sum + share);
  for (const [at, foot] of feet.entries()) foot.share = shares[at] / total;
}
