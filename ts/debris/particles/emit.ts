import {
  checkOptions,
  NOT_NEGATIVE,
  POSITIVE,
  readChoice,
  readNumber,
  readOptionalNumber,
  readVector,
} from '../../base/check.js';
import { normalize, type Vec3Like } from '../../base/vector.js';
import type { Destruction } from '../../destruction.js';
import { Runtime } from '../../runtime/runtime.js';
import { colorOf, PARTICLE_KINDS, type ParticleKind } from './burst.js';
import { COUNTS, readLook } from './options.js';
import { ParticleSystem } from './system.js';

/** What particles look like, and how they are thrown. */
export interface ParticleEffect {
  /** Chips and crumbs are solid and bounce, each under a cap of its own. Dust is soft and drifts. Default `'chip'`. */
  kind?: ParticleKind;
  /** Default 16. */
  count?: number;
  /** The width of a typical one. Default 0.03, or 0.6 for dust. */
  size?: number;
  /** They begin within this of the position. Default 0. */
  radius?: number;
  /** The most that each is thrown with. Default 3. */
  speed?: number;
  /** Their share of gravity. Default 1, and about 0 for dust. */
  gravityScale?: number;
  /** Of dust. Default 0.4. */
  opacity?: number;
  /** Seconds until they are gone. Default 3. */
  lifetime?: number;
  /** The last seconds of that, in which they fade. Default 1. */
  fadeTime?: number;
  /** As in `0xff8800`. Default: that of concrete, or in a feedback row the substance's. */
  color?: number;
}

export interface ParticleOptions extends ParticleEffect {
  position: Vec3Like;
  /** They are thrown to this side. Default: all around. */
  direction?: Vec3Like;
  /** That all share. */
  velocity?: Vec3Like;
}

export type Effect = ParticleEffect & Required<Pick<ParticleEffect, 'kind' | 'count' | 'size' | 'speed'>>;

export function readEffect(name: string, effect: ParticleEffect): Effect {
  checkOptions(name, effect, [
    'kind',
    'count',
    'size',
    'radius',
    'speed',
    'gravityScale',
    'opacity',
    'lifetime',
    'fadeTime',
    'color',
  ]);
  const kind = readChoice(`${name}.kind`, effect.kind ?? 'chip', PARTICLE_KINDS);
  return {
    kind,
    count: readNumber(`${name}.count`, effect.count ?? 16, COUNTS),
    size: readNumber(`${name}.size`, effect.size ?? (kind === 'dust' ? 0.6 : 0.03), POSITIVE),
    speed: readNumber(`${name}.speed`, effect.speed ?? 3, NOT_NEGATIVE),
    radius: readOptionalNumber(`${name}.radius`, effect.radius, NOT_NEGATIVE),
    gravityScale: readOptionalNumber(`${name}.gravityScale`, effect.gravityScale),
    opacity: readOptionalNumber(`${name}.opacity`, effect.opacity, { min: 0, max: 1 }),
    ...readLook(name, effect),
  };
}

/** Throws particles of the game's own, under the same caps and culling as Spall's. */
export function emitParticles(destruction: Destruction, options: ParticleOptions): void {
  const particles = Runtime.of(destruction).system(ParticleSystem);
  const { position, direction, velocity, ...rest } = options ?? {};
  const effect = readEffect('particles', rest);
  const burst = {
    ...effect,
    color: effect.color ?? colorOf('concrete'),
    position: readVector('position', position),
    direction: direction === undefined ? undefined : normalize(readVector('direction', direction)),
    velocity: velocity === undefined ? undefined : readVector('velocity', velocity),
  };
  if (particles.isInSight(burst.position)) particles.emit(burst);
}
