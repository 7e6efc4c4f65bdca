// How much of a hit reaches something on the body.
import { type Box, nearestIn } from '../../base/box.js';
import { add, addScaled, cross, distance, dot, subtract, times, type Vec3, vec } from '../../base/vector.js';
import type { Patch } from '../../kernel/vehicle/lattice.js';
import type { Report } from '../report.js';

/** A hit reaches this share of the body's length past its patch, and half its depth more. */
const REACH = 0.08;
/** Meters of crush that scraping off all the paint is worth. */
const SCRAPE = 0.02;

/** In meters of crush right at the box. `moved` is how far the lattice gave. */
export function crushAt(box: Box, report: Report, moved: number, bodyLength: number): number {
  // A load's depth includes the dent that was there.
  const depth = report.cause === 'press' ? moved : report.depth;
  const crush = report.cause === 'scrape' ? depth + SCRAPE * report.scratch : depth;
  return crush * Math.max(0, 1 - gapBetween(report.patch, box) / (REACH * bodyLength + depth / 2));
}

const [point, nearest, up] = [vec(), vec(), vec()];

/** Nearly: the nearest point of each to the other's, twice over. */
export function gapBetween(patch: Patch, box: Box): number {
  cross(patch.direction, patch.across, up);
  moveOnto(patch, times(add(box.min, box.max, point), 0.5, point));
  moveOnto(patch, nearestIn(box, point, point));
  return distance(point, nearestIn(box, point, nearest));
}

function moveOnto({ point: origin, across, extent }: Patch, target: Vec3): void {
  subtract(target, origin, target);
  const u = Math.min(Math.max(dot(target, across), extent[0]), extent[2]);
  const v = Math.min(Math.max(dot(target, up), extent[1]), extent[3]);
  addScaled(addScaled(origin, across, u, target), up, v, target);
}
