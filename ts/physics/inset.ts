import type { Hull } from '../kernel/asset.js';

/**
 * In meters. Two hulls that touch exactly are often taken by Rapier for deeply overlapping, and are thrown apart.
 * This much room prevents that, and stays above the rounding of positions a kilometer from the origin.
 */
const GAP = 4e-4;
/** Of a hull's size. */
const MOST = 0.02;

/** A copy of the hull, scaled by `factor` about its middle and drawn in by about the gap. */
export function inset({ points, indices }: Hull, factor: number): Hull {
  const count = points.length / 3;
  const moved = new Float32Array(points.length);
  let [x, y, z, spread] = [0, 0, 0, 0];
  for (let at = 0; at < points.length; at += 3) {
    x += points[at] / count;
    y += points[at + 1] / count;
    z += points[at + 2] / count;
  }
  for (let at = 0; at < points.length; at += 3)
    spread += (points[at] - x) ** 2 + (points[at + 1] - y) ** 2 + (points[at + 2] - z) ** 2;
  // Faces are about half as far from the middle as corners are.
  const scale = factor * (1 - Math.min(MOST, Math.max(2e-4, (2 * GAP) / Math.sqrt(spread / count))));
  for (let at = 0; at < points.length; at += 3) {
    moved[at] = x + scale * (points[at] - x);
    moved[at + 1] = y + scale * (points[at + 1] - y);
    moved[at + 2] = z + scale * (points[at + 2] - z);
  }
  return { points: moved, indices };
}

/** The same for the width of a box. With no factor it stays as it is. */
export function insetWidth(width: number, factor: number | undefined): number {
  return factor ? factor * (width - Math.min(MOST * width, 2 * GAP)) : width;
}
