import { type AssetHandle, CutHandle } from '../../wasm/spall.js';
import { type Vec3, ZERO } from '../base/vector.js';
import { KernelAsset } from './asset.js';
import { callKernel } from './module.js';

const CUT_STYLES = ['cells', 'splinters', 'radial', 'blade'] as const;

/** In the instance's space, after its scale. */
export interface CutPlan {
  /** Those that it may cut. */
  readonly leaves: Uint32Array;
  readonly style: (typeof CUT_STYLES)[number];
  readonly point: Vec3;
  /** Of a blade. */
  readonly normal?: Vec3;
  readonly radius?: number;
  readonly leastSize?: number;
  readonly pieces?: number;
}

/** A cut that may take several steps. */
export interface CutJob {
  readonly isDone: boolean;
  /** Returns the work that it did, in triangles. */
  advance(budget: number): number;
  /** Adds its pieces to the asset. */
  finish(): void;
  drop(): void;
}

/** One instance's own copy of an asset, whose leaves can be cut. Leaves that share an ID are one chunk. */
export class ForkedAsset extends KernelAsset {
  /** For each leaf: the one that it is named after, the one that it was cut from, and 1 if it has been cut. */
  private lineage: Uint32Array = new Uint32Array();
  private readonly ownIds: string[] = [];

  constructor(handle: AssetHandle, { layout }: KernelAsset) {
    super(handle, layout);
    this.tree.hasSharedIds = true;
    this.catchUp();
  }

  static of(asset: KernelAsset, { x, y, z }: Vec3): ForkedAsset {
    return callKernel(() => new ForkedAsset(asset.handle.fork(x, y, z), asset));
  }

  /** The asset, or a copy whose heavy leaves are divided. Either way its hulls are built, so that no hit waits for them. */
  static readyForCuts(asset: KernelAsset): KernelAsset {
    if (!asset.ready) {
      const handle = callKernel(() => asset.handle.readyForCuts());
      asset.ready = handle.leaves().length > asset.leaves.length ? new ForkedAsset(handle, asset) : asset;
      if (asset.ready === asset) handle.free();
      else asset.ready.isDivided = true;
    }
    return asset.ready;
  }

  /** The leaf that this one is a piece of, which must have been cut. */
  sourceOf(leaf: number): number {
    return this.lineage[3 * leaf + 1];
  }

  isCut(leaf: number): boolean {
    return this.lineage[3 * leaf + 2] === 1;
  }

  startCut({ leaves, style, point, normal = ZERO, radius = 0, leastSize = 0, pieces = 0 }: CutPlan): CutJob {
    const vectors = [point.x, point.y, point.z, normal.x, normal.y, normal.z];
    // No two cuts of one instance have the same seed.
    const hit = Float64Array.of(CUT_STYLES.indexOf(style), ...vectors, radius, leastSize, pieces, this.leaves.length);
    const job = callKernel(() => new CutHandle(this.handle, leaves, hit));
    return {
      get isDone() {
        return job.isDone();
      },
      advance: (budget) => callKernel(() => job.advance(this.handle, budget)),
      finish: () => {
        if (callKernel(() => this.handle.finishCut(job))) this.catchUp();
      },
      drop: () => job.free(),
    };
  }

  /** Makes the cuts in `bytes` that it lacks, and returns the checkpoint behind them. Undefined if it has others. */
  takeCuts(bytes: Uint8Array): Uint8Array | undefined {
    try {
      return callKernel(() => this.handle.takeCuts(bytes));
    } finally {
      this.catchUp();
    }
  }

  private catchUp(): void {
    this.readNewChunks();
    const { chunks, leaves, ownIds } = this;
    while (ownIds.length < chunks.length) ownIds.push(chunks[ownIds.length].id);
    this.lineage = this.handle.lineage();
    for (let leaf = 0; leaf < leaves.length; leaf++) {
      const id = ownIds[leaves[this.lineage[3 * leaf]]];
      if (chunks[leaves[leaf]].id !== id) chunks[leaves[leaf]] = { ...chunks[leaves[leaf]], id };
    }
  }
}

/** Whether a checkpoint opens with cuts: "SPLV". */
export function hasCuts(checkpoint: Uint8Array): boolean {
  return String.fromCharCode(...checkpoint.subarray(0, 4)) === 'SPLV';
}

/** Puts an asset's cuts, if it has any, in front of a checkpoint. With no sites, only this release can read them. */
export function withCuts(asset: KernelAsset, checkpoint: Uint8Array, hasSites: boolean): Uint8Array {
  return asset instanceof ForkedAsset ? callKernel(() => asset.handle.withCuts(checkpoint, hasSites)) : checkpoint;
}

/** `planes` are the blade's and then its edges', in the asset's space, each as a normal and an offset. */
export function leavesInSweep(asset: KernelAsset, leaves: Uint32Array, planes: Float64Array): Uint32Array {
  return callKernel(() => asset.handle.leavesInSweep(leaves, planes));
}
