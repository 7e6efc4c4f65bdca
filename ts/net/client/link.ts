// A client's part in a step: the server's state before the commits, poses before the world's step, and notes after it.
import { Budget } from '../../base/budget.js';
import { Writer } from '../../base/bytes.js';
import { copy, distance, type Vec3 } from '../../base/vector.js';
import type { Scope } from '../../diagnostics/profiler.js';
import type { Entity, Outcome } from '../../runtime/entity.js';
import type { Hit } from '../../runtime/hit.js';
import type { Link } from '../../runtime/replication.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Send, Traffic } from '../connection.js';
import { begin, Kind, MAX_BYTES, newSession, seal } from '../wire/envelope.js';
import { type Note, writeNote } from '../wire/notes.js';
import { type Listeners, Mirror } from './mirror.js';
import { Stream } from './stream.js';

/** Of notes in one message, which leaves room for the envelope. */
const MAX_NOTE_BYTES = MAX_BYTES.fromClient - 16;
/** Seconds between pleas for a snapshot. */
const SNAPSHOT_INTERVAL = 2;
/** The server hears of the viewer when it has moved this many meters, and this many seconds have passed. */
const VIEWER_STEP = 2;
const VIEWER_INTERVAL = 0.5;

const refused = (reason: string): Outcome => ({ accepted: false, reason });

export class ClientLink implements Link {
  readonly isClient = true;
  private readonly mirror: Mirror;
  private readonly stream: Stream;
  private readonly notes: Uint8Array[] = [];
  private readonly requests = new Budget();
  private readonly scopes: Record<'receive' | 'apply' | 'poses' | 'check', Scope>;
  private readonly counts = { requestsSent: 0, reportsSent: 0 };
  private readonly removeCounters: () => void;
  private readonly session = newSession();
  private sequence = 0;
  /** Simulated seconds. */
  private time = 0;
  private snapshotDueAt = 0;
  private viewer: { position: Vec3; dueAt: number; snapshots: number } | undefined;
  private isFaultTold = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly send: Send,
    listeners: Listeners,
    private readonly traffic: Traffic,
  ) {
    const { profiler } = runtime;
    this.mirror = new Mirror(runtime, listeners, ({ number }) => this.note({ type: 'repair', slot: number }));
    this.stream = new Stream(this.mirror, traffic);
    this.scopes = {
      receive: profiler.scope('net.receive'),
      apply: profiler.scope('net.apply'),
      poses: profiler.scope('net.poses'),
      check: profiler.scope('net.check'),
    };
    this.removeCounters = profiler.addCounters('net', () => ({
      snapshots: this.stream.snapshots,
      waiting: this.mirror.waiting.size,
      bodies: this.mirror.tracks.count,
      moving: this.mirror.tracks.moving,
      ...this.mirror.counts,
      ...this.counts,
      ...traffic.counts,
    }));
    runtime.link = this;
    runtime.entities.watcher = (entity) => this.changed(entity);
  }

  receive(bytes: Uint8Array): void {
    if (this.runtime.link !== this) return;
    this.scopes.receive.begin();
    this.stream.receive(bytes);
    this.scopes.receive.end();
  }

  changed(entity: Entity): void {
    this.mirror.review(entity);
  }

  isOwned(entity: Entity): boolean {
    return this.mirror.owned.has(entity.id);
  }

  report(entity: Entity, feature: string, bytes: Uint8Array): void {
    const slot = this.mirror.copyOf(entity, feature)?.number;
    if (slot !== undefined && this.note({ type: 'report', slot, bytes })) this.counts.reportsSent++;
  }

  request(hit: Hit): Outcome {
    const { entities, settings } = this.runtime;
    if (hit.target && !entities.isNamed(hit.target)) return refused('The target has no ID, so the server lacks it.');
    if (!this.requests.take(settings['net.maxRequestsPerSecond'], this.time)) {
      return refused('This client has made all the requests that net.maxRequestsPerSecond allows.');
    }
    if (!this.note({ type: 'request', hit, target: hit.target?.id })) return refused("The target's ID is too long.");
    this.counts.requestsSent++;
    return { accepted: true };
  }

  /** Returns whether it fits in a message. */
  private note(note: Note): boolean {
    const bytes = writeNote(note);
    return bytes.length <= MAX_NOTE_BYTES && this.notes.push(bytes) > 0;
  }

  beforeCommit(): void {
    const { fault } = this.stream;
    if (fault && !this.isFaultTold) {
      this.isFaultTold = true;
      this.traffic.onError(fault);
    }
    this.scopes.apply.begin();
    this.mirror.apply();
    this.scopes.apply.end();
  }

  afterFlush(): void {
    this.scopes.poses.begin();
    this.mirror.attachBodies();
    const { world, moved } = this.runtime.physics;
    this.mirror.tracks.advance(world.timestep, moved);
    this.scopes.poses.end();
  }

  afterStep(): void {
    this.time += this.runtime.physics.world.timestep;
    this.scopes.check.begin();
    this.mirror.check();
    this.scopes.check.end();
    if (this.stream.isBroken && this.time >= this.snapshotDueAt) {
      this.snapshotDueAt = this.time + SNAPSHOT_INTERVAL;
      this.note({ type: 'snapshot' });
    }
    this.noteViewer();
    // The first message may be empty. It tells the server which version this is.
    while (this.notes.length > 0 || this.sequence === 0) this.sendNotes();
  }

  private noteViewer(): void {
    const { viewer, time } = this;
    const [position, { snapshots }] = [this.runtime.viewers.first, this.stream];
    if (!position || (viewer && time < viewer.dueAt)) return;
    if (viewer?.snapshots === snapshots && distance(position, viewer.position) < VIEWER_STEP) return;
    this.viewer = { position: copy(position), dueAt: time + VIEWER_INTERVAL, snapshots };
    this.note({ type: 'viewer', position });
  }

  private sendNotes(): void {
    const writer = begin(new Writer(), Kind.notes)
      .fixed(this.session, 2)
      .whole(this.sequence++);
    const end = writer.length + MAX_NOTE_BYTES;
    let count = 0;
    while (count < this.notes.length && writer.length + this.notes[count].length <= end)
      writer.raw(this.notes[count++]);
    this.notes.splice(0, count);
    this.traffic.send(this.send, seal(writer), true);
  }

  dispose(): void {
    if (this.runtime.link !== this) return;
    this.runtime.link = this.runtime.entities.watcher = undefined;
    this.mirror.dispose();
    this.removeCounters();
  }
}
