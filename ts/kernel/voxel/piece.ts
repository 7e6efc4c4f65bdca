// What the module does with a grid that is a piece of a live shape. Lengths are in voxels.
import { MatterHandle } from '../../../wasm/voxel.js';
import { toHex } from '../../base/hasher.js';
import { type Quat, type Vec3, vecAt } from '../../base/vector.js';
import type { Edit } from './edits.js';
import { KernelGrid } from './grid.js';
import { voxelModule } from './module.js';

/** Voxels along the side of a window, and of a block. */
export const WINDOW_SIDE = 32;
export const BLOCK_SIDE = 64;

/** Voxels that left the world. */
export interface Crumbs {
  readonly count: number;
  /** By palette index. */
  readonly counts: Float64Array;
  /** Some of them, each as x, y, z and palette index. */
  readonly sample: Float64Array;
}

export interface Effect {
  readonly removed: Crumbs;
  readonly added: number;
  readonly painted: number;
  readonly faces: number;
  readonly joules: number;
}

export interface VoxelMeasure {
  readonly mass: number;
  readonly centroid: Vec3;
  readonly inertia: Vec3;
  readonly inertiaFrame: Quat;
  /** The least and the greatest voxel. */
  readonly min: Vec3;
  readonly max: Vec3;
}

export type Matter = MatterHandle;

/** One voxel's mass, and the joules that part one face, by palette index. */
export function createMatter(masses: readonly number[], toughness: readonly number[]): Matter {
  return voxelModule.call(() => new MatterHandle(Float64Array.from(masses), Float64Array.from(toughness)));
}

function readCrumbs(numbers: Float64Array, at: number): Crumbs {
  const counts = numbers.subarray(at, at + 256);
  return { count: counts.reduce((sum, count) => sum + count, 0), counts, sample: numbers.subarray(at + 256) };
}

export class KernelPiece extends KernelGrid {
  static copyOf(grid: KernelGrid): KernelPiece {
    return new KernelPiece(grid.copy().handle);
  }

  hash(): string {
    return toHex(voxelModule.call(() => this.handle.hash()));
  }

  /** Uses up `other`. */
  replace(other: KernelGrid): void {
    voxelModule.call(() => this.handle.replace(other.handle));
  }

  /** Whether the edit has anything to act on. Throws if it would pass a limit. */
  reaches(edit: Edit): boolean {
    return voxelModule.call(() => this.handle.reaches(Float64Array.from(edit)));
  }

  edit(edit: Edit, isAnchored: boolean, matter: Matter): Effect {
    const numbers = voxelModule.call(() => this.handle.edit(Float64Array.from(edit), isAnchored, matter));
    const [added, painted, faces, joules] = numbers;
    return { added, painted, faces, joules, removed: readCrumbs(numbers, 4) };
  }

  /** Once, before any split: notes the regions that are apart from the start. */
  findStrays(isAnchored: boolean): void {
    voxelModule.call(() => this.handle.findStrays(isAnchored));
  }

  /** In place of a split. */
  stayWhole(): void {
    this.handle.dropDoubts();
  }

  /** Takes out what the edits since the last call have parted. Regions of fewer than `least` voxels are crumbs. */
  split(isAnchored: boolean, least: number): { regions: KernelPiece[]; crumbs: Crumbs; patches: number } {
    return voxelModule.call(() => {
      const split = this.handle.split(isAnchored, least);
      const regions: KernelPiece[] = [];
      for (let region = split.takeRegion(); region; region = split.takeRegion()) regions.push(new KernelPiece(region));
      const summary = split.summary();
      split.free();
      return { regions, crumbs: readCrumbs(summary, 1), patches: summary[0] };
    });
  }

  asCrumbs(): Crumbs {
    return readCrumbs(
      voxelModule.call(() => this.handle.crumbs()),
      0,
    );
  }

  /** Undefined if it is empty. */
  measure(matter: Matter): VoxelMeasure | undefined {
    const numbers = voxelModule.call(() => this.handle.measure(matter));
    if (numbers.length === 0) return undefined;
    const [centroid, inertia, min, max, frame] = [1, 4, 7, 10, 13].map((at) => vecAt(numbers, at));
    return { mass: numbers[0], centroid, inertia, min, max, inertiaFrame: { ...frame, w: numbers[16] } };
  }

  /** Boxes come as their low corner and their size. These cover a window, which may start at any voxel. */
  windowBoxes({ x, y, z }: Vec3): Int32Array {
    return voxelModule.call(() => this.handle.windowBoxes(x, y, z));
  }

  /** The level layers that fill a tile, merged over a block. A block's key is built as a tile's is. */
  slabBoxes(block: number): Int32Array {
    return voxelModule.call(() => this.handle.slabBoxes(block));
  }

  /** What the slabs leave of a tile. */
  detailBoxes(tile: number): Int32Array {
    return voxelModule.call(() => this.handle.detailBoxes(tile));
  }

  castRay(origin: Vec3, direction: Vec3, range: number): { voxel: Vec3; distance: number; axis: number } | undefined {
    const ray = Float64Array.of(origin.x, origin.y, origin.z, direction.x, direction.y, direction.z, range);
    const hit = voxelModule.call(() => this.handle.castRay(ray));
    return hit.length > 0 ? { voxel: vecAt(hit, 0), distance: hit[3], axis: hit[4] } : undefined;
  }

  nearest({ x, y, z }: Vec3, range: number): { voxel: Vec3; distance: number } | undefined {
    const found = voxelModule.call(() => this.handle.nearest(x, y, z, range));
    return found.length > 0 ? { voxel: vecAt(found, 0), distance: found[3] } : undefined;
  }
}
