import { checkOptions, readBoolean, readNumber, readOptionalNumber } from '../../base/check.js';
import { disposedError, SpallError } from '../../base/error.js';
import { toWorld, unrotate } from '../../base/pose.js';
import { distance, length, set, subtract, type Vec3, vec } from '../../base/vector.js';
import type { RayFilter } from '../../physics/ground.js';
import type { Motion } from '../../physics/motion.js';
import type { Collider, RigidBody } from '../../physics/rapier.js';
import { ControllerReader, type VehicleController } from '../../physics/vehicle-controller.js';
import type { Deformable } from '../deformable.js';
import type { Follower } from '../follower.js';
import type { Tire } from '../tires/tire.js';
import { MAX_WHEELS, PoseReader, type WheelPose, type WheelSource } from './sources.js';
import type { Surface } from './surfaces.js';
import type { WheelSystem } from './system.js';

export interface WheelOptions {
  /** Rapier's vehicle controller, with its wheels added. You go on updating it. */
  controller?: VehicleController;
  /** In place of a controller. */
  poses?: readonly WheelPose[];
  /** Whether the player drives it, so that its tires always flex. */
  player?: boolean;
  /** Rapier's interaction groups for the rays that look for the ground. Default: all. */
  collisionGroups?: number;
}

export interface WheelState {
  /** What it stands on: `'road'` unless `setSurface` said otherwise, and undefined in the air. */
  surface: string | undefined;
  /** Of its tread, in m/s. */
  speed: number;
  /** Its tire's level of detail, from 0, the finest, to 2. Undefined while it has no place in the budget. */
  level: number | undefined;
  /** How far its tire is pressed in, in meters. */
  deflection: number;
  /** Whether it has a place, and is too still to need rays. */
  isAsleep: boolean;
}

/** A car's wheels, in the order of the controller or the poses. */
export interface Wheels {
  readonly count: number;
  /** Whether the player drives it. */
  player: boolean;
  state(wheel: number): WheelState;
}

/** What was last found of one wheel. */
export class Wheel {
  /** In the body's space. */
  readonly hub = vec();
  /** The way that it travels, in the body's space: level, and of length 1. */
  readonly heading = vec(1, 0, 0);
  /** In the world: the foot of the tire, and how fast it goes over the ground. */
  readonly foot = vec();
  readonly velocity = vec();
  speed = 0;
  surface: Surface | undefined;
  /** A wheel that is torn off throws no dirt, and does not flex. */
  isAttached = true;
  tire: Tire | undefined;

  constructor(
    readonly index: number,
    readonly radius: number,
  ) {}
}

export const WHEELSET_OPTIONS = ['controller', 'poses', 'player', 'collisionGroups'] as const;

/** The foot is taken this many radii below the hub: just off the ground, and so inside a puddle's sensor. */
const FOOT = 0.95;
const [scratch, center] = [vec(), vec()];

export class Wheelset implements Wheels, Follower {
  readonly list: Wheel[];
  readonly controller: VehicleController | undefined;
  readonly source: WheelSource;
  readonly filter: RayFilter;
  /** When its wheels were last looked at, in simulated seconds. */
  lookedAt = 0;
  /** When a view last had them on screen. */
  seenAt = Number.NEGATIVE_INFINITY;
  /** Rises whenever one of its tires may have changed its shape. */
  flexVersion = 0;
  readonly motion: Motion;
  private isPlayer: boolean;

  constructor(
    readonly system: WheelSystem,
    readonly car: Deformable,
    options: WheelOptions,
  ) {
    checkOptions('addWheels()', options, WHEELSET_OPTIONS);
    const { controller, poses } = options;
    if ((controller === undefined) === (poses === undefined)) {
      throw new SpallError('options/invalid', 'Wheels need either a controller or poses, and not both.');
    }
    const body = car.body.live;
    if (!body) throw new SpallError('physics/unknown-body', 'The body is not in this Rapier world.');
    const groups = { min: -(2 ** 31), max: 2 ** 32 - 1, integer: true };
    this.filter = {
      body,
      collisionGroups: readOptionalNumber('collisionGroups', options.collisionGroups, groups),
      isOwn: (collider) => car.isOwnPart(collider),
    };
    this.isPlayer = readBoolean('player', options.player ?? false);
    this.motion = system.runtime.physics.motionOf(body);
    this.controller = controller;
    this.source =
      poses === undefined
        ? new ControllerReader(controller as VehicleController, body)
        : new PoseReader(poses, car, this.filter);
    const { count } = this.source;
    if (count < 1 || count > MAX_WHEELS) {
      throw new SpallError('wheels/count', `A car needs from 1 to ${MAX_WHEELS} wheels, but this one has ${count}.`);
    }
    this.list = Array.from({ length: count }, (_, index) => {
      const wheel = new Wheel(index, readNumber(`Wheel ${index}'s radius`, this.source.radius(index), { above: 0 }));
      this.source.readHub(index, wheel.hub);
      return wheel;
    });
  }

  get count(): number {
    return this.list.length;
  }

  get player(): boolean {
    return this.isPlayer;
  }

  set player(isPlayer: boolean) {
    this.isPlayer = readBoolean('player', isPlayer);
  }

  state(index: number): WheelState {
    if (this.car.isDisposed) throw disposedError('This deformable body');
    this.system.runtime.physics.assertAlive();
    const wheel = this.list[readNumber('The wheel', index, { min: 0, max: this.count - 1, integer: true })];
    this.look(wheel);
    const { surface, speed, tire } = wheel;
    const flex = { level: tire?.level, deflection: tire?.deflection ?? 0, isAsleep: tire?.isAsleep ?? false };
    return { surface: surface?.name, speed, ...flex };
  }

  /** The wheel whose hub is nearest to a point in the body's space. */
  nearest(point: Vec3): Wheel {
    return this.list.reduce((best, wheel) => (distance(wheel.hub, point) < distance(best.hub, point) ? wheel : best));
  }

  /** Whether no tread can be faster than `speed`, which is known with no call into Rapier. */
  isSlowerThan(speed: number): boolean {
    const { source, motion, list } = this;
    for (let index = 0; !this.controller && index < list.length; index++) if (source.treadSpeed?.(index)) return false;
    if (motion.isAtRest) return speed > 0;
    return length(motion.after.linear) + length(motion.after.angular) * length(list[0].hub) < speed;
  }

  /** Its load, as a share of what it bears when the car stands still. */
  loadOn({ index }: Wheel): number {
    const { source, car, count } = this;
    if (!(source instanceof ControllerReader) || !source.isAlive || !car.body.isDynamic) return 1;
    const weight = car.mass * length(this.system.runtime.physics.world.gravity);
    // The force is 0 until the controller's first update.
    return (weight > 0 && (source.force(index) * count) / weight) || 1;
  }

  /** Brings one wheel's record up to date. */
  look(wheel: Wheel): void {
    const { source, car } = this;
    const { index, hub, foot, velocity, heading } = wheel;
    const rigid = car.body.live;
    wheel.surface = undefined;
    wheel.speed = 0;
    if (!wheel.isAttached || !source.isAlive || !rigid) return;
    source.readHub(index, hub);
    toWorld(car.body.pose, set(foot, hub.x, hub.y - FOOT * wheel.radius, hub.z), foot);
    const ground = source.ground(index, hub);
    wheel.surface = this.system.surfaces.at(foot, ground);

    this.velocityAt(rigid, foot, velocity);
    if (ground) this.takeOffGroundVelocity(ground, wheel);
    const { x, z } = unrotate(car.body.pose.rotation, velocity, scratch);
    const overGround = Math.sqrt(x * x + z * z);
    const tread = source.treadSpeed?.(index);
    wheel.speed = Math.abs(tread ?? overGround);
    if (overGround > 0.1 * wheel.speed) set(heading, x / overGround, 0, z / overGround);
    else if (tread) set(heading, 0, 0, 0)[car.plan.lengthAxis] = Math.sign(tread);
  }

  /** A car that stands on a ferry is not rolling. */
  private takeOffGroundVelocity(ground: Collider, { foot, velocity }: Wheel): void {
    const carrier = ground.parent();
    if (carrier && !carrier.isFixed()) subtract(velocity, this.velocityAt(carrier, foot, scratch), velocity);
  }

  private velocityAt(rigid: RigidBody, point: Vec3, out: Vec3): Vec3 {
    const { after } = this.system.runtime.physics.motionOf(rigid);
    return after.at(subtract(point, rigid.worldCom(center), center), out);
  }

  dispose(): void {
    this.system.sets.delete(this);
  }
}
