import { MathUtils } from 'three';
import type { Car } from './car.js';

const pressed = new Set<string>();
addEventListener('keydown', ({ code }) => pressed.add(code));
addEventListener('keyup', ({ code }) => pressed.delete(code));
addEventListener('blur', () => pressed.clear());

const held = (...codes: string[]): number => Number(codes.some((code) => pressed.has(code)));

export function driveByKeys({ controls }: Car): void {
  controls.throttle = held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown');
  controls.steering = held('KeyA', 'ArrowLeft') - held('KeyD', 'ArrowRight');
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
