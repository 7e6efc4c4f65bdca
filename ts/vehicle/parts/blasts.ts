// What the impulse of `destruction.impact` does to parts that lie about.
import { boxOfPoints, centerOf, nearestIn } from '../../base/box.js';
import { toLocal, toWorld } from '../../base/pose.js';
import { distance, normalize, subtract, times, ZERO } from '../../base/vector.js';
import type { Hit } from '../../runtime/hit.js';
import type { Deformable } from '../deformable.js';
import type { Parts } from './parts.js';

/** In m/s. A mirror would take a bomb's whole impulse like a bullet. */
const MOST_GAIN = 25;

/** Shares it by mass and nearness, and returns the cars whose parts took it. */
export function queueBlast(cars: Iterable<Parts>, { position, radius, impulse, direction, target }: Hit): Deformable[] {
  const reached = [...cars]
    .flatMap(({ car, list }) => ((target ?? car) === car ? list : []))
    .flatMap(({ state, away, plan: { mass } }) => {
      if (state !== 'torn' || !away || away.isRemoved) return [];
      const [box, { pose }] = [boxOfPoints(away.hull), away.body];
      const point = toWorld(pose, nearestIn(box, toLocal(pose, position)));
      const nearness = 1 - distance(point, position) / radius;
      return nearness > 0 ? [{ away, mass, point, nearness, center: toWorld(pose, centerOf(box)) }] : [];
    });
  const total = reached.reduce((sum, { mass, nearness }) => sum + mass * nearness, 0);
  return reached.map(({ away, mass, point, nearness, center }) => {
    const { system } = away.entity;
    const gain = Math.min(MOST_GAIN, (impulse * nearness) / Math.max(mass, total));
    const push = times(direction ?? normalize(subtract(center, position)), mass * gain);
    system.defer(() => system.runtime.physics.isFreed || away.body.push(push, ZERO, point));
    return away.entity;
  });
}
