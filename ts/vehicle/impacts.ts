// What `destruction.impact` does to bodies that dent.
import { toLocal, unrotate } from '../base/pose.js';
import { dot, times, ZERO } from '../base/vector.js';
import type { Hit } from '../runtime/hit.js';
import type { Deformable } from './deformable.js';
import { nearestSurface } from './imprint.js';
import { blow, patchAt } from './report.js';

/** The share of a blast's radius that its patch covers. The dent's skirt takes the rest. */
const PATCH_SHARE = 0.4;

/** Shares the hit among the bodies in its reach, by nearness, and returns those that took it. */
export function queueImpact(bodies: Iterable<Deformable>, hit: Hit): Deformable[] {
  if (hit.energy === 0 && hit.impulse === 0) return [];
  const reached = [...bodies]
    .filter((victim) => victim.plan.dents && (hit.target ?? victim) === victim && victim.body.live)
    .map((victim) => ({ victim, ...nearestSurface(victim, hit.position) }))
    .filter(({ gap }) => gap < hit.radius);
  const nearnessOf = (gap: number): number => 1 - gap / hit.radius;
  const total = reached.reduce((sum, { gap }) => sum + nearnessOf(gap), 0);

  return reached.flatMap(({ victim, point, direction: inward, gap }) => {
    const { body, mass, plan, system } = victim;
    const share = nearnessOf(gap) / Math.max(1, total);
    const speed = Math.max(Math.sqrt((2 * share * hit.energy) / mass), (share * hit.impulse) / mass);
    // A blast that throws things upward must not pull a door outward.
    const direction = hit.direction && dot(hit.direction, inward) > 0.3 ? hit.direction : inward;
    const radius = PATCH_SHARE * (hit.radius - gap);
    const patch = patchAt(toLocal(body.pose, point), unrotate(body.pose.rotation, direction), radius);
    if (!victim.inbox.report(blow(patch, Math.min(speed, plan.maxPlausibleDeltaV), hit.instigator)).accepted) return [];
    if (hit.impulse > 0) {
      const impulse = times(hit.direction ?? inward, share * hit.impulse);
      system.defer(() => victim.isDisposed || system.runtime.physics.isFreed || body.push(impulse, ZERO, point));
    }
    return [victim];
  });
}
