import { checkOptions, invalid, type Range, readBoolean, readChoice, readNumber } from '../base/check.js';
import type { KernelAsset } from '../kernel/asset.js';

/** How hit points break an object. An asset carries a template of these, and each instance may override any. */
export interface HitPoints {
  /** The points that free a chunk. What is left passes to its children. Default 100. */
  threshold: number;
  /** Whether hits add up. If not, one hit must reach the threshold. Default true. */
  accumulate: boolean;
  /** The most points that one hit may do. 0, the default, is no cap. */
  cap: number;
  /** A hit's radius is its points / `threshold` × this × the mean width of the object's bounds. Default 0.1. */
  damageToRadius: number;
  /** Within the radius, damage is full, or falls linearly to 0. Default `'linear'`. */
  falloff: 'none' | 'linear';
  /** Whether a leaf that the threshold reaches crumbles, or only comes off. Default true. */
  crumbleLeaves: boolean;
  /** Points for each newton of a collision. At 0, the default, collisions do damage by their energy instead. */
  forceToDamage: number;
  /** For each depth from 0, whether its chunks take points from collisions. Depths past the end of the list do. */
  collisionDepths: readonly boolean[];
}

const DEFAULTS: Readonly<HitPoints> = {
  threshold: 100,
  accumulate: true,
  cap: 0,
  damageToRadius: 0.1,
  falloff: 'linear',
  crumbleLeaves: true,
  forceToDamage: 0,
  collisionDepths: Object.freeze([]),
};

export const POINTS: Range = { min: 0, max: 1e30 };
const MAX_DEPTHS = 31;

const readPoints = (name: string, value: unknown): number => readNumber(name, value, POINTS);

export function readDepthSwitches(name: string, value: unknown): readonly boolean[] {
  if (!Array.isArray(value) || value.length > MAX_DEPTHS) {
    throw invalid(name, `an array of at most ${MAX_DEPTHS} switches`, value);
  }
  return Object.freeze(Array.from(value, (isOn, depth) => readBoolean(`${name}[${depth}]`, isOn)));
}

const READERS: { [Name in keyof HitPoints]: (name: string, value: unknown) => HitPoints[Name] } = {
  threshold: (name, value) => readNumber(name, value, { min: 1e-30, max: POINTS.max }),
  accumulate: readBoolean,
  cap: readPoints,
  damageToRadius: readPoints,
  falloff: (name, value) => readChoice(name, value, ['none', 'linear']),
  crumbleLeaves: readBoolean,
  forceToDamage: readPoints,
  collisionDepths: readDepthSwitches,
};

/** A checked copy of `changes` over `base`. A change to `undefined` takes a value out. */
export function changeHitPoints(base: Partial<HitPoints>, changes: Partial<HitPoints>): Partial<HitPoints> {
  checkOptions('hitPoints', changes, Object.keys(READERS) as (keyof HitPoints)[]);
  const given = Object.entries({ ...base, ...changes }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([name, value]) => [name, READERS[name as keyof HitPoints](`hitPoints.${name}`, value)]),
  );
}

const templates = new WeakMap<object, Readonly<HitPoints>>();

/** The same object until the template changes. */
export function templateOf({ defaults: { options } }: KernelAsset): Readonly<HitPoints> {
  let template = templates.get(options);
  if (!template) {
    template = Object.freeze({ ...DEFAULTS, ...changeHitPoints({}, options.hitPoints ?? {}) });
    templates.set(options, template);
  }
  return template;
}

export function changeTemplate({ defaults }: KernelAsset, changes: Partial<HitPoints>): void {
  const { options } = defaults;
  defaults.options = { ...options, hitPoints: changeHitPoints(options.hitPoints ?? {}, changes) };
}
