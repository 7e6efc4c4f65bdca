import type { Pose } from '../../base/pose.js';
import type { Vec3 } from '../../base/vector.js';
import type { SubstanceName } from '../../settings/substances.js';

/** Chips and crumbs are solid and bounce, each under a cap of its own. Dust is soft and drifts. */
export const PARTICLE_KINDS = ['chip', 'crumb', 'dust'] as const;
export type ParticleKind = (typeof PARTICLE_KINDS)[number];

/** How particles look and last. */
export interface ParticleLook {
  /** As in `0xff8800`. */
  color: number;
  /** Seconds until they are gone. Default 3. */
  lifetime?: number;
  /** The last seconds of that, in which they fade. Default 1. */
  fadeTime?: number;
}

/** Particles that fly from one place. */
export interface Burst extends ParticleLook {
  kind: ParticleKind;
  position: Vec3;
  count: number;
  /** The width of a typical one. Dust grows to it. */
  size: number;
  /** They begin within this of the position. Default 0. */
  radius?: number;
  /** They begin anywhere along this line from the position. */
  trail?: Vec3;
  /** The most that each is thrown with. Default 0. */
  speed?: number;
  /** They are thrown to this side. Of length 1, or shorter for less of a lean. Default: all around. */
  direction?: Vec3;
  /** That all share. */
  velocity?: Vec3;
  /** Their share of gravity. Default 1, and about 0 for dust. */
  gravityScale?: number;
  /** Of dust. Default 0.4. */
  opacity?: number;
}

/** A volume to fill with crumbs. */
export interface Filling extends ParticleLook {
  pose: Pose;
  /** Its bounds, in the space of `pose`. */
  min: Vec3;
  max: Vec3;
  /** For a point in that space. Default: all of the box. */
  contains?: (point: Vec3) => boolean;
  spacing: number;
  /** For a point in the world. */
  velocityAt?: (point: Vec3) => Vec3;
}

const COLORS: Record<string, number> = {
  glass: 0xcdeee6,
  ceramic: 0xe9d9c4,
  wood: 0xc99a5e,
  brick: 0xa9593a,
  concrete: 0xa9a59d,
  stone: 0x9d9991,
  ice: 0xd5ecff,
  metal: 0x8b9098,
} satisfies Record<SubstanceName, number>;

/** Of a substance's broken insides. */
export function colorOf(substance: string): number {
  return Object.hasOwn(COLORS, substance) ? COLORS[substance] : COLORS.concrete;
}
