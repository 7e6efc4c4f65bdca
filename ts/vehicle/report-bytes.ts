// A report on its way from a body's owner to the server, which believes only what could have happened.
import { Reader, Writer } from '../base/bytes.js';
import { dot, length, type Vec3, vecAt } from '../base/vector.js';
import type { Plan } from './profile.js';
import { depthOf, type Report } from './report.js';

export interface SentReport {
  readonly number: number;
  /** Of the lattice that it dented. A repair since then beats it. */
  readonly generation: number;
  readonly report: Report;
}

const CAUSES = ['hit', 'collision', 'press', 'scrape'] as const;
const PUSHES = ['blow', 'travel', 'load'] as const;
/** A hit may be this far outside the lattice's box, in meters, since a model may stand out of it. */
const MARGIN = 1.5;
const MAX_EXTENT = 1000;
/** For what 32-bit floats have rounded. */
const ROUNDING = 1e-4;

export function writeReport({ number, generation, report }: SentReport): Uint8Array {
  const { cause, push, patch, depth, scratch, speed } = report;
  const vectors = [patch.point, patch.direction, patch.across].flatMap(({ x, y, z }) => [x, y, z]);
  const writer = new Writer().fixed(number, 2).whole(generation);
  writer.whole(CAUSES.indexOf(cause)).whole(PUSHES.indexOf(push));
  return writer.floats([...vectors, ...patch.extent, depth, scratch, speed]).take();
}

/** Undefined if it is malformed. */
export function readReport(bytes: Uint8Array, instigator: string): SentReport | undefined {
  try {
    const reader = new Reader(bytes);
    const [number, generation] = [reader.fixed(2), reader.whole()];
    const [cause, push] = [CAUSES[reader.whole(CAUSES.length)], PUSHES[reader.whole(PUSHES.length)]];
    const values = reader.floats(16);
    const [point, direction, across] = [0, 3, 6].map((at) => vecAt(values, at));
    const patch = { point, direction, across, extent: [...values.subarray(9, 13)] };
    const [depth, scratch, speed] = values.subarray(13);
    return { number, generation, report: { cause, push, patch, depth, scratch, speed, instigator } };
  } catch {
    return undefined;
  }
}

/** The deepest that a report of this kind can go. Senders keep to it. */
export function deepest({ cause, patch, speed }: Report, { maxPlausibleDeltaV }: Plan): number {
  return cause === 'scrape' ? 0 : depthOf(cause === 'press' ? maxPlausibleDeltaV : speed, patch);
}

export function isPlausible(report: Report, plan: Plan): boolean {
  const { cause, push, patch, depth, scratch, speed } = report;
  const { point, direction, across, extent } = patch;
  const { min, max } = plan.box;
  const reach = MARGIN + plan.maxDent;
  const isNear = (axis: keyof Vec3): boolean => point[axis] > min[axis] - reach && point[axis] < max[axis] + reach;
  const isSquare = [length(direction) - 1, length(across) - 1, dot(direction, across)].every((e) => Math.abs(e) < 0.01);
  const isPatch = extent[0] <= extent[2] && extent[1] <= extent[3] && extent.every((e) => Math.abs(e) <= MAX_EXTENT);
  const isHardEnough = depth >= 0 && depth <= deepest(report, plan) + ROUNDING;
  const isSlowEnough = cause === 'scrape' || speed <= plan.maxPlausibleDeltaV * (1 + ROUNDING);
  const isOfItsKind = scratch >= 0 && scratch <= 1 && speed >= 0 && (push === 'blow' || cause === 'press');
  return (
    isNear('x') && isNear('y') && isNear('z') && isSquare && isPatch && isHardEnough && isSlowEnough && isOfItsKind
  );
}
