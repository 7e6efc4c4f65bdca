// Boxes along a body's axes.
import { type Pose, toWorld } from '../base/pose.js';
import { add, set, subtract, times, type Vec3, vec } from '../base/vector.js';
import type { Box } from '../kernel/vehicle/lattice.js';

export type Axis = 'x' | 'y' | 'z';
export const AXES = ['x', 'y', 'z'] as const;

export const sizeOf = ({ min, max }: Box): Vec3 => subtract(max, min);
export const centerOf = ({ min, max }: Box): Vec3 => times(add(min, max), 0.5);

const point = vec();

/** After `pose` has moved them, if there is one. */
export function boxOfPoints(points: ArrayLike<number>, pose?: Pose): Box {
  const [min, max] = [vec(Infinity, Infinity, Infinity), vec(-Infinity, -Infinity, -Infinity)];
  for (let at = 0; at < points.length; at += 3) {
    set(point, points[at], points[at + 1], points[at + 2]);
    const { x, y, z } = pose ? toWorld(pose, point, point) : point;
    set(min, Math.min(min.x, x), Math.min(min.y, y), Math.min(min.z, z));
    set(max, Math.max(max.x, x), Math.max(max.y, y), Math.max(max.z, z));
  }
  return { min, max };
}

export function cornersOf({ min, max }: Box): Float32Array {
  return Float32Array.from({ length: 24 }, (_, at) => ((at / 3) & (1 << (at % 3)) ? max : min)[AXES[at % 3]]);
}

export function nearestIn({ min, max }: Box, { x, y, z }: Vec3, out = vec()): Vec3 {
  return set(
    out,
    Math.min(Math.max(x, min.x), max.x),
    Math.min(Math.max(y, min.y), max.y),
    Math.min(Math.max(z, min.z), max.z),
  );
}

export function overlap(a: Box, b: Box): boolean {
  return isBelow(a.min, b.max) && isBelow(b.min, a.max);
}

const isBelow = (a: Vec3, b: Vec3): boolean => a.x <= b.x && a.y <= b.y && a.z <= b.z;

export function thinnestOf(box: Box, axes: readonly Axis[] = AXES): Axis {
  const size = sizeOf(box);
  return axes.reduce((best, axis) => (size[axis] < size[best] ? axis : best));
}
