// What hurts a prop. A fence's units go by the same rules.
import { times, type Vec3, vec } from '../../base/vector.js';
import type { Collision, Party } from '../../physics/collision.js';
import type { Quota } from '../../runtime/debris-pool.js';
import type { ColliderOwner } from '../../runtime/entity.js';
import type { Hit } from '../../runtime/hit.js';
import { Piece } from '../piece.js';
import type { PropPlan } from './options.js';

/** In kg, for each fragment of a prop that has no mass. */
export const DEFAULT_FRAGMENT_MASS = 5;

export const NO_FRAGMENTS = 'It has no fragments to break into.';
export const IS_BROKEN = 'It is already broken.';

/** Health that only rounding leaves, as a share of the whole. */
const HEALTH_ROUNDING = 1e-9;
/** Rapier's speeds have 32 bits, so one that was set to the break speed may read a little over it. */
const SPEED_ROUNDING = 1e-6;

export function quotaOf({ persistent }: PropPlan): Quota {
  return persistent ? 'debris.maxPersistent' : 'debris.maxLive';
}

export function healthAfter(plan: PropPlan, taken: number): number {
  const left = plan.health - taken;
  return left > plan.health * HEALTH_ROUNDING ? left : 0;
}

/** A fence's fragments break nothing, or one unit would bring down the whole row. */
export function isTooFast(plan: PropPlan, { speed, parties }: Collision<ColliderOwner>): boolean {
  if (!(speed > plan.breakSpeed * (1 + SPEED_ROUNDING))) return false;
  return !parties.some(({ owner }) => owner instanceof Piece && owner.entity.host);
}

/** The health that a hit takes from each prop in its reach. */
export function harmOf(plan: PropPlan, hit: Hit): number {
  return hit.hitPoints + hit.energy / plan.joulesPerHealth;
}

/** The joules that a break takes from a collision. The rest carries on. */
export function tollOf(plan: PropPlan, health: number, collision: Collision<unknown>, share: number): number {
  return Math.min(health * plan.joulesPerHealth, share * collision.energy);
}

/** The velocity that something fixed, of `mass`, takes from what breaks it: as if the two stuck together. */
export function carriedBy({ motion, mass: striking }: Pick<Party<unknown>, 'motion' | 'mass'>, mass: number): Vec3 {
  return motion ? times(motion.before.linear, 1 / (1 + mass / striking)) : vec();
}
