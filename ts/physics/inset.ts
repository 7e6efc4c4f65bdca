import type { Hull } from '../kernel/asset.js';

/**
 * In meters. Two hulls that touch exactly are often taken by Rapier for deeply overlapping, and are thrown apart.
 * This much room prevents that, and stays above the rounding of positions a kilometer from the origin.
 */
const GAP = 4e-4;

/** A copy of the hull, scaled by `factor` about its middle and drawn in by about the gap. */
export function inset({ points, indices }: Hull, factor: number): Hull {
  const count = points.length / 3;
  const middle = [0, 0, 0];
  for (let at = 0; at < points.length; at++) middle[at % 3] += points[at] / count;
  let spread = 0;
  for (let at = 0; at < points.length; at++) spread += (points[at] - middle[at % 3]) ** 2 / count;
  // Faces are about half as far from the middle as corners are.
  const scale = factor * (1 - Math.min(0.02, Math.max(2e-4, (2 * GAP) / Math.sqrt(spread))));
  const moved = new Float32Array(points.length);
  for (let at = 0; at < points.length; at++) moved[at] = middle[at % 3] + scale * (points[at] - middle[at % 3]);
  return { points: moved, indices };
}
