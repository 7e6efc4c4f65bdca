import { SpallError } from '../../base/error.js';
import { TIME_SLACK } from '../../base/time.js';
import type { Scope } from '../../diagnostics/profiler.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { System } from '../../runtime/system.js';
import type { Deformable } from '../deformable.js';
import { sendRollingCues } from './rolling.js';
import { Surfaces } from './surfaces.js';
import { type WheelOptions, Wheelset } from './wheels.js';

/** The longest time between looks at one car's wheels, in seconds. */
const LOOK_INTERVAL = 0.1;
/** Slower, in m/s, is only the jitter of a car that stands. */
const LEAST_SPEED = 0.05;

/** Looks at what the cars' wheels roll on, and passes it on to their dirt and their effects. */
export class WheelSystem implements System {
  readonly sets = new Set<Wheelset>();
  readonly surfaces: Surfaces;
  /** Simulated seconds. */
  time = 0;
  private readonly scope: Scope;
  private made = 0;
  private looks = 0;

  constructor(readonly runtime: Runtime) {
    this.surfaces = new Surfaces(runtime);
    this.scope = runtime.profiler.scope('wheels.ground');
    runtime.profiler.addCounters('wheels', () => ({ vehicles: this.sets.size, looks: this.looks }));
  }

  add(car: Deformable, options: WheelOptions): Wheelset {
    this.runtime.physics.assertAlive();
    if (car.wheels) throw new SpallError('wheels/already-added', 'This body has its wheels already.');
    const wheels = new Wheelset(this, car, options);
    // The golden ratio spreads any number of cars over the steps.
    wheels.lookedAt = this.time - LOOK_INTERVAL * ((this.made++ * 0.618) % 1);
    car.wheels = wheels;
    car.followers.push(wheels);
    this.sets.add(wheels);
    return wheels;
  }

  afterStep(): void {
    const { physics, settings } = this.runtime;
    this.time += physics.world.timestep;
    const interval = Math.max(physics.world.timestep, Math.min(LOOK_INTERVAL, settings['dirt.updateInterval']));
    const latest = this.time + TIME_SLACK - interval;
    const leastSpeed = Math.min(LEAST_SPEED, settings['feedback.rollingSleepSpeed']);
    for (const wheels of this.sets) {
      if (wheels.lookedAt > latest) continue;
      const seconds = this.time - wheels.lookedAt;
      wheels.lookedAt = this.time;
      if (!wheels.isSlowerThan(leastSpeed)) this.roll(wheels, seconds, interval);
    }
  }

  private roll(wheels: Wheelset, seconds: number, interval: number): void {
    this.scope.begin();
    this.looks++;
    for (const wheel of wheels.list) {
      wheels.look(wheel);
      if (wheel.speed >= LEAST_SPEED) wheels.car.dirt.expose(wheel, seconds);
    }
    sendRollingCues(this.runtime, wheels, interval);
    this.scope.end();
  }
}
