import {
  checkOptions,
  NOT_NEGATIVE,
  POSITIVE,
  readBoolean,
  readChoice,
  readNumber,
  readOptionalNumber,
} from '../../base/check.js';

export interface PropOptions {
  /** It breaks when this reaches 0. Default 10. */
  health?: number;
  /** A collision strictly faster than this, in m/s, breaks it. Default 10. */
  breakSpeed?: number;
  /** In kg. Default: its body's. With none, or 0, each fragment gets 5 kg. */
  mass?: number;
  /** How the fragments share the mass. Default `'volume'`. */
  shareMass?: 'volume' | 'equal';
  /** The speed, in m/s, that fragments get away from its center, on top of its own motion. Default 0. */
  burst?: number;
  /** Seconds after which a broken prop is whole again, where it was spawned. Default 0: never. */
  respawn?: number;
  /** Whether its fragments stay until it respawns. They count toward `debris.maxPersistent`. Default false. */
  persistent?: boolean;
}

export const PROP_OPTIONS = ['health', 'breakSpeed', 'mass', 'shareMass', 'burst', 'respawn', 'persistent'] as const;

export interface PropPlan extends Required<Omit<PropOptions, 'mass'>> {
  readonly mass: number | undefined;
  /** Whether it was told what it is made of, which gives even a fixed one a mass. */
  readonly hasDensity: boolean;
  readonly joulesPerHealth: number;
}

const JOULES_PER_HEALTH = 100;

export function readProp(options: PropOptions, hasDensity: boolean, joulesPerHealth = JOULES_PER_HEALTH): PropPlan {
  checkOptions('prop', options, PROP_OPTIONS);
  return {
    health: readNumber('prop.health', options.health ?? 10, { ...POSITIVE, max: 1e20 }),
    breakSpeed: readNumber('prop.breakSpeed', options.breakSpeed ?? 10, NOT_NEGATIVE),
    mass: readOptionalNumber('prop.mass', options.mass, { min: 0, max: 1e15 }),
    shareMass: readChoice('prop.shareMass', options.shareMass ?? 'volume', ['volume', 'equal']),
    burst: readNumber('prop.burst', options.burst ?? 0, { min: 0, max: 400 }),
    respawn: readNumber('prop.respawn', options.respawn ?? 0, NOT_NEGATIVE),
    persistent: readBoolean('prop.persistent', options.persistent ?? false),
    hasDensity,
    joulesPerHealth,
  };
}
