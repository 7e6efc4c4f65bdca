// Boxes along a body's axes.
import { add, distance, subtract, times, type Vec3, vec } from '../base/vector.js';
import type { Box } from '../kernel/vehicle/lattice.js';

export type Axis = 'x' | 'y' | 'z';
export const AXES = ['x', 'y', 'z'] as const;

export const sizeOf = ({ min, max }: Box): Vec3 => subtract(max, min);
export const centerOf = ({ min, max }: Box): Vec3 => times(add(min, max), 0.5);

export function boxOfPoints(points: ArrayLike<number>): Box {
  const [min, max] = [vec(Infinity, Infinity, Infinity), vec(-Infinity, -Infinity, -Infinity)];
  for (let at = 0; at < points.length; at++) {
    const axis = AXES[at % 3];
    min[axis] = Math.min(min[axis], points[at]);
    max[axis] = Math.max(max[axis], points[at]);
  }
  return { min, max };
}

export function cornersOf({ min, max }: Box): Float32Array {
  return Float32Array.from({ length: 24 }, (_, at) => ((at / 3) & (1 << (at % 3)) ? max : min)[AXES[at % 3]]);
}

export function nearestIn({ min, max }: Box, point: Vec3): Vec3 {
  return vec(...AXES.map((axis) => Math.min(Math.max(point[axis], min[axis]), max[axis])));
}

export const distanceToBox = (box: Box, point: Vec3): number => distance(point, nearestIn(box, point));

export function overlap(a: Box, b: Box): boolean {
  return AXES.every((axis) => a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis]);
}

export function thinnestOf(box: Box, axes: readonly Axis[] = AXES): Axis {
  const size = sizeOf(box);
  return axes.reduce((best, axis) => (size[axis] < size[best] ? axis : best));
}
