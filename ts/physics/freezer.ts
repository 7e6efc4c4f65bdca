// Settled rubble is made fixed. A sleeping pile costs as little, but Rapier wakes all of it for one touch, and keeps
// all of it awake for one piece that trembles. Frozen pieces wake one by one, just before something reaches them.
import { copyPose, type Pose } from '../base/pose.js';
import { copy, distance, dot, length, normalize, subtract, type Vec3, vec } from '../base/vector.js';
import type { Settings } from '../settings/definitions.js';
import type { Body } from './body.js';
import { type Bounds, BoundsList, cubeAround, localBounds, overlap, placeBounds, reachAlong, sweepBounds } from './bounds.js';
import { collidersOf, poseOf } from './extent.js';
import type { Motion } from './motion.js';
import type { Physics } from './physics.js';
import type { Collider, RigidBody } from './rapier.js';

/** Steps between two looks at what lies still. */
const INTERVAL = 4;
/** Colliders whose neighbors are listed in one look. */
const WORK = 64;
/** A piece that stays within this of one place lies still, in meters. */
const STILL = 0.02;
/** The room that is kept free of frozen pieces around what is not rubble, in meters. */
const BERTH = 0.2;
/** A piece passes a push on while it moves at least this fast, in m/s. */
const CREEP = 0.03;
/** The colliders under frozen pieces that are asked in one step whether they have moved. */
const GROUNDS_ASKED = 4;

/** One loose body. */
interface Rest {
  readonly body: Body;
  /** In a restore, a body may join for a new owner before it leaves for the old. */
  readonly owner: object;
  /** Where it has been since the step `since`. */
  readonly mark: Pose;
  since: number;
  /** At the mark. Worked out when they are first needed. */
  bounds: Bounds | undefined;
  /** It is frozen, or something frozen may lean on it. */
  isWatched: boolean;
  /** The last step in which something that is not rubble may be pushing it, directly or through other pieces. */
  pushedUntil: number;
  mass: number;
  /** The fixed colliders beside it that are not rubble. */
  grounds: Collider[];
}

const POINT = cubeAround(vec(), 0);
const swept = cubeAround(vec(), 0);
const scratch = vec();

export class Freezer {
  /** Ever. */
  thaws = 0;
  private readonly rests = new Map<Body, Rest>();
  /** Those that are frozen, and within `update` those that are about to be. */
  private readonly frozen = new BoundsList<Rest>();
  private readonly grounds = new Map<Collider, Pose>();
  /** Where a hit has landed or a piece has gone. */
  private readonly disturbed: Bounds[] = [];
  private readonly gravity = vec();
  private up = vec();

  constructor(
    private readonly settings: Readonly<Settings>,
    private readonly physics: Physics<unknown>,
  ) {}

  get count(): number {
    return this.frozen.items.length;
  }

  add(body: Body, owner: object): void {
    body.isRubble = true;
    const [mark, since] = [copyPose(body.pose), this.physics.step];
    this.rests.set(body, {
      body,
      owner,
      mark,
      since,
      bounds: undefined,
      isWatched: false,
      pushedUntil: -1,
      mass: 0,
      grounds: [],
    });
  }

  /** It may be called outside a step, so Rapier is not changed. A body that stays thaws when its colliders change. */
  remove(body: Body, owner: object): void {
    const rest = this.rests.get(body);
    if (rest?.owner !== owner) return;
    this.rests.delete(body);
    body.isRubble = false;
    if (!rest.isWatched) return;
    this.frozen.delete(rest);
    this.disturbed.push(boundsOf(rest));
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
    const { frozen, physics } = this;
    const seconds = isAllowed ? this.settings['lod.freezeAfter'] : 0;
    if (seconds === 0 && this.count === 0) return;
    const { gravity, timestep } = physics.world;
    if (seconds === 0 || distance(gravity, this.gravity) > 0) {
      for (const rest of [...frozen.items]) this.thaw(rest);
      this.up = normalize(subtract(vec(), copy(gravity, this.gravity)));
      return;
    }
    const isLooking = physics.step % INTERVAL === 0;
    const settled = isLooking && this.count < this.rests.size ? this.findSettled(seconds / timestep) : undefined;
    this.watchGrounds();
    this.thawDisturbed();
    if (this.count === 0) return;
    physics.forEachAwake((motion) => this.makeWay(motion, timestep, isLooking));
    if (settled) for (const rest of settled) if (frozen.items.includes(rest)) physics.setFrozen(rest.body, true);
  }

  private findSettled(steps: number): Rest[] {
    const { step } = this.physics;
    const settled: Rest[] = [];
    let work = WORK;
    for (const rest of this.rests.values()) {
      const { body, mark } = rest;
      if (body.isFrozen) continue;
      if (hasMoved(body.pose, mark, STILL)) {
        copyPose(body.pose, mark);
        this.leave(rest);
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
    const near = new Set<Collider>();
    let isFree = rigid.isDynamic() && rigid.isEnabled() && length(this.up) > 0;
    for (const joints of [world.impulseJoints, world.multibodyJoints]) {
      joints.forEachJointHandleAttachedToRigidBody(rigid.handle, () => {
        isFree = false;
      });
    }
    for (const own of collidersOf(rigid)) world.contactPairsWith(own, (other) => other && near.add(other));
    rest.grounds = [];
    for (const other of near) {
      const parent = other.parent();
      const neighbor = parent && rests.get(physics.motionOf(parent).body as Body);
      if (neighbor) this.watch(neighbor);
      else if (parent && !parent.isFixed()) isFree = false;
      else rest.grounds.push(other);
    }
    if (!isFree || near.size === 0) return false;
    for (const ground of rest.grounds) if (!this.grounds.has(ground)) this.grounds.set(ground, poseOf(ground));
    rest.mass = rigid.mass();
    this.watch(rest);
    this.frozen.add(rest, boundsOf(rest));
    return true;
  }

  private watch(rest: Rest): void {
    if (rest.isWatched) return;
    rest.isWatched = true;
    boundsOf(rest);
    rest.body.onReshape = () => {
      this.thaw(rest);
      this.leave(rest);
    };
  }

  /** It is no longer where it was, so nothing can lean on it there. */
  private leave(rest: Rest): void {
    if (rest.isWatched) this.disturbed.push(boundsOf(rest));
    rest.isWatched = false;
    rest.bounds = rest.body.onReshape = undefined;
    rest.since = this.physics.step;
  }

  /** What lies on it thaws too, or it would be pinned. */
  private thaw(first: Rest): void {
    const { frozen, physics, up } = this;
    const thawing = [first];
    for (const rest of thawing) {
      frozen.delete(rest);
      rest.since = physics.step;
      if (!rest.body.isFrozen) continue;
      physics.setFrozen(rest.body, false);
      this.thaws++;
      const below = boundsOf(rest);
      for (const other of frozen.overlapping(below)) {
        const above = boundsOf(other);
        if (dot(subtract(above.center, below.center, scratch), up) > reachAlong(above, up)) thawing.push(other);
      }
    }
  }

  /** A collider that is gone is noticed at once. Those that the game may have moved or disabled are asked in turn. */
  private watchGrounds(): void {
    const { grounds, frozen } = this;
    if (this.count === 0 && grounds.size > 0) grounds.clear();
    let turn = this.physics.step * GROUNDS_ASKED;
    const { size } = grounds;
    grounds.forEach((pose, ground) => {
      const isAsked = turn++ % size < GROUNDS_ASKED;
      if (ground.isValid() && !(isAsked && (!ground.isEnabled() || hasMoved(poseOf(ground), pose, 0)))) return;
      grounds.delete(ground);
      for (const rest of frozen.items.filter((one) => one.grounds.includes(ground))) this.thaw(rest);
    });
  }

  /** Rubble thaws only what it would set moving. Anything else thaws all that is near, and so does what it pushes. */
  private makeWay({ rigid, body, before }: Motion, timestep: number, isLooking: boolean): void {
    const { step } = this.physics;
    const own = this.rests.get(body as Body);
    const isPushing = !own || own.pushedUntil >= step;
    const [speed, spin, wakeSpeed] = [length(before.linear), length(before.angular), this.settings['lod.wakeSpeed']];
    if (speed + spin <= (isPushing ? CREEP : wakeSpeed) && !(isPushing && isLooking)) return;
    const local = localBounds(rigid);
    const turning = spin * length(local.half);
    // A piece of mass M gives one of mass m at least v·M/(M+m).
    const heaviest = isPushing ? Infinity : rigid.mass() * ((speed + turning) / wakeSpeed - 1);
    placeBounds(local, body?.pose ?? poseOf(rigid), (own ? 0 : BERTH) + turning * timestep, swept);
    sweepBounds(swept, before.linear, 2 * timestep);
    for (const rest of this.frozen.overlapping(swept)) if (rest.mass < heaviest) this.thaw(rest);
    // A fast piece needs no help to get through.
    if (!isPushing || !isLooking || (own && (speed < CREEP || speed > 4 * wakeSpeed))) return;
    for (const rest of this.rests.values()) {
      if (rest.body.isFrozen || !overlap(swept, boundsOf(rest))) continue;
      const isAhead = !own || dot(subtract(boundsOf(rest).center, swept.center, scratch), before.linear) > 0;
      if (isAhead && rest !== own) rest.pushedUntil = step + INTERVAL;
    }
  }
}

function boundsOf(rest: Rest): Bounds {
  const rigid = rest.bounds ? undefined : rest.body.live;
  rest.bounds ??= placeBounds(rigid ? localBounds(rigid) : POINT, rest.mark, STILL);
  return rest.bounds;
}

/** A turn counts by how far it takes a point half a meter out. */
function hasMoved({ position, rotation: a }: Pose, from: Pose, allowed: number): boolean {
  const b = from.rotation;
  const chord = (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2 + (a.w - b.w) ** 2;
  return distance(position, from.position) + Math.sqrt(chord) > allowed;
}
