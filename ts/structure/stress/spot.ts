import { unrotate } from '../../base/pose.js';
import { addScaled, cross, multiply, subtract, type Vec3, vec } from '../../base/vector.js';
import type { Wrench } from '../../kernel/stress.js';
import type { Instance } from '../instance.js';
import type { Piece } from '../piece.js';
import { findTargets, type Target } from '../strike.js';

/** Where a force acts on a chunk, and which way, in its instance's space. */
export interface Spot {
  readonly instance: Instance;
  readonly leaf: number;
  /** From the chunk's centroid. */
  readonly arm: Vec3;
  readonly direction: Vec3;
}

/** On the chunk of `pieces` that is nearest to `point`, if one is within `reach`. */
export function spotOn(pieces: Iterable<Piece>, point: Vec3, direction: Vec3, reach = Infinity): Spot | undefined {
  const targets: Target[] = [];
  let best: Target | undefined;
  for (const piece of pieces) {
    findTargets([piece], point, best?.nearest.distance ?? reach, targets);
    best = targets.pop() ?? best;
    if (best?.nearest.distance === 0) break;
  }
  if (!best) return undefined;
  const [instance, { leaf }] = [best.piece.entity, best.nearest];
  const arm = subtract(best.point, multiply(instance.asset.leaf(leaf).centroid, instance.plan.scale));
  return { instance, leaf, arm, direction: unrotate(best.piece.pose().rotation, direction) };
}

export function noLoad(): Wrench {
  return { force: vec(), moment: vec() };
}

export function addForce(load: Wrench, { arm, direction }: Spot, newtons: number): Wrench {
  addScaled(load.force, direction, newtons, load.force);
  addScaled(load.moment, cross(arm, direction), newtons, load.moment);
  return load;
}
