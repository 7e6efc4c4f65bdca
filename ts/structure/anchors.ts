import { describe } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { type Pose, rotate } from '../base/pose.js';
import { dot, multiply, type Vec3, vec } from '../base/vector.js';
import type { KernelAsset } from '../kernel/asset.js';
import type { Anchor } from './spawn-options.js';

/** With no anchor given, chunks within this share of the height from the bottom are held. */
const BASE_SHARE = 0.02;

/** The leaves that an anchor holds. */
export function anchoredLeaves(asset: KernelAsset, anchor: Anchor): Uint32Array {
  const leaves = Uint32Array.from(asset.leaves.keys());
  if ('below' in anchor) return leaves.filter((leaf) => asset.leaf(leaf).min.y <= anchor.below);
  const leafOf = new Map(Array.from(leaves, (leaf) => [asset.leaf(leaf).id, leaf]));
  return Uint32Array.from(new Set(anchor.parts), (id) => {
    const leaf = leafOf.get(id);
    if (leaf === undefined)
      throw new SpallError('entity/unknown-part', `The asset has no part ${describe(id)} to anchor.`);
    return leaf;
  });
}

/** The leaves that the asset itself anchors, if any. */
export function presetLeaves({ defaults: { leaves } }: KernelAsset): Uint32Array | undefined {
  const anchored = Uint32Array.from(leaves.keys()).filter((leaf) => leaves[leaf].isAnchored);
  return anchored.length > 0 ? anchored : undefined;
}

/** The leaves that an instance would stand on, as it is placed. */
export function lowestLeaves(asset: KernelAsset, { rotation: q }: Pose, scale: Vec3): Uint32Array {
  const up = multiply(rotate({ x: -q.x, y: -q.y, z: -q.z, w: q.w }, vec(0, 1, 0)), scale);
  const leaves = Uint32Array.from(asset.leaves.keys());
  const bottoms = Float64Array.from(leaves, (leaf) => {
    const { min, max } = asset.leaf(leaf);
    return dot(up, vec(up.x > 0 ? min.x : max.x, up.y > 0 ? min.y : max.y, up.z > 0 ? min.z : max.z));
  });
  const [low, high] = [bottoms.reduce((a, b) => Math.min(a, b)), bottoms.reduce((a, b) => Math.max(a, b))];
  return leaves.filter((leaf) => bottoms[leaf] <= low + BASE_SHARE * (high - low));
}
