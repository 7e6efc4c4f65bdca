import { describe } from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Replicator } from '../runtime/replication.js';
import { type Restoration, refusal, type Saver } from '../runtime/saving.js';
import { readDamage, writeDamage } from './damage.js';
import { Pane } from './pane.js';
import type { GlassSystem } from './system.js';

/** The panes' part in world saves and in replication. Shards are in neither. */
export class GlassRecords implements Saver, Replicator<Pane> {
  readonly feature = 'glass';

  constructor(private readonly system: GlassSystem) {}

  save(): [string, Uint8Array][] {
    const named = [...this.system.panes].filter((pane) => this.system.runtime.entities.isNamed(pane));
    return named.map((pane) => {
      if (pane.calls === 0) return [pane.id, this.write(pane)];
      const message = `${describe(pane.id)} has commands queued. Step first, so that they are committed.`;
      throw new SpallError('save/commands-queued', message);
    });
  }

  prepare(id: string, bytes: Uint8Array): Restoration {
    const [name, pane] = [describe(id), this.system.runtime.entities.get(id)];
    if (!(pane instanceof Pane)) throw refusal(`The save holds the glass of ${name}, but no pane has that ID.`);
    if (pane.calls > 0) throw refusal(`${name} has commands queued.`);
    const damage = readDamage(name, bytes);
    return {
      objection: () => (pane.isDisposed ? `${name} was disposed before the restore was committed.` : undefined),
      queue: (verdict) =>
        this.system.queueCall(pane, () => {
          if (!verdict()) this.system.become(pane, damage, false);
        }),
    };
  }

  holds(entity: object): boolean {
    return entity instanceof Pane;
  }

  shape({ plan }: Pane): string {
    return plan.type;
  }

  write(pane: Pane): Uint8Array {
    return writeDamage(pane.committed);
  }

  read(pane: Pane, bytes: Uint8Array, isNews: boolean): void {
    const damage = readDamage(describe(pane.id), bytes);
    if (bytes.join() !== this.write(pane).join()) this.system.become(pane, damage, isNews);
  }
}
