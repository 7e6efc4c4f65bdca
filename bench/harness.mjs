// Shared by the benchmarks. Each figure is a ratio between things timed in turn, in one run.
import { existsSync, readFileSync } from 'node:fs';

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export function timeOnce(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const THREAD_TIMES = '/proc/thread-self/schedstat';

/** This thread's where Linux tells it, and else the whole process's. The first call brings Linux's count up to date. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  const nanoseconds = existsSync(THREAD_TIMES) ? Number.parseInt(readFileSync(THREAD_TIMES, 'utf8'), 10) : 0;
  return nanoseconds / 1e6 || (user + system) / 1000;
}

/**
 * For work that never waits. The clock also counts other programs' turns, and the CPU time may also count other
 * threads, so the lesser is nearer to the truth, and is never under it.
 */
export function timeBusy(work) {
  const start = cpuMs();
  const elapsed = timeOnce(work);
  return Math.min(elapsed, cpuMs() - start);
}

/** Equal runs do the same work in each step, so a step's least time leaves out what else the machine did. */
export const leastOfEach = (runs) => runs[0].map((_, at) => Math.min(...runs.map((times) => times[at])));

/** The median milliseconds of each job. They take turns, so that a busy spell of the machine falls on all alike. */
export function race(jobs, { rounds = 5, turnMs = 60 } = {}) {
  const times = jobs.map(() => []);
  for (let round = -1; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const end = performance.now() + turnMs;
      do {
        const time = timeOnce(job);
        // The first round only warms up.
        if (round >= 0) times[index].push(time);
      } while (performance.now() < end);
    }
  }
  return times.map(median);
}

/** A Markdown table of objects that have the same keys. */
export function printTable(rows) {
  const show = (value) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value;
  const keys = Object.keys(rows[0]);
  const lines = [keys, keys.map(() => '---'), ...rows.map((row) => keys.map((key) => show(row[key])))];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

/** Prints a figure beside its goal, which is `{ atLeast }` or `{ atMost }`. */
export function checkGoal(name, value, { atLeast = -Infinity, atMost = Infinity }) {
  const isMet = value >= atLeast && value <= atMost;
  const goal = atMost < Infinity ? `at most ${atMost}` : `at least ${atLeast}`;
  console.log(`${name}: ${Number(value.toPrecision(3))} (goal: ${goal}) ${isMet ? 'met' : 'MISSED'}`);
}

/** The unit for frame costs: the median milliseconds of one Rapier step of a pile of 600 awake 16-point hulls. */
export function referenceStep(rapier) {
  return median(timePile(rapier, timeOnce));
}

/** The same, for costs that are taken with `timeBusy` and `leastOfEach`. */
export function leastReferenceStep(rapier) {
  return median(leastOfEach([0, 1, 2].map(() => timePile(rapier, timeBusy))));
}

/**
 * For jobs that take seconds, over which a shared machine's speed drifts. They take turns with the reference's pile.
 * Returns the least reference step, and each job's results.
 */
export async function besideReference(rapier, jobs, rounds) {
  const [piles, results] = [[], jobs.map(() => [])];
  for (let round = 0; round < rounds; round++) {
    piles.push(timePile(rapier, timeBusy));
    for (const [index, job] of jobs.entries()) results[index].push(await job());
  }
  return { reference: median(leastOfEach(piles)), results };
}

function timePile(rapier, time) {
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(rapier.ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0));
  let state = 1;
  const coordinate = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return 0.4 * (state / 2 ** 32 - 0.5);
  };
  for (let index = 0; index < 600; index++) {
    const [x, z, y] = [index % 8, (index >> 3) % 8, index >> 6].map((slot) => 0.42 * slot);
    const body = world.createRigidBody(
      rapier.RigidBodyDesc.dynamic()
        .setTranslation(x, 0.25 + y, z)
        .setCanSleep(false),
    );
    world.createCollider(rapier.ColliderDesc.convexHull(Float32Array.from({ length: 48 }, coordinate)), body);
  }
  const times = Array.from({ length: 180 }, () => time(() => world.step()));
  world.free();
  return times.slice(60);
}
