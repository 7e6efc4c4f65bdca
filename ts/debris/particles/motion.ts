// One step of a pool. Solid particles bounce off the scenery, and dust drifts.
import type { Vec3 } from '../../base/vector.js';
import type { ParticlePool } from './pool.js';
import * as row from './pool.js';
import { CELLS, SUNKEN, type Surfaces } from './surfaces.js';

// V8 folds a module's own constants into a loop, but not those that it imports.
const {
  AGE,
  ANGLE,
  CELL,
  FLYING,
  IN_RANGE,
  LANDED_AT,
  LEADING,
  LIFETIME,
  PLANES,
  RESTING,
  ROW,
  SIZE,
  SPIN,
  STATE,
  VELOCITY,
  WEIGHT,
  X,
} = row;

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
/** The most steps, and up to three more, and the most meters, that a particle flies with no look at the scenery. */
const BLIND_STEPS = 4;
const BLIND_FLIGHT = 0.4;
const STEPS_BETWEEN_REST_CHECKS = 16;
/** Share of its speed that dust loses in a second, as a rate. */
const DUST_DRAG = 2.6;

/** Rows are taken in batches, so that those that need more work are still in the cache for it. */
const BATCH = 256;
/** Where each such row of a batch begins. It is inverted if the particle has ended. */
const due = new Int32Array(BATCH);

/** `radius` is the share of its size by which a particle stays off a surface. */
export function moveSolids(pool: ParticlePool, forces: Forces, surfaces: Surfaces, radius: number, step: number): void {
  const { rows, end } = pool;
  const { timestep, gravity } = forces;
  const fall = Math.hypot(gravity.x, gravity.y, gravity.z) * timestep;
  let [guide, tries] = [-1, 0];
  for (let first = pool.start; first < end; first += BATCH * ROW) {
    const count = fly(rows, first, Math.min(end, first + BATCH * ROW), forces);
    for (let next = 0; next < count; next++) {
      const at = due[next];
      if (at < 0) {
        pool.remove(~at);
        continue;
      }
      const state = rows[at + STATE];
      if (state < RESTING) {
        // Whatever the budget, all of a burst know the ground under it.
        if (state === LEADING || guide < 0) [guide, tries] = [at, FLOOR_TRIES];
        if (tries > 0) [guide, tries] = [at, surfaces.findGround(rows, at) ? 0 : tries - 1];
        for (let index = FLOOR; index < FLOOR + 4; index++) rows[at + index] = rows[guide + index];
      }
      lookAhead(rows, at, surfaces);
      rows[at + X] += rows[at + VELOCITY] * timestep;
      rows[at + X + 1] += rows[at + VELOCITY + 1] * timestep;
      rows[at + X + 2] += rows[at + VELOCITY + 2] * timestep;
      meetPlanes(rows, at, forces, radius, fall);
    }
  }
  checkResting(pool, surfaces, radius, step);
}

/**
 * Ages and speeds up all of a batch, and moves those that fly blind. Returns how many are `due`. It is fast because it
 * calls nothing, and does not branch on which ones look.
 */
function fly(rows: Float32Array, first: number, end: number, { timestep, gravity }: Forces): number {
  const fallX = gravity.x * timestep;
  const fallY = gravity.y * timestep;
  const fallZ = gravity.z * timestep;
  let count = 0;
  for (let next = first; next < end; next += ROW) {
    const at = next & IN_RANGE;
    const lifetime = rows[at + LIFETIME];
    const aged = rows[at + AGE] + timestep;
    rows[at + AGE] = aged;
    due[count] = ~at;
    if (aged >= lifetime) {
      count += +(lifetime > 0);
      continue;
    }
    const state = rows[at + STATE];
    if (state === RESTING) continue;
    const isBlind = +(state > FLYING);
    due[count] = at;
    count += 1 - isBlind;
    const time = timestep * isBlind;
    const weight = rows[at + WEIGHT];
    const vx = rows[at + VELOCITY] + fallX * weight;
    const vy = rows[at + VELOCITY + 1] + fallY * weight;
    const vz = rows[at + VELOCITY + 2] + fallZ * weight;
    rows[at + VELOCITY] = vx;
    rows[at + VELOCITY + 1] = vy;
    rows[at + VELOCITY + 2] = vz;
    rows[at + X] += vx * time;
    rows[at + X + 1] += vy * time;
    rows[at + X + 2] += vz * time;
    rows[at + ANGLE] += rows[at + SPIN] * timestep;
    rows[at + STATE] = state - isBlind;
  }
  return count;
}

/** Bounces it off any plane that it has crossed, and works out for how long it can now fly blind. */
function meetPlanes(rows: Float32Array, at: number, { timestep, bounce }: Forces, radius: number, fall: number): void {
  const margin = rows[at + SIZE] * radius;
  const vx = rows[at + VELOCITY];
  const vy = rows[at + VELOCITY + 1];
  const vz = rows[at + VELOCITY + 2];
  // One that had to do without its rays has only wide lines to go by, which need fewer looks.
  const laxness = 1 + 2 * +(rows[at + CELL] < 0);
  // Limits that differ from row to row spread the looks of one burst over the steps.
  let steps = laxness * BLIND_STEPS + (3 & (at >> 2));
  const stride = timestep * Math.sqrt(vx * vx + vy * vy + vz * vz);
  if (steps * stride > laxness * BLIND_FLIGHT) steps = (laxness * BLIND_FLIGHT) / stride;
  rows[at + STATE] = FLYING;
  for (let plane = at + PLANES; plane < at + ROW; plane += 4) {
    const nx = rows[plane];
    const ny = rows[plane + 1];
    const nz = rows[plane + 2];
    if (nx === 0 && ny === 0 && nz === 0) continue;
    const gap = heightOver(rows, at, plane) - margin;
    const closing = -(nx * vx + ny * vy + nz * vz);
    if (gap >= 0) {
      const most = closing + Math.abs(ny * rows[at + WEIGHT]) * fall * BLIND_STEPS * laxness;
      if (most * timestep * steps > gap) steps = gap / (most * timestep);
      continue;
    }
    // Planes are shared across a cell, so uneven ground may have been a little above the particle.
    const wasInFront = gap + margin + closing * timestep > (plane === at + FLOOR ? -SUNKEN : -0.01);
    if (!wasInFront) continue;
    rebound(rows, at, plane, -gap, bounce);
    steps = 0;
  }
  if (steps >= 1) rows[at + STATE] = Math.floor(steps);
}

/** Returns whether the row still holds a particle. */
function age(pool: ParticlePool, rows: Float32Array, at: number, timestep: number): boolean {
  const lifetime = rows[at + LIFETIME];
  const aged = rows[at + AGE] + timestep;
  rows[at + AGE] = aged;
  if (aged < lifetime) return true;
  if (lifetime > 0) pool.remove(at);
  return false;
}

function heightOver(rows: Float32Array, at: number, plane: number): number {
  const along = rows[plane] * rows[at + X] + rows[plane + 1] * rows[at + X + 1] + rows[plane + 2] * rows[at + X + 2];
  return along - rows[plane + 3];
}

/** Brings its planes up to date, if it has come to another cell or heading. */
function lookAhead(rows: Float32Array, at: number, surfaces: Surfaces): void {
  const vx = rows[at + VELOCITY];
  const vy = rows[at + VELOCITY + 1];
  const vz = rows[at + VELOCITY + 2];
  const x = Math.floor(rows[at + X] * CELLS) | 0;
  const y = Math.floor(rows[at + X + 1] * CELLS) | 0;
  const z = Math.floor(rows[at + X + 2] * CELLS) | 0;
  // As numbers, since a branch on a heading is a coin toss for the processor.
  const east = +(vx > 0);
  const up = +(vy > 0);
  const south = +(vz > 0);
  const heading = east + 2 * up + 4 * south;
  const cell = 1 + ((((x + Math.imul(101, y) + Math.imul(10_007, z)) << 3) + heading) & 0x7fffff);
  const last = rows[at + CELL];
  // A cell that had to do without its rays is noted as negative, and is looked at again when some are left.
  if (cell === last || (cell === -last && surfaces.spareRays <= 0)) return;
  const seesY = surfaces.look(rows, at, 1, 2 * up - 1, x, z);
  const seesX = vx === 0 || surfaces.look(rows, at, 0, 2 * east - 1, y, z);
  const seesZ = vz === 0 || surfaces.look(rows, at, 2, 2 * south - 1, x, y);
  rows[at + CELL] = seesX && seesY && seesZ ? cell : -cell;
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
  const rays = surfaces.spareRays;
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

export function moveDust(pool: ParticlePool, { gravity, timestep }: Forces, surfaces: Surfaces): void {
  const { rows, end } = pool;
  const kept = 1 / (1 + DUST_DRAG * timestep);
  for (let at = pool.start; at < end; at += ROW) {
    if (!age(pool, rows, at, timestep)) continue;
    // It stays above the ground where it began, and a view needs that plane too.
    // One that has made do with a wide line looks again only when rays are left.
    if (rows[at + STATE] !== FLYING && (rows[at + FLOOR + 1] === 0 || surfaces.spareRays > 0)) {
      const [x, z] = [Math.floor(rows[at + X] * CELLS), Math.floor(rows[at + X + 2] * CELLS)];
      if (surfaces.look(rows, at, 1, -1, x, z)) rows[at + STATE] = FLYING;
    }
    const fall = rows[at + WEIGHT] * timestep;
    rows[at + VELOCITY] = (rows[at + VELOCITY] + gravity.x * fall) * kept;
    rows[at + VELOCITY + 1] = (rows[at + VELOCITY + 1] + gravity.y * fall) * kept;
    rows[at + VELOCITY + 2] = (rows[at + VELOCITY + 2] + gravity.z * fall) * kept;
    for (let axis = 0; axis < 3; axis++) rows[at + X + axis] += rows[at + VELOCITY + axis] * timestep;
    rows[at + X + 1] -= Math.min(0, heightOver(rows, at, at + FLOOR));
    rows[at + ANGLE] += rows[at + SPIN] * timestep;
  }
}
