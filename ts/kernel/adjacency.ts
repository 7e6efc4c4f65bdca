import { BOND_ROW, type KernelAsset } from './asset.js';
import { ForkedAsset } from './fork.js';

/** Each leaf's bonds. Those of a leaf are the entries from `starts[leaf]` up to `starts[leaf + 1]`. */
export interface Adjacency {
  readonly starts: Uint32Array;
  /** The leaf at the other end. */
  readonly others: Uint32Array;
  /** Where the bond's row begins in `bonds`. */
  readonly rows: Uint32Array;
  readonly bonds: Float64Array;
}

const known = new WeakMap<KernelAsset, Adjacency>();

/** It is kept until the asset is cut. A leaf that was cut has none, since its pieces have taken them over. */
export function adjacencyOf(asset: KernelAsset): Adjacency {
  const count = asset.leaves.length;
  const kept = known.get(asset);
  if (kept?.starts.length === count + 1) return kept;
  const bonds = asset.handle.bonds();
  const starts = new Uint32Array(count + 1);
  const isGone = (row: number): boolean =>
    asset instanceof ForkedAsset && (asset.isCut(bonds[row]) || asset.isCut(bonds[row + 1]));
  for (let row = 0; row < bonds.length; row += BOND_ROW) {
    if (isGone(row)) continue;
    starts[bonds[row]]++;
    starts[bonds[row + 1]]++;
  }
  for (let leaf = 0; leaf < count; leaf++) starts[leaf + 1] += starts[leaf];
  const others = new Uint32Array(starts[count]);
  const rows = new Uint32Array(starts[count]);
  for (let row = 0; row < bonds.length; row += BOND_ROW) {
    if (isGone(row)) continue;
    for (let side = 0; side < 2; side++) {
      const at = --starts[bonds[row + side]];
      others[at] = bonds[row + 1 - side];
      rows[at] = row;
    }
  }
  const adjacency = { starts, others, rows, bonds };
  known.set(asset, adjacency);
  return adjacency;
}
