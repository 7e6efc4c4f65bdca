import { GraphHandle } from '../../wasm/spall.js';
import { toHex } from '../base/hasher.js';
import type { Vec3 } from '../base/vector.js';
import type { KernelAsset } from './asset.js';
import { callKernel } from './module.js';

export interface Strength {
  /** Without one, each bond has the asset's, or 1. */
  bondHealth: number | undefined;
  /** One unit of a bond's health takes `joules`, plus `joulesPerArea` for each of its square meters. */
  joules: number;
  joulesPerArea: number;
}

export interface Damage {
  instance: number;
  health: number;
  joules: number;
  bondsBroken: number;
}

/** Chunks that left the island `from` to form `island`. */
export interface Split {
  from: number;
  island: number;
  /** Pairs of instance and leaf. */
  chunks: Uint32Array;
}

/** The support graph in the module. Instances and islands are known by number. */
export class KernelGraph {
  private readonly handle = callKernel(() => new GraphHandle());

  add(
    asset: KernelAsset,
    scale: Vec3,
    strength: Strength,
    anchored: Uint32Array,
  ): { instance: number; island: number } {
    const stretch = Float64Array.of(scale.x, scale.y, scale.z);
    const costs = Float64Array.of(strength.bondHealth ?? 0, strength.joules, strength.joulesPerArea);
    const [instance, island] = callKernel(() => this.handle.addInstance(asset.handle, stretch, costs, anchored));
    return { instance, island };
  }

  remove(instance: number): void {
    this.handle.removeInstance(instance);
  }

  removeLeaves(instance: number, leaves: Uint32Array): void {
    this.handle.removeLeaves(instance, leaves);
  }

  /** Marks for the next `strike` those bonds of `leaves` that are within `radius` of a point in the instance's space. */
  reach(instance: number, leaves: Uint32Array, point: Vec3, radius: number): void {
    this.handle.reach(instance, leaves, point.x, point.y, point.z, radius);
  }

  strike(joules: number): Damage[] {
    const table = callKernel(() => this.handle.strike(joules));
    const damages: Damage[] = [];
    for (let at = 0; at < table.length; at += 4) {
      damages.push({ instance: table[at], health: table[at + 1], joules: table[at + 2], bondsBroken: table[at + 3] });
    }
    return damages;
  }

  splitIslands(): Split[] {
    const table = callKernel(() => this.handle.splitIslands());
    const splits: Split[] = [];
    for (let at = 0; at < table.length; at += 3 + 2 * table[at + 2]) {
      splits.push({
        from: table[at],
        island: table[at + 1],
        chunks: table.subarray(at + 3, at + 3 + 2 * table[at + 2]),
      });
    }
    return splits;
  }

  hash(instance: number): string {
    return toHex(this.handle.hash(instance));
  }

  counts(): { chunks: number; bonds: number; bondsVisited: number } {
    const [chunks, bonds, bondsVisited] = this.handle.counts();
    return { chunks, bonds, bondsVisited };
  }

  free(): void {
    this.handle.free();
  }
}
