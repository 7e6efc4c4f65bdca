import { type Pose, toWorld, unrotate } from '../../base/pose.js';
import { AXES, add, addScaled, set, subtract, times, type Vec3, vec } from '../../base/vector.js';
import { boxOfColliders } from '../extent.js';
import type { Collider, RigidBody } from '../rapier.js';

/** A box along the axes. */
export interface Bounds {
  readonly center: Vec3;
  readonly half: Vec3;
}

export const cubeAround = (center: Vec3, half: number): Bounds => ({ center, half: vec(half, half, half) });

/** In the body's space. */
export function localBounds(rigid: RigidBody | undefined): Bounds {
  const { min, max } = (rigid && boxOfColliders(rigid)) ?? { min: vec(), max: vec() };
  return { center: times(add(min, max), 0.5), half: times(subtract(max, min), 0.5) };
}

const measured = new WeakMap<RigidBody, Bounds & { last: Collider | false }>();

/** The same, for a body whose changes Spall does not hear of. It is measured again once a collider has been added. */
export function lastingBounds(rigid: RigidBody): Bounds {
  const count = rigid.numColliders();
  const last = count > 0 && rigid.collider(count - 1);
  if (measured.get(rigid)?.last !== last) measured.set(rigid, { ...localBounds(rigid), last });
  return measured.get(rigid) as Bounds;
}

const row = vec();

/** Around `local` at `pose`, and `margin` farther. */
export function placeBounds({ center, half }: Bounds, pose: Pose, margin: number, out = cubeAround(vec(), 0)): Bounds {
  toWorld(pose, center, out.center);
  set(out.half, margin, margin, margin);
  for (const axis of AXES) {
    const { x, y, z } = unrotate(pose.rotation, axis, row);
    addScaled(out.half, axis, Math.abs(x) * half.x + Math.abs(y) * half.y + Math.abs(z) * half.z, out.half);
  }
  return out;
}

/** Stretches it over all that it passes on its way. */
export function sweepBounds({ center, half }: Bounds, velocity: Vec3, seconds: number): void {
  const { x, y, z } = velocity;
  addScaled(center, velocity, seconds / 2, center);
  addScaled(half, set(row, Math.abs(x), Math.abs(y), Math.abs(z)), seconds / 2, half);
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return (
    Math.abs(a.center.x - b.center.x) <= a.half.x + b.half.x &&
    Math.abs(a.center.z - b.center.z) <= a.half.z + b.half.z &&
    Math.abs(a.center.y - b.center.y) <= a.half.y + b.half.y
  );
}

/** How far it reaches along a direction of length 1, from its center. */
export const reachAlong = ({ half }: Bounds, { x, y, z }: Vec3): number =>
  Math.abs(x) * half.x + Math.abs(y) * half.y + Math.abs(z) * half.z;

/** Things and their bounds, in one flat array, since a search goes over all. */
export class BoundsList<T> {
  readonly items: T[] = [];
  private readonly edges: number[] = [];

  add(item: T, { center: c, half: h }: Bounds): void {
    this.items.push(item);
    this.edges.push(c.x - h.x, c.x + h.x, c.z - h.z, c.z + h.z, c.y - h.y, c.y + h.y);
  }

  delete(item: T): void {
    const { items, edges } = this;
    const at = items.indexOf(item);
    if (at < 0) return;
    items.copyWithin(at, -1).pop();
    edges.copyWithin(6 * at, -6).length -= 6;
  }

  overlapping({ center: c, half: h }: Bounds): T[] {
    const { items, edges } = this;
    const found: T[] = [];
    const [west, east, north, south] = [c.x - h.x, c.x + h.x, c.z - h.z, c.z + h.z];
    for (let at = 0; at < edges.length; at += 6) {
      if (edges[at] > east || edges[at + 1] < west || edges[at + 2] > south || edges[at + 3] < north) continue;
      if (edges[at + 4] <= c.y + h.y && edges[at + 5] >= c.y - h.y) found.push(items[at / 6]);
    }
    return found;
  }
}
