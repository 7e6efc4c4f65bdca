// Picks the events and cues that replicators want passed on, within a budget.
import { Budget } from '../../base/budget.js';
import type { Entity } from '../../runtime/entity.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Echo } from '../wire/echoes.js';
import type { Ledger } from './ledger.js';

type Fields = { entity?: Entity; instigator?: unknown };

export class Echoes {
  private readonly budgets = new Map<string, Budget>();
  private readonly heard: [name: string, fields: Fields][] = [];
  readonly stop: () => void;

  constructor(
    private readonly runtime: Runtime,
    private readonly ledger: Ledger,
    private readonly owners: ReadonlyMap<Entity, string>,
  ) {
    runtime.events.tap = (type, event) => this.heard.push([type, event]);
    const stopListening = runtime.cues.listen((cue) => this.heard.push([`cue ${cue.event}`, cue]));
    this.stop = () => {
      runtime.events.tap = undefined;
      stopListening();
    };
  }

  /** Adds this step's to the ledger's news. */
  tell(time: number): void {
    if (this.heard.length === 0) return;
    const { runtime, ledger, budgets } = this;
    for (const [name, event] of this.heard.splice(0)) {
      const slot =
        event.entity && ledger.slotsOf.get(event.entity)?.find((one) => one.replicator.relays?.includes(name));
      if (!slot) continue;
      const budget = budgets.get(name) ?? new Budget();
      budgets.set(name, budget);
      if (budget.take(runtime.settings['net.maxEventsPerSecond'], time))
        ledger.news.echo(slot.number, this.echoOf(name, event));
    }
  }

  /** An instigator that is one of the game's own objects stays on the server. */
  private echoOf(name: string, { entity, instigator, ...fields }: Fields): Echo {
    const { entities } = this.runtime;
    const isOwners = instigator !== undefined && this.owners.get(entity as Entity) === instigator;
    if (['string', 'number'].includes(typeof instigator)) return { name, isOwners, fields: { ...fields, instigator } };
    return {
      name,
      isOwners,
      fields,
      by: entities.isNamed(instigator as Entity) ? (instigator as Entity).id : undefined,
    };
  }
}
