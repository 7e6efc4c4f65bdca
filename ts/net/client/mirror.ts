// The server's slots as a client knows them. Records change only this, and a step brings the entities in line.

import { describe } from '../../base/check.js';
import { pushTo } from '../../base/collections.js';
import { SpallError } from '../../base/error.js';
import { letGo, takeOver } from '../../physics/puppet.js';
import type { Cue } from '../../runtime/cues.js';
import type { Entity } from '../../runtime/entity.js';
import type { EventType } from '../../runtime/events.js';
import type { Runtime } from '../../runtime/runtime.js';
import { hashOf } from '../connection.js';
import type { Echo } from '../wire/echoes.js';
import type { UpdateRecord } from '../wire/records.js';
import { Copy } from './copy.js';
import { Tracks } from './tracks.js';

export interface Listeners {
  onMissing(id: string): void;
  onRemoved(entity: Entity): void;
  onError(error: SpallError): void;
}

/** After this many failed checks in a row, the game is told. */
const PATIENCE = 4;
/** A page in the background takes no steps, and must not hear all that it missed at once. */
const MOST_ECHOES = 64;

export class Mirror {
  readonly copies = new Map<number, Copy>();
  readonly owned = new Set<string>();
  readonly tracks: Tracks;
  /** Those that have no entity yet. */
  readonly waiting = new Set<Copy>();
  readonly counts = { checks: 0, mismatches: 0 };
  private readonly byId = new Map<string, Copy[]>();
  /** Those with something to apply, and then those whose bodies and hash wait for the flush and the step. */
  private readonly due = new Set<Copy>();
  private readonly applied = new Set<Copy>();
  private readonly toCheck = new Set<Copy>();
  private readonly closed: Copy[] = [];
  /** What the server disposed before this client had bound it, and what `onRemoved` has been given. */
  private readonly gone: Entity[] = [];
  private readonly removed = new WeakSet<Entity>();
  private readonly echoes: [Copy, Echo][] = [];
  private readonly announced = new Set<string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly listeners: Listeners,
    private readonly askForRepair: (copy: Copy) => void,
  ) {
    this.tracks = new Tracks(runtime.settings);
  }

  copyOf(entity: Entity, feature: string): Copy | undefined {
    return this.byId.get(entity.id)?.find((copy) => copy.feature === feature);
  }

  /** A snapshot follows. */
  clear(): void {
    for (const copy of this.copies.values()) this.close(copy);
    this.owned.clear();
  }

  take(record: UpdateRecord, time: number): void {
    if (record.type === 'poses') this.tracks.hear(record.poses, time, record.isResting);
    else if (record.type === 'owner') this.owned[record.isOwner ? 'add' : 'delete'](record.id);
    else if (record.type === 'open') this.open(record);
    else if (record.type === 'gone') this.noteGone(record.id);
    else {
      const copy = this.copies.get(record.slot);
      if (!copy) return;
      if (record.type === 'close') {
        this.close(copy);
        // Its opening may have come since the last step.
        if (!copy.first) this.noteGone(copy.id);
      } else if (record.type === 'echo') {
        if (this.echoes.push([copy, record.echo]) > MOST_ECHOES) this.echoes.shift();
      } else if (record.type === 'check') {
        copy.expected = record.hash;
        this.toCheck.add(copy);
      } else {
        if (record.type === 'bodies') this.list(copy, record.removed, record.added);
        else if (record.type === 'state') copy.setState(record.bytes);
        else copy.addChanges(record.bytes);
        this.due.add(copy);
      }
    }
  }

  private noteGone(id: string): void {
    const entity = this.runtime.entities.get(id);
    if (entity && this.runtime.entities.isNamed(entity)) this.gone.push(entity);
  }

  /** It may be a repair of a slot that is open. */
  private open({ slot, feature, id, shape, bytes }: UpdateRecord & { type: 'open' }): void {
    const [copy, old] = [new Copy(slot, feature, id, shape, bytes), this.copies.get(slot)];
    if (old) {
      this.close(old);
      Object.assign(copy, { failures: old.failures, first: old.first, misfit: old.misfit });
    }
    this.copies.set(slot, copy);
    pushTo(this.byId, id, copy);
    this.due.add(copy);
  }

  private close(copy: Copy): void {
    this.copies.delete(copy.number);
    for (const set of [this.due, this.applied, this.waiting, this.toCheck]) set.delete(copy);
    for (const track of copy.tracks.values()) this.tracks.release(track, copy);
    const others = this.byId.get(copy.id)?.filter((other) => other !== copy) ?? [];
    if (others.length > 0) this.byId.set(copy.id, others);
    else this.byId.delete(copy.id);
    if (copy.bound || this.announced.has(copy.id)) this.closed.push(copy);
  }

  private list(copy: Copy, removed: readonly number[], added: readonly [number, number][]): void {
    for (const key of [...removed, ...added.map(([key]) => key)]) {
      const track = copy.tracks.get(key);
      if (track) this.tracks.release(track, copy);
      copy.tracks.delete(key);
    }
    for (const [key, number] of added) copy.tracks.set(key, this.tracks.hold(number, copy));
  }

  /** The entity has come or gone, or may have gained a feature or bodies. */
  review(entity: Entity): void {
    for (const copy of this.byId.get(entity.id) ?? []) {
      const isBound = copy.bound && this.runtime.entities.has(copy.bound.entity);
      this[isBound ? 'applied' : 'due'].add(copy);
    }
  }

  /** Before the commits. */
  apply(): void {
    const { entities } = this.runtime;
    for (let copy = this.closed.pop(); copy; copy = this.closed.pop()) {
      if (this.byId.has(copy.id)) continue;
      this.announced.delete(copy.id);
      const entity = copy.bound?.entity;
      if (entity && entity === copy.first) this.remove(entity);
    }
    for (let entity = this.gone.pop(); entity; entity = this.gone.pop()) {
      if (!this.byId.has(entity.id)) this.remove(entity);
    }
    if (this.echoes.length > 0) for (const [copy, echo] of this.echoes.splice(0)) this.echo(copy, echo);
    if (this.due.size === 0) return;
    // The loop reaches what `onMissing` spawns.
    for (const copy of this.due) {
      this.due.delete(copy);
      if (!(copy.bound && entities.has(copy.bound.entity))) this.bind(copy);
      this.read(copy);
    }
  }

  private remove(entity: Entity): void {
    if (!this.runtime.entities.has(entity) || this.removed.has(entity)) return;
    this.removed.add(entity);
    this.listeners.onRemoved(entity);
  }

  private echo({ bound, id }: Copy, { name, isOwners, fields, by }: Echo): void {
    const { entities, events, cues } = this.runtime;
    if (!bound?.replicator.relays?.includes(name) || !entities.has(bound.entity)) return;
    if (isOwners && this.owned.has(id)) return;
    const event = { ...fields, entity: bound.entity, ...(by !== undefined && { instigator: entities.get(by) }) };
    if (name.startsWith('cue ')) cues.send(event as Cue);
    else events.emit(name as EventType, event as never);
  }

  private bind(copy: Copy): void {
    const { id, feature } = copy;
    const { entities, replicators } = this.runtime;
    Object.assign(copy, { bound: undefined, isRead: false, isNews: false, bodies: [] });
    this.applied.delete(copy);
    this.waiting.add(copy);
    const entity = entities.get(id);
    if (!entity || !entities.isNamed(entity)) {
      if (this.announced.size < this.announced.add(id).size) this.listeners.onMissing(id);
      return;
    }
    this.announced.delete(id);
    const replicator = replicators.find((one) => one.feature === feature && one.holds(entity));
    const shape = replicator && (replicator.shape?.(entity) ?? '');
    if (replicator && shape === copy.shape) {
      this.waiting.delete(copy);
      copy.bound = { entity, replicator };
      copy.first ??= entity;
      this.removed.delete(entity);
      if (!copy.isWhole) this.askForRepair(copy);
    } else {
      const [there, here] = replicator ? [copy.shape, shape] : [describe(feature), 'it has not'];
      this.complain(copy, entity, `There it has ${there}, and here ${here}.`);
    }
  }

  /** Once for each entity. */
  private complain(copy: Copy, entity: Entity, why: string): void {
    if (copy.misfit === entity) return;
    copy.misfit = entity;
    this.listeners.onError(new SpallError('net/mismatch', `${describe(copy.id)} differs from the server's. ${why}`));
  }

  private read(copy: Copy): void {
    if (!copy.bound || !(copy.isRead || copy.isWhole)) return;
    const { entity, replicator } = copy.bound;
    this.applied.add(copy);
    try {
      if (!copy.isRead) replicator.read(entity, copy.bytes, copy.isNews);
      copy.isRead = true;
      for (const changes of copy.journal) replicator.applyChanges?.(entity, changes);
    } catch (error) {
      if (!(error instanceof SpallError) || error.code === 'kernel/crashed') throw error;
      this.complain(copy, entity, error.message);
    }
    copy.dropJournal();
  }

  /** Once the bodies are in Rapier. */
  attachBodies(): void {
    if (this.applied.size === 0) return;
    for (const copy of this.applied) {
      const { entity, replicator } = copy.bound as NonNullable<Copy['bound']>;
      copy.bodies = [];
      for (const [key, body] of (this.runtime.entities.has(entity) && replicator.bodies?.(entity)) || []) {
        if (body.isLent) continue;
        takeOver(body);
        copy.bodies.push(body);
        const track = copy.tracks.get(key);
        if (track) this.tracks.attach(track, copy, body, copy.isNews, this.runtime.physics.step);
      }
      copy.isNews = true;
    }
    this.applied.clear();
  }

  /** After the step. */
  check(): void {
    if (this.toCheck.size === 0) return;
    for (const copy of this.toCheck) {
      // Records may have come in since the commits.
      if (this.due.has(copy)) continue;
      this.toCheck.delete(copy);
      const { bound, expected } = copy;
      if (!bound || expected === undefined || !this.runtime.entities.has(bound.entity)) continue;
      this.counts.checks++;
      if (hashOf(bound.replicator, bound.entity) === expected) copy.failures = 0;
      else this.fail(copy);
    }
  }

  private fail(copy: Copy): void {
    this.counts.mismatches++;
    const failures = ++copy.failures;
    // What cannot be set right is asked for less and less often.
    if ((failures & (failures - 1)) === 0) this.askForRepair(copy);
    if (failures !== PATIENCE) return;
    const message = `${describe(copy.id)} still differs from the server's after a repair. Spawn it alike at both ends.`;
    this.listeners.onError(new SpallError('net/out-of-step', message));
  }

  /** Hands the bodies back to Rapier. */
  dispose(): void {
    if (this.runtime.physics.isFreed) return;
    for (const copy of [...this.copies.values(), ...this.closed]) for (const body of copy.bodies) letGo(body);
  }
}
