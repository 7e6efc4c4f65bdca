import type { Destruction } from '../../destruction.js';
import { Runtime } from '../../runtime/runtime.js';
import type { DeformableBody } from '../api.js';
import { readCar } from '../read-car.js';
import type { SurfaceChoice, SurfaceOptions } from './surfaces.js';
import { WheelSystem } from './system.js';
import type { WheelOptions, Wheels } from './wheels.js';

export type { WheelPose } from './sources.js';
export type { SurfaceOptions } from './surfaces.js';
export type { WheelOptions, WheelState, Wheels } from './wheels.js';

/** Tells Spall of a body's wheels, so that it gets dirty and has rolling effects. */
export function addWheels(car: DeformableBody, options: WheelOptions): Wheels {
  const deformable = readCar(car);
  return deformable.system.runtime.system(WheelSystem).add(deformable, options);
}

/** Says what a collider is to the wheels that stand on it, or, if it is a sensor, in it. `null` takes that back. */
export function setSurface(
  destruction: Destruction,
  collider: { handle: number },
  surface: SurfaceChoice | null,
): void {
  Runtime.of(destruction).system(WheelSystem).surfaces.assign(collider, surface);
}

/** Adds a surface of your own, or changes one. What is left out stays as it was. */
export function defineSurface(destruction: Destruction, name: string, options: SurfaceOptions): void {
  Runtime.of(destruction).system(WheelSystem).surfaces.define(name, options);
}
