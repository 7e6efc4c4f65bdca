import { TIME_SLACK } from '../../base/time.js';
import type { Vec3 } from '../../base/vector.js';
import { KernelDirt } from '../../kernel/vehicle/dirt.js';
import type { Objection } from '../../runtime/saving.js';
import type { Deformable } from '../deformable.js';
import type { Follower } from '../follower.js';
import type { Wheel } from '../wheels/wheels.js';
import { Exposure } from './exposure.js';
import type { DirtSystem } from './system.js';

/** A journal longer than this many updates would be larger than the grid. */
const MAX_JOURNAL = 32;

/** One body's dirt. It has a grid only while it is dirty. */
export class Dirt implements Follower {
  grid: KernelDirt | undefined;
  /** The mean amount, from 0 to 1. */
  cover = 0;
  /** Rises with each change of the grid. */
  version = 0;
  /** The splashes that clients have not been sent. Undefined if they need the whole grid. */
  journal: Float32Array[] | undefined;
  private readonly exposure = new Exposure();
  private restoration: { bytes: Uint8Array; verdict: Objection } | undefined;
  /** The share that queued washes leave. */
  private kept = 1;
  private updatedAt = Number.NEGATIVE_INFINITY;
  private readonly told = { cover: 0, at: Number.NEGATIVE_INFINITY };

  constructor(
    private readonly system: DirtSystem,
    readonly car: Deformable,
  ) {}

  get hasCalls(): boolean {
    return this.kept < 1 || this.restoration !== undefined;
  }

  amountAt(localPoint: Vec3): number {
    return this.grid?.amountAt(localPoint) ?? 0;
  }

  /** Notes that the wheel has rolled as it does now for `seconds`. */
  expose(wheel: Wheel, seconds: number): void {
    const { surface, speed } = wheel;
    const { settings, link } = this.system.runtime;
    const { dirtScale } = this.car.plan;
    if (!surface || dirtScale === 0 || link?.isClient) return;
    const dose = seconds * Math.min(speed / settings['dirt.referenceSpeed'], settings['dirt.maxSpeedScale']);
    const [deposit, wash] = [dose * surface.deposit * dirtScale, this.grid ? dose * surface.wash : 0];
    if (deposit + wash === 0) return;
    this.exposure.add(wheel, surface, deposit, wash);
    this.system.busy.add(this);
  }

  queueWash(share: number): void {
    this.kept *= 1 - share;
    this.system.busy.add(this);
  }

  queueRestore(bytes: Uint8Array, verdict: Objection): void {
    this.restoration = { bytes, verdict };
    this.system.busy.add(this);
  }

  /** Returns whether anything is left for a later step. */
  commit(time: number): boolean {
    const { restoration, exposure } = this;
    this.restoration = undefined;
    if (restoration && !restoration.verdict()) this.replace(this.gridFrom(restoration.bytes));
    if (this.kept < 1) this.wash();
    if (
      !exposure.isEmpty &&
      time + TIME_SLACK >= this.updatedAt + this.system.runtime.settings['dirt.updateInterval']
    ) {
      this.updatedAt = time;
      this.splash(exposure.take());
    }
    return this.tell(time) || !exposure.isEmpty;
  }

  splash(rows: Float32Array): void {
    this.grid ??= this.emptyGrid();
    this.grid.splash(rows);
    this.system.updates++;
    if (this.journal && this.journal.push(rows) > MAX_JOURNAL) this.journal = undefined;
    this.noteChange();
  }

  private wash(): void {
    this.grid?.wash(1 - this.kept);
    this.kept = 1;
    this.replace(this.grid);
  }

  /** Drops what the wheels have thrown since the last update, too. */
  replace(grid: KernelDirt | undefined): void {
    if (grid !== this.grid) this.grid?.free();
    this.grid = grid;
    this.exposure.clear();
    this.journal = undefined;
    this.noteChange();
  }

  emptyGrid(): KernelDirt {
    const { box, lengthAxis } = this.car.plan;
    return new KernelDirt(box, lengthAxis === 'z');
  }

  /** Throws unless the bytes are sound. */
  gridFrom(bytes: Uint8Array): KernelDirt {
    const grid = this.emptyGrid();
    try {
      grid.restore(bytes);
    } catch (error) {
      grid.free();
      throw error;
    }
    return grid;
  }

  private noteChange(): void {
    this.cover = this.grid?.cover() ?? 0;
    if (this.cover === 0) this.dropGrid();
    else this.system.dirty.add(this);
    this.version++;
    this.car.revision++;
    this.system.busy.add(this);
    this.system.runtime.link?.changed(this.car);
  }

  /** Sends the event if it is due. Returns whether one is waiting for its time. */
  private tell(time: number): boolean {
    const { told, cover } = this;
    const { settings, events } = this.system.runtime;
    const change = cover - told.cover;
    if (change === 0 || Math.abs(change) < settings['dirt.eventThreshold']) return false;
    if (time + TIME_SLACK < told.at + settings['dirt.eventInterval']) return true;
    Object.assign(told, { cover, at: time });
    events.emit('dirt', { entity: this.car, amount: cover, change });
    return false;
  }

  private dropGrid(): void {
    this.grid?.free();
    this.grid = undefined;
    this.system.dirty.delete(this);
  }

  dispose(): void {
    this.dropGrid();
    this.system.busy.delete(this);
  }
}
