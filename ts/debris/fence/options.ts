import { type Box, boxAround } from '../../base/box.js';
import { checkOptions, invalid, NOT_NEGATIVE, readNumber, readRotation, readVector } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import { identityPose, type Pose } from '../../base/pose.js';
import { add, multiply, type Quat, subtract, times, type Vec3, type Vec3Like, vec } from '../../base/vector.js';
import type { KernelAsset } from '../../kernel/asset.js';
import { PROP_OPTIONS, type PropOptions, type PropPlan } from '../../structure/props/options.js';
import { readSpawnOptions, type SpawnOptions, type SpawnPlan } from '../../structure/spawn-options.js';
import { placeAlong } from './path.js';

const SHARED_OPTIONS = [
  'id',
  'userData',
  'scale',
  'substance',
  'energyPerHealth',
  'collisionGroups',
  'debrisCollisionGroups',
  'debris',
  'chips',
  'crumbleParticles',
] as const;

/** Each unit is a prop with these options. Give either `path` or `units`. */
export interface FenceOptions extends PropOptions, Pick<SpawnOptions, (typeof SHARED_OPTIONS)[number]> {
  /** Units stand end to end along these points, with their x axis along the way. */
  path?: readonly Vec3Like[];
  /** From one unit to the next along the path. Default: a unit's length. */
  spacing?: number;
  /** Where each unit's origin is. */
  units?: readonly { position: Vec3Like; rotation?: Quat }[];
  /** What collides for a whole unit, in the asset's space. Default: its bounds. */
  box?: { min: Vec3Like; max: Vec3Like };
  /** Breaks a unit just before a body that is faster than `speed` (3 m/s) comes within `distance` (0.1 m). */
  breakOnApproach?: boolean | { speed?: number; distance?: number };
}

export const FENCE_OPTIONS = [
  ...SHARED_OPTIONS,
  ...PROP_OPTIONS,
  'path',
  'spacing',
  'units',
  'box',
  'breakOnApproach',
] as const;

export interface FencePlan {
  /** For the fragments of a unit. */
  readonly unit: SpawnPlan;
  readonly rules: PropPlan;
  readonly poses: readonly Pose[];
  /** Of a unit's box, in its scaled space. */
  readonly center: Vec3;
  readonly half: Vec3;
  readonly approach: { speed: number; distance: number } | undefined;
}

const MAX_UNITS = 200_000;
/** A flat unit still needs something to hit. */
const LEAST_HALF = 0.005;

export function readFenceOptions(options: FenceOptions, asset: KernelAsset): FencePlan {
  checkOptions('fence()', options, FENCE_OPTIONS);
  const pick = (names: readonly string[]): object =>
    Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
  const plan = readSpawnOptions({ ...pick(SHARED_OPTIONS), prop: pick(PROP_OPTIONS) }, asset);
  const rules = plan.prop as PropPlan;
  const { min, max } = readBox(options.box, asset);
  const center = multiply(times(add(min, max), 0.5), plan.scale);
  const size = multiply(subtract(max, min), plan.scale);
  const half = vec(...[size.x, size.y, size.z].map((side) => Math.max(LEAST_HALF, Math.abs(side) / 2)));
  // A unit is fixed, so with no substance it has no mass, though its fragments are spawned as a dynamic prop.
  const prop = { ...rules, mass: rules.mass ?? (rules.hasDensity ? undefined : 0) };
  return {
    unit: { ...plan, body: 'dynamic', anchor: undefined, prop },
    rules,
    poses: readPoses(options, center.x, 2 * half.x),
    center,
    half,
    approach: readApproach(options.breakOnApproach ?? false),
  };
}

function readBox(box: FenceOptions['box'], { chunks }: KernelAsset): Box {
  if (box !== undefined) return { min: readVector('box.min', box?.min), max: readVector('box.max', box?.max) };
  return boxAround(chunks.flatMap(({ min, max }) => [min, max]));
}

function readPoses({ path, spacing, units }: FenceOptions, middle: number, length: number): Pose[] {
  if ((path === undefined) === (units === undefined) || (units && spacing !== undefined)) {
    throw new SpallError('options/invalid', 'fence() needs either "path", with or without "spacing", or "units".');
  }
  if (units === undefined) {
    if (!Array.isArray(path) || path.length < 2) throw invalid('path', 'an array of at least two points', path);
    const points = Array.from(path, (point, at) => readVector(`path[${at}]`, point));
    return placeAlong(points, readNumber('spacing', spacing ?? length, { min: 1e-6 }), middle, checkCount);
  }
  if (!Array.isArray(units) || units.length === 0) throw invalid('units', 'an array of at least one', units);
  checkCount(units.length);
  return Array.from(units, (unit, at) => {
    checkOptions(`units[${at}]`, unit, ['position', 'rotation']);
    const { position, rotation = identityPose().rotation } = unit;
    return {
      position: readVector(`units[${at}].position`, position),
      rotation: readRotation(`units[${at}].rotation`, rotation),
    };
  });
}

function checkCount(count: number): void {
  if (count > MAX_UNITS)
    throw new SpallError('limit/exceeded', `The fence has ${count} units. The limit is ${MAX_UNITS}.`);
}

function readApproach(option: NonNullable<FenceOptions['breakOnApproach']>): FencePlan['approach'] {
  if (option === false) return undefined;
  const given = option === true ? {} : option;
  checkOptions('breakOnApproach', given, ['speed', 'distance']);
  return {
    speed: readNumber('breakOnApproach.speed', given.speed ?? 3, NOT_NEGATIVE),
    distance: readNumber('breakOnApproach.distance', given.distance ?? 0.1, NOT_NEGATIVE),
  };
}
