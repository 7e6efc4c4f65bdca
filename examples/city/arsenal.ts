// What the show and the visitor break the city with.
import { Vector3 } from 'three';
import type { Level } from '../stage/level.js';
import { throwBall } from '../stage/weapons.js';
import { BALL_RADIUS, type Crane } from './crane.js';
import { explode } from './effects.js';
import type { Windows } from './windows.js';

const SHOT = { radius: 0.45, mass: 900, speed: 60 };
const SHOT_STEPS = 180;

export class Arsenal {
  constructor(
    private readonly level: Level,
    private readonly windows: Windows,
    private readonly crane: Crane,
  ) {
    level.actions.add(() => {
      if (!crane.ball.isSleeping()) windows.breakNear(new Vector3().copy(crane.ball.translation()), BALL_RADIUS);
    });
  }

  swing(point: Vector3): void {
    this.crane.swingAt(point);
  }

  shoot(from: Vector3, point: Vector3): void {
    const { level, windows } = this;
    const shot = throwBall(level, SHOT, from, point);
    let steps = 0;
    level.actions.add(function fly() {
      if (++steps === SHOT_STEPS) level.actions.delete(fly);
      windows.breakNear(new Vector3().copy(shot.translation()), SHOT.radius, new Vector3().copy(shot.linvel()));
    });
  }

  /** A `size` of 1 takes out a room. */
  blast(position: Vector3, size = 1): void {
    const { destruction } = this.level;
    const radius = 3.2 * Math.cbrt(size);
    destruction.impact({ position, radius, energy: 450_000 * size, impulse: 35_000 * size });
    this.windows.breakNear(position, 1.8 * radius);
    explode(this.level, position, radius);
  }
}
