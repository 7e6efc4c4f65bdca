import type { KernelAsset } from './asset.js';

/** Questions about an asset's parents and children. */
export class ChunkTree {
  /** In a fork, several leaves may be one chunk. */
  hasSharedIds = false;
  private byId?: Map<string, number>;
  private leafCounts?: Int32Array;

  constructor(private readonly asset: KernelAsset) {}

  /** The asset has grown. */
  forget(): void {
    this.byId = this.leafCounts = undefined;
  }

  chunkNamed(id: string): number | undefined {
    this.byId ??= new Map(this.asset.chunks.map((chunk, index) => [chunk.id, index]));
    return this.byId.get(id);
  }

  /** The leaf's chunk, and then its ancestors. */
  lineage(leaf: number): number[] {
    const { chunks, leaves } = this.asset;
    const line = [];
    for (let chunk = leaves[leaf]; chunk >= 0; chunk = chunks[chunk].parent) line.push(chunk);
    return line;
  }

  leavesUnder(chunk: number): number[] {
    const { chunks, leaves } = this.asset;
    if (chunks.length === leaves.length && !this.hasSharedIds) return [chunk];
    return [...leaves.keys()].filter((leaf) => this.lineage(leaf).some((one) => chunks[one].id === chunks[chunk].id));
  }

  /** The fewest chunks that make up exactly these leaves: a parent stands for its children if all are there. */
  coarsest(leaves: Uint32Array): number[] {
    const { asset } = this;
    if (asset.chunks.length === asset.leaves.length) return Array.from(leaves);
    const { chunks } = asset;
    const tally = (counts: Int32Array, some: Iterable<number>, by: number): Int32Array => {
      for (const leaf of some) for (let at = asset.leaves[leaf]; at >= 0; at = chunks[at].parent) counts[at] += by;
      return counts;
    };
    this.leafCounts ??= tally(new Int32Array(chunks.length), asset.leaves.keys(), 1);
    // For a moment it counts the leaves that each chunk lacks.
    const lacking = tally(this.leafCounts, leaves, -1);
    const found = new Set<number>();
    for (const leaf of leaves) {
      let chunk = asset.leaves[leaf];
      for (let up = chunks[chunk].parent; up >= 0 && lacking[up] === 0; up = chunks[up].parent) chunk = up;
      found.add(chunk);
    }
    tally(lacking, leaves, 1);
    return [...found];
  }
}
