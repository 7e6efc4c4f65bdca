// What particles know of the scenery. Rays run along the axes, and each is remembered for the whole line of cells that
// it passes through, so a cloud of thousands needs a few rays a step.
import { set, vec } from '../../base/vector.js';
import type { WorldApi } from '../../physics/rapier.js';
import { castAtScenery } from '../../physics/scenery-ray.js';
import * as row from './pool.js';

const { PLANES, X } = row;

/** In a meter. */
export const CELLS = 4;
/** When rays run out, a line serves for this many doublings of its width. */
const WIDER = 3;
/** This share of the rays is kept for where not even a wide line is known, or the oldest burst would take them all. */
const RESERVE = 0.5;
const SLOTS = 8192;
// A slot's words, which lie together for the cache's sake: two integers, where its ray began and ended, counted along its
// direction, and the plane that it found.
const [KEY, EXPIRY, FROM, TO, PLANE] = [0, 1, 2, 3, 4];
const SLOT = 8;
const STEPS_REMEMBERED = 45;
/** A line also serves this far before its ray began. */
const UPSTREAM = 0.25;
const RANGE = 4;
const RANGE_DOWN = 200;
/** A line's answer holds this far past the surface that it found. */
const SLACK = 0.01;
/** How far under its ground a particle may be, and still be brought back up. */
export const SUNKEN = 0.25;

/** `first` and `second` are the line's cell on the other two axes. */
function lineKey(axis: number, sign: number, first: number, second: number): number {
  return (Math.imul(first, 0x2c1b3c6d) + Math.imul(second, 0x297a2d39) + Math.imul(4 * axis + sign, 0x632be5ab)) | 0;
}

function wideKeyOf(axis: number, sign: number, first: number, second: number): number {
  return lineKey(axis + 3, sign, first >> WIDER, second >> WIDER);
}

/** Where the first of a line's two slots begins. It has two for the two sides of a wall or a table. */
function slotOf(key: number): number {
  return SLOT * ((key >>> 18) & (SLOTS - 2));
}

function directionOf(axis: number, sign: number): number {
  return 2 * axis + ((sign + 1) >> 1);
}

/** Where in a row the plane for a direction is kept. */
function planeOf(axis: number, sign: number): number {
  return PLANES + 4 * (axis === 1 && sign > 0 ? 3 : axis);
}

function copyPlane(source: Float32Array, from: number, target: Float32Array, to: number): void {
  target[to] = source[from];
  target[to + 1] = source[from + 1];
  target[to + 2] = source[from + 2];
  target[to + 3] = source[from + 3];
}

export class Surfaces {
  raysCast = 0;
  private raysLeft = 0;
  private reserve = 0;
  private step = 0;
  private readonly lines = new Float32Array(SLOTS * SLOT);
  private readonly integers = new Int32Array(this.lines.buffer);
  /** For each direction, the step from which no line that is remembered has found anything. */
  private readonly emptyFrom = new Int32Array(6);
  private readonly ray = { origin: vec(), dir: vec() };

  constructor(private readonly world: WorldApi) {}

  beginStep(step: number, rays: number): void {
    this.step = step;
    this.raysLeft = rays;
    this.reserve = Math.floor(rays * RESERVE);
  }

  get spareRays(): number {
    return this.raysLeft - this.reserve;
  }

  /**
   * Gives a particle the plane ahead of it along an axis. Returns false if the step has no ray to spare: then it gets what
   * was found nearby, or keeps the last.
   */
  look(rows: Float32Array, at: number, axis: number, sign: number, first: number, second: number): boolean {
    if (this.raysLeft <= 0 && this.emptyFrom[directionOf(axis, sign)] <= this.step) return false;
    const along = sign * rows[at + X + axis];
    const plane = at + planeOf(axis, sign);
    const key = lineKey(axis, sign, first, second);
    if (this.recall(key, along, rows, plane)) return true;
    const wideKey = wideKeyOf(axis, sign, first, second);
    if (this.spareRays <= 0 && (this.recall(wideKey, along, rows, plane) || this.raysLeft <= 0)) return false;
    const reach = this.cast(rows, at, axis, sign);
    if (reach === 0) return true;
    this.remember(key, along, reach, rows, plane);
    this.remember(wideKey, along, reach, rows, plane);
    return true;
  }

  /** For the first of a burst, whatever the budget. Once that is spent, bursts that begin side by side share a ray. */
  findGround(rows: Float32Array, at: number): boolean {
    const key = wideKeyOf(1, -1, Math.floor(rows[at + X] * CELLS), Math.floor(rows[at + X + 2] * CELLS));
    const [along, plane] = [-rows[at + X + 1], at + planeOf(1, -1)];
    if (this.raysLeft <= 0 && this.recall(key, along, rows, plane)) return true;
    const reach = this.cast(rows, at, 1, -1);
    if (reach > 0) this.remember(key, along, reach, rows, plane);
    return reach > 0;
  }

  private recall(key: number, along: number, rows: Float32Array, plane: number): boolean {
    const { integers, lines, step } = this;
    const first = slotOf(key);
    for (let slot = first; slot < first + 2 * SLOT; slot += SLOT) {
      if (integers[slot + KEY] !== key || integers[slot + EXPIRY] <= step) continue;
      if (along < lines[slot + FROM] - UPSTREAM || along > lines[slot + TO]) continue;
      copyPlane(lines, slot + PLANE, rows, plane);
      return true;
    }
    return false;
  }

  private remember(key: number, along: number, reach: number, rows: Float32Array, plane: number): void {
    const { integers, lines } = this;
    let slot = slotOf(key);
    if (integers[slot + SLOT + EXPIRY] < integers[slot + EXPIRY]) slot += SLOT;
    integers[slot + KEY] = key;
    integers[slot + EXPIRY] = this.step + STEPS_REMEMBERED;
    lines[slot + FROM] = along;
    lines[slot + TO] = along + reach;
    copyPlane(rows, plane, lines, slot + PLANE);
  }

  /** For when the line under a particle has proved wrong. */
  forgetBelow(rows: Float32Array, at: number): void {
    const slot = slotOf(lineKey(1, -1, Math.floor(rows[at + X] * CELLS), Math.floor(rows[at + X + 2] * CELLS)));
    this.integers.fill(0, slot, slot + 2 * SLOT);
  }

  /** Looks by a ray of the particle's own. Returns how far the answer holds, or 0 from inside something. */
  cast(rows: Float32Array, at: number, axis: number, sign: number, lift = 0): number {
    const { origin, dir } = this.ray;
    set(origin, rows[at + X], rows[at + X + 1] + lift, rows[at + X + 2]);
    set(dir, axis === 0 ? sign : 0, axis === 1 ? sign : 0, axis === 2 ? sign : 0);
    this.raysLeft--;
    this.raysCast++;
    const range = dir.y < 0 ? RANGE_DOWN : RANGE;
    const hit = castAtScenery(this.world, this.ray, range);
    // One that slid down a slope may have followed its plane into the ground.
    if (dir.y < 0 && lift === 0 && !hit?.timeOfImpact) return this.cast(rows, at, axis, sign, SUNKEN);
    const plane = at + planeOf(axis, sign);
    if (!hit) {
      rows.fill(0, plane, plane + 4);
      return range - 1;
    }
    const { timeOfImpact: distance, normal } = hit;
    if (distance === 0) return 0;
    this.emptyFrom[directionOf(axis, sign)] = this.step + STEPS_REMEMBERED;
    // A triangle mesh may answer with its far side.
    const facing = normal.x * dir.x + normal.y * dir.y + normal.z * dir.z;
    const turn = facing > 0 ? -1 : 1;
    rows[plane] = turn * normal.x;
    rows[plane + 1] = turn * normal.y;
    rows[plane + 2] = turn * normal.z;
    rows[plane + 3] = turn * (normal.x * origin.x + normal.y * origin.y + normal.z * origin.z + facing * distance);
    return Math.max(distance - lift, 0) + SLACK;
  }
}
