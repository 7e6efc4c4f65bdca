// What a hit does to the metal, before the lattice gives it a shape.
import { addScaled, dot, normalize, type Vec3, vec } from '../base/vector.js';
import type { Patch, Push } from '../kernel/vehicle/lattice.js';

/** One hit, press or scrape, in the body's space. It waits for the next commit. */
export interface Report {
  readonly cause: 'hit' | 'collision' | 'press' | 'scrape';
  readonly patch: Patch;
  readonly push: Push;
  readonly depth: number;
  /** The share of the paint that it takes. */
  readonly scratch: number;
  /** Of the crash into a wall that would be as hard, or of a scrape's sliding. */
  readonly speed: number;
  readonly instigator?: unknown;
}

/** Up to this speed, in m/s, bumpers and panels spring back. */
export const YIELD_SPEED = 1.5;
/** Meters of crush for each m/s past that, across a whole front. */
const CRUSH_PER_SPEED = 0.029;
/** The same energy goes deeper where it has less metal to crush: this many times at most. */
const MOST_FOCUS = 1.6;
/** A patch at least this wide, in meters, has none of that. */
const FULL_WIDTH = 1.4;
/** A car is built to take blows along its length. Its sides and its roof go in this many times as far. */
const SIDE_GIVE = 1.7;

/** Of a blow, into metal of stiffness 1. */
export function depthOf(deltaV: number, { extent }: Patch): number {
  const narrowest = Math.min(extent[2] - extent[0], 2 * (extent[3] - extent[1]));
  const focus = 1 + (MOST_FOCUS - 1) * Math.max(0, 1 - narrowest / FULL_WIDTH);
  return CRUSH_PER_SPEED * Math.max(0, deltaV - YIELD_SPEED) * focus;
}

/** How many times as deep a blow goes in this direction, in the body's space, as along the length. */
export function giveOf(direction: Vec3, lengthAxis: 'x' | 'z'): number {
  const across = direction[lengthAxis === 'x' ? 'z' : 'x'];
  const down = Math.min(0, direction.y);
  return 1 + (SIDE_GIVE - 1) * (across * across + down * down);
}

/** The paint that a dent of this depth takes with it. */
export function scuffOf(depth: number): number {
  return Math.min(0.6, 2 * depth);
}

/** Whether a push in this direction, in the body's space, is on its floor. */
export function isFromBelow(direction: Vec3): boolean {
  return direction.y > 0.7;
}

/** A square patch. On the body's sides its first axis is level, so that its second runs along a pole. */
export function patchAt(point: Vec3, direction: Vec3, radius: number): Patch {
  const level = Math.abs(direction.y) < 0.8 ? vec(direction.z, 0, -direction.x) : vec(1, 0, 0);
  const across = normalize(addScaled(level, direction, -dot(level, direction)));
  return { point, direction, across, extent: [-radius, -radius, radius, radius] };
}

export function blow(patch: Patch, deltaV: number, instigator: unknown): Report {
  const depth = depthOf(deltaV, patch);
  return { cause: 'hit', patch, push: 'blow', depth, scratch: scuffOf(depth), speed: deltaV, instigator };
}
