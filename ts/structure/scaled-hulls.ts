import { type Pose, unturnedAt } from '../base/pose.js';
import { times, type Vec3 } from '../base/vector.js';
import type { Hull, KernelAsset, Measure } from '../kernel/asset.js';
import { inset } from '../physics/inset.js';

/** A game that scales every instance differently would otherwise grow the cache for ever. */
const SCALES_KEPT = 8;

/** One leaf by itself. */
export interface Single {
  readonly leaves: Uint32Array;
  readonly measure: Measure;
  readonly density: number;
  /** To the space of a body at its center of mass. */
  readonly offset: Pose;
}

const caches = new WeakMap<KernelAsset, Map<string, ScaledHulls>>();

/** An asset's hulls at one scale, made as they are needed and shared by its instances. */
export class ScaledHulls {
  private readonly ofChunk: (readonly Hull[] | undefined)[] = [];
  private readonly envelopes: (readonly [Hull] | undefined)[] = [];
  private readonly singles: (Single | undefined)[] = [];
  private outer: readonly Hull[] | undefined;
  private merged: readonly Hull[] | undefined;
  private all: readonly Hull[] | undefined;
  private weighed: { weights: number[]; density: number } | undefined;

  private constructor(
    private readonly asset: KernelAsset,
    private readonly scale: Vec3,
  ) {}

  static of(asset: KernelAsset, scale: Vec3): ScaledHulls {
    const cache = caches.get(asset) ?? new Map<string, ScaledHulls>();
    caches.set(asset, cache);
    const key = `${scale.x} ${scale.y} ${scale.z}`;
    const hulls = cache.get(key) ?? new ScaledHulls(asset, scale);
    cache.delete(key);
    cache.set(key, hulls);
    if (cache.size > SCALES_KEPT) cache.delete(cache.keys().next().value as string);
    return hulls;
  }

  /** The coarsest hulls that describe these leaves together. A whole object that moves needs few, to be steady. */
  cover(leaves: Uint32Array, isDynamic = false): readonly Hull[] {
    if (leaves.length === this.asset.leaves.length) {
      this.outer ??= this.asset.outerHulls().map(this.stretch);
      if (this.outer.length > 0) return this.outer;
      if (isDynamic) {
        this.merged ??= this.asset.tree
          .coarsest(leaves)
          .flatMap((chunk) => this.asset.mergedHulls(chunk).map(this.stretch));
        return this.merged;
      }
      this.all ??= this.coarsest(leaves);
      return this.all;
    }
    return this.coarsest(leaves);
  }

  private coarsest(leaves: Uint32Array): readonly Hull[] {
    if (leaves.length === 1) return this.chunk(this.asset.leaves[leaves[0]]);
    const hulls: Hull[] = [];
    for (const chunk of this.asset.tree.coarsest(leaves)) for (const hull of this.chunk(chunk)) hulls.push(hull);
    return hulls;
  }

  /** One hull around a leaf, already inset, for a fragment that its neighbors pass through. */
  envelope(leaf: number): readonly [Hull] {
    if (!this.envelopes[leaf]) {
      const hulls = this.chunk(this.asset.leaves[leaf]);
      // Where chunks overlap, their hulls have been trimmed, and the mesh reaches farther.
      const { positions } = this.asset.mesh(this.asset.leaves[leaf]);
      const tips = this.stretch({ points: extremesOf(positions), indices: new Uint32Array() });
      const points = Float32Array.from([...hulls, tips].flatMap((hull) => [...hull.points]));
      this.envelopes[leaf] = [inset({ points, indices: hulls[0]?.indices ?? new Uint32Array() }, 1)];
    }
    return this.envelopes[leaf];
  }

  single(leaf: number, density: number): Single {
    if (this.singles[leaf]?.density !== density) {
      const leaves = Uint32Array.of(leaf);
      const measure = this.asset.measure(leaves, this.scale, density);
      this.singles[leaf] = { leaves, measure, density, offset: unturnedAt(times(measure.centroid, -1)) };
    }
    return this.singles[leaf] as Single;
  }

  /** What each leaf weighs at a density of 1. It also makes all that a prop's break needs. */
  fragmentWeights(density: number): readonly number[] {
    if (this.weighed?.density !== density) {
      const weights = Array.from(this.asset.leaves, (_, leaf) => {
        this.envelope(leaf);
        return this.single(leaf, density).measure.volume;
      });
      this.weighed = { weights, density };
    }
    return this.weighed.weights;
  }

  private chunk(chunk: number): readonly Hull[] {
    this.ofChunk[chunk] ??= this.asset.hulls(chunk).map(this.stretch);
    return this.ofChunk[chunk];
  }

  /** Works in place, on a fresh copy from the module. */
  private readonly stretch = (hull: Hull): Hull => {
    const { x, y, z } = this.scale;
    if (x === 1 && y === 1 && z === 1) return hull;
    for (let at = 0; at < hull.points.length; at += 3) {
      hull.points[at] *= x;
      hull.points[at + 1] *= y;
      hull.points[at + 2] *= z;
    }
    // A mirror turns the faces inward.
    if (x * y * z < 0) hull.indices.reverse();
    return hull;
  };
}

/** The points that reach farthest toward the faces, edges and corners of a cube. */
function extremesOf(positions: Float32Array): Float32Array {
  const found = new Set<number>();
  for (let way = 0; way < 27; way++) {
    const [x, y, z] = [(way % 3) - 1, (Math.floor(way / 3) % 3) - 1, Math.floor(way / 9) - 1];
    let [best, most] = [0, -Infinity];
    for (let at = 0; at < positions.length; at += 3) {
      const reach = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      if (reach > most) [best, most] = [at, reach];
    }
    found.add(best);
  }
  return Float32Array.from([...found].flatMap((at) => [...positions.subarray(at, at + 3)]));
}
