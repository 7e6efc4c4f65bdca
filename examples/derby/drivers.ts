import { MathUtils } from 'three';
import { ahead, leftward } from '../stage/keys.js';
import type { Car } from './car.js';

export function driveByKeys({ controls }: Car): void {
  controls.throttle = ahead();
  controls.steering = leftward();
}

const [STUCK_STEPS, REVERSE_STEPS] = [40, 100];

/** Returns what to call in each step. The rival rams one car until it is stuck, backs off, and picks the next. */
export function rival(car: Car, cars: readonly Car[]): () => void {
  const others = cars.filter((other) => other !== car);
  let [prey, stuck, reversing] = [cars.indexOf(car), 0, 0];
  return () => {
    const { forward, position, speed, controls } = car;
    const way = others[prey % others.length].position.sub(position);
    const turn = MathUtils.clamp(2 * Math.atan2(forward.z * way.x - forward.x * way.z, forward.dot(way)), -1, 1);
    stuck = Math.abs(speed) < 1.5 && reversing <= 0 ? stuck + 1 : 0;
    if (stuck > STUCK_STEPS) [prey, reversing] = [prey + 1, REVERSE_STEPS];
    const direction = reversing-- > 0 ? -1 : 1;
    Object.assign(controls, { throttle: 0.8 * direction, steering: turn * direction });
  };
}
