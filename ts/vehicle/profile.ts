import type { Box } from '../base/box.js';
import {
  checkOptions,
  invalid,
  NOT_NEGATIVE,
  POSITIVE,
  readBoolean,
  readChoice,
  readNumber,
  readVector,
} from '../base/check.js';
import { SpallError } from '../base/error.js';
import { AXIS_NAMES, subtract, type Vec3Like } from '../base/vector.js';
import type { LatticePlan } from '../kernel/vehicle/lattice.js';

/** How a body dents. Boxes are in the body's own space, whose Y is up. */
export interface Profile {
  /** Nodes along the length, height and width, at least 4 each. Default [16, 8, 8]. */
  resolution?: Vec3Like;
  /** What the lattice covers. Default: the box around the body's colliders. */
  box?: { min: Vec3Like; max: Vec3Like };
  /** The body's axis that the length lies along. Default: the box's longer side. */
  lengthAxis?: 'x' | 'z';
  /** Dents are as deep as 1 over this. Default 1, an ordinary car. */
  stiffness?: number;
  /** Boxes whose stiffness is multiplied. Default: a cabin in the middle of the length. */
  zones?: { min: Vec3Like; max: Vec3Like; stiffness: number }[];
  /** The deepest dent, in meters. Default: a fifth of the length. */
  maxDent?: number;
  /** When false, nothing dents or scratches. */
  dents?: boolean;
  /** Every hit is clamped to this, in m/s. Default 40. */
  maxPlausibleDeltaV?: number;
  /** Multiplies the dirt that surfaces deposit. At 0 the body never has any. Default 1. */
  dirtScale?: number;
}

export interface Plan extends LatticePlan {
  /** Nodes along the length, height and width. */
  readonly resolution: readonly [number, number, number];
  readonly lengthAxis: 'x' | 'z';
  readonly dents: boolean;
  readonly maxPlausibleDeltaV: number;
  readonly dirtScale: number;
}

const STIFFNESS = { min: 0.01, max: 1e6 };
const MAX_ZONES = 64;
/** The cabin leaves this share of the length at each end, since either may be the front. */
const CRUMPLE_ZONE = 0.33;
const CABIN_STIFFNESS = 1.5;

export function readProfile(profile: Profile, findBox: () => Box | undefined): Plan {
  checkOptions('profile', profile, [
    'resolution',
    'box',
    'lengthAxis',
    'stiffness',
    'zones',
    'maxDent',
    'dents',
    'maxPlausibleDeltaV',
    'dirtScale',
  ]);
  const box = profile.box === undefined ? findBox() : readBox('profile.box', profile.box, []);
  if (!box) {
    const message = 'The body has no solid collider to take a box from. Add its colliders first, or give profile.box.';
    throw new SpallError('dents/no-box', message);
  }
  const size = subtract(box.max, box.min);
  const lengthAxis = readChoice('profile.lengthAxis', profile.lengthAxis ?? (size.z > size.x ? 'z' : 'x'), ['x', 'z']);
  const [long, high, wide] = Object.entries(readVector('profile.resolution', profile.resolution ?? [16, 8, 8])).map(
    ([axis, count]) => readNumber(`profile.resolution.${axis}`, count, { min: 4, max: 1024, integer: true }),
  );
  return {
    box,
    lengthAxis,
    resolution: [long, high, wide],
    counts: lengthAxis === 'x' ? [long, high, wide] : [wide, high, long],
    stiffness: readNumber('profile.stiffness', profile.stiffness ?? 1, STIFFNESS),
    zones: profile.zones === undefined ? [cabinOf(box, lengthAxis)] : readZones(profile.zones),
    maxDent: readNumber('profile.maxDent', profile.maxDent ?? size[lengthAxis] / 5, NOT_NEGATIVE),
    dents: readBoolean('profile.dents', profile.dents ?? true),
    maxPlausibleDeltaV: readNumber('profile.maxPlausibleDeltaV', profile.maxPlausibleDeltaV ?? 40, {
      ...POSITIVE,
      max: 1e6,
    }),
    dirtScale: readNumber('profile.dirtScale', profile.dirtScale ?? 1, { min: 0, max: 1000 }),
  };
}

/** X, Y and Z of each point, in one list. */
export function readPoints(name: string, points: unknown): ArrayLike<number> {
  const list = points as ArrayLike<number>;
  const isList = (Array.isArray(points) || ArrayBuffer.isView(points)) && list.length >= 9 && list.length % 3 === 0;
  if (!isList) throw invalid(name, 'a list of X, Y and Z for three points or more', points);
  for (let at = 0; at < list.length; at++) {
    if (typeof list[at] !== 'number' || !(Math.abs(list[at]) <= 1000))
      readNumber(`${name}[${at}]`, list[at], { min: -1000, max: 1000 });
  }
  return list;
}

export function readBox(name: string, box: { min: Vec3Like; max: Vec3Like }, otherKeys: string[]): Box {
  // A THREE.Box3 carries a flag.
  if (!(box as { isBox3?: boolean })?.isBox3) checkOptions(name, box, ['min', 'max', ...otherKeys] as 'min'[]);
  const [min, max] = [readVector(`${name}.min`, box.min), readVector(`${name}.max`, box.max)];
  for (const axis of AXIS_NAMES) readNumber(`${name}.max.${axis}`, max[axis], { above: min[axis] });
  return { min, max };
}

function readZones(zones: NonNullable<Profile['zones']>): Plan['zones'] {
  if (!Array.isArray(zones) || zones.length > MAX_ZONES) {
    throw invalid('profile.zones', `an array of at most ${MAX_ZONES} zones`, zones);
  }
  return Array.from(zones, (zone, index) => ({
    ...readBox(`profile.zones[${index}]`, zone, ['stiffness']),
    stiffness: readNumber(`profile.zones[${index}].stiffness`, zone.stiffness, STIFFNESS),
  }));
}

function cabinOf({ min, max }: Box, axis: 'x' | 'z'): Plan['zones'][number] {
  const end = CRUMPLE_ZONE * (max[axis] - min[axis]);
  return {
    min: { ...min, [axis]: min[axis] + end },
    max: { ...max, [axis]: max[axis] - end },
    stiffness: CABIN_STIFFNESS,
  };
}
