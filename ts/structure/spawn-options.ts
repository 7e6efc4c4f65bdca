import {
  checkOptions,
  invalid,
  isObject,
  POSITIVE,
  type Range,
  readChoice,
  readNumber,
  readOptionalNumber,
  readRotation,
  readVector,
} from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Quat, Vec3, Vec3Like } from '../base/vector.js';
import type { KernelAsset } from '../kernel/asset.js';
import type { Strength } from '../kernel/graph.js';
import type { BodyType } from '../physics/body.js';
import { readSubstance, type SubstanceOption } from '../settings/substances.js';

export type Anchor = { below: number } | { parts: readonly string[] };

export interface SpawnOptions {
  id?: string;
  /** Default: the origin, or where a lent body is. */
  position?: Vec3Like;
  rotation?: Quat;
  scale?: number | Vec3Like;
  userData?: unknown;
  /** Default: fixed if it has an anchor, else dynamic. One of the game's own bodies keeps the largest island. */
  body?: BodyType | { handle: number };
  /** What holds it: the chunks that reach below a height in the asset's space, or named parts. */
  anchor?: Anchor;
  /** Default: concrete. */
  substance?: SubstanceOption;
  /** Each bond's health. Default: the asset's, or 1. */
  bondHealth?: number;
  /** Joules for one unit of a bond's health. Default: the substance's toughness times the bond's area. */
  energyPerHealth?: number;
  /** The most loose bodies that it may have. Past that, the smallest islands crumble. Default: no cap of its own. */
  maxBodies?: number;
  /** By default, collisions do damage by their energy. */
  collisionDamage?: false;
  /** Rapier's interaction groups. */
  collisionGroups?: number;
  /** For what comes loose. Default: `collisionGroups`. */
  debrisCollisionGroups?: number;
}

export const SPAWN_OPTIONS = [
  'id',
  'position',
  'rotation',
  'scale',
  'userData',
  'body',
  'anchor',
  'substance',
  'bondHealth',
  'energyPerHealth',
  'maxBodies',
  'collisionDamage',
  'collisionGroups',
  'debrisCollisionGroups',
] as const satisfies readonly (keyof SpawnOptions)[];

/** `SpawnOptions`, checked and with the defaults filled in. */
export interface SpawnPlan {
  readonly position: Vec3 | undefined;
  readonly rotation: Quat | undefined;
  readonly scale: Vec3;
  readonly body: BodyType | { handle: number };
  readonly anchor: Anchor | undefined;
  readonly substance: ReturnType<typeof readSubstance>;
  readonly strength: Strength;
  readonly maxBodies: number;
  readonly takesCollisionDamage: boolean;
  readonly collisionGroups: number | undefined;
  readonly debrisCollisionGroups: number | undefined;
}

/** Groups built with `<<` come out negative. */
const GROUPS: Range = { min: -(2 ** 31), max: 2 ** 32 - 1, integer: true };
const HEALTH: Range = { ...POSITIVE, max: 1e30 };

export function readSpawnOptions(given: SpawnOptions, asset: KernelAsset): SpawnPlan {
  checkOptions('spawn()', given, SPAWN_OPTIONS);
  const own = Object.entries(given).filter(([, value]) => value !== undefined);
  const options: SpawnOptions = { ...asset.defaults.options, ...Object.fromEntries(own) };
  const isHeld = options.anchor !== undefined || asset.defaults.leaves.some((leaf) => leaf.isAnchored);
  const anchor = options.anchor === undefined ? undefined : readAnchor(options.anchor);
  const substance = readSubstance(options.substance);
  const joules = readOptionalNumber('energyPerHealth', options.energyPerHealth, HEALTH);
  if (options.collisionDamage !== undefined && options.collisionDamage !== false) {
    throw invalid('collisionDamage', 'false or left out', options.collisionDamage);
  }
  return {
    position: options.position === undefined ? undefined : readVector('position', options.position),
    rotation: options.rotation === undefined ? undefined : readRotation('rotation', options.rotation),
    scale: readScale(options.scale ?? 1),
    body: readBody(options.body ?? (isHeld ? 'fixed' : 'dynamic')),
    anchor,
    substance,
    strength: {
      bondHealth: readOptionalNumber('bondHealth', options.bondHealth, HEALTH),
      joules: joules ?? 0,
      joulesPerArea: joules === undefined ? substance.toughness : 0,
    },
    maxBodies: readOptionalNumber('maxBodies', options.maxBodies, { min: 0, integer: true }) ?? Infinity,
    takesCollisionDamage: options.collisionDamage !== false,
    collisionGroups: readOptionalNumber('collisionGroups', options.collisionGroups, GROUPS),
    debrisCollisionGroups: readOptionalNumber('debrisCollisionGroups', options.debrisCollisionGroups, GROUPS),
  };
}

function readScale(scale: number | Vec3Like): Vec3 {
  const read = readVector('scale', typeof scale === 'number' ? [scale, scale, scale] : scale);
  if (Object.values(read).some((factor) => Math.abs(factor) < 1e-6 || Math.abs(factor) > 1e6)) {
    throw new SpallError(
      'options/invalid',
      `scale is ${Object.values(read).join(', ')}, but each factor's size must be from 1e-6 to 1e6.`,
    );
  }
  return read;
}

function readBody(body: unknown): SpawnPlan['body'] {
  if (!isObject(body)) return readChoice<BodyType>('body', body, ['fixed', 'dynamic', 'kinematic']);
  return { handle: readNumber('body.handle', body.handle) };
}

function readAnchor(anchor: Anchor): Anchor {
  const given = anchor as { below?: unknown; parts?: unknown };
  checkOptions('anchor', given, ['below', 'parts']);
  if (given.parts === undefined) return { below: readNumber('anchor.below', given.below) };
  if (!Array.isArray(given.parts)) throw invalid('anchor.parts', 'an array of part IDs', given.parts);
  return { parts: given.parts };
}
