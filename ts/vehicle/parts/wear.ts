// How much of a hit reaches something on the body.
import { addScaled, cross, distance, dot, subtract, type Vec3 } from '../../base/vector.js';
import type { Box, Patch } from '../../kernel/vehicle/lattice.js';
import { centerOf, nearestIn } from '../boxes.js';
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

/** Nearly: the nearest point of each to the other's, twice over. */
export function gapBetween(patch: Patch, box: Box): number {
  const point = nearestOn(patch, nearestIn(box, nearestOn(patch, centerOf(box))));
  return distance(point, nearestIn(box, point));
}

function nearestOn({ point, direction, across, extent }: Patch, target: Vec3): Vec3 {
  const offset = subtract(target, point);
  const up = cross(direction, across);
  const nearest = addScaled(point, across, Math.min(Math.max(dot(offset, across), extent[0]), extent[2]));
  return addScaled(nearest, up, Math.min(Math.max(dot(offset, up), extent[1]), extent[3]), nearest);
}
