import { invalid } from '../base/check.js';
import type { DeformableBody } from './api.js';
import { Deformable } from './deformable.js';

export function readCar(car: DeformableBody): Deformable {
  if (!(car instanceof Deformable)) throw invalid('The car', 'what deformable() returned', car);
  car.system.runtime.physics.assertAlive();
  return car.alive();
}
