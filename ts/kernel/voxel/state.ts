import { StateHandle } from '../../../wasm/voxel.js';
import type { KernelGrid } from './grid.js';
import { voxelModule } from './module.js';
import { KernelPiece } from './piece.js';

/** A shape's pieces, each with some numbers that the module only carries. */
export interface StoredState {
  numbers: number[];
  pieces: { numbers: number[]; grid: KernelPiece }[];
}

/** It holds only how the pieces differ from `original`. */
export function writeState(original: KernelGrid, { numbers, pieces }: StoredState): Uint8Array {
  return voxelModule.call(() => {
    const state = new StateHandle(Float64Array.from(numbers));
    for (const piece of pieces) state.add(Float64Array.from(piece.numbers), piece.grid.handle);
    const bytes = state.write(original.handle);
    state.free();
    return bytes;
  });
}

/** The grids are the caller's to free. */
export function readState(original: KernelGrid, bytes: Uint8Array): StoredState {
  return voxelModule.call(() => {
    const state = StateHandle.read(original.handle, bytes);
    const stored: StoredState = { numbers: [...state.numbers()], pieces: [] };
    for (let grid = state.takePiece(); grid; grid = state.takePiece()) {
      stored.pieces.push({ numbers: [...state.numbers()], grid: new KernelPiece(grid) });
    }
    state.free();
    stored.pieces.reverse();
    return stored;
  });
}
