import { changeHitPoints, type HitPoints, POINTS, readDepthSwitches, templateOf } from '../assets/hit-points.js';
import {
  checkOptions,
  GROUPS,
  invalid,
  isObject,
  POSITIVE,
  type Range,
  readBoolean,
  readChoice,
  readNumber,
  readOptionalNumber,
  readRotation,
  readVector,
} from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Quat, Vec3, Vec3Like } from '../base/vector.js';
import { type CrumbleOptions, readChips, readCrumbleParticles } from '../debris/particles/options.js';
import type { KernelAsset } from '../kernel/asset.js';
import type { Strength } from '../kernel/graph.js';
import type { BodyType } from '../physics/body.js';
import type { ChipOptions } from '../runtime/cues.js';
import { readSubstance, type SubstanceOption } from '../settings/substances.js';
import { type DebrisOptions, type DebrisRules, readDebrisRules } from './debris-rules.js';
import { type PropOptions, type PropPlan, readProp } from './props/options.js';

/** A chunk is anchored if it meets all that are given. */
export interface AnchorRule {
  /** It reaches below this height, in the asset's space. */
  below?: number;
  /** It is one of these parts, or inside one. */
  parts?: readonly string[];
  /** It touches one of the game's fixed colliders, as they are at the object's first step. */
  world?: boolean;
}

export interface SpawnOptions {
  id?: string;
  /** Default: the origin, or where a lent body is. */
  position?: Vec3Like;
  rotation?: Quat;
  scale?: number | Vec3Like;
  userData?: unknown;
  /**
   * Default: fixed if it has an anchor, else dynamic. One of the game's own bodies keeps the largest island. A prop has
   * none left once it breaks, so there the body is disabled until the prop respawns or is disposed.
   */
  body?: BodyType | { handle: number };
  /** What holds it. `'world'` is short for `{ world: true }`. */
  anchor?: AnchorRule | 'world';
  /** The depth of the chunk tree at which support is worked out. Default 0: the largest fragments. */
  supportDepth?: number;
  /** Default: concrete, or wood for a prop. */
  substance?: SubstanceOption;
  /** Whether its bonds carry real loads, and fail past the substance's limits. Default false. */
  stress?: boolean;
  /** Each bond's health. Default: the asset's, or 1. */
  bondHealth?: number;
  /** Joules for one unit of a bond's health. Default: the substance's toughness times the bond's area, but 1,000
   * for an authored asset whose substance is not given. */
  energyPerHealth?: number;
  /** The most bodies that it may have. Past it, the smallest loose ones crumble. Default: no cap. */
  maxBodies?: number;
  /** Overrides of the asset's template. */
  hitPoints?: Partial<HitPoints>;
  /** The particles that fly at each hit. Default true. */
  chips?: boolean | ChipOptions;
  /** Whether a piece that leaves the world turns to particles. Default false: it fades. */
  crumbleParticles?: boolean | CrumbleOptions;
  /**
   * By default, collisions do damage by their energy. `depths` has a switch for each depth of the chunk tree. A
   * `breakSpeed` makes it a prop.
   */
  collisionDamage?: false | { forceToDamage: number; depths?: readonly boolean[] } | { breakSpeed: number };
  /** Rapier's interaction groups. */
  collisionGroups?: number;
  /** For what comes loose. Default: `collisionGroups`, or `COLLISION_GROUPS.debris` for a prop. */
  debrisCollisionGroups?: number;
  /** How long its loose pieces stay. */
  debris?: DebrisOptions;
  /** Whether hits cut it where they land. An asset of one chunk is then enough. Default false. */
  live?: boolean;
  /** Makes it a prop, which has health, and breaks once into all its fragments. */
  prop?: boolean | PropOptions;
}

/** The options that make a prop. */
export type AsProp = { prop: true | PropOptions } | { collisionDamage: { breakSpeed: number } };

export const SPAWN_OPTIONS = [
  'id',
  'position',
  'rotation',
  'scale',
  'userData',
  'body',
  'anchor',
  'supportDepth',
  'substance',
  'stress',
  'bondHealth',
  'energyPerHealth',
  'maxBodies',
  'hitPoints',
  'collisionDamage',
  'chips',
  'crumbleParticles',
  'collisionGroups',
  'debrisCollisionGroups',
  'debris',
  'prop',
  'live',
] as const satisfies readonly (keyof SpawnOptions)[];

/** `SpawnOptions`, checked and with the defaults filled in. */
export interface SpawnPlan {
  readonly position: Vec3 | undefined;
  readonly rotation: Quat | undefined;
  readonly scale: Vec3;
  readonly body: BodyType | { handle: number };
  readonly anchor: AnchorRule | undefined;
  readonly supportDepth: number;
  readonly hitPoints: Partial<HitPoints>;
  readonly substance: ReturnType<typeof readSubstance>;
  readonly hasStress: boolean;
  readonly strength: Strength;
  readonly maxBodies: number;
  readonly takesCollisionDamage: boolean;
  readonly chips: ChipOptions;
  readonly crumbleParticles: ReturnType<typeof readCrumbleParticles>;
  readonly collisionGroups: number | undefined;
  readonly debrisCollisionGroups: number | undefined;
  readonly debris: DebrisRules;
  readonly prop: PropPlan | undefined;
  readonly isLive: boolean;
}

const HEALTH: Range = { ...POSITIVE, max: 1e30 };

const AUTHORED_ENERGY_PER_HEALTH = 1000;

export function readSpawnOptions(given: SpawnOptions, asset: KernelAsset): SpawnPlan {
  checkOptions('spawn()', given, SPAWN_OPTIONS);
  const own = Object.entries(given).filter(([, value]) => value !== undefined);
  const options: SpawnOptions = { ...asset.defaults.options, ...Object.fromEntries(own) };
  const isHeld = options.anchor !== undefined || asset.defaults.leaves.some((leaf) => leaf.isAnchored);
  const anchor = options.anchor === undefined ? undefined : readAnchor(options.anchor);
  const prop = readPropRule(options, asset);
  const hasStress = readBoolean('stress', options.stress ?? false);
  if (prop && hasStress)
    throw new SpallError('options/invalid', 'A prop breaks all at once, so it cannot have stress.');
  const substance = readSubstance(options.substance === undefined ? prop && 'wood' : options.substance);
  const isLive = readBoolean('live', options.live ?? false);
  if (isLive && prop) throw new SpallError('options/invalid', 'A prop breaks whole, so it cannot be live.');
  const authored =
    asset.isAuthored && !isLive && !hasToughness(options.substance) ? AUTHORED_ENERGY_PER_HEALTH : undefined;
  const joules = readOptionalNumber('energyPerHealth', options.energyPerHealth, HEALTH) ?? authored;
  const collisionRule = readCollisionRule(options.collisionDamage);
  // A faulty template is better found now than at the first hit.
  templateOf(asset);
  return {
    position: options.position === undefined ? undefined : readVector('position', options.position),
    rotation: options.rotation === undefined ? undefined : readRotation('rotation', options.rotation),
    scale: readScale(options.scale ?? 1),
    body: readBody(options.body ?? (isHeld ? 'fixed' : 'dynamic')),
    anchor,
    supportDepth: readNumber('supportDepth', options.supportDepth ?? 0, { min: 0, max: 1000, integer: true }),
    hitPoints: changeHitPoints(collisionRule, given.hitPoints ?? {}),
    substance,
    hasStress,
    strength: {
      bondHealth: readOptionalNumber('bondHealth', options.bondHealth, HEALTH),
      joules: joules ?? 0,
      joulesPerArea: joules === undefined ? substance.toughness : 0,
    },
    maxBodies: readOptionalNumber('maxBodies', options.maxBodies, { min: 0, integer: true }) ?? Infinity,
    chips: readChips(options.chips),
    crumbleParticles: readCrumbleParticles(options.crumbleParticles),
    takesCollisionDamage: options.collisionDamage !== false && collisionRule.forceToDamage !== 0,
    collisionGroups: readOptionalNumber('collisionGroups', options.collisionGroups, GROUPS),
    debrisCollisionGroups: readOptionalNumber('debrisCollisionGroups', options.debrisCollisionGroups, GROUPS),
    debris: readDebrisRules(given.debris, asset),
    prop,
    isLive,
  };
}

function readPropRule(options: SpawnOptions, asset: KernelAsset): PropPlan | undefined {
  const { prop = false, collisionDamage: rule, substance } = options;
  if (typeof prop !== 'boolean' && !isObject(prop)) throw invalid('prop', 'true, false or an object', prop);
  const bySpeed = isObject(rule) && 'breakSpeed' in rule;
  if (!prop && !bySpeed) return undefined;
  if (rule && !bySpeed) {
    throw new SpallError(
      'options/invalid',
      'A prop breaks by speed, so collisionDamage must be false or { breakSpeed }.',
    );
  }
  const speed = bySpeed ? { breakSpeed: readNumber('collisionDamage.breakSpeed', rule.breakSpeed, { min: 0 }) } : {};
  return readProp(
    { ...(typeof prop === 'object' ? prop : {}), ...speed },
    substance !== undefined || asset.defaults.leaves.some((leaf) => leaf.density),
    readOptionalNumber('energyPerHealth', options.energyPerHealth, HEALTH),
  );
}

function hasToughness(substance: SubstanceOption | undefined): boolean {
  return typeof substance === 'object'
    ? (substance.toughness ?? substance.base) !== undefined
    : substance !== undefined;
}

/** As overrides of the hit-point template. */
function readCollisionRule(rule: SpawnOptions['collisionDamage']): Partial<HitPoints> {
  if (rule === undefined || rule === false) return {};
  if (!isObject(rule)) throw invalid('collisionDamage', 'false, { forceToDamage }, { breakSpeed } or left out', rule);
  if ('breakSpeed' in rule) {
    checkOptions('With breakSpeed, collisionDamage', rule, ['breakSpeed']);
    return {};
  }
  checkOptions('collisionDamage', rule, ['forceToDamage', 'depths', 'breakSpeed' as never]);
  return {
    forceToDamage: readNumber('collisionDamage.forceToDamage', rule.forceToDamage, POINTS),
    collisionDepths: rule.depths === undefined ? undefined : readDepthSwitches('collisionDamage.depths', rule.depths),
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

function readAnchor(anchor: AnchorRule | 'world'): AnchorRule {
  if (typeof anchor === 'string') return { [readChoice('anchor', anchor, ['world'])]: true };
  checkOptions('anchor', anchor, ['below', 'parts', 'world']);
  const { parts } = anchor;
  if (parts !== undefined && !Array.isArray(parts)) throw invalid('anchor.parts', 'an array of part IDs', parts);
  const below = readOptionalNumber('anchor.below', anchor.below);
  const world = readBoolean('anchor.world', anchor.world ?? false);
  if (below === undefined && !parts && !world) {
    throw new SpallError('options/invalid', 'anchor needs at least one of "below", "parts" and "world".');
  }
  return { below, parts: parts && [...parts], world };
}
