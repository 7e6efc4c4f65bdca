import { POINTS } from '../assets/hit-points.js';
import { checkOptions, invalid, NOT_NEGATIVE, POSITIVE, readNumber, readVector } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { length, normalize, type Vec3, type Vec3Like } from '../base/vector.js';
import type { Entity } from './entity.js';

export interface ImpactOptions {
  position: Vec3Like;
  /** Default 0.5. */
  radius?: number;
  /** Joules, shared among the bonds in reach. */
  energy?: number;
  /** Each object in reach takes these in full. Its own rule, and not `radius`, sets how far they reach. */
  hitPoints?: number;
  /** Newton-seconds, shared among the loose things in reach. */
  impulse?: number;
  /** Of the impulse. With none, or a zero one, it is radial. */
  direction?: Vec3Like;
  /** Only this entity is hit. */
  target?: Entity;
  /** Passed on in the events that the hit causes. */
  instigator?: unknown;
}

export interface Hit {
  readonly position: Vec3;
  readonly radius: number;
  readonly energy: number;
  readonly hitPoints: number;
  readonly impulse: number;
  /** Of length 1. */
  readonly direction: Vec3 | undefined;
  readonly target: Entity | undefined;
  readonly instigator: unknown;
}

/** Rapier's 32-bit floats overflow past this. */
const MAX_IMPULSE = 1e15;

export function readHit(options: ImpactOptions): Hit {
  checkOptions('impact()', options, [
    'position',
    'radius',
    'energy',
    'hitPoints',
    'impulse',
    'direction',
    'target',
    'instigator',
  ]);
  const position = readVector('position', options.position);
  const radius = readNumber('radius', options.radius ?? 0.5, POSITIVE);
  const energy = readNumber('energy', options.energy ?? 0, NOT_NEGATIVE);
  const impulse = readNumber('impulse', options.impulse ?? 0, { min: 0, max: MAX_IMPULSE });
  const hitPoints = readNumber('hitPoints', options.hitPoints ?? 0, POINTS);
  if (energy === 0 && impulse === 0 && hitPoints === 0) {
    throw new SpallError('options/invalid', 'impact() needs a positive energy, a positive impulse, or hit points.');
  }
  const { target, instigator } = options;
  if (target !== undefined && typeof target?.id !== 'string') throw invalid('target', 'an entity', target);
  const given = options.direction === undefined ? undefined : readVector('direction', options.direction);
  const direction = given && length(given) > 0 ? normalize(given) : undefined;
  return { position, radius, energy, hitPoints, impulse, direction, target, instigator };
}
