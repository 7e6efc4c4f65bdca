// The server's part in a step: requests and reports before the commits, and news and poses after the world's step.
import { SpallError } from '../../base/error.js';
import type { Scope } from '../../diagnostics/profiler.js';
import type { Entity } from '../../runtime/entity.js';
import type { Hit } from '../../runtime/hit.js';
import type { Link } from '../../runtime/replication.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Connection, Send, Traffic } from '../connection.js';
import { newSession } from '../wire/envelope.js';
import type { Note } from '../wire/notes.js';
import { RecordWriter } from '../wire/records.js';
import { Echoes } from './echoes.js';
import { Inlet } from './inlet.js';
import { Ledger, type Slot } from './ledger.js';
import { Outlet } from './outlet.js';

/** A client's `impact`, with its defaults filled in. */
export interface ImpactRequest extends Omit<Hit, 'instigator'> {
  /** Who asks. It is the `instigator` of the events that follow. */
  readonly peer: string;
}

/** The shortest time between the snapshots or repairs that one client asks for, in seconds. */
const HELP_INTERVAL = 1;
/** A step that has written the state of this many bodies leaves the poses to the next. */
const BUSY_BODIES = 256;

interface Peer {
  readonly name: string;
  readonly inlet: Inlet;
  readonly outlet: Outlet;
  /** What it has been told that it owns. */
  owned: Set<string>;
  readonly repairs: Set<Slot>;
  wantsSnapshot: boolean;
  helpDueAt: number;
  isFaultTold: boolean;
}

export class ServerLink implements Link {
  readonly isClient = false;
  private readonly peers = new Set<Peer>();
  private readonly owners = new Map<Entity, string>();
  private readonly ledger: Ledger;
  private readonly echoes: Echoes;
  private readonly personal = new RecordWriter();
  private readonly scopes: Record<'receive' | 'changes' | 'send', Scope>;
  private readonly counts = { snapshots: 0, repairs: 0, posesSent: 0, requestsAccepted: 0, requestsRefused: 0 };
  private readonly reports = { reportsAccepted: 0, reportsRejected: 0 };
  private readonly removeCounters: () => void;
  private readonly firstSession = newSession();
  private connections = 0;
  private haveOwnersChanged = false;
  private arePosesPutOff = false;
  /** Simulated seconds. */
  private time = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly authorize: (request: ImpactRequest) => boolean,
    private readonly traffic: Traffic,
  ) {
    const { profiler } = runtime;
    this.ledger = new Ledger(runtime);
    this.echoes = new Echoes(runtime, this.ledger, this.owners);
    this.scopes = {
      receive: profiler.scope('net.receive'),
      changes: profiler.scope('net.changes'),
      send: profiler.scope('net.send'),
    };
    this.removeCounters = profiler.addCounters('net', () => ({
      clients: this.peers.size,
      bodies: this.ledger.movers.count,
      moving: this.ledger.movers.moving.length,
      ...this.counts,
      ...this.reports,
      ...traffic.counts,
    }));
    runtime.link = this;
    runtime.entities.watcher = (entity) => {
      this.changed(entity);
      if (this.owners.has(entity)) this.setOwner(entity, null);
    };
  }

  connect(send: Send, name = `#${this.connections + 1}`): Connection {
    const { settings } = this.runtime;
    const taken = new Set([...this.peers].map((peer) => peer.outlet.seat));
    let seat = 0;
    while (taken.has(seat)) seat++;
    const session = (this.firstSession + this.connections++) % 2 ** 16;
    const peer: Peer = {
      name,
      inlet: new Inlet(name, settings, this.traffic),
      outlet: new Outlet(send, seat, session, settings, this.traffic),
      owned: new Set(),
      repairs: new Set(),
      wantsSnapshot: true,
      helpDueAt: 0,
      isFaultTold: false,
    };
    this.peers.add(peer);
    return {
      receive: (bytes) => {
        if (this.peers.has(peer)) peer.inlet.receive(bytes, this.time);
      },
      dispose: () => void this.peers.delete(peer),
    };
  }

  setOwner(entity: Entity, peer: string | null): void {
    if (peer === null) this.owners.delete(entity);
    else this.owners.set(entity, peer);
    this.haveOwnersChanged = true;
  }

  changed(entity: Entity): void {
    this.ledger.touched.add(entity);
  }

  /** An owner who is away reports nothing, so the server's own collisions count again. */
  isOwned(entity: Entity): boolean {
    const owner = this.owners.get(entity);
    if (owner !== undefined) for (const peer of this.peers) if (peer.name === owner) return true;
    return false;
  }

  beforeCommit(): void {
    this.scopes.receive.begin();
    for (const peer of this.peers) {
      const { notes, fault } = peer.inlet;
      if (notes.length > 0) for (const note of notes.splice(0)) this.act(peer, note);
      if (!fault || peer.isFaultTold) continue;
      peer.isFaultTold = true;
      this.traffic.onError(fault);
    }
    this.scopes.receive.end();
  }

  private act(peer: Peer, note: Note): void {
    if (note.type === 'request') {
      this.counts[this.grant(peer.name, note.hit, note.target) ? 'requestsAccepted' : 'requestsRefused']++;
    } else if (note.type === 'viewer') peer.outlet.viewer = note.position;
    else if (note.type === 'snapshot') peer.wantsSnapshot = true;
    else if (note.type === 'report') {
      const isTaken = this.takeReport(peer.name, this.ledger.slots.get(note.slot), note.bytes);
      this.reports[isTaken ? 'reportsAccepted' : 'reportsRejected']++;
    } else {
      const slot = this.ledger.slots.get(note.slot);
      if (slot) peer.repairs.add(slot);
    }
  }

  private grant(peer: string, { instigator: _, ...asked }: Hit, targetId: string | undefined): boolean {
    const { entities } = this.runtime;
    const target = targetId === undefined ? undefined : entities.get(targetId);
    if (targetId !== undefined && !(target && entities.isNamed(target))) return false;
    try {
      const verdict: unknown = this.authorize({ ...asked, target, peer });
      if (verdict instanceof Promise) throw new Error('it must answer at once, not with a promise');
      if (!verdict) return false;
    } catch (cause) {
      this.traffic.onError(new SpallError('net/authorize-failed', `authorize() failed: ${cause}`, { cause }));
      return false;
    }
    this.runtime.impact({ ...asked, target, instigator: peer });
    return true;
  }

  private takeReport(peer: string, slot: Slot | undefined, bytes: Uint8Array): boolean {
    if (!slot || !this.runtime.entities.has(slot.entity)) return false;
    const sender = { peer, isOwner: this.owners.get(slot.entity) === peer };
    return slot.replicator.takeReport?.(slot.entity, bytes, sender) ?? false;
  }

  afterStep(): void {
    const { ledger, scopes } = this;
    const seconds = this.runtime.physics.world.timestep;
    this.time += seconds;
    scopes.changes.begin();
    for (const peer of this.peers) {
      peer.outlet.earn(seconds);
      if (!this.needsHelp(peer)) continue;
      for (const slot of peer.repairs) ledger.doubt(slot);
      ledger.hurry();
    }
    ledger.update(this.time);
    this.echoes.tell(this.time);
    scopes.changes.end();
    scopes.send.begin();
    const { haveOwnersChanged } = this;
    this.haveOwnersChanged = false;
    this.arePosesPutOff = !this.arePosesPutOff && ledger.bodiesListed >= BUSY_BODIES;
    for (const peer of this.peers) this.sendTo(peer, haveOwnersChanged);
    scopes.send.end();
  }

  private needsHelp({ wantsSnapshot, repairs, helpDueAt }: Peer): boolean {
    return (wantsSnapshot || repairs.size > 0) && this.time >= helpDueAt;
  }

  private sendTo(peer: Peer, haveOwnersChanged: boolean): void {
    const { ledger, personal, time, counts } = this;
    const { outlet, repairs } = peer;
    const needsHelp = this.needsHelp(peer);
    const isSnapshot = needsHelp && peer.wantsSnapshot;
    if (!isSnapshot && ledger.news.writer.length > 0) outlet.sendRecords(ledger.news.writer.view(), false, time);

    personal.clear();
    if (isSnapshot) peer.owned.clear();
    if (isSnapshot || haveOwnersChanged) this.tellOwnership(peer);
    if (needsHelp) {
      const slots = isSnapshot ? ledger.slots.values() : [...repairs].filter((slot) => ledger.slots.has(slot.number));
      ledger.describe(personal, slots);
      if (isSnapshot) for (const id of ledger.gone) personal.gone(id);
      if (isSnapshot) counts.snapshots++;
      else counts.repairs += repairs.size;
      repairs.clear();
      peer.wantsSnapshot = false;
      // Asking again and again must not get a client more than its budget.
      const cost = personal.writer.length / (125 * this.runtime.settings['net.kilobitsPerSecond']);
      peer.helpDueAt = time + Math.max(HELP_INTERVAL, cost);
    }
    if (isSnapshot || personal.writer.length > 0) outlet.sendRecords(personal.writer.view(), isSnapshot, time);
    if (!this.arePosesPutOff) counts.posesSent += outlet.sendPoses(ledger.movers.moving, time);
  }

  private tellOwnership(peer: Peer): void {
    const owned = new Set([...this.owners].flatMap(([entity, owner]) => (owner === peer.name ? [entity.id] : [])));
    for (const id of peer.owned) if (!owned.has(id)) this.personal.owner(id, false);
    for (const id of owned) if (!peer.owned.has(id)) this.personal.owner(id, true);
    peer.owned = owned;
  }

  dispose(): void {
    if (this.runtime.link !== this) return;
    this.runtime.link = this.runtime.entities.watcher = undefined;
    this.peers.clear();
    this.echoes.stop();
    this.removeCounters();
  }
}
