import { invalid } from '../base/check.js';
import { disposedError } from '../base/error.js';
import { copy, type Vec3, vecAt } from '../base/vector.js';
import { BOND_ROW, type KernelAsset } from '../kernel/asset.js';
import { assetToBytes } from '../kernel/format.js';
import type { OutputMesh } from '../kernel/mesh-data.js';
import type { Repairs } from '../kernel/repair.js';
import { changeTemplate, type HitPoints, templateOf } from './hit-points.js';

/** One closed piece of an asset. */
export interface Chunk {
  /** The part ID. It is the same for one input and seed. */
  readonly id: string;
  readonly parent: string | null;
  readonly depth: number;
  readonly volume: number;
  readonly centroid: Vec3;
  /** The 3 × 3 tensor about the centroid, at a density of 1. */
  readonly inertia: readonly number[];
  /** In the asset's space. Copied out of the module when first read. */
  readonly mesh: OutputMesh;
  /** Convex point sets, in the asset's space. Built when first read. */
  readonly hulls: readonly Float32Array[];
}

/** The face between two leaves. Its normal points from `a` to `b`. */
export interface Bond {
  readonly a: string;
  readonly b: string;
  readonly area: number;
  readonly centroid: Vec3;
  readonly normal: Vec3;
}

/** Chunks and the bonds between them. They never change, and all its instances share them. */
export interface Asset {
  /** Of geometry and part IDs. */
  readonly hash: string;
  readonly chunks: readonly Chunk[];
  /** The chunks that have no children. */
  readonly leaves: readonly Chunk[];
  readonly bonds: readonly Bond[];
  /** The material index of cut faces: one past the input's highest. */
  readonly interiorMaterialIndex: number;
  /** What it took to make a solid of the input. */
  readonly repairs: Repairs;
  /** A file for `loadAsset`, with the hulls, which it builds if need be. */
  toBytes(): Uint8Array;
  /** The template for its instances. It is stored with the asset, and is no part of the hash. */
  readonly hitPoints: Readonly<HitPoints>;
  /** Changes the template, for live instances too, except where they override it. `undefined` resets a value. */
  setHitPoints(changes: Partial<HitPoints>): void;
  /** Live instances keep working. */
  dispose(): void;
}

class LazyChunk implements Chunk {
  readonly id: string;
  readonly parent: string | null;
  readonly depth: number;
  readonly volume: number;
  readonly centroid: Vec3;
  readonly #asset: SharedAsset;
  readonly #index: number;
  #mesh?: OutputMesh;
  #hulls?: Float32Array[];

  constructor(asset: SharedAsset, index: number) {
    const { chunks } = asset.kernel;
    const facts = chunks[index];
    this.id = facts.id;
    this.parent = facts.parent < 0 ? null : chunks[facts.parent].id;
    this.depth = facts.depth;
    this.volume = facts.volume;
    this.centroid = copy(facts.centroid);
    this.#asset = asset;
    this.#index = index;
  }

  get inertia(): readonly number[] {
    return this.#asset.kernel.inertia(this.#index);
  }

  get mesh(): OutputMesh {
    this.#mesh ??= this.#asset.kernel.mesh(this.#index);
    return this.#mesh;
  }

  get hulls(): readonly Float32Array[] {
    this.#hulls ??= this.#asset.kernel.hulls(this.#index).map((hull) => hull.points.slice());
    return this.#hulls;
  }
}

/** The user's hold on an asset. Instances have holds of their own. */
export class SharedAsset implements Asset {
  #kernel: KernelAsset | undefined;
  #hash?: string;
  #chunks?: Chunk[];
  #leaves?: Chunk[];
  #bonds?: Bond[];

  constructor(kernel: KernelAsset) {
    this.#kernel = kernel;
  }

  /** The module's side of something that a user passed as an asset. */
  static kernelOf(asset: unknown): KernelAsset {
    if (!(asset instanceof SharedAsset)) throw invalid('The asset', 'one that Spall made, as by fracture()', asset);
    return asset.kernel;
  }

  get kernel(): KernelAsset {
    if (!this.#kernel) throw disposedError('This asset');
    return this.#kernel;
  }

  get hash(): string {
    const { kernel } = this;
    this.#hash ??= kernel.hash();
    return this.#hash;
  }

  get chunks(): readonly Chunk[] {
    const { kernel } = this;
    this.#chunks ??= kernel.chunks.map((_, index) => new LazyChunk(this, index));
    return this.#chunks;
  }

  get leaves(): readonly Chunk[] {
    const { kernel, chunks } = this;
    this.#leaves ??=
      chunks.length === kernel.leaves.length ? [...chunks] : Array.from(kernel.leaves, (chunk) => chunks[chunk]);
    return this.#leaves;
  }

  get bonds(): readonly Bond[] {
    const { kernel } = this;
    this.#bonds ??= readBonds(kernel);
    return this.#bonds;
  }

  get repairs(): Repairs {
    return this.kernel.repairs();
  }

  get interiorMaterialIndex(): number {
    return this.kernel.interiorMaterial;
  }

  toBytes(): Uint8Array {
    return assetToBytes(this.kernel);
  }

  get hitPoints(): Readonly<HitPoints> {
    return templateOf(this.kernel);
  }

  setHitPoints(changes: Partial<HitPoints>): void {
    changeTemplate(this.kernel, changes);
  }

  dispose(): void {
    this.#kernel?.release();
    this.#kernel = undefined;
  }
}

function readBonds(kernel: KernelAsset): Bond[] {
  const table = kernel.bonds;
  const bonds: Bond[] = [];
  for (let at = 0; at < table.length; at += BOND_ROW) {
    const [a, b] = [kernel.leaf(table[at]).id, kernel.leaf(table[at + 1]).id];
    bonds.push({ a, b, area: table[at + 2], centroid: vecAt(table, at + 3), normal: vecAt(table, at + 6) });
  }
  return bonds;
}
