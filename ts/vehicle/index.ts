import { Runtime } from '../runtime/runtime.js';
import type { DeformableBody } from './deformable.js';
import { type DeformableOptions, VehicleSystem } from './system.js';

export type { DeformableBody, DentHit, Ignorable } from './deformable.js';
export type { Profile } from './profile.js';
export type { DeformableOptions } from './system.js';

/** Makes a body dent when it is hit. `destruction` is what `createDestruction` returned. */
export function deformable(destruction: { step(): void }, options: DeformableOptions): DeformableBody {
  return Runtime.of(destruction).system(VehicleSystem).add(options);
}
