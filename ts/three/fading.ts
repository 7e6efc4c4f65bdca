import { type Pose, rotate } from '../base/pose.js';
import { addScaled, vec } from '../base/vector.js';
import type { Measure } from '../kernel/asset.js';

const arm = vec();

/**
 * A fading piece dwindles, which every material and pass can show, shadows too. Returns its size, and moves `pose` so
 * that at that size it keeps its center, but for sinking as far as keeps it on the ground.
 */
export function shrink(
  pose: Pose,
  opacity: number,
  { centroid, volume }: Pick<Measure, 'centroid' | 'volume'>,
): number {
  const size = opacity * (2 - opacity);
  addScaled(pose.position, rotate(pose.rotation, centroid, arm), 1 - size, pose.position);
  pose.position.y -= (1 - size) * 0.4 * Math.cbrt(volume);
  return size;
}
