import { MesherHandle } from '../../../wasm/voxel.js';
import type { KernelGrid } from './grid.js';
import { voxelModule } from './module.js';

let mesher: MesherHandle | undefined;

/**
 * A tile's quads, two words each, as `Quad` in `crates/spall-voxel/src/mesh.rs` has them. `clear` has one bit for each
 * palette index that can be seen through.
 */
export function meshTile(grid: KernelGrid, key: number, clear: Uint32Array): Uint32Array {
  return voxelModule.call(() => {
    mesher ??= new MesherHandle();
    return voxelModule.copyWords(mesher.mesh(grid.handle, key, clear), 0);
  });
}

export function voxelsInTile(grid: KernelGrid, key: number): number {
  return grid.handle.countIn(key);
}
