// Rapier's vehicle controller keeps a car awake for good. One that has stood still for as long as Rapier takes to put
// a body to sleep is treated as asleep, and asked only what tells that it has been set going or moved.
import { copyPose, identityPose, type Pose } from '../base/pose.js';
import { dot, vec } from '../base/vector.js';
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
  private readonly place = identityPose();
  private stillSteps = 0;

  /** `phase`, from 0 to 1, spreads the bodies' turns over the steps. */
  constructor(
    private readonly body: Body,
    private readonly motion: Motion,
    private readonly phase: number,
  ) {}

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
    const position = rigid.translation(scratch.position);
    const rotation = this.stillSteps % TURN_STEPS === 0 ? rigid.rotation(scratch.rotation) : this.place.rotation;
    if (!this.isAt(position, rotation)) this.leave();
    return body.isParked;
  }

  /** Whether it is its turn to count as awake, so that what lies on it and what the game has changed are noticed. */
  isDue(): boolean {
    if (++this.stillSteps % STILL_STEPS !== Math.floor(this.phase * STILL_STEPS)) return false;
    if (this.motion.rigid.isSleeping()) this.leave();
    return this.body.isParked;
  }

  /** After a step in which it was awake. */
  watch(): void {
    const { body, motion } = this;
    if (body.isParked) return;
    if (!this.isAt(body.pose.position, body.pose.rotation)) {
      copyPose(body.pose, this.place);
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

  private isAt(p: Pose['position'], q: Pose['rotation']): boolean {
    const { position, rotation } = this.place;
    const shift = Math.abs(p.x - position.x) + Math.abs(p.y - position.y) + Math.abs(p.z - position.z);
    const turn = Math.abs(q.x - rotation.x) + Math.abs(q.y - rotation.y) + Math.abs(q.z - rotation.z);
    return shift < STILL_SHIFT && turn + Math.abs(q.w - rotation.w) < STILL_TURN;
  }
}
