import { AssetHandle } from '../../wasm/spall.js';
import type { Vec3 } from '../base/vector.js';
import { KernelAsset } from './asset.js';
import type { Layout } from './mesh-transfer.js';
import { callKernel } from './module.js';

export interface Wall {
  rows: number;
  columns: number;
  size: Vec3;
  staggered: boolean;
  /** Each one's x, y, width and height. */
  openings: number[];
}

const BRICK_LAYOUT: Layout = [
  ['normal', 3],
  ['uv', 2],
];

export function buildWall({ rows, columns, size, staggered, openings }: Wall): KernelAsset {
  const shape = Float64Array.from([size.x, size.y, size.z, ...openings]);
  return callKernel(() => new KernelAsset(AssetHandle.masonry(rows, columns, staggered, shape), BRICK_LAYOUT));
}

export const BRICK_ROW = 18;

/** For each leaf that is a brick: the leaf, its material index, and a 4 × 4 matrix that makes it of a unit cube. */
export function findBricks(asset: KernelAsset): Float32Array {
  return callKernel(() => asset.handle.bricks());
}
