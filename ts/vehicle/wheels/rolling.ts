import type { Runtime } from '../../runtime/runtime.js';
import type { Wheelset } from './wheels.js';

/** Each wheel throws its own particles, and a car has one sound for each surface that it is on. */
export function sendRollingCues({ cues, settings }: Runtime, { list, car }: Wheelset, seconds: number): void {
  const rolling = list.filter(({ surface, speed }) => surface && speed >= settings['feedback.rollingSleepSpeed']);
  for (const wheel of rolling) {
    const { surface, speed, foot, velocity } = wheel;
    if (!surface) continue;
    cues.send({
      event: 'roll',
      substance: surface.name,
      likeness: surface.likeness,
      strength: speed,
      position: foot,
      velocity,
      entity: car,
      key: wheel,
      seconds,
      isSilent: rolling.find((other) => other.surface === surface) !== wheel,
    });
  }
}
