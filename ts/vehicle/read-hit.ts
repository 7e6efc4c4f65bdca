import { checkOptions, NOT_NEGATIVE, readNumber, readVector } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { toLocal, unrotate } from '../base/pose.js';
import { length, normalize } from '../base/vector.js';
import type { DentHit } from './api.js';
import type { Deformable } from './deformable.js';
import { nearestSurface } from './imprint.js';
import { blow, patchAt, type Report } from './report.js';

/** A model may stand out of its colliders' box, but a hit farther off than this is not on it. */
const HIT_MARGIN = 1;

/** The report that a call to `hit` makes, or why it makes none. */
export function readDentHit(car: Deformable, hit: DentHit): Report | string {
  checkOptions('hit()', hit, ['position', 'direction', 'deltaV', 'radius', 'instigator']);
  const [position, direction] = [readVector('position', hit.position), readVector('direction', hit.direction)];
  if (length(direction) === 0) throw new SpallError('options/invalid', 'direction is zero, so it points nowhere.');
  const deltaV = Math.min(readNumber('deltaV', hit.deltaV, NOT_NEGATIVE), car.plan.maxPlausibleDeltaV);
  const radius = readNumber('radius', hit.radius ?? 0.4, { min: 0, max: 1000 });
  const { physics } = car.system.runtime;
  physics.assertAlive();
  if (!car.body.live) return 'The body has been removed from the world.';
  car.body.refresh(physics.step);
  if (nearestSurface(car, position).gap > HIT_MARGIN) return 'The position is not on the body.';
  const { pose } = car.body;
  const patch = patchAt(toLocal(pose, position), unrotate(pose.rotation, normalize(direction)), radius);
  return blow(patch, deltaV, hit.instigator);
}
