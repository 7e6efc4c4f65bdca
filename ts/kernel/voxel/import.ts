// Fills grids in bulk.
import type { KernelGrid } from './grid.js';
import { voxelModule } from './module.js';
import { type Placement, type Triple, triple } from './placement.js';

/** A list crosses in parts, since the module's memory never shrinks. */
const PART_BYTES = 1 << 18;

const pack = ({ axis, sign, shift }: Placement): Int32Array => Int32Array.of(...axis, ...sign, ...shift);

/** `list` has four bytes a voxel: three coordinates and a palette index. */
export function setListed(grid: KernelGrid, list: Uint8Array, placement: Placement): void {
  for (let at = 0; at < list.length; at += PART_BYTES) {
    voxelModule.call(() => grid.handle.setListed(list.subarray(at, at + PART_BYTES), pack(placement)));
  }
}

/** `cells` has the palette indices at one `z`, in rows along X. */
export function setLayer(grid: KernelGrid, z: number, cells: Uint8Array): void {
  voxelModule.call(() => grid.handle.setLayer(z, cells));
}

export function stamp(grid: KernelGrid, source: KernelGrid, placement: Placement): void {
  voxelModule.call(() => grid.handle.stamp(source.handle, pack(placement)));
}

/** The low and high corners of the box around the voxels, or nothing if there are none. */
export function filledBox(grid: KernelGrid): Triple[] {
  const values = voxelModule.call(() => grid.handle.filledBox());
  return values.length === 0 ? [] : [triple((i) => values[i]), triple((i) => values[3 + i])];
}
