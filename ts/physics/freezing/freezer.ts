// Settled rubble is made fixed. A sleeping pile costs as little, but Rapier wakes all of it for one touch, and keeps
// all of it awake for one piece that trembles. Frozen pieces wake one by one, just before something reaches them.
import { copy, distance, dot, length, normalize, subtract, times, type Vec3, vec } from '../../base/vector.js';
import type { Settings } from '../../settings/definitions.js';
import type { Body } from '../body.js';
import { collidersOf, poseOf } from '../extent.js';
import type { Motion } from '../motion.js';
import { nearPairs } from '../pairs.js';
import type { Physics } from '../physics.js';
import type { Collider, RigidBody, WorldApi } from '../rapier.js';
import {
  type Bounds,
  BoundsList,
  cubeAround,
  lastingBounds,
  overlap,
  placeBounds,
  reachAlong,
  sweepBounds,
} from './bounds.js';
import { Grounds } from './grounds.js';
import { hasMoved, Rest, STILL } from './rest.js';

/** Steps between two looks at what lies still. */
const INTERVAL = 4;
/** Colliders whose neighbors are listed in one look. */
const WORK = 48;
/** The room that is kept free of frozen pieces around what is not rubble, in meters. */
const BERTH = 0.2;
/** A piece passes a push on while it moves at least this fast, in m/s. */
const CREEP = 0.03;

const swept = cubeAround(vec(), 0);
const scratch = vec();

export class Freezer<Owner> {
  /** Ever. */
  thaws = 0;
  /** Those that are not frozen. */
  readonly loose = new Map<Body, Rest<Owner>>();
  private readonly rests = new Map<Body, Rest<Owner>>();
  /** Those that are frozen, and within `update` those that are about to be. */
  private readonly frozen = new BoundsList<Rest>();
  private readonly grounds = new Grounds((ground) => {
    for (const rest of this.frozen.items.filter(({ grounds }) => grounds?.includes(ground))) this.thaw(rest);
  });
  /** Where a hit has landed or a piece has gone. */
  private readonly disturbed: Bounds[] = [];
  private readonly gravity = vec();
  private readonly up = vec();
  private timestep = 0;
  private turn = 0;

  constructor(
    private readonly settings: Readonly<Settings>,
    private readonly physics: Physics<unknown>,
  ) {}

  get count(): number {
    return this.frozen.items.length;
  }

  add(body: Body, owner: Owner): void {
    const rest = new Rest(body, owner, this.physics.step);
    this.rests.set(body, rest);
    if (!body.isFrozen) this.loose.set(body, rest);
    body.isRubble = true;
    body.onReshape = () => {
      if (body.isFrozen) this.thaw(rest);
      this.leave(rest, true);
    };
  }

  /** It may be called outside a step, so Rapier is not changed. A body that stays thaws when its colliders change. */
  remove(body: Body, owner: Owner): void {
    const rest = this.rests.get(body);
    if (rest?.owner !== owner) return;
    this.rests.delete(body);
    this.loose.delete(body);
    body.isRubble = false;
    if (body.isFrozen) this.frozen.delete(rest);
    if (rest.isWatched) this.disturbed.push(rest.bounds);
  }

  /** What lies in this sphere thaws before the next commit. */
  disturb(position: Vec3, radius: number): void {
    if (this.count > 0) this.disturbed.push(cubeAround(position, radius));
  }

  thawDisturbed(): void {
    for (let bounds = this.disturbed.pop(); bounds; bounds = this.disturbed.pop()) {
      for (const rest of this.frozen.overlapping(bounds)) this.thaw(rest);
    }
  }

  /** Just before the world's step, once velocities have been noted. */
  update(isAllowed: boolean): void {
    const { frozen, physics, grounds } = this;
    const seconds = isAllowed ? this.settings['lod.freezeAfter'] : 0;
    if (this.count === 0) grounds.clear();
    if (this.count === 0 && (seconds === 0 || this.rests.size === 0)) return;
    const { gravity, timestep } = physics.world;
    this.timestep = timestep;
    if (seconds === 0 || distance(gravity, this.gravity) > 0) {
      for (const rest of [...frozen.items]) this.thaw(rest);
      normalize(times(copy(gravity, this.gravity), -1), this.up);
      return;
    }
    const isLooking = physics.step % INTERVAL === 0 && this.loose.size > 0;
    const settled = isLooking ? this.findSettled(seconds / timestep) : undefined;
    grounds.watch(physics.step);
    this.thawDisturbed();
    this.turn = physics.step;
    if (this.count > 0) physics.forEachAwake(this.makeWay);
    for (const rest of settled ?? []) {
      if (frozen.items.includes(rest) && this.loose.delete(rest.body)) physics.setFrozen(rest.body, true);
    }
  }

  private findSettled(steps: number): Rest[] {
    const { step } = this.physics;
    const settled: Rest[] = [];
    let work = WORK * this.physics.leisure;
    for (const rest of this.loose.values()) {
      const { body } = rest;
      if (hasMoved(body.pose, rest.mark, STILL)) {
        body.isRestored = false;
        this.leave(rest, false);
      } else if (step - rest.since >= steps && work > 0 && body.live) {
        work -= body.live.numColliders();
        if (this.settle(rest, body.live)) settled.push(rest);
        else rest.since = step;
      }
    }
    return settled;
  }

  /** Not if it hangs in the air or on a joint, or lies against something that may move and is not rubble. */
  private settle(rest: Rest, rigid: RigidBody): boolean {
    const { physics, rests } = this;
    const { world } = physics;
    let isFree = rigid.isDynamic() && rigid.isEnabled() && length(this.up) > 0;
    for (const joints of [world.impulseJoints, world.multibodyJoints]) {
      joints.forEachJointHandleAttachedToRigidBody(rigid.handle, () => {
        isFree = false;
      });
    }
    rest.grounds = [];
    const pairs = nearPairs(world, collidersOf(rigid)).flat();
    for (const [own, other] of pairs) {
      const parent = other.parent();
      const neighbor = parent && rests.get(physics.motionOf(parent).body as Body);
      // Its bounds are taken now, since it may be gone by the time that they are needed.
      if (neighbor?.bounds) neighbor.isWatched = true;
      else if (parent && !parent.isFixed()) isFree = false;
      // The bounds of one collider, such as a stretch of fence, may take in rubble that is far from it.
      else if (!rest.grounds.includes(other) && touches(world, own, other)) rest.grounds.push(other);
    }
    if (!isFree || pairs.length === 0) return false;
    for (const ground of rest.grounds) this.grounds.add(ground);
    rest.isWatched = true;
    this.frozen.add(rest, rest.bounds);
    return true;
  }

  /** It is no longer as it was, so nothing can lean on it there. */
  private leave(rest: Rest, isReshaped: boolean): void {
    if (rest.isWatched) this.disturbed.push(rest.bounds);
    rest.startOver(this.physics.step, isReshaped);
  }

  /** What lies on it thaws too, or it would be pinned. */
  private thaw(first: Rest): void {
    const { frozen, physics, up } = this;
    const thawing = [first];
    for (const rest of thawing) {
      frozen.delete(rest);
      rest.since = physics.step;
      if (!rest.body.isFrozen) continue;
      rest.body.isRestored = false;
      physics.setFrozen(rest.body, false);
      const current = this.rests.get(rest.body);
      if (current) this.loose.set(rest.body, current);
      this.thaws++;
      for (const other of frozen.overlapping(rest.bounds)) {
        const rise = dot(subtract(other.bounds.center, rest.bounds.center, scratch), up);
        if (rise > reachAlong(other.bounds, up)) thawing.push(other);
      }
    }
  }

  /** Rubble thaws only what it would set moving. Anything else thaws all that is near, and so does what it pushes. */
  private readonly makeWay = ({ rigid, body, before }: Motion): void => {
    const { physics, timestep } = this;
    const { step } = physics;
    const own = body?.isRubble ? this.rests.get(body) : undefined;
    const isPushing = !own || own.pushedUntil >= step;
    const isLooking = isPushing && step % INTERVAL === 0;
    // Half of the rubble looks ahead in each step.
    if (!isPushing && this.turn++ % 2 === 1) return;
    const speed = length(before.linear);
    const spin = length(before.angular);
    const thawSpeed = this.settings['lod.thawSpeed'];
    if (speed + spin <= (isPushing ? CREEP : thawSpeed) && !isLooking) return;
    const local = own?.shape ?? lastingBounds(rigid);
    const turning = spin * length(local.half);
    // A piece of mass M gives one of mass m at least v·M/(M+m).
    const heaviest = isPushing ? Infinity : own.shape.mass * ((speed + turning) / thawSpeed - 1);
    placeBounds(local, body?.pose ?? poseOf(rigid), (own ? 0 : BERTH) + turning * timestep, swept);
    sweepBounds(swept, before.linear, 3 * timestep);
    for (const rest of this.frozen.overlapping(swept)) if (rest.shape.mass < heaviest) this.thaw(rest);
    // What is fast needs no help to get through.
    if (isLooking && speed < 4 * thawSpeed && (!own || speed > CREEP)) this.passPushOn(own, before.linear);
  };

  private passPushOn(pusher: Rest | undefined, velocity: Vec3): void {
    const reach = length(swept.half);
    for (const rest of this.loose.values()) {
      if (rest === pusher || !rest.mayBeWithin(swept.center, reach) || !overlap(swept, rest.bounds)) continue;
      const isAhead = !pusher || dot(subtract(rest.bounds.center, swept.center, scratch), velocity) > 0;
      if (isAhead) rest.pushedUntil = this.physics.step + INTERVAL;
    }
  }
}

function touches(world: WorldApi, own: Collider, other: Collider): boolean {
  let contacts = 0;
  world.contactPair(own, other, (manifold) => {
    contacts += manifold.numContacts();
  });
  return contacts > 0;
}
