import { TIME_SLACK } from '../../base/time.js';
import type { Scope } from '../../diagnostics/profiler.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { System } from '../../runtime/system.js';
import { WheelSystem } from '../wheels/system.js';
import { rank } from './ranking.js';
import type { Tire } from './tire.js';

/** A dormant tire is looked at in one frame of so many, in case the game has moved its node alone. */
const DORMANT_FRAMES = 8;

/** The tires that views draw. A view updates it for each frame, so a process with none casts no rays. */
export class TireSystem implements System {
  private readonly tires = new Set<Tire>();
  /** Those that have a place, or are easing back to round. */
  private readonly active = new Set<Tire>();
  private readonly wheels: WheelSystem;
  private readonly scopes: Record<'rank' | 'rays', Scope>;
  private readonly counts = { rays: 0, rankings: 0, levelChanges: 0 };
  private rankedAt = Number.NEGATIVE_INFINITY;
  private updatedAt: number;
  private wasEnabled = true;
  private frames = 0;

  constructor(private readonly runtime: Runtime) {
    const { profiler } = runtime;
    this.wheels = runtime.system(WheelSystem);
    this.updatedAt = this.time;
    this.scopes = { rank: profiler.scope('tires.rank'), rays: profiler.scope('tires.rays') };
    profiler.addCounters('tires', () => {
      const placed = [...this.active].filter(({ level }) => level !== undefined);
      const asleep = placed.filter(({ isAsleep }) => isAsleep).length;
      const easing = this.active.size - placed.length;
      return { wheels: this.tires.size, flexing: placed.length, easing, asleep, ...this.counts };
    });
  }

  get time(): number {
    return this.wheels.time;
  }

  get isRankingDue(): boolean {
    const { settings } = this.runtime;
    const isDue = this.time + TIME_SLACK >= this.rankedAt + settings['tires.updateInterval'];
    return isDue || settings['tires.enabled'] !== this.wasEnabled;
  }

  add(tire: Tire): void {
    this.tires.add(tire);
    tire.wheel.tire = tire;
    this.rankedAt = Number.NEGATIVE_INFINITY;
  }

  remove(tire: Tire): void {
    this.tires.delete(tire);
    this.active.delete(tire);
    if (tire.wheel.tire === tire) tire.wheel.tire = undefined;
  }

  update(): void {
    const { time, runtime, active } = this;
    const { settings } = runtime;
    const seconds = time - this.updatedAt;
    this.updatedAt = time;
    if (runtime.physics.isFreed) return;
    if (this.isRankingDue) this.rerank();
    if (active.size === 0) return;
    this.scopes.rays.begin();
    let turn = this.frames++;
    for (const tire of active) {
      if (!tire.wheel.isAttached) Object.assign(tire, { level: undefined, weight: 0 });
      else if (tire.isDormant && ++turn % DORMANT_FRAMES !== 0) continue;
      // The game may have removed the body since the last step.
      if (tire.wheels.car.body.live) this.counts.rays += tire.update(seconds, settings);
      tire.wheels.flexVersion++;
      if (tire.level === undefined && tire.weight === 0) active.delete(tire);
    }
    this.scopes.rays.end();
  }

  dispose(): void {
    for (const tire of this.tires) this.remove(tire);
  }

  private rerank(): void {
    const { active, counts } = this;
    this.scopes.rank.begin();
    this.rankedAt = this.time;
    this.wasEnabled = this.runtime.settings['tires.enabled'];
    counts.rankings++;
    const places = rank(this.tires, this.runtime, this.time);
    for (const tire of places.keys()) active.add(tire);
    for (const tire of active) {
      if (tire.level !== places.get(tire)) counts.levelChanges++;
      tire.level = places.get(tire);
    }
    this.scopes.rank.end();
  }
}
