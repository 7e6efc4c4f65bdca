import type { Destruction } from '../destruction.js';
import { Runtime } from '../runtime/runtime.js';
import type { DeformableBody } from './api.js';
import type { CarPart, PartOptions } from './parts/api.js';
import { PartSystem } from './parts/system.js';
import { readCar } from './read-car.js';
import { type DeformableOptions, VehicleSystem } from './system.js';
import { type CarWindow, type WindowOptions, Windows } from './windows/windows.js';

export type { DeformableBody, DentHit, Ignorable } from './api.js';
export type { CarPart, HingeOptions, PartKind, PartOptions, PartState } from './parts/api.js';
export type { Profile } from './profile.js';
export type { DeformableOptions } from './system.js';
export * from './wheels/index.js';
export type { CarWindow, WindowOptions } from './windows/windows.js';

/** Makes a body dent when it is hit. */
export function deformable(destruction: Destruction, options: DeformableOptions): DeformableBody {
  return Runtime.of(destruction).system(VehicleSystem).add(options);
}

/** Gives a body parts that come loose, swing and tear off. */
export function addParts(car: DeformableBody, parts: readonly PartOptions[]): readonly CarPart[] {
  const target = readCar(car);
  target.system.runtime.system(PartSystem).add(target, parts);
  return target.parts;
}

/** Gives a body panes of glass that its hits and dents break. Call it after `addParts`. */
export function addWindows(car: DeformableBody, windows: readonly WindowOptions[]): readonly CarWindow[] {
  return new Windows(readCar(car), windows).panes;
}
