import type { Pose } from '../../base/pose.js';
import { poseOf } from '../extent.js';
import type { Collider } from '../rapier.js';
import { hasMoved } from './rest.js';

/** The colliders that are asked in one step whether they have moved. */
const ASKED = 4;

/** The fixed colliders that frozen rubble lies against. Rapier wakes a sleeper when they go, but not a fixed body. */
export class Grounds {
  private readonly poses = new Map<Collider, Pose>();
  private turn = 0;

  constructor(private readonly onChange: (ground: Collider) => void) {}

  add(ground: Collider): void {
    if (!this.poses.has(ground)) this.poses.set(ground, poseOf(ground));
  }

  clear(): void {
    if (this.poses.size > 0) this.poses.clear();
  }

  /** One that is gone is noticed at once. Those that the game may have moved or disabled are asked in turn. */
  watch(step: number): void {
    this.turn = step * ASKED;
    this.poses.forEach(this.check);
  }

  private readonly check = (pose: Pose, ground: Collider): void => {
    const isAsked = this.turn++ % this.poses.size < ASKED;
    if (ground.isValid() && !(isAsked && (!ground.isEnabled() || hasMoved(poseOf(ground), pose, 0)))) return;
    this.poses.delete(ground);
    this.onChange(ground);
  };
}
