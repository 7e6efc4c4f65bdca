import { describe } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { type Restoration, refusal, type Saver } from '../runtime/saving.js';
import type { VehicleSystem } from './system.js';

/** The lattices' part in world saves. The bodies' poses are the game's to save. */
export class DentSaver implements Saver {
  readonly feature = 'dents';

  constructor(private readonly system: VehicleSystem) {}

  save(): [string, Uint8Array][] {
    const named = [...this.system.bodies].filter((body) => this.system.runtime.entities.isNamed(body));
    return named.map((body) => {
      if (!body.inbox.hasCalls) return [body.id, body.lattice.toBytes()];
      const message = `${describe(body.id)} has commands queued. Step first, so that they are committed.`;
      throw new SpallError('save/commands-queued', message);
    });
  }

  prepare(id: string, bytes: Uint8Array): Restoration {
    const name = describe(id);
    const body = [...this.system.bodies].find((other) => other.id === id);
    if (!body) throw refusal(`The save holds the dents of ${name}, but deformable() has made no body with that ID.`);
    if (body.inbox.hasCalls) throw refusal(`${name} has commands queued.`);
    try {
      body.lattice.check(bytes);
    } catch (error) {
      throw error instanceof SpallError ? new SpallError(error.code, `${name}: ${error.message}`) : error;
    }
    return {
      objection: () => (body.isDisposed ? `${name} was disposed before the restore was committed.` : undefined),
      queue: (verdict) => body.inbox.queueRestore(bytes, verdict),
    };
  }
}
