import { copy } from '../../base/vector.js';
import type { Commit } from '../../structure/commit.js';
import { type Blow, harmCommand } from '../../structure/props/commands.js';
import type { PropInstance } from '../../structure/props/prop.js';
import { healthAfter } from '../../structure/props/rules.js';
import type { Row } from './row.js';

/** One step's changes to one fence. */
export class Changes {
  /** False while it comes to a saved state, which makes no events and no fragments. */
  isNews = true;
  /** The units that broke, each with what broke it. */
  readonly broken = new Map<number, Blow>();
  private readonly respawned: number[] = [];

  constructor(readonly row: Row) {}

  harm(unit: number, amount: number, blow: Blow): void {
    const { row } = this;
    const [taken, health] = [(row.taken.get(unit) ?? 0) + amount, row.healthOf(unit)];
    if (health === 0) return;
    const position = copy(blow.position ?? row.layout.boxes[unit].position);
    const { instigator } = blow;
    row.system.runtime.events.emit('damage', { entity: row, position, amount: Math.min(amount, health), instigator });
    this.set(unit, healthAfter(row.plan.rules, taken) === 0 ? Infinity : taken, blow);
  }

  /** `taken` is the health that the unit has now lost. */
  set(unit: number, taken: number, blow: Blow = {}): void {
    const { row } = this;
    const wasBroken = row.isBroken(unit);
    if (taken === 0) row.taken.delete(unit);
    else row.taken.set(unit, taken);
    row.system.runtime.link?.changed(row);
    if (wasBroken === row.isBroken(unit)) return;
    row.system.stale.add(row.tileOf[unit]);
    row.watcher?.changed(unit);
    if (wasBroken) {
      row.respawns.cancel(unit);
      row.rubble.get(unit)?.dispose();
      this.broken.delete(unit);
      if (this.isNews) this.respawned.push(unit);
    } else {
      if (row.plan.rules.respawn > 0) row.respawns.start(unit, row.plan.rules.respawn);
      if (this.isNews) this.broken.set(unit, blow);
    }
  }

  /** Sends the events, and turns broken units into fragments: the last `most` of them, since no more could stay. */
  finish(commit: Commit, most: number): void {
    const { row, broken, respawned } = this;
    const { structures, runtime } = row.system;
    if (respawned.length > 0) runtime.events.emit('respawn', { entity: row, parts: respawned.map(String) });
    for (const [rank, [unit, blow]] of [...broken].entries()) {
      const position = copy(blow.position ?? row.layout.boxes[unit].position);
      const { instigator } = blow;
      runtime.events.emit('break', { entity: row, parts: [String(unit)], first: true, position, instigator });
      // What broke a unit by running into it must carry on, even if no fragment may.
      if (broken.size - rank > most && !blow.collision) continue;
      const plan = { ...row.plan.unit, ...row.plan.poses[unit] };
      const fragments = structures.create(row.asset, plan, row.id, undefined, row) as PropInstance;
      row.rubble.set(unit, fragments);
      harmCommand(fragments, Infinity, blow).apply(commit);
      row.watcher?.shattered(fragments);
    }
  }
}
