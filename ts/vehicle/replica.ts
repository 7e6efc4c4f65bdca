// One lattice over the network. Its owner dents it at once and reports the hit, and the server's lattice then wins.
import { Budget } from '../base/budget.js';
import { Reader, Writer } from '../base/bytes.js';
import type { Counters } from '../diagnostics/profiler.js';
import type { Collider } from '../physics/rapier.js';
import type { Replicator, Sender } from '../runtime/replication.js';
import type { Deformable } from './deformable.js';
import type { Follower } from './follower.js';
import type { Report } from './report.js';
import { deepest, isPlausible, readReport, writeReport } from './report-bytes.js';
import type { VehicleSystem } from './system.js';

/** The server's bucket holds this many seconds' worth, since a network delivers in bursts. */
const SERVER_SECONDS = 1.5;
/** A dent that the server has not answered after this many seconds is taken back. */
const PATIENCE = 3;
/** Reports are numbered round and round. */
const NUMBERS = 2 ** 16;

interface Guess {
  readonly number: number;
  readonly report: Report;
  /** Undefined while it waits for its batch. */
  sentAt?: number;
}

export function dentReplicator(system: VehicleSystem): Replicator<Deformable> {
  return {
    feature: 'dents',
    relays: ['dent', 'scrape'],
    holds: (entity) => system.bodies.has(entity as Deformable),
    shape: ({ plan }) => `a lattice of ${plan.resolution.join(' × ')} nodes`,
    write: ({ replica }) => replica.write(),
    read: ({ replica }, bytes, isNews) => replica.read(bytes, isNews),
    hash: ({ replica }) => replica.hash(),
    takeReport: ({ replica }, bytes, sender) => replica.takeReport(bytes, sender),
  };
}

export class Replica implements Follower {
  private readonly counts = { reportsSent: 0, reportsAccepted: 0, reportsRejected: 0 };
  private readonly budget = new Budget(SERVER_SECONDS);
  /** The number of the owner's last report that the server took or rejected. */
  private answered = 0;
  /** On a client: the server's lattice, and the dents of its own that lie on top of it, oldest first. */
  private confirmed: { bytes: Uint8Array; hash: string } | undefined;
  private guesses: Guess[] = [];

  constructor(private readonly car: Deformable) {}

  /** Whether anything that the body runs into in this world dents it. */
  get feelsCollisions(): boolean {
    const { link } = this.car.system.runtime;
    return !link?.isClient || link.isOwned(this.car);
  }

  /**
   * Only one world may count a collision. An owner's counts all but those with rubble, which cannot give way there, so
   * that each brick would be a wall.
   */
  feels(collider: Collider): boolean {
    const { link, physics } = this.car.system.runtime;
    if (!link?.isOwned(this.car)) return !link?.isClient;
    const rigid = collider.parent();
    const body = rigid && physics.motionOf(rigid).body;
    return link.isClient !== (body?.type === 'dynamic' && !body.isLent);
  }

  counters(): Counters {
    const { link } = this.car.system.runtime;
    return link ? { isClientView: Number(link.isClient), ...this.counts } : {};
  }

  write(): Uint8Array {
    const { car, counts } = this;
    const writer = new Writer().whole(car.generation).whole(this.answered);
    return writer.whole(counts.reportsAccepted).whole(counts.reportsRejected).raw(car.lattice.toBytes()).take();
  }

  hash(): string {
    return (this.guesses.length > 0 && this.confirmed?.hash) || this.car.lattice.hash();
  }

  takeReport(bytes: Uint8Array, { peer, isOwner }: Sender): boolean {
    const { car } = this;
    const { runtime, time } = car.system;
    const sent = isOwner ? readReport(bytes, peer) : undefined;
    if (sent) {
      this.answered = sent.number;
      runtime.link?.changed(car);
    }
    const isTaken =
      sent?.generation === car.generation &&
      isPlausible(sent.report, car.plan) &&
      this.budget.take(runtime.settings['dents.maxReportsPerSecond'], time) &&
      car.inbox.queueReported(sent.report);
    this.counts[isTaken ? 'reportsAccepted' : 'reportsRejected']++;
    return isTaken;
  }

  read(state: Uint8Array, isNews: boolean): void {
    const { car } = this;
    const reader = new Reader(state);
    const [generation, answered, reportsAccepted, reportsRejected] = [0, 0, 0, 0].map(() => reader.whole());
    const bytes = reader.raw();
    car.lattice.restore(bytes);
    const isRenewed = generation !== car.generation;
    const answeredCount = 1 + this.guesses.findIndex(({ number }) => number === answered);
    this.guesses = isRenewed || !isNews ? [] : this.guesses.slice(answeredCount);
    this.answered = answered;
    this.confirmed = { bytes, hash: car.lattice.hash() };
    Object.assign(this.counts, { reportsAccepted, reportsRejected });
    this.replay(generation);
    if (isRenewed && isNews) car.system.runtime.events.emit('repair', { entity: car });
  }

  /** The same dents on the same lattice give the same bytes, so nothing pops when the server agrees. */
  private replay(generation: number): void {
    for (const { report } of this.guesses) this.car.mark(report);
    this.car.noteReplaced(generation);
  }

  /** A client is about to apply a report of its own. Returns it as the server will take it. */
  guess(wanted: Report): Report {
    const report = { ...wanted, depth: Math.min(wanted.depth, deepest(wanted, this.car.plan)) };
    this.guesses.push({ number: ((this.guesses.at(-1)?.number ?? this.answered) + 1) % NUMBERS, report });
    return report;
  }

  flush(): void {
    const { car, guesses, confirmed } = this;
    if (guesses.length === 0) return;
    const { runtime, time } = car.system;
    const { link } = runtime;
    if (!link?.isClient) this.guesses = [];
    else if (!link.isOwned(car) || time - (guesses[0].sentAt ?? time) > PATIENCE) {
      this.guesses = [];
      if (confirmed) car.lattice.restore(confirmed.bytes);
      this.replay(car.generation);
    } else {
      const waiting = guesses.filter(({ sentAt }) => sentAt === undefined);
      for (const guess of waiting.slice(0, runtime.settings['dents.maxReportsPerBatch'])) {
        link.report?.(car, 'dents', writeReport({ ...guess, generation: car.generation }));
        guess.sentAt = time;
        this.counts.reportsSent++;
      }
    }
  }
}
