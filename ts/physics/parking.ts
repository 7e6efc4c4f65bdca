// Rapier's vehicle controller keeps a car awake for good. One that has stood still for as long as Rapier takes to put
// a body to sleep is treated as asleep, and asked only what tells that it has been set going or moved.
import { identityPose } from '../base/pose.js';
import { dot, type Quat, type Vec3, vec } from '../base/vector.js';
import type { Body } from './body.js';
import type { Motion } from './motion.js';

/** It parks after this many steps in one place, and then counts as awake for one step in this many. */
const STILL_STEPS = 30;
/** Nearly all that turns a body also moves it, so its rotation is read only in one step of so many. */
const TURN_STEPS = 4;
/** In meters, and in the parts of a quaternion. */
const [STILL_SHIFT, STILL_TURN] = [5e-4, 1e-4];
/** In m/s. A controller's springs give a car that stands less than this before each step. */
const PUSH_SPEED = 0.3;

const [velocity, scratch] = [vec(), identityPose()];

export class Parking {
  /** Its position and its rotation, in one piece of memory, since most of the cost is in fetching it. */
  private readonly place = Array.from({ length: 7 }, () => Number.NaN);
  private readonly turn: number;
  private stillSteps = 0;

  /** `phase`, from 0 to 1, spreads the bodies' turns over the steps. */
  constructor(
    private readonly body: Body,
    private readonly motion: Motion,
    phase: number,
  ) {
    this.turn = Math.floor(phase * STILL_STEPS);
  }

  /** Before a step. Returns whether it is parked, and the game has not set it going. */
  isLeftAlone(): boolean {
    if (!this.body.isParked) return false;
    const linear = this.motion.rigid.linvel(velocity);
    if (dot(linear, linear) > PUSH_SPEED * PUSH_SPEED) this.leave();
    return this.body.isParked;
  }

  /** After a step. Returns whether it is parked, and still in its place. */
  hasStayed(): boolean {
    const { body, motion } = this;
    if (!body.isParked) return false;
    const { rigid } = motion;
    const hasTurned = this.stillSteps % TURN_STEPS === 0 && !this.faces(rigid.rotation(scratch.rotation));
    if (hasTurned || !this.isAt(rigid.translation(scratch.position))) this.leave();
    return body.isParked;
  }

  /** Whether it is its turn to count as awake, so that what lies on it and what the game has changed are noticed. */
  isDue(): boolean {
    if (++this.stillSteps % STILL_STEPS !== this.turn) return false;
    if (this.motion.rigid.isSleeping()) this.leave();
    return this.body.isParked;
  }

  /** After a step in which it was awake. */
  watch(): void {
    const { body, motion } = this;
    if (body.isParked) return;
    const { position: p, rotation: q } = body.pose;
    if (!this.isAt(p) || !this.faces(q)) {
      const { place } = this;
      place[0] = p.x;
      place[1] = p.y;
      place[2] = p.z;
      place[3] = q.x;
      place[4] = q.y;
      place[5] = q.z;
      place[6] = q.w;
      this.stillSteps = 0;
    } else if (++this.stillSteps >= STILL_STEPS) {
      body.isParked = motion.isAtRest = true;
      motion.before.clear();
      motion.after.clear();
    }
  }

  leave(): void {
    this.body.isParked = false;
    this.stillSteps = 0;
  }

  private isAt({ x, y, z }: Vec3): boolean {
    const { place } = this;
    return Math.abs(x - place[0]) + Math.abs(y - place[1]) + Math.abs(z - place[2]) < STILL_SHIFT;
  }

  private faces({ x, y, z, w }: Quat): boolean {
    const { place } = this;
    return (
      Math.abs(x - place[3]) + Math.abs(y - place[4]) + Math.abs(z - place[5]) + Math.abs(w - place[6]) < STILL_TURN
    );
  }
}
