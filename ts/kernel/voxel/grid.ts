import { GridHandle } from '../../../wasm/voxel.js';
import { type Vec3, vec, vecAt } from '../../base/vector.js';
import { voxelModule } from './module.js';

/** Voxels along a tile's side. */
export const TILE_SIDE = 16;

/** The voxel at the low corner of the tile with this key. */
export function tileCorner(key: number): Vec3 {
  return vec((key & 255) * TILE_SIDE, ((key >> 8) & 255) * TILE_SIDE, (key >> 16) * TILE_SIDE);
}

/** A sparse grid in the module. Its callers check the arguments. */
export class KernelGrid {
  constructor(readonly handle: GridHandle) {}

  static empty({ x, y, z }: Vec3): KernelGrid {
    return new KernelGrid(voxelModule.call(() => new GridHandle(x, y, z)));
  }

  get size(): Vec3 {
    return vecAt(this.handle.size(), 0);
  }

  get count(): number {
    return this.handle.count();
  }

  /** The two share their tiles until one is edited. */
  copy(): KernelGrid {
    return new KernelGrid(voxelModule.call(() => this.handle.copy()));
  }

  get(x: number, y: number, z: number): number {
    return this.handle.get(x, y, z);
  }

  set(x: number, y: number, z: number, index: number): void {
    voxelModule.call(() => this.handle.set(x, y, z, index));
  }

  fill(min: Vec3, max: Vec3, index: number): void {
    voxelModule.call(() => this.handle.fill(Int32Array.of(min.x, min.y, min.z, max.x, max.y, max.z), index));
  }

  /** The keys of the tiles that hold voxels. */
  tiles(): Uint32Array {
    return voxelModule.call(() => this.handle.tiles());
  }

  /** The keys of the tiles within one voxel of an edit since the last call. Some may be empty. */
  takeChanged(): Uint32Array {
    return voxelModule.call(() => this.handle.takeChanged());
  }

  free(): void {
    this.handle.free();
  }
}
