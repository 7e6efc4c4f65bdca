import { AssetHandle } from '../../wasm/spall.js';
import { toHex } from '../base/hasher.js';
import { distance, type Quat, type Vec3, vecAt } from '../base/vector.js';
import { ChunkTree } from './chunk-tree.js';
import { AssetDefaults } from './defaults.js';
import { type Hull, HullCopies } from './hull-copies.js';
import type { MeshData, OutputMesh } from './mesh-data.js';
import { type Layout, layoutOf, peekMesh, receiveMesh, sendMesh } from './mesh-transfer.js';
import { callKernel, viewBuffer } from './module.js';
import { type RepairOptions, type Repairs, receiveRepairs } from './repair.js';

export type { Hull };

export interface ChunkFacts {
  readonly id: string;
  /** An index of the chunks, or -1. */
  readonly parent: number;
  readonly depth: number;
  readonly volume: number;
  readonly centroid: Vec3;
  readonly min: Vec3;
  readonly max: Vec3;
}

/** Some leaves together, at a scale and a density of 1. A leaf with a density of its own counts by its ratio to the rest. */
export interface Measure {
  readonly volume: number;
  readonly centroid: Vec3;
  readonly inertia: Vec3;
  readonly inertiaFrame: Quat;
  /** Of a sphere that holds them. */
  readonly center: Vec3;
  readonly radius: number;
}

const CHUNK_ROW = 18;
const MEASURE_ROW = 15;
export const BOND_ROW = 9;

/** An asset in the module. It is freed when its last holder releases it. */
export class KernelAsset {
  readonly chunks: ChunkFacts[] = [];
  /** The chunk of each leaf. */
  leaves!: Uint32Array;
  /** For each bond: its two leaves, area, centroid and normal. */
  readonly bonds: Float64Array;
  readonly interiorMaterial: number;
  defaults!: AssetDefaults;
  readonly tree = new ChunkTree(this);
  /** Whether it was put together from parts, as masonry is, and not cut from one mesh. */
  readonly isAuthored: boolean;
  /** What its live instances start from: itself, or a copy that it holds. */
  ready: KernelAsset | undefined;
  /** Whether it is a copy of a heavy asset, with its leaves divided into cells for live cuts. */
  isDivided = false;
  private readonly hullCopies = new HullCopies();
  private table!: Float64Array;
  private meshSpans!: Uint32Array;
  private holders = 1;
  private extent?: Vec3;
  private averages?: { width: number; bondArea: number };

  constructor(
    readonly handle: AssetHandle,
    readonly layout: Layout,
  ) {
    this.bonds = handle.bonds();
    this.interiorMaterial = handle.interiorMaterial();
    this.isAuthored = handle.isAuthored();
    this.readNewChunks();
  }

  protected readNewChunks(): void {
    const { handle, chunks } = this;
    const first = chunks.length;
    const table = handle.chunks(first);
    if (table.length === 0) return;
    const ids = handle.ids(first).split('\0');
    for (let at = 0; at < table.length; at += CHUNK_ROW) {
      chunks.push({
        id: ids[at / CHUNK_ROW],
        parent: table[at],
        depth: table[at + 1],
        volume: table[at + 2],
        centroid: vecAt(table, at + 3),
        min: vecAt(table, at + 6),
        max: vecAt(table, at + 9),
      });
    }
    this.table ??= table;
    this.leaves = handle.leaves();
    this.meshSpans = handle.meshSpans();
    this.defaults = new AssetDefaults(handle);
    this.tree.forget();
  }

  static fracture(mesh: MeshData, levels: Float64Array, seed: number, repair?: RepairOptions): KernelAsset {
    return callKernel(
      () => new KernelAsset(AssetHandle.fracture(sendMesh(mesh, repair), levels, seed), layoutOf(mesh)),
    );
  }

  /** The width of an average leaf, and the area of an average bond. */
  get typical(): { width: number; bondArea: number } {
    if (!this.averages) {
      const { leaves, bonds } = this;
      const width =
        leaves.reduce((sum, chunk) => sum + distance(this.chunks[chunk].min, this.chunks[chunk].max), 0) /
        leaves.length /
        Math.sqrt(3);
      let area = 0;
      for (let at = 2; at < bonds.length; at += BOND_ROW) area += bonds[at];
      this.averages = { width, bondArea: bonds.length > 0 ? (area * BOND_ROW) / bonds.length : width ** 2 };
    }
    return this.averages;
  }

  /** Of its bounds. */
  get size(): Vec3 {
    const width = (axis: keyof Vec3): number =>
      this.chunks.reduce((most, chunk) => Math.max(most, chunk.max[axis]), -Infinity) -
      this.chunks.reduce((least, chunk) => Math.min(least, chunk.min[axis]), Infinity);
    this.extent ??= { x: width('x'), y: width('y'), z: width('z') };
    return this.extent;
  }

  retain(): this {
    this.holders++;
    return this;
  }

  release(): void {
    if (--this.holders > 0) return;
    this.handle.free();
    if (this.ready !== this) this.ready?.release();
  }

  leaf(leaf: number): ChunkFacts {
    return this.chunks[this.leaves[leaf]];
  }

  mesh(chunk: number): OutputMesh {
    return receiveMesh(this.meshSpans, chunk, this.layout);
  }

  /** With no copy: it must not be changed, and is good only until the next call into the module. */
  peekMesh(chunk: number): OutputMesh {
    return peekMesh(this.meshSpans, chunk, this.layout);
  }

  /** The tensor about the centroid, row by row. */
  inertia(chunk: number): number[] {
    const { table } = this;
    // A row ends with xx, yy, zz, xy, yz and zx.
    const at = chunk * CHUNK_ROW + 12;
    const [xy, yz, zx] = [table[at + 3], table[at + 4], table[at + 5]];
    return [table[at], xy, zx, xy, table[at + 1], yz, zx, yz, table[at + 2]];
  }

  hulls(chunk: number): Hull[] {
    return this.hullCopies.receive(callKernel(() => this.handle.hullSpans(chunk)));
  }

  /** Fewer hulls, for while the chunk has no loose neighbor to overlap. */
  mergedHulls(chunk: number): Hull[] {
    const merged = this.hullCopies.receive(callKernel(() => this.handle.mergedHullSpans(chunk)));
    return merged.length > 0 ? merged : this.hulls(chunk);
  }

  /** One hull for the whole asset if it is convex, or else none. */
  outerHulls(): Hull[] {
    return this.hullCopies.receive(callKernel(() => this.handle.outerHullSpans()));
  }

  repairs(): Repairs {
    return receiveRepairs(this.handle.repairs());
  }

  hash(): string {
    return toHex(this.handle.hash());
  }

  /** The leaves, in groups of near neighbors. */
  tiles(mostLeaves: number): number[][] {
    const tiles: number[][] = [];
    for (const [leaf, tile] of this.handle.tiles(mostLeaves).entries()) {
      tiles[tile] ??= [];
      tiles[tile].push(leaf);
    }
    return tiles;
  }

  measure(leaves: Uint32Array, scale: Vec3, density: number): Measure {
    const address = this.handle.measure(leaves, scale.x, scale.y, scale.z, density);
    const row = new Float64Array(viewBuffer(), 4 * address, MEASURE_ROW);
    const inertiaFrame = { x: row[7], y: row[8], z: row[9], w: row[10] };
    return {
      volume: row[0],
      centroid: vecAt(row, 1),
      inertia: vecAt(row, 4),
      inertiaFrame,
      center: vecAt(row, 11),
      radius: row[14],
    };
  }

  /** The one of `leaves` that `point` is in or nearest to. There must be at least one. */
  nearestLeaf(leaves: Uint32Array, point: Vec3, scale: Vec3): { leaf: number; distance: number } {
    const query = Float64Array.of(point.x, point.y, point.z, scale.x, scale.y, scale.z);
    const row = callKernel(() => this.handle.nearestLeaf(leaves, query));
    return { leaf: row[0], distance: row[1] };
  }
}
