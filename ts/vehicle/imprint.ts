// The shape of what hit a body. A rounded nose meets a wall and a pole at one point each, so the contact alone cannot
// tell them apart: short rays beside it feel how far the other goes on.
import { type Box, nearestIn } from '../base/box.js';
import { type Pose, rotate, toLocal, toWorld, unrotate } from '../base/pose.js';
import { AXIS_NAMES, addScaled, cross, dot, set, subtract, times, type Vec3 } from '../base/vector.js';
import type { Patch } from '../kernel/vehicle/lattice.js';
import { meetsRay } from '../physics/extent.js';
import type { Collider } from '../physics/rapier.js';
import type { Deformable } from './deformable.js';
import { patchAt } from './report.js';

/** Halvings of the search for each side of the patch. */
const PROBES = 4;
/** Rays start this far inside the body, past any overlap. */
const LEAD = 0.5;

/** A contact, in the world. `point` is on the body's own surface, and `direction` points into it. */
export interface Contact {
  readonly point: Vec3;
  readonly direction: Vec3;
  readonly points: readonly Vec3[];
}

/** The rectangle around a contact's points. */
export function patchOf(pose: Pose, { point, direction, points }: Contact): Patch {
  const patch = patchAt(toLocal(pose, point), unrotate(pose.rotation, direction), 0);
  const extent = [0, 0, 0, 0];
  for (const [axis, along] of axesOf(patch).entries()) {
    const turned = rotate(pose.rotation, along);
    for (const other of points) {
      const offset = dot(other, turned) - dot(point, turned);
      extent[axis] = Math.min(extent[axis], offset);
      extent[axis + 2] = Math.max(extent[axis + 2], offset);
    }
  }
  return { ...patch, extent };
}

/** That rectangle, grown over all of `other` that the body meets within `depth` more. */
export function imprintOf(victim: Deformable, contact: Contact, other: Collider, depth: number): Patch {
  const { pose } = victim.body;
  const patch = patchOf(pose, contact);
  const [start, outward] = [addScaled(contact.point, contact.direction, LEAD), times(contact.direction, -1)];
  // Another car may be many small blocks, of which `other` is only one.
  const car = victim.system.bodyOf(other);
  const axes = axesOf(patch);
  const extent = patch.extent.map((known, side) => {
    const sign = side < 2 ? -1 : 1;
    const along = times(axes[side % 2], sign);
    const turned = rotate(pose.rotation, along);
    const isCovered = (offset: number): boolean => {
      const origin = addScaled(start, turned, offset);
      return car ? meetsBox(car, origin, outward, LEAD + depth) : meetsRay(other, origin, outward, LEAD + depth);
    };
    return sign * edgeOf(isCovered, sign * known, reachOf(victim.plan.box, along) - dot(patch.point, along));
  });
  return { ...patch, extent };
}

function axesOf({ direction, across }: Patch): Vec3[] {
  return [across, cross(direction, across)];
}

function reachOf({ min, max }: Box, along: Vec3): number {
  return AXIS_NAMES.reduce((sum, axis) => sum + Math.max(min[axis] * along[axis], max[axis] * along[axis]), 0);
}

/** How far the cover goes on from `inside`, up to `limit`. */
function edgeOf(isCovered: (offset: number) => boolean, inside: number, limit: number): number {
  if (inside >= limit - 0.05) return inside;
  if (isCovered(limit)) return limit;
  let [low, high] = [inside, limit];
  for (let probe = 0; probe < PROBES; probe++) {
    const middle = (low + high) / 2;
    if (isCovered(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function meetsBox(
  { body: { pose }, plan: { box } }: Deformable,
  origin: Vec3,
  direction: Vec3,
  range: number,
): boolean {
  const [from, along] = [toLocal(pose, origin), unrotate(pose.rotation, direction)];
  const [low, high] = [subtract(box.min, from), subtract(box.max, from)];
  const a = set(low, low.x / along.x, low.y / along.y, low.z / along.z);
  const b = set(high, high.x / along.x, high.y / along.y, high.z / along.z);
  const enter = Math.max(0, Math.min(a.x, b.x), Math.min(a.y, b.y), Math.min(a.z, b.z));
  return enter <= Math.min(range, Math.max(a.x, b.x), Math.max(a.y, b.y), Math.max(a.z, b.z));
}

/** The point of the body's box that is nearest to `position`, and the way in from there. All are in the world. */
export function nearestSurface(
  { body: { pose }, plan: { box } }: Deformable,
  position: Vec3,
): Contact & { gap: number } {
  const local = toLocal(pose, position);
  const point = nearestIn(box, local);
  const inward = subtract(point, local);
  const gap = Math.sqrt(dot(inward, inward));
  if (gap < 1e-3) {
    let least = Infinity;
    for (const axis of AXIS_NAMES) {
      const low = local[axis] - box.min[axis];
      const high = box.max[axis] - local[axis];
      if (Math.min(low, high) >= least) continue;
      least = Math.min(low, high);
      set(inward, 0, 0, 0)[axis] = high < low ? -1 : 1;
    }
  } else times(inward, 1 / gap, inward);
  return { point: toWorld(pose, point), direction: rotate(pose.rotation, inward), points: [], gap };
}
