import { SpallError } from '../../base/error.js';
import { SPLASH } from '../../kernel/vehicle/dirt.js';
import type { Entity } from '../../runtime/entity.js';
import type { Replicator } from '../../runtime/replication.js';
import type { Deformable } from '../deformable.js';
import { isCar } from './system.js';

const ROW_BYTES = 4 * SPLASH.length;

/** A splash changes every node, so clients are sent the splashes, and work out the same grid. No bytes mean no dirt. */
export class DirtReplicator implements Replicator<Deformable> {
  readonly feature = 'dirt';

  holds(entity: Entity): boolean {
    return isCar(entity) && entity.plan.dirtScale > 0;
  }

  write({ dirt }: Deformable): Uint8Array {
    return dirt.grid?.toBytes() ?? new Uint8Array(0);
  }

  read({ dirt }: Deformable, bytes: Uint8Array): void {
    dirt.replace(bytes.length > 0 ? dirt.gridFrom(bytes) : undefined);
  }

  hash({ dirt }: Deformable): string {
    return dirt.grid?.hash() ?? '';
  }

  takeChanges({ dirt }: Deformable): Uint8Array | undefined {
    const { journal } = dirt;
    dirt.journal = [];
    return journal && new Uint8Array(Float32Array.from(journal.flatMap((rows) => [...rows])).buffer);
  }

  applyChanges({ dirt }: Deformable, bytes: Uint8Array): void {
    const rows = bytes.length % ROW_BYTES === 0 ? new Float32Array(Uint8Array.from(bytes).buffer) : undefined;
    if (!rows?.every(Number.isFinite)) throw new SpallError('net/malformed', "A change of a body's dirt is malformed.");
    if (rows.length > 0) dirt.splash(rows);
  }
}
