// What the clients have been told of each entity, and the records that keep them up to date.
import { areEqual } from '../../base/collections.js';
import type { Entity } from '../../runtime/entity.js';
import type { Replicator } from '../../runtime/replication.js';
import type { Runtime } from '../../runtime/runtime.js';
import { hashOf } from '../connection.js';
import { NO_BYTES } from '../wire/diff.js';
import { RecordWriter } from '../wire/records.js';
import { type Mover, Movers } from './movers.js';

/** Hashes in one check. Half of them may go to what changed lately, and the rest take turns. */
const CHECKED_AT_ONCE = 12;
/** The longest that a change waits for the one before it to be paid for, in seconds. */
const LONGEST_WAIT = 0.25;
/** The share of a client's budget that one slot's changes may take, if waiting can keep them to it. */
const SLOT_SHARE = 0.25;
const MOST_GONE = 1024;

/** One feature's state for one entity. */
export class Slot {
  /** What all clients hold. It is empty once a journal has moved them past it. */
  base = NO_BYTES;
  /** The whole state, if it has been written since the last change. */
  state: Uint8Array | undefined;
  movers = new Map<number, Mover>();
  /** No change goes out before this time. */
  dueAt = 0;

  constructor(
    readonly number: number,
    readonly replicator: Replicator,
    readonly entity: Entity,
  ) {}
}

export class Ledger {
  /** This step's records, which every client gets. */
  readonly news = new RecordWriter();
  readonly movers = new Movers();
  readonly slots = new Map<number, Slot>();
  /** Entities that may have changed, come or gone. */
  readonly touched = new Set<Entity>();
  readonly slotsOf = new Map<Entity, Slot[]>();
  /** The IDs of the entities last disposed, oldest first. A client that comes later may have spawned them. */
  readonly gone = new Set<string>();
  /** The bodies of the slots that the last update wrote, which is a measure of its work. */
  bodiesListed = 0;
  private readonly stale = new Set<Slot>();
  /** Changed since they were last checked. */
  private readonly unchecked = new Set<Slot>();
  private turns: Iterator<Slot> = this.slots.values();
  private readonly born: Mover[] = [];
  private readonly rested: Mover[] = [];
  private made = 0;
  private checkedAt = 0;

  constructor(private readonly runtime: Runtime) {
    for (const entity of runtime.entities.all()) this.touched.add(entity);
  }

  /** Writes `news`. */
  update(time: number): void {
    const { news, born, rested } = this;
    news.clear();
    this.bodiesListed = 0;
    if (this.touched.size > 0) this.review(time);
    const due = time - this.checkedAt >= this.runtime.settings['net.checkInterval'] ? this.audit(time) : undefined;
    if (this.stale.size > 0) for (const slot of this.stale) if (time >= slot.dueAt) this.tell(slot, time);
    this.movers.update(this.runtime.physics.moved, time, rested);
    news.poses(born, false);
    news.poses(rested, true);
    born.length = rested.length = 0;
    if (due) for (const slot of due) if (!this.stale.has(slot)) this.check(slot);
  }

  private review(time: number): void {
    const { entities, replicators } = this.runtime;
    for (const entity of this.touched) {
      const isLive = entities.has(entity) && entities.isNamed(entity);
      const holders = isLive ? replicators.filter((replicator) => replicator.holds(entity)) : [];
      const old = this.slotsOf.get(entity) ?? [];
      for (const slot of old) {
        if (holders.includes(slot.replicator)) this.stale.add(slot);
        else this.close(slot);
      }
      const slots = holders.map((one) => old.find((slot) => slot.replicator === one) ?? this.open(one, entity, time));
      if (slots.length > 0) this.slotsOf.set(entity, slots);
      else this.slotsOf.delete(entity);
      if (!entities.isNamed(entity)) continue;
      this.noteFate(entity.id);
      // One that came and went within a step has no slot to close, but a client may have spawned it too.
      if (old.length === 0 && this.gone.has(entity.id)) this.news.gone(entity.id);
    }
    this.touched.clear();
  }

  private noteFate(id: string): void {
    const { gone } = this;
    gone.delete(id);
    if (!this.runtime.entities.get(id)) gone.add(id);
    if (gone.size > MOST_GONE) gone.delete(gone.values().next().value as string);
  }

  private open(replicator: Replicator, entity: Entity, time: number): Slot {
    const slot = new Slot(this.made++, replicator, entity);
    this.slots.set(slot.number, slot);
    this.unchecked.add(slot);
    replicator.takeChanges?.(entity);
    slot.base = this.writeOpening(this.news, slot);
    this.listBodies(slot, time);
    return slot;
  }

  private close(slot: Slot): void {
    this.slots.delete(slot.number);
    this.stale.delete(slot);
    this.unchecked.delete(slot);
    for (const mover of slot.movers.values()) this.movers.release(mover);
    this.news.close(slot.number);
  }

  private tell(slot: Slot, time: number): void {
    const { replicator, entity, number } = slot;
    const { news } = this;
    const before = news.writer.length;
    const changes = replicator.takeChanges?.(entity);
    if (!changes) {
      slot.state = replicator.write(entity);
      // A journal's empty base says nothing of what the clients hold.
      if (slot.base === NO_BYTES || !areEqual(slot.base, slot.state)) news.state(number, slot.base, slot.state);
      slot.base = slot.state;
    } else if (changes.length > 0) {
      news.changes(number, changes);
      slot.base = NO_BYTES;
      slot.state = undefined;
    }
    this.listBodies(slot, time);
    this.stale.delete(slot);

    const size = news.writer.length - before;
    if (size === 0) return;
    this.unchecked.add(slot);
    const { settings } = this.runtime;
    const wait = (8 * size) / (1000 * settings['net.kilobitsPerSecond'] * SLOT_SHARE);
    slot.dueAt = time + Math.max(1 / settings['net.sendRate'], Math.min(wait, LONGEST_WAIT)) - 1e-4;
  }

  private listBodies(slot: Slot, time: number): void {
    if (!slot.replicator.bodies) return;
    const [old, added] = [slot.movers, [] as [number, Mover][]];
    slot.movers = new Map();
    for (const { 0: key, 1: body } of slot.replicator.bodies(slot.entity)) {
      if (body.isLent || slot.movers.has(key)) continue;
      const mover = this.movers.hold(body, time);
      slot.movers.set(key, mover);
      if (old.get(key) === mover) continue;
      added.push([key, mover]);
      this.born.push(mover);
    }
    this.bodiesListed += slot.movers.size;
    for (const mover of old.values()) this.movers.release(mover);
    const removed = [...old.keys()].filter((key) => !slot.movers.has(key));
    this.news.bodies(slot.number, removed, added);
  }

  /** Picks the slots to check, and looks again at each, in case something changed it and did not say so. */
  private audit(time: number): Set<Slot> {
    this.checkedAt = time;
    const due = new Set<Slot>();
    for (const slot of this.unchecked) if (due.size < CHECKED_AT_ONCE / 2 && time >= slot.dueAt) due.add(slot);
    while (due.size < Math.min(CHECKED_AT_ONCE, this.slots.size)) {
      const turn = this.turns.next();
      if (turn.done) this.turns = this.slots.values();
      else due.add(turn.value);
    }
    for (const slot of due) {
      if (!slot.replicator.hash && !slot.replicator.takeChanges) this.stale.add(slot);
      for (const mover of slot.movers.values()) {
        mover.body.refresh(this.runtime.physics.step);
        this.movers.watch(mover, time);
      }
    }
    return due;
  }

  private check(slot: Slot): void {
    this.unchecked.delete(slot);
    this.news.check(slot.number, hashOf(slot.replicator, slot.entity, slot.state));
  }

  /** Makes every change go out in the next update, so that whole states can be written after it. */
  hurry(): void {
    for (const slot of this.slots.values()) slot.dueAt = 0;
  }

  /** Has a slot written anew, in case it changed and did not say so. */
  doubt(slot: Slot): void {
    if (!slot.replicator.takeChanges) this.stale.add(slot);
  }

  private writeOpening(records: RecordWriter, slot: Slot): Uint8Array {
    const { replicator, entity } = slot;
    slot.state ??= replicator.write(entity);
    const shape = replicator.shape?.(entity) ?? '';
    records.open(slot.number, { feature: replicator.feature, shape, id: entity.id, bytes: slot.state });
    return slot.state;
  }

  /** All that a client needs of these slots. Call it after `hurry` and `update`. */
  describe(records: RecordWriter, slots: Iterable<Slot>): void {
    const [moving, resting]: Mover[][] = [[], []];
    for (const slot of slots) {
      this.writeOpening(records, slot);
      records.bodies(slot.number, [], [...slot.movers]);
      for (const mover of slot.movers.values()) (mover.isMoving ? moving : resting).push(mover);
    }
    records.poses(moving, false);
    records.poses(resting, true);
  }
}
