// Boxes along the axes.
import { type Pose, toWorld } from './pose.js';
import { AXIS_NAMES, type Axis, add, set, subtract, times, type Vec3, vec } from './vector.js';

export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

export const sizeOf = ({ min, max }: Box): Vec3 => subtract(max, min);
export const centerOf = ({ min, max }: Box): Vec3 => times(add(min, max), 0.5);

const point = vec();

function enclose({ min, max }: Box, { x, y, z }: Vec3): void {
  set(min, Math.min(min.x, x), Math.min(min.y, y), Math.min(min.z, z));
  set(max, Math.max(max.x, x), Math.max(max.y, y), Math.max(max.z, z));
}

export function boxAround(points: Iterable<Vec3>): Box {
  const box = { min: vec(Infinity, Infinity, Infinity), max: vec(-Infinity, -Infinity, -Infinity) };
  for (const each of points) enclose(box, each);
  return box;
}

/** After `pose` has moved them, if there is one. */
export function boxOfPoints(points: ArrayLike<number>, pose?: Pose): Box {
  const box = boxAround([]);
  for (let at = 0; at < points.length; at += 3) {
    set(point, points[at], points[at + 1], points[at + 2]);
    enclose(box, pose ? toWorld(pose, point, point) : point);
  }
  return box;
}

export function cornersOf({ min, max }: Box): Float32Array {
  return Float32Array.from({ length: 24 }, (_, at) => ((at / 3) & (1 << (at % 3)) ? max : min)[AXIS_NAMES[at % 3]]);
}

export function nearestIn({ min, max }: Box, { x, y, z }: Vec3, out = vec()): Vec3 {
  return set(
    out,
    Math.min(Math.max(x, min.x), max.x),
    Math.min(Math.max(y, min.y), max.y),
    Math.min(Math.max(z, min.z), max.z),
  );
}

/** Or come within `gap` along each axis. */
export function overlap(a: Box, b: Box, gap = 0): boolean {
  return isBelow(a.min, b.max, gap) && isBelow(b.min, a.max, gap);
}

const isBelow = (a: Vec3, b: Vec3, gap: number): boolean => a.x - b.x <= gap && a.y - b.y <= gap && a.z - b.z <= gap;

export function thinnestOf(box: Box, axes: readonly Axis[] = AXIS_NAMES): Axis {
  const size = sizeOf(box);
  return axes.reduce((best, axis) => (size[axis] < size[best] ? axis : best));
}
