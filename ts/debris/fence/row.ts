import { POSITIVE, readNumber } from '../../base/check.js';
import { disposedError } from '../../base/error.js';
import { copyPose, type Pose } from '../../base/pose.js';
import type { KernelAsset } from '../../kernel/asset.js';
import type { Entity, Outcome } from '../../runtime/entity.js';
import { serverDecides } from '../../runtime/replication.js';
import { Timers } from '../../runtime/timers.js';
import type { Instance } from '../../structure/instance.js';
import { DEFAULT_FRAGMENT_MASS, healthAfter, IS_BROKEN, NO_FRAGMENTS } from '../../structure/props/rules.js';
import { ScaledHulls } from '../../structure/scaled-hulls.js';
import { Layout } from './layout.js';
import type { FencePlan } from './options.js';
import type { FenceSystem } from './system.js';
import { Tile } from './tile.js';

/** Many copies of one prop that stand still. A unit is known by its number, and its part ID is that number as text. */
export interface Fence extends Entity {
  readonly kind: 'fence';
  readonly count: number;
  poseOf(unit: number): Pose;
  /** As of the last step. 0 once the unit is broken. */
  healthOf(unit: number): number;
  /** The numbers of the broken units, in order. */
  brokenUnits(): number[];
  /** The unit breaks at the next step if this takes the last of its health. */
  damage(unit: number, amount: number, instigator?: unknown): Outcome;
  /** At the next step the unit is whole again, and its fragments are gone. With no unit, all are. */
  respawn(unit?: number): Outcome;
}

/** What a view hears of a fence. */
export interface RowWatcher {
  changed(unit: number): void;
  shattered(fragments: Instance): void;
}

export class Row implements Fence {
  readonly kind = 'fence';
  readonly layout: Layout;
  readonly tiles: readonly Tile[];
  readonly tileOf: Tile[];
  /** The health that each damaged unit has lost: infinite if it is broken. */
  readonly taken = new Map<number, number>();
  /** The fragments of broken units, while any are left. */
  readonly rubble = new Map<number, Instance>();
  readonly respawns = new Timers<number>();
  readonly unitMass: number;
  watcher: RowWatcher | undefined;
  /** The game's calls that wait for the next step. */
  calls = 0;
  isDisposed = false;

  constructor(
    readonly system: FenceSystem,
    readonly id: string,
    readonly asset: KernelAsset,
    readonly plan: FencePlan,
    public userData: unknown,
  ) {
    this.layout = new Layout(plan);
    this.tiles = this.layout.groups.map(({ units }) => new Tile(this, units));
    this.tileOf = new Array(this.count);
    for (const tile of this.tiles) for (const unit of tile.units) this.tileOf[unit] = tile;
    const { scale, substance, prop } = plan.unit;
    const { volume } = asset.measure(Uint32Array.from(asset.leaves.keys()), scale, substance.density);
    this.unitMass = (prop?.mass ?? volume * substance.density) || DEFAULT_FRAGMENT_MASS * asset.leaves.length;
    ScaledHulls.of(asset, scale).fragmentWeights(plan.unit.substance.density);
  }

  get count(): number {
    return this.plan.poses.length;
  }

  get substanceName(): string {
    return this.plan.unit.substance.name;
  }

  get canBreak(): boolean {
    return this.asset.leaves.length > 1 && !this.isDisposed;
  }

  isBroken(unit: number): boolean {
    return this.taken.get(unit) === Infinity;
  }

  poseOf(unit: number): Pose {
    return copyPose(this.plan.poses[this.readUnit(unit)]);
  }

  healthOf(unit: number): number {
    return healthAfter(this.plan.rules, this.taken.get(this.readUnit(unit)) ?? 0);
  }

  brokenUnits(): number[] {
    return [...this.alive().taken.keys()].filter((unit) => this.isBroken(unit)).sort((a, b) => a - b);
  }

  damage(unit: number, amount: number, instigator?: unknown): Outcome {
    this.readUnit(unit);
    readNumber('amount', amount, POSITIVE);
    if (this.system.runtime.isClient) return serverDecides();
    if (!this.canBreak || this.isBroken(unit))
      return { accepted: false, reason: this.canBreak ? IS_BROKEN : NO_FRAGMENTS };
    this.calls++;
    this.system.queueHarm(this, unit, amount, { instigator });
    return { accepted: true };
  }

  respawn(unit?: number): Outcome {
    if (unit !== undefined) this.readUnit(unit);
    if (this.alive().system.runtime.isClient) return serverDecides();
    this.calls++;
    this.system.queue(this, (changes) => {
      for (const one of unit === undefined ? [...this.taken.keys()] : [unit]) changes.set(one, 0);
    });
    return { accepted: true };
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.system.remove(this);
  }

  private readUnit(unit: number): number {
    return readNumber('The unit', unit, { min: 0, max: this.alive().count - 1, integer: true });
  }

  private alive(): this {
    if (this.isDisposed) throw disposedError('This fence');
    return this;
  }
}
