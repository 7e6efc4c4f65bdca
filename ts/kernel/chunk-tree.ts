import type { KernelAsset } from './asset.js';

/** Questions about an asset's parents and children. */
export class ChunkTree {
  /** In a fork, several leaves may be one chunk. */
  hasSharedIds = false;
  private byId?: Map<string, number>;
  private leafCounts?: Uint32Array;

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
    if (!this.leafCounts) {
      this.leafCounts = new Uint32Array(asset.chunks.length);
      for (const leaf of asset.leaves.keys()) for (const chunk of this.lineage(leaf)) this.leafCounts[chunk]++;
    }
    const { leafCounts } = this;
    const lines = Array.from(leaves, (leaf) => this.lineage(leaf));
    const present = new Map<number, number>();
    for (const chunk of lines.flat()) present.set(chunk, (present.get(chunk) ?? 0) + 1);
    return [
      ...new Set(lines.map((line) => line.findLast((chunk) => present.get(chunk) === leafCounts[chunk]) as number)),
    ];
  }
}
