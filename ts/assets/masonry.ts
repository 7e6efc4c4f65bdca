import { checkOptions, invalid, POSITIVE, readBoolean, readNumber, readVector } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { AXIS_NAMES, type Vec3Like } from '../base/vector.js';
import { buildWall } from '../kernel/masonry.js';
import { type Asset, SharedAsset } from './asset.js';

export interface MasonryOptions {
  /** Courses, from the bottom up. */
  rows: number;
  /** Whole bricks in a course. */
  columns: number;
  /** Of the whole wall: its length, height and thickness. */
  size: Vec3Like;
  /** Shifts every second course by half a brick, with a half brick at each end. Default false. */
  staggered?: boolean;
  /** Doors and windows. `x` and `y` are the center of the sill. Edges move to the nearest half brick and course. */
  openings?: readonly { x: number; y: number; width: number; height: number }[];
}

const MAX_BRICKS = 200_000;

/** A wall of bonded bricks along X, with its origin at the center of its base. Part IDs are `brick-<row>-<column>`. */
export function masonry(options: MasonryOptions): Asset {
  checkOptions('masonry()', options, ['rows', 'columns', 'size', 'staggered', 'openings']);
  const rows = readNumber('rows', options.rows, { min: 1, integer: true });
  const columns = readNumber('columns', options.columns, { min: 1, integer: true });
  if (rows * columns > MAX_BRICKS) {
    throw new SpallError('limit/exceeded', `The wall has ${rows * columns} bricks. The limit is ${MAX_BRICKS}.`);
  }
  const size = readVector('size', options.size);
  for (const axis of AXIS_NAMES) readNumber(`size.${axis}`, size[axis], POSITIVE);
  const staggered = readBoolean('staggered', options.staggered ?? false);
  return new SharedAsset(buildWall({ rows, columns, size, staggered, openings: readOpenings(options.openings) }));
}

function readOpenings(openings: MasonryOptions['openings'] = []): number[] {
  if (!Array.isArray(openings)) throw invalid('openings', 'an array', openings);
  return Array.from(openings).flatMap((opening, index) => {
    const name = `openings[${index}]`;
    checkOptions(name, opening, ['x', 'y', 'width', 'height']);
    return [
      readNumber(`${name}.x`, opening.x),
      readNumber(`${name}.y`, opening.y),
      readNumber(`${name}.width`, opening.width, POSITIVE),
      readNumber(`${name}.height`, opening.height, POSITIVE),
    ];
  });
}
