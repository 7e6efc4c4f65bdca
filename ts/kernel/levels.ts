import type { Vec3 } from '../base/vector.js';

/** One level of cuts, already checked. What is undefined is left to the module, which looks at the mesh. */
export interface KernelLevel {
  pattern: (typeof PATTERNS)[number];
  roughness: number;
  pieces: number;
  sites?: readonly Vec3[];
  center?: Vec3;
  /** The grain, the axis of the blow, or the planes on each axis. */
  vector?: Vec3;
  /** The radius; the stretch; spokes and rings; or linear and angular noise. */
  numbers?: readonly (number | undefined)[];
}

export const PATTERNS = ['voronoi', 'splinters', 'radial', 'slices'] as const;

const HEADER = 12;

/** For each level a header, in which NaN stands for undefined, and then its sites. */
export function packLevels(levels: readonly KernelLevel[]): Float64Array {
  const packed = new Float64Array(levels.reduce((sum, level) => sum + HEADER + 3 * (level.sites?.length ?? 0), 0));
  let at = 0;
  const write = (x = Number.NaN, y = Number.NaN, z = Number.NaN): void => {
    packed[at++] = x;
    packed[at++] = y;
    packed[at++] = z;
  };
  for (const { pattern, roughness, pieces, sites = [], center, vector, numbers } of levels) {
    write(PATTERNS.indexOf(pattern), roughness, pieces);
    write(center?.x, center?.y, center?.z);
    write(vector?.x, vector?.y, vector?.z);
    write(numbers?.[0], numbers?.[1], sites.length);
    for (const { x, y, z } of sites) write(x, y, z);
  }
  return packed;
}
