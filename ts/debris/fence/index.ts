import { type Asset, SharedAsset } from '../../assets/asset.js';
import type { Destruction } from '../../destruction.js';
import { Runtime } from '../../runtime/runtime.js';
import type { FenceOptions } from './options.js';
import type { Fence } from './row.js';
import { FenceSystem } from './system.js';

export type { Fence, FenceOptions };

/** A row of copies of one asset, each a prop. */
export function fence(destruction: Destruction, asset: Asset, options: FenceOptions): Fence {
  return Runtime.of(destruction).system(FenceSystem).add(SharedAsset.kernelOf(asset), options);
}
