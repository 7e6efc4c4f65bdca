import { describe } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { type Restoration, refusal, type Saver } from '../runtime/saving.js';
import { applyState, checkState, dropState, writeShape } from './state.js';
import type { VoxelSystem } from './system.js';

/** The voxel shapes' part in world saves. */
export class VoxelSaver implements Saver {
  readonly feature = 'voxels';

  constructor(private readonly system: VoxelSystem) {}

  save(): [string, Uint8Array][] {
    const named = [...this.system.shapes].filter((shape) => this.system.runtime.entities.isNamed(shape));
    return named.map((shape) => {
      if (!shape.hasCalls) return [shape.id, writeShape(shape, true)];
      const message = `${describe(shape.id)} has commands queued. Step first, so that they are committed.`;
      throw new SpallError('save/commands-queued', message);
    });
  }

  prepare(id: string, bytes: Uint8Array): Restoration {
    const name = describe(id);
    const shape = [...this.system.shapes].find((other) => other.id === id);
    if (!shape)
      throw refusal(`The save holds the voxels of ${name}, but spawnVoxels() has made no shape with that ID.`);
    if (shape.hasCalls) throw refusal(`${name} has commands queued.`);
    try {
      // Read again at the commit, so that a restore that is refused leaves nothing in the module.
      dropState(checkState(shape, bytes));
    } catch (error) {
      throw error instanceof SpallError ? new SpallError(error.code, `${name}: ${error.message}`) : error;
    }
    return {
      objection: () => (shape.isDisposed ? `${name} was disposed before the restore was committed.` : undefined),
      queue: (verdict) => {
        shape.isRestoring = true;
        this.system.queueCall(shape, () => {
          shape.isRestoring = false;
          if (verdict() === undefined && !shape.isDisposed) applyState(shape, checkState(shape, bytes));
        });
      },
    };
  }
}
