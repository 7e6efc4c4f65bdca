import type { Box } from '../../base/box.js';
import type { BlockJob } from '../../kernel/vehicle/blocks.js';

import { type Cutouts, NO_CUTOUTS } from './cutouts.js';

type Shapes = Pick<BlockJob, 'points' | 'ends' | 'holes' | 'parts' | 'obstacles'>;
type Grid = Pick<BlockJob, 'bounds' | 'counts'>;

export function packShapes(shapes: readonly Float32Array[], { holes, parts, obstacles }: Cutouts): Shapes {
  const outlines = [...shapes, ...parts, ...obstacles];
  const points = new Float32Array(outlines.reduce((sum, corners) => sum + corners.length, 0));
  let end = 0;
  const ends = Uint32Array.from(outlines, (corners) => {
    points.set(corners, end);
    end += corners.length;
    return end / 3;
  });
  const corners = holes.flatMap(({ min, max }) => [min.x, min.y, min.z, max.x, max.y, max.z]);
  return { points, ends, holes: Float32Array.from(corners), parts: parts.length, obstacles: obstacles.length };
}

export function packGrid({ box: { min, max }, counts }: { box: Box; counts: readonly number[] }): Grid {
  return { bounds: Float64Array.of(min.x, min.y, min.z, max.x, max.y, max.z), counts: Uint32Array.from(counts) };
}

/** A dented box, which makes a new worker compile the code that real jobs need. */
export function rehearsal(): BlockJob {
  const corners = Float32Array.from({ length: 24 }, (_, at) => ((at / 3) >> (at % 3)) & 1);
  return {
    ...packShapes([corners], NO_CUTOUTS),
    ...packGrid({ box: { min: { x: 0, y: 0, z: 0 }, max: { x: 1, y: 1, z: 1 } }, counts: [4, 4, 4] }),
    nodes: Float32Array.from({ length: 4 * 4 ** 3 }, (_, at) => 0.01 * (at % 7)),
    plan: new Uint32Array(),
    tolerance: 0.01,
    maxBlocks: 32,
  };
}
