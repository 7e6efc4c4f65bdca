import { Matrix4, Vector3 } from 'three';
import { BRICK_ROW, findBricks } from '../kernel/masonry.js';
import type { Instance } from '../structure/instance.js';
import { ScaledHulls } from '../structure/scaled-hulls.js';

/** The bricks of an asset at one scale. */
export interface BrickLayout {
  /** For each leaf that is a brick. */
  readonly materialOf: readonly (number | undefined)[];
  /** For each of those, the matrix from a unit cube to its place. */
  readonly placements: Float32Array;
  /** Of the largest brick of each material. */
  readonly sizes: readonly Vector3[];
}

const layouts = new WeakMap<ScaledHulls, BrickLayout>();

export function brickLayoutOf({ asset, origin, hulls, plan: { scale } }: Instance): BrickLayout {
  const key = asset === origin ? hulls : ScaledHulls.of(origin, scale);
  const known = layouts.get(key);
  if (known) return known;
  const table = findBricks(origin);
  const placements = new Float32Array(table.length > 0 ? 16 * origin.leaves.length : 0);
  const layout = { materialOf: [] as number[], placements, sizes: [] as Vector3[] };
  const [stretch, local, vector] = [new Matrix4().makeScale(scale.x, scale.y, scale.z), new Matrix4(), new Vector3()];
  for (let row = 0; row < table.length; row += BRICK_ROW) {
    const leaf = table[row];
    const material = table[row + 1];
    local.fromArray(table, row + BRICK_ROW - 16).premultiply(stretch);
    // A brick is its own mirror image, and instances cannot be mirrored.
    if (local.determinant() < 0) local.scale(vector.set(-1, 1, 1));
    local.toArray(placements, 16 * leaf);
    layout.materialOf[leaf] = material;
    layout.sizes[material] ??= new Vector3();
    layout.sizes[material].max(vector.setFromMatrixScale(local));
  }
  layouts.set(key, layout);
  return layout;
}
