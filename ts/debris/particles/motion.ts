// One step of a pool. Solid particles bounce off the scenery, and dust drifts.
import type { Vec3 } from '../../base/vector.js';
import {
  AGE,
  ANGLE,
  CELL,
  FLYING,
  LANDED_AT,
  LEADING,
  LIFETIME,
  NEW,
  type ParticlePool,
  PLANES,
  RESTING,
  ROW,
  SIZE,
  SPIN,
  STATE,
  VELOCITY,
  WEIGHT,
  X,
} from './pool.js';
import { CELLS, SUNKEN, type Surfaces } from './surfaces.js';

export interface Forces {
  gravity: Vec3;
  timestep: number;
  /** Share of its speed into a surface with which a particle comes back. */
  bounce: number;
}

const FLOOR = PLANES + 4;
const FRICTION = 0.55;
/** Slower than this, a particle neither bounces nor slides. */
const REST_SPEED = 0.3;
/** The least y of a normal that a particle can rest on. */
const LEVEL = 0.8;
/** Rays that a burst may use, over the step's budget, to find its ground. */
const FLOOR_TRIES = 3;
const STEPS_BETWEEN_REST_CHECKS = 16;
/** Share of its speed that dust loses in a second, as a rate. */
const DUST_DRAG = 2.6;

/** `radius` is the share of its size by which a particle stays off a surface. */
export function moveSolids(pool: ParticlePool, forces: Forces, surfaces: Surfaces, radius: number, step: number): void {
  const { rows, end } = pool;
  const { timestep, gravity, bounce } = forces;
  const [fallX, fallY, fallZ] = [gravity.x * timestep, gravity.y * timestep, gravity.z * timestep];
  let [guide, tries] = [-1, 0];
  for (let at = pool.start; at < end; at += ROW) {
    if (!age(pool, at, timestep)) continue;
    const state = rows[at + STATE];
    if (state === RESTING) continue;
    if (state >= NEW) {
      // Whatever the budget, all of a burst know the ground under it.
      if (state === LEADING || guide < 0) [guide, tries] = [at, FLOOR_TRIES];
      if (tries > 0) [guide, tries] = [at, surfaces.cast(rows, at, 1, -1) > 0 ? 0 : tries - 1];
      for (let index = FLOOR; index < FLOOR + 4; index++) rows[at + index] = rows[guide + index];
      rows[at + STATE] = FLYING;
    }

    const weight = rows[at + WEIGHT];
    const vx = rows[at + VELOCITY] + fallX * weight;
    const vy = rows[at + VELOCITY + 1] + fallY * weight;
    const vz = rows[at + VELOCITY + 2] + fallZ * weight;
    const x = rows[at + X];
    const y = rows[at + X + 1];
    const z = rows[at + X + 2];
    const heading = (vx > 0 ? 1 : 0) + (vy > 0 ? 2 : 0) + (vz > 0 ? 4 : 0);
    const place = Math.floor(x * CELLS) + 101 * Math.floor(y * CELLS) + 10_007 * Math.floor(z * CELLS);
    const cell = 1 + ((8 * place + heading) & 0x7fffff);
    if (cell !== rows[at + CELL] && lookAhead(rows, at, surfaces, vx, vy, vz)) rows[at + CELL] = cell;

    rows[at + VELOCITY] = vx;
    rows[at + VELOCITY + 1] = vy;
    rows[at + VELOCITY + 2] = vz;
    rows[at + X] = x + vx * timestep;
    rows[at + X + 1] = y + vy * timestep;
    rows[at + X + 2] = z + vz * timestep;
    rows[at + ANGLE] += rows[at + SPIN] * timestep;
    const margin = rows[at + SIZE] * radius;
    for (let plane = at + PLANES; plane < at + ROW; plane += 4) {
      const gap = heightOver(rows, at, plane);
      if (gap >= margin) continue;
      const before = rows[plane] * x + rows[plane + 1] * y + rows[plane + 2] * z - rows[plane + 3];
      // Planes are shared across a cell, so uneven ground may be a little above the particle.
      if (before > (plane === at + FLOOR ? -SUNKEN : -0.01)) rebound(rows, at, plane, margin - gap, bounce);
    }
  }
  checkResting(pool, surfaces, radius, step);
}

/** Returns whether the row still holds a particle. */
function age(pool: ParticlePool, at: number, timestep: number): boolean {
  const { rows } = pool;
  if (rows[at + LIFETIME] === 0) return false;
  rows[at + AGE] += timestep;
  if (rows[at + AGE] < rows[at + LIFETIME]) return true;
  pool.remove(at);
  return false;
}

function heightOver(rows: Float32Array, at: number, plane: number): number {
  const along = rows[plane] * rows[at + X] + rows[plane + 1] * rows[at + X + 1] + rows[plane + 2] * rows[at + X + 2];
  return along - rows[plane + 3];
}

function lookAhead(rows: Float32Array, at: number, surfaces: Surfaces, vx: number, vy: number, vz: number): boolean {
  const seesX = vx === 0 || surfaces.look(rows, at, 0, vx > 0 ? 1 : -1);
  const seesZ = vz === 0 || surfaces.look(rows, at, 2, vz > 0 ? 1 : -1);
  // One that rises keeps the ground that it knows, and meets no ceiling.
  return (vy > 0 || surfaces.look(rows, at, 1, -1)) && seesX && seesZ;
}

function rebound(rows: Float32Array, at: number, plane: number, depth: number, bounce: number): void {
  const nx = rows[plane];
  const ny = rows[plane + 1];
  const nz = rows[plane + 2];
  const into = -(nx * rows[at + VELOCITY] + ny * rows[at + VELOCITY + 1] + nz * rows[at + VELOCITY + 2]);
  if (!(into > 0)) return;
  const tx = rows[at + VELOCITY] + nx * into;
  const ty = rows[at + VELOCITY + 1] + ny * into;
  const tz = rows[at + VELOCITY + 2] + nz * into;
  const sliding = Math.sqrt(tx * tx + ty * ty + tz * tz);
  const out = into * bounce > REST_SPEED ? into * bounce : 0;
  // Friction takes speed in proportion to the push, but a hard landing still skips on.
  const kept = Math.max(out > 0 ? 0.45 : 0, 1 - (FRICTION * (into + out)) / (sliding + 1e-9));
  const isGround = ny > LEVEL;
  const rests = isGround && out === 0 && sliding * kept < REST_SPEED;
  const share = rests ? 0 : kept;
  rows[at + X] += nx * depth;
  rows[at + X + 1] += ny * depth;
  rows[at + X + 2] += nz * depth;
  rows[at + VELOCITY] = tx * share + nx * out;
  rows[at + VELOCITY + 1] = ty * share + ny * out;
  rows[at + VELOCITY + 2] = tz * share + nz * out;
  rows[at + SPIN] *= 0.6 * share;
  if (isGround && rows[at + LANDED_AT] === 0) rows[at + LANDED_AT] = rows[at + AGE];
  if (rests) rows[at + STATE] = RESTING;
}

/** With rays to spare, finds those that rest on nothing: past an edge, or on something that has gone. */
function checkResting(pool: ParticlePool, surfaces: Surfaces, radius: number, step: number): void {
  const { rows, start, end } = pool;
  const rays = surfaces.raysLeft >> 1;
  if (rays <= 0) return;
  const stride = Math.max(STEPS_BETWEEN_REST_CHECKS, Math.ceil((end - start) / ROW / rays));
  const first = start / ROW;
  for (let at = (first + stride - 1 - ((first + step) % stride)) * ROW; at < end; at += stride * ROW) {
    if (rows[at + LIFETIME] === 0 || rows[at + STATE] !== RESTING || surfaces.cast(rows, at, 1, -1) === 0) continue;
    const isHeld = rows[at + FLOOR + 1] > 0 && heightOver(rows, at, at + FLOOR) < rows[at + SIZE] * radius + 0.01;
    if (isHeld) continue;
    rows[at + STATE] = FLYING;
    surfaces.forgetBelow(rows, at);
  }
}

export function moveDust(pool: ParticlePool, { gravity, timestep }: Forces): void {
  const { rows, end } = pool;
  const kept = 1 / (1 + DUST_DRAG * timestep);
  for (let at = pool.start; at < end; at += ROW) {
    if (!age(pool, at, timestep)) continue;
    const fall = rows[at + WEIGHT] * timestep;
    rows[at + VELOCITY] = (rows[at + VELOCITY] + gravity.x * fall) * kept;
    rows[at + VELOCITY + 1] = (rows[at + VELOCITY + 1] + gravity.y * fall) * kept;
    rows[at + VELOCITY + 2] = (rows[at + VELOCITY + 2] + gravity.z * fall) * kept;
    for (let axis = 0; axis < 3; axis++) rows[at + X + axis] += rows[at + VELOCITY + axis] * timestep;
    rows[at + ANGLE] += rows[at + SPIN] * timestep;
  }
}
