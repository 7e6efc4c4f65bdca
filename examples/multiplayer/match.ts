// One match as the server runs it: plain Node, with no renderer and no transport.

import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction } from 'spall';
import { createServer } from 'spall/net';
import { CARS, createArena, isShell, spawnBuildings } from './arena.js';
import { ServerCar } from './server-car.js';

/** A slow machine slows the match down, rather than falling further behind. */
const MAX_STEPS_AT_ONCE = 4;

export class Match {
  readonly world = createArena();
  readonly destruction = createDestruction({ rapier: RAPIER, world: this.world });
  readonly server = createServer(this.destruction, { authorize: isShell });
  readonly cars: ServerCar[];
  private buildings = spawnBuildings(this.destruction);
  /** In steps. */
  private owed = 0;

  constructor(carCount: number) {
    const { world, destruction } = this;
    this.cars = CARS.slice(0, carCount).map(({ place }, at) => new ServerCar(world, destruction, `car-${at}`, place));
  }

  advance(seconds: number): void {
    this.owed = Math.min(this.owed + seconds / this.world.timestep, MAX_STEPS_AT_ONCE);
    for (; this.owed >= 1; this.owed--) this.step();
  }

  step(): void {
    for (const car of this.cars) car.drive(this.world.timestep);
    this.destruction.step();
  }

  /** The pages need do nothing: an entity that comes back in the same step takes the place of the old one. */
  reset(): void {
    for (const building of Object.values(this.buildings)) building.dispose();
    this.buildings = spawnBuildings(this.destruction);
    for (const car of this.cars) car.reset();
  }

  dispose(): void {
    this.destruction.dispose();
    this.world.free();
  }
}
