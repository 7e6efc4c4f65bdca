import { addScaled, copy, cross, distance, dot, normalize, subtract, type Vec3, vec } from '../../base/vector.js';
import type { Settings } from '../../settings/definitions.js';
import type { Wheel, Wheelset } from '../wheels/wheels.js';
import { COSINES, Fan, PROFILE_SIZE, type WheelFrame } from './fan.js';

/** What draws a tire. */
export interface Mount {
  readonly radius: number;
  readonly rimRadius: number;
  /** Writes where it is drawn now. The directions may have any length. */
  locate(hub: Vec3, axle: Vec3, down: Vec3): void;
}

const EASE_SECONDS = 0.25;
/** Shares of the sidewall's height: how far the car's own weight presses it in, and how far anything can. */
const RESTING_SQUASH = 0.24;
const MAX_SQUASH = 0.72;
const MAX_LOAD = 2.2;
/** In radii. A tire settles on ground that is this far below it, and rides up over what is this far into it. */
const SETTLING_GAP = 0.1;
const MAX_LIFT = 0.5;

/** In meters and radians. */
const STIR = 2e-4;
const DOZING_UPDATES = 10;

const scratch = vec();

/** How one tire lies on the ground. It is cosmetic, and nothing in the physics depends on it. */
export class Tire {
  /** Undefined while it has no place in the budget. */
  level: number | undefined;
  /** From 0, round, to 1. */
  weight = 0;
  /** How far the whole wheel is drawn below its node, in radii. Negative over a curb that would reach the rim. */
  drop = 0;
  /** From the viewer, at the last ranking. */
  distance = 0;
  isAsleep = false;
  readonly frame: WheelFrame = { hub: vec(), down: vec(0, -1, 0), ahead: vec(1, 0, 0), axle: vec(0, 0, 1) };
  readonly fan: Fan;
  /** How far it was from its last cast at the last update, and for how many updates that has held. */
  private drift = 0;
  private stillUpdates = 0;
  /** As things were at the last cast. */
  private readonly last = { hub: vec(), down: vec(), axle: vec(), level: -1, drop: 0, squash: 0 };

  constructor(
    readonly wheels: Wheelset,
    readonly wheel: Wheel,
    readonly mount: Mount,
  ) {
    this.fan = new Fan(wheels.system.runtime.physics.world, wheels.filter, this.frame, mount.radius);
  }

  get deflection(): number {
    return this.weight * this.last.squash * this.mount.radius;
  }

  /** It has not stirred for a while, on a car that is at rest and is not the player's. */
  get isDormant(): boolean {
    const { wheels } = this;
    return (
      this.stillUpdates > DOZING_UPDATES && wheels.motion.isAtRest && this.level === this.last.level && !wheels.player
    );
  }

  /** Returns how many rays it cast. */
  update(seconds: number, settings: Readonly<Settings>): number {
    const { level, frame, last } = this;
    const change = ((level === undefined ? -1 : 1) * seconds) / EASE_SECONDS;
    this.weight = Math.max(0, Math.min(1, this.weight + change));
    this.locate();
    // Between directions this near, the distance is the angle.
    const turn = Math.max(distance(frame.axle, last.axle), distance(frame.down, last.down));
    const shift = distance(frame.hub, last.hub);
    const isStill = shift <= settings['tires.sleepDistance'] && turn <= settings['tires.sleepAngle'];
    this.isAsleep = level === last.level && isStill;
    const hasStirred = !this.isAsleep || this.weight < 1 || Math.abs(shift + turn - this.drift) > STIR;
    this.stillUpdates = hasStirred ? 0 : this.stillUpdates + 1;
    this.drift = shift + turn;
    if (level === undefined) {
      last.level = -1;
      return 0;
    }
    const rays = this.isAsleep ? 0 : this.cast(level);
    // The profile is measured from where the hub was, so a wheel that has crept since still meets the ground.
    this.drop = last.drop - dot(subtract(frame.hub, last.hub, scratch), frame.down) / this.mount.radius;
    return rays;
  }

  /** How far it is drawn below the point that the profile was measured from, in radii. */
  get sink(): number {
    return this.last.drop;
  }

  private locate(): void {
    const { hub, axle, down, ahead } = this.frame;
    this.mount.locate(hub, axle, down);
    normalize(axle, axle);
    normalize(addScaled(down, axle, -dot(down, axle), down), down);
    cross(axle, down, ahead);
  }

  private cast(level: number): number {
    const { frame, last } = this;
    const rays = this.fan.cast(level);
    copy(frame.hub, last.hub);
    copy(frame.down, last.down);
    copy(frame.axle, last.axle);
    last.level = level;
    this.settle();
    return rays;
  }

  /** Physics holds a wheel at its full radius from the ground, so it is let down by as much as its load would. */
  private settle(): void {
    const { fan, last, mount } = this;
    const sidewall = 1 - mount.rimRadius / mount.radius;
    let overlap = Number.NEGATIVE_INFINITY;
    let room = Number.POSITIVE_INFINITY;
    for (let at = 0; at < PROFILE_SIZE; at++) {
      overlap = Math.max(overlap, 1 - fan.profile[at]);
      room = Math.min(room, (MAX_SQUASH * sidewall - 1 + fan.profile[at]) / COSINES[at]);
    }
    const wanted = RESTING_SQUASH * sidewall * Math.min(MAX_LOAD, this.wheels.loadOn(this.wheel));
    const nearness = Math.max(0, Math.min(1, 2 + overlap / SETTLING_GAP));
    last.drop = Math.max(-MAX_LIFT, Math.min(room, nearness * Math.max(0, wanted - overlap)));
    last.squash = 0;
    for (let at = 0; at < PROFILE_SIZE; at++) {
      last.squash = Math.max(
        last.squash,
        Math.min(MAX_SQUASH * sidewall, 1 - fan.profile[at] + last.drop * COSINES[at]),
      );
    }
  }
}
