import { dot, faceNormal, set, type Vec3, vec, vecAt } from '../../base/vector.js';
import type { Hull } from '../../kernel/asset.js';
import type { Filling } from './burst.js';

/** What some convex hulls enclose, in the form that `fill` takes. */
export function volumeOf(hulls: readonly Hull[]): Pick<Filling, 'min' | 'max' | 'contains'> {
  const [min, max] = [vec(Infinity, Infinity, Infinity), vec(-Infinity, -Infinity, -Infinity)];
  for (const { points } of hulls) {
    for (let at = 0; at < points.length; at += 3) {
      set(min, Math.min(min.x, points[at]), Math.min(min.y, points[at + 1]), Math.min(min.z, points[at + 2]));
      set(max, Math.max(max.x, points[at]), Math.max(max.y, points[at + 1]), Math.max(max.z, points[at + 2]));
    }
  }
  // Not worked out for a volume that is culled.
  let solids: number[][] | undefined;
  return {
    min,
    max,
    contains(point) {
      solids ??= hulls.map(planesOf);
      for (const planes of solids) if (isBehindAll(planes, point)) return true;
      return false;
    },
  };
}

function planesOf({ points, indices }: Hull): number[] {
  const planes: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const normal = faceNormal(points, indices, at, vec());
    planes.push(normal.x, normal.y, normal.z, dot(normal, vecAt(points, 3 * indices[at])));
  }
  return planes;
}

function isBehindAll(planes: readonly number[], { x, y, z }: Vec3): boolean {
  for (let at = 0; at < planes.length; at += 4) {
    if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z > planes[at + 3]) return false;
  }
  return true;
}
