import {
  add,
  addScaled,
  copy,
  cross,
  distance,
  dot,
  length,
  set,
  subtract,
  times,
  type Vec3,
  vec,
} from '../base/vector.js';
import type { Body } from './body.js';
import type { Parking } from './parking.js';
import type { RigidBody } from './rapier.js';

/** How far from its center a spinning body is taken to reach, when judging whether it was hit. */
const NOMINAL_RADIUS = 0.5;

export class Velocity {
  readonly linear = vec();
  readonly angular = vec();

  read(rigid: RigidBody): void {
    const linear = rigid.linvel(this.linear);
    const angular = rigid.angvel(this.angular);
    // Rapier 0.19.2 takes no target.
    if (linear === this.linear) return;
    copy(linear, this.linear);
    copy(angular, this.angular);
  }

  clear(): void {
    set(this.linear, 0, 0, 0);
    set(this.angular, 0, 0, 0);
  }

  /** Of the point at `arm` from the center of mass. */
  at(arm: Vec3, out = vec()): Vec3 {
    return add(cross(this.angular, arm, out), this.linear, out);
  }
}

export interface Bulk {
  readonly center: Vec3;
  /** Infinite unless the body is dynamic. */
  readonly mass: number;
}

const scratch = vec();
const UNMOVED = { before: new Velocity(), after: new Velocity() };

/** One Rapier body's velocity on both sides of the last step. The game's bodies have one too. */
export class Motion {
  readonly before = new Velocity();
  readonly after = new Velocity();
  /** Spall's own record of the body, if it made it or was lent it. */
  body?: Body;
  /** The last step whose contacts on this body were read. */
  polledAt = -1;
  /** How much of the last step's change has been given back. */
  undone = 0;
  /** Whether it slept through the last step, or was parked. Both velocities are then 0. */
  isAtRest = false;
  wasAwake = false;
  /** Set for a body that the game may keep awake while it stands still. */
  parking?: Parking;
  private knownBulk: Bulk | undefined;

  constructor(readonly rigid: RigidBody) {}

  /** Once the world has stepped, the speed before a hit is gone. */
  remember(): void {
    if (this.parking?.isLeftAlone()) return;
    this.wasAwake = !this.rigid.isSleeping();
    if (this.wasAwake) this.before.read(this.rigid);
    else if (!this.isAtRest) this.before.clear();
  }

  /** Returns whether the body may have moved. */
  observe(): boolean {
    this.knownBulk = undefined;
    if (this.parking?.hasStayed()) return this.parking.isDue();
    this.undone = 0;
    if (this.wasAwake || !this.rigid.isSleeping()) {
      this.after.read(this.rigid);
      this.isAtRest = false;
      return true;
    }
    if (!this.isAtRest) this.after.clear();
    this.isAtRest = true;
    return false;
  }

  /** As the last step left it. */
  get bulk(): Bulk {
    const { rigid } = this;
    this.knownBulk ??= { center: copy(rigid.worldCom()), mass: rigid.isDynamic() ? rigid.mass() : Infinity };
    return this.knownBulk;
  }

  /** By how much more its velocity changed than resting or falling explains. `fall` is one step of gravity. */
  jolt(fall: Vec3): number {
    const change = subtract(this.after.linear, this.before.linear, scratch);
    const spin = distance(this.after.angular, this.before.angular) * NOMINAL_RADIUS;
    return Math.min(length(change), distance(change, fall)) + spin;
  }

  /** After the step, about the most that a point within `reach` of its center moves against the other. */
  fastestAgainst(other: Motion | undefined, reach: number): number {
    const { linear, angular } = this.after;
    const theirs = (other ?? UNMOVED).after;
    return distance(linear, theirs.linear) + reach * (length(angular) + length(theirs.angular));
  }

  /** About how much the step changed the speed of the two against each other. */
  joltAgainst(other: Motion | undefined): number {
    const { before, after } = other ?? UNMOVED;
    addScaled(subtract(this.after.linear, this.before.linear, scratch), after.linear, -1, scratch);
    const spin = distance(this.after.angular, this.before.angular) + distance(after.angular, before.angular);
    return length(add(scratch, before.linear, scratch)) + spin * NOMINAL_RADIUS;
  }

  /** The velocity that the step's contacts added. */
  pushed(fall: Vec3): Vec3 {
    return addScaled(subtract(this.after.linear, this.before.linear), fall, -this.rigid.gravityScale());
  }

  /** Takes back `share` of what one collision did. `impulse` is that collision's on this body. */
  undo(share: number, impulse: Vec3, fall: Vec3): void {
    const { rigid } = this;
    if (!rigid.isValid() || !rigid.isDynamic()) return;
    const pushed = this.pushed(fall);
    // The body may have hit other things in the same step, and they keep their part of the change.
    const owed = Math.min(1, dot(impulse, impulse) / Math.abs(rigid.mass() * dot(pushed, impulse)));
    const amount = Math.min(share * owed, 1 - this.undone);
    if (!(amount > 0)) return;
    this.undone += amount;
    rigid.setLinvel(addScaled(rigid.linvel(), pushed, -amount), true);
    rigid.setAngvel(add(rigid.angvel(), times(subtract(this.before.angular, this.after.angular), amount)), true);
  }
}
