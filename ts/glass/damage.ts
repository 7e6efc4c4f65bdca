// A pane's committed damage, as plain data and as bytes. docs/save-formats.md describes the format.
import { refusal } from '../runtime/saving.js';
import type { Point } from './polygon.js';

export const STATES = ['intact', 'cracked', 'broken'] as const;
export type GlassState = (typeof STATES)[number];

export interface Crack {
  readonly point: Point;
  readonly energy: number;
  /** The speed that the blow gave the glass, along its normal. */
  readonly push: number;
}

export interface Damage {
  readonly state: GlassState;
  /** The joules that it has taken. */
  readonly taken: number;
  /** Oldest first. If it is broken, the last broke it. */
  readonly cracks: readonly Crack[];
}

export const UNDAMAGED: Damage = { state: 'intact', taken: 0, cracks: [] };

const MAX_CRACKS = 8;
const VERSION = 1;
const [HEAD, CRACK] = [7, 16];
const MAX_JOULES = 1e30;

/** Numbers are rounded as they are stored, so that a restored pane goes on as the first would. */
export function withCrack(damage: Damage, { point, energy, push }: Crack, state: GlassState): Damage {
  const { fround } = Math;
  const joules = fround(Math.min(energy, MAX_JOULES));
  const crack: Crack = { point: [fround(point[0]), fround(point[1])], energy: joules, push: fround(push) };
  const taken = fround(Math.min(damage.taken + joules, MAX_JOULES));
  return { state, taken, cracks: [...damage.cracks.slice(0, MAX_CRACKS - 1), crack] };
}

export function writeDamage({ state, taken, cracks }: Damage): Uint8Array {
  const bytes = new Uint8Array(HEAD + CRACK * cracks.length);
  bytes.set([VERSION, STATES.indexOf(state), cracks.length]);
  const numbers = [taken, ...cracks.flatMap(({ point, energy, push }) => [...point, energy, push])];
  const view = new DataView(bytes.buffer);
  for (const [index, value] of numbers.entries()) view.setFloat32(3 + 4 * index, value, true);
  return bytes;
}

export function readDamage(name: string, bytes: Uint8Array): Damage {
  const [version, state, count] = bytes;
  if (version > VERSION) throw refusal(`The glass of ${name} is from a newer Spall, in format ${version}.`);
  const corrupt = (): Error => refusal(`The glass of ${name} is corrupt.`);
  const isSized = bytes.length === HEAD + CRACK * count && count <= MAX_CRACKS;
  if (version !== VERSION || !isSized || !STATES[state] || (state === 0) !== (count === 0)) throw corrupt();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const numbers = Array.from({ length: 1 + 4 * count }, (_, index) => view.getFloat32(3 + 4 * index, true));
  const cracks = Array.from({ length: count }, (_, index): Crack => {
    const [u, v, energy, push] = numbers.slice(1 + 4 * index);
    return { point: [u, v], energy, push };
  });
  const isSound = ({ energy, push }: Crack): boolean => energy >= 0 && Math.abs(push) <= 1000;
  if (!numbers.every(Number.isFinite) || numbers[0] < 0 || !cracks.every(isSound)) throw corrupt();
  return { state: STATES[state], taken: numbers[0], cracks };
}
