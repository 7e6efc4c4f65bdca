import { ShieldsHandle } from '../../../wasm/voxel.js';
import type { Quat, Vec3 } from '../../base/vector.js';
import type { Edit } from './edits.js';
import type { KernelGrid } from './grid.js';
import { voxelModule } from './module.js';
import type { Matter } from './piece.js';

/** A piece in a blast. */
export interface Exposed {
  readonly grid: KernelGrid;
  readonly matter: Matter;
  /** Of the blast, in the grid. */
  readonly center: Vec3;
  /** From the grid to the world. */
  readonly turn: Quat;
  readonly voxelSize: number;
}

/** What the pieces in one blast hide from each other, by their voxels within `reach` meters that are too tough for it. */
export class Shields {
  private readonly handle = voxelModule.call(() => new ShieldsHandle());

  constructor(
    private readonly pieces: readonly Exposed[],
    energy: number,
    reach: number,
  ) {
    for (const { grid, matter, center, turn, voxelSize } of pieces) {
      const frame = Float64Array.of(center.x, center.y, center.z, turn.x, turn.y, turn.z, turn.w, voxelSize);
      voxelModule.call(() => this.handle.add(grid.handle, matter, frame, energy, reach));
    }
  }

  /** The blast of one piece, with the shadow on it written in, so that a client needs no other piece to repeat it. */
  shade(index: number, blast: Edit): Edit {
    const { grid, matter } = this.pieces[index];
    const row = Float64Array.from(blast);
    return [...blast, ...voxelModule.call(() => this.handle.shadowOn(index, grid.handle, matter, row))];
  }

  free(): void {
    this.handle.free();
  }
}
