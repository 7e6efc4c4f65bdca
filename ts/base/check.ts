// Readers for what users pass in. Each returns a clean value, or throws an error that names the argument.
import { SpallError } from './error.js';
import { suggest } from './suggest.js';
import type { Quat, Vec3 } from './vector.js';

export interface Range {
  min?: number;
  max?: number;
  /** The value must be greater than this. */
  above?: number;
  integer?: boolean;
}

export const POSITIVE: Range = { above: 0 };
export const NOT_NEGATIVE: Range = { min: 0 };
/** Collision groups built with `<<` come out negative. */
export const GROUPS: Range = { min: -(2 ** 31), max: 2 ** 32 - 1, integer: true };

/** Rapier keeps 32-bit floats, whose squares overflow soon after this. */
const MAX_COMPONENT = 1e15;

export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value !== 'object' || value === null) return String(value);
  const type = value.constructor?.name;
  return type && type !== 'Object' ? `a ${type}` : 'an object';
}

export function invalid(name: string, expected: string, value: unknown): SpallError {
  return new SpallError('options/invalid', `${name} must be ${expected}, but it is ${describe(value)}.`);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Throws unless `options` is an object with none but the `known` keys. */
export function checkOptions<T extends object>(owner: string, options: T, known: readonly (keyof T & string)[]): void {
  if (!isObject(options)) throw invalid(`The options of ${owner}`, 'an object', options);
  for (const key of Object.keys(options)) {
    if (!(known as readonly string[]).includes(key)) {
      throw new SpallError('options/unknown', `${owner} has no option ${describe(key)}.${suggest(key, known)}`);
    }
  }
}

export function readNumber(name: string, value: unknown, range: Range = {}): number {
  const { min = -Infinity, max = Infinity, above = -Infinity, integer = false } = range;
  const isNumber = typeof value === 'number' && (integer ? Number.isInteger(value) : Number.isFinite(value));
  if (isNumber && value >= min && value <= max && value > above) return value;
  const limits = [
    above > -Infinity ? `above ${above}` : '',
    min > -Infinity ? `at least ${min}` : '',
    max < Infinity ? `at most ${max}` : '',
  ].filter(Boolean);
  const kind = integer ? 'a whole number' : 'a finite number';
  throw invalid(name, limits.length > 0 ? `${kind}, ${limits.join(' and ')}` : kind, value);
}

export function readOptionalNumber(name: string, value: unknown, range?: Range): number | undefined {
  return value === undefined ? undefined : readNumber(name, value, range);
}

export function readBoolean(name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw invalid(name, 'true or false', value);
  return value;
}

export function readChoice<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  const hint = suggest(typeof value === 'string' ? value : '', choices);
  throw new SpallError('options/invalid', `${name} cannot be ${describe(value)}.${hint}`);
}

function readComponents(name: string, value: unknown, keys: string): number[] {
  const isList = (Array.isArray(value) || ArrayBuffer.isView(value)) && (value as unknown[]).length === keys.length;
  if (!isList && !(isObject(value) && keys[0] in value)) {
    throw invalid(name, `{ ${[...keys].join(', ')} } or an array of ${keys.length}`, value);
  }
  return [...keys].map((key, index) => {
    const component = (value as Record<string, unknown>)[isList ? index : key];
    if (typeof component === 'number' && Math.abs(component) <= MAX_COMPONENT) return component;
    throw invalid(`${name}.${key}`, `a finite number, within ${MAX_COMPONENT.toExponential()} of 0`, component);
  });
}

export function readVector(name: string, value: unknown): Vec3 {
  const { x, y, z } = Array.isArray(value) && value.length === 3 ? fromList(value) : ((value ?? {}) as Vec3);
  const isFit = (component: unknown): boolean => typeof component === 'number' && Math.abs(component) <= MAX_COMPONENT;
  return isFit(x) && isFit(y) && isFit(z) ? { x, y, z } : fromList(readComponents(name, value, 'xyz'));
}

function fromList(list: number[]): Vec3 {
  return { x: list[0], y: list[1], z: list[2] };
}

/** Normalizes the quaternion. */
export function readRotation(name: string, value: unknown): Quat {
  const [x, y, z, w] = readComponents(name, value, 'xyzw');
  const length = Math.hypot(x, y, z, w);
  if (length === 0) throw new SpallError('options/invalid', `${name} is all zeros, which is no rotation.`);
  return { x: x / length, y: y / length, z: z / length, w: w / length };
}
