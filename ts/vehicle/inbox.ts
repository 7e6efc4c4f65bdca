import { Budget } from '../base/budget.js';
import type { Outcome } from '../runtime/entity.js';
import { serverDecides } from '../runtime/replication.js';
import type { Objection } from '../runtime/saving.js';
import { Crashes } from './crashes.js';
import type { Deformable } from './deformable.js';
import type { Report } from './report.js';

/** The calls and collisions that wait for one body's next commit, and the order in which that takes them. */
export class Inbox {
  readonly crashes: Crashes;
  /** Reports that were over the body's budget. */
  dropped = 0;
  private reports: Report[] = [];
  private readonly budget = new Budget();
  private readonly calls: (() => void)[] = [];
  private readonly aftermath: (() => void)[] = [];
  private restoration: { bytes: Uint8Array; verdict: Objection } | undefined;
  private wantsRepair = false;

  constructor(private readonly car: Deformable) {
    this.crashes = new Crashes(car);
  }

  get hasCalls(): boolean {
    const isWaiting = this.wantsRepair || this.restoration !== undefined || this.calls.length > 0;
    return isWaiting || this.reports.some(({ cause }) => cause === 'hit');
  }

  get pendingReports(): number {
    return this.reports.length + this.crashes.pendingCount;
  }

  report(report: Report): Outcome {
    const { car } = this;
    const { runtime, time } = car.system;
    if (!car.plan.dents) return { accepted: false, reason: 'profile.dents is off for this body.' };
    if (runtime.isClient && !runtime.link?.isOwned(car)) return serverDecides();
    if (!this.budget.take(runtime.settings['dents.maxReportsPerSecond'], time)) {
      this.dropped++;
      return { accepted: false, reason: 'The body has had all the hits that dents.maxReportsPerSecond allows.' };
    }
    this.reports.push(report);
    car.hasMail = true;
    return { accepted: true };
  }

  /** On a server, what the owner reported. Returns false if a repair or a restore beats it. */
  queueReported(report: Report): boolean {
    this.car.hasMail = true;
    return this.car.plan.dents && !this.wantsRepair && !this.restoration && this.reports.push(report) > 0;
  }

  queueRepair(): void {
    this.wantsRepair = this.car.hasMail = true;
    this.restoration = undefined;
    this.calls.length = this.reports.length = 0;
    this.dropCollisions();
  }

  queueRestore(bytes: Uint8Array, verdict: Objection): void {
    this.restoration = { bytes, verdict };
    this.car.hasMail = true;
  }

  /** Runs `work` in the next commit, after a repair or a restore and before the hits. A later repair drops it. */
  later(work: () => void): void {
    this.calls.push(work);
    this.car.hasMail = true;
  }

  /** Like `later`, for what a collision did. That is no call of the game's, so it does not hold up a save. */
  afterCollision(work: () => void): void {
    this.aftermath.push(work);
    this.car.hasMail = true;
  }

  commit(): void {
    const { car, restoration } = this;
    if (this.wantsRepair) {
      this.wantsRepair = false;
      car.startOver(undefined);
      car.system.runtime.events.emit('repair', { entity: car });
    }
    this.restoration = undefined;
    if (restoration && !restoration.verdict()) {
      // What the body ran into before the restore is not part of the saved world.
      this.dropCollisions();
      car.startOver(restoration.bytes);
    }
    for (const work of this.calls.splice(0)) work();
    for (const work of this.aftermath.splice(0)) work();
    this.crashes.settle();
    if (this.reports.length > 0) car.take(this.reports.splice(0));
    car.hasMail = this.calls.length + this.aftermath.length > 0;
  }

  private dropCollisions(): void {
    this.reports = this.reports.filter(({ cause }) => cause === 'hit');
    this.aftermath.length = 0;
    this.crashes.clear();
  }
}
