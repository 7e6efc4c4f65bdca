// Events and cues that a client cannot work out from a change of state, such as where a hit landed. They go as JSON.
import { malformed } from '../../base/bytes.js';
import { isObject, readVector } from '../../base/check.js';

export interface Echo {
  /** An entry of a replicator's `relays`. */
  readonly name: string;
  /** Whether the entity's owner caused it, and so has seen it already. */
  readonly isOwners: boolean;
  /** Without its entity. */
  readonly fields: Record<string, unknown>;
  /** The ID of the entity that is its instigator. */
  readonly by?: string;
}

/** Each is told from these words, which most of them have. */
export const COMMON_WORDS = new TextEncoder().encode(
  '{"name":"cue hit","isOwners":false,"fields":{"event":"hit","substance":"","strength":,"position":{"x":,"y":,"z":},' +
    '"normal":{"x":},"direction":{"x":},"size":,"depth":0,"amount":,"cause":"collision","instigator":"}}',
);

const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)) : value;

export function packEcho(echo: Echo): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(echo, rounded));
}

export function unpackEcho(bytes: Uint8Array): Echo {
  const echo = JSON.parse(new TextDecoder().decode(bytes));
  if (typeof echo.name !== 'string' || !isObject(echo.fields)) throw malformed();
  readVector('position', echo.fields.position);
  return echo;
}
