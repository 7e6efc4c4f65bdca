// Which leaves the foundation holds. Every list of leaves here is in order.

import { describe } from '../base/check.js';
import { pushTo } from '../base/collections.js';
import { SpallError } from '../base/error.js';
import { type Pose, rotate } from '../base/pose.js';
import { dot, multiply, type Vec3, vec } from '../base/vector.js';
import type { KernelAsset } from '../kernel/asset.js';
import type { AnchorRule } from './spawn-options.js';

/** With no anchor given, chunks within this share of the height from the bottom are held. */
export const BASE_SHARE = 0.02;
/** Of an asset's coordinates, as a share of their size. */
const ROUNDING = 1e-6;
/** A base that was modeled at 0 is often exported a little above it: within this share of a chunk's width. */
const EXPORT_ERROR = 1e-4;

type Condition = (leaf: number) => boolean;

/**
 * A chunk at the support depth is anchored if it meets every condition. It is then held by those of its leaves that
 * meet them, so that its other leaves cannot hang in the air once it has cracked.
 */
export function anchoredLeaves(
  asset: KernelAsset,
  { below, parts }: AnchorRule,
  supportDepth: number,
  touchingWorld?: ReadonlySet<number>,
): Uint32Array {
  const conditions: Condition[] = [];
  if (below !== undefined) conditions.push(reachesBelow(asset, below));
  if (parts) conditions.push(isNamed(asset, parts));
  if (touchingWorld) conditions.push((leaf) => touchingWorld.has(leaf));

  const bySupport = new Map<number, number[]>();
  for (const leaf of asset.leaves.keys()) {
    if (!conditions.some((meets) => meets(leaf))) continue;
    const support = asset.tree.lineage(leaf).find((chunk) => asset.chunks[chunk].depth <= supportDepth) ?? -1;
    pushTo(bySupport, support, leaf);
  }
  const held = [...bySupport.values()].flatMap((leaves) => {
    if (!conditions.every((meets) => leaves.some(meets))) return [];
    const meetingAll = leaves.filter((leaf) => conditions.every((meets) => meets(leaf)));
    return meetingAll.length > 0 ? meetingAll : leaves;
  });
  return Uint32Array.from(held).sort();
}

/** A chunk that starts exactly at the height is not below it, unless it is at the very bottom. */
export function reachesBelow(asset: KernelAsset, height: number): Condition {
  const bottom = asset.chunks.reduce((lowest, chunk) => Math.min(lowest, chunk.min.y), Infinity);
  const slack = ROUNDING * Math.abs(height) + EXPORT_ERROR * asset.typical.width;
  const limit = Math.abs(height - bottom) <= 2 * slack ? bottom + slack : height - slack;
  return (leaf) => asset.leaf(leaf).min.y <= limit;
}

function isNamed(asset: KernelAsset, parts: readonly string[]): Condition {
  const named = new Set(parts.map((id) => asset.chunks[chunkNamed(asset, id)].id));
  return (leaf) => asset.tree.lineage(leaf).some((chunk) => named.has(asset.chunks[chunk].id));
}

export function chunkNamed(asset: KernelAsset, id: string): number {
  const chunk = asset.tree.chunkNamed(id);
  if (chunk === undefined) throw new SpallError('entity/unknown-part', `The asset has no part ${describe(id)}.`);
  return chunk;
}

/** The leaves that the asset itself anchors, if any. */
export function presetLeaves({ defaults: { leaves } }: KernelAsset): Uint32Array | undefined {
  const anchored = Uint32Array.from(leaves.keys()).filter((leaf) => leaves[leaf].isAnchored);
  return anchored.length > 0 ? anchored : undefined;
}

/** The leaves that an instance would stand on, as it is placed. */
export function lowestLeaves(
  asset: KernelAsset,
  { rotation: q }: Pose,
  scale: Vec3,
  leaves: Uint32Array = Uint32Array.from(asset.leaves.keys()),
): Uint32Array {
  const up = multiply(rotate({ x: -q.x, y: -q.y, z: -q.z, w: q.w }, vec(0, 1, 0)), scale);
  const bottoms = Float64Array.from(leaves, (leaf) => {
    const { min, max } = asset.leaf(leaf);
    return dot(up, vec(up.x > 0 ? min.x : max.x, up.y > 0 ? min.y : max.y, up.z > 0 ? min.z : max.z));
  });
  const [low, high] = [bottoms.reduce((a, b) => Math.min(a, b)), bottoms.reduce((a, b) => Math.max(a, b))];
  // On a tall wall, the share alone would take in several courses.
  const margin = Math.min(BASE_SHARE * (high - low), 0.1 * asset.typical.width * Math.hypot(up.x, up.y, up.z));
  return leaves.filter((_, at) => bottoms[at] <= low + margin);
}
