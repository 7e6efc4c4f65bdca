import { Runtime } from '../runtime/runtime.js';
import type { DeformableBody } from './deformable.js';
import type { CarPart, PartOptions } from './parts/api.js';
import { PartSystem } from './parts/system.js';
import { readCar } from './read-car.js';
import { type DeformableOptions, VehicleSystem } from './system.js';

export type { DeformableBody, DentHit, Ignorable } from './deformable.js';
export type { CarPart, HingeOptions, PartKind, PartOptions, PartState } from './parts/api.js';
export type { Profile } from './profile.js';
export type { DeformableOptions } from './system.js';
export * from './wheels/index.js';

/** Makes a body dent when it is hit. `destruction` is what `createDestruction` returned. */
export function deformable(destruction: { step(): void }, options: DeformableOptions): DeformableBody {
  return Runtime.of(destruction).system(VehicleSystem).add(options);
}

/** Gives a body parts that come loose, swing and tear off. */
export function addParts(car: DeformableBody, parts: readonly PartOptions[]): readonly CarPart[] {
  const target = readCar(car);
  target.system.runtime.system(PartSystem).add(target, parts);
  return target.parts;
}
