// Coarse breaks. A hit spares the bonds inside each block of leaves, so blocks come away whole. What it does is plain
// damage to bonds, which saves and clients already know.
import { distance, multiply, vec } from '../base/vector.js';
import type { KernelAsset } from '../kernel/asset.js';
import type { KernelGraph } from '../kernel/graph.js';
import type { Instance } from './instance.js';
import type { Target } from './strike.js';

/** Each level makes this many times fewer pieces, where no chunk tree decides. */
export const FEWER_PIECES = 4;
/** An object must still have something to break into. */
const FEWEST_BLOCKS = 4;

/** For each level and leaf, the leaves of its block, in order. */
const known = new WeakMap<KernelAsset, number[][][]>();

/** A leaf's block is its ancestor `level` depths up. Leaves with no parent, such as bricks, go with their neighbors. */
function blocksOf(asset: KernelAsset, level: number): number[][] {
  const byLevel = known.get(asset) ?? [];
  known.set(asset, byLevel);
  if (!byLevel[level]) {
    const blocks: number[][] = new Array(asset.leaves.length);
    const size = Math.min(FEWER_PIECES ** level, Math.ceil(blocks.length / FEWEST_BLOCKS));
    for (const tile of asset.tiles(size)) {
      const byAncestor: Record<number, number[]> = {};
      for (const leaf of tile) {
        const line = asset.tree.lineage(leaf);
        const ancestor = line.length > 1 ? line[Math.min(level, line.length - 1)] : -1;
        byAncestor[ancestor] ??= [];
        blocks[leaf] = byAncestor[ancestor];
        blocks[leaf].push(leaf);
      }
    }
    byLevel[level] = blocks;
  }
  return byLevel[level];
}

/** The leaves of what is cut in play are no tree, and follow the cuts. */
export const hasBlocks = ({ asset, origin, plan }: Instance): boolean => asset === origin && !plan.isLive;

const scratch = vec();

/** Marks for the next strike the bonds around the blocks that lie mostly within `radius`, and around the nearest. */
export function reachBlocks(
  graph: KernelGraph,
  target: Target,
  radius: number,
  level: number,
  isNearest: boolean,
): void {
  const { entity, island, leaves } = target.piece;
  const blocks = blocksOf(entity.asset, level);
  const votes = new Map<number[], number>();
  for (const leaf of leaves) {
    const centroid = multiply(entity.asset.leaf(leaf).centroid, entity.plan.scale, scratch);
    votes.set(blocks[leaf], (votes.get(blocks[leaf]) ?? 0) + (distance(centroid, target.point) <= radius ? 1 : -1));
  }
  if (isNearest) votes.set(blocks[target.nearest.leaf], 1);
  for (const [block, vote] of votes) {
    if (vote <= 0) continue;
    const joined = block.filter((leaf) => entity.pieceOf[leaf]?.island === island);
    graph.reachAround(entity, Uint32Array.from(joined), target.point);
  }
}

/** A bit for each depth of the chunk tree that is too fine for hit points at this level. */
export function depthsTooFine(instance: Instance, leaf: number, level: number): number {
  if (level === 0 || !hasBlocks(instance)) return 0;
  return -2 << Math.min(30, Math.max(instance.asset.leaf(leaf).depth - level, instance.plan.supportDepth));
}
