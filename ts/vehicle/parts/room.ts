// Finds where a part can start without being inside something. Boxes rule out what they can before Rapier is asked.
import { type Box, boxOfPoints, centerOf, overlap, sizeOf } from '../../base/box.js';
import { compose, invert, type Pose, rotate, toWorld } from '../../base/pose.js';
import { addScaled, distance, length, set, type Vec3, vec } from '../../base/vector.js';
import type { Body } from '../../physics/body.js';
import { blockBoxOf, collidersOf } from '../../physics/extent.js';
import { Probe } from '../../physics/probe.js';
import type { Collider } from '../../physics/rapier.js';
import type { Deformable } from '../deformable.js';
import type { PartBody } from './part-body.js';
import type { Parts } from './parts.js';

export interface Place {
  readonly pose: Pose;
  /** Whether it is known to be clear of its own car and that one's parts. */
  readonly isClear: boolean;
}

/** Shares of the body's length by which a torn part may be lifted off the ground, and moved out of its own car. */
const LIFTS = [0, 0.004, 0.012];
const SHIFTS = [0, 0.005, 0.015, 0.03, 0.045];
const UP = vec(0, 1, 0);
const point = vec();
const boxes = new WeakMap<Float32Array, Box>();

function boxOf(points: Float32Array): Box {
  const box = boxes.get(points) ?? boxOfPoints(points);
  boxes.set(points, box);
  return box;
}

export function movedPoints(points: Float32Array, pose: Pose): Float32Array {
  const moved = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    toWorld(pose, set(point, points[at], points[at + 1], points[at + 2]), point);
    moved[at] = point.x;
    moved[at + 1] = point.y;
    moved[at + 2] = point.z;
  }
  return moved;
}

export class Room {
  readonly probe: Probe;

  constructor(
    private readonly parts: Parts,
    private readonly hull: Float32Array,
  ) {
    this.probe = new Probe(parts.system.runtime.physics, hull);
  }

  /**
   * In the world, at or near `home`, which is on the car. It moves only if it has an `outward`. Undefined if something
   * else is in the way. `isCutOut` says that the blocks have just been built around it.
   */
  find(home: Pose, outward: Vec3 | undefined, isCutOut: boolean): Place | undefined {
    const { car, length: unit } = this.parts;
    const away = outward ? rotate(home.rotation, outward) : UP;
    const poseAt = (lift: number, shift: number): Pose => {
      const position = addScaled(addScaled(home.position, UP, lift * unit), away, shift * unit);
      return compose(car.body.pose, { position, rotation: home.rotation });
    };
    const lift = (outward ? LIFTS : [0]).find((one) => this.isFree(poseAt(one, 0)));
    if (lift === undefined) return undefined;
    for (const shift of outward ? SHIFTS : []) {
      const pose = poseAt(lift, shift);
      if (shift > 0 && !this.isFree(pose)) break;
      const isInCar = this.touches(car, pose, isCutOut && lift + shift === 0);
      if (!isInCar && this.siblingsAt(pose).length === 0) return { pose, isClear: true };
    }
    return { pose: poseAt(lift, 0), isClear: false };
  }

  /** The bodies of the car's parts that it would overlap. */
  siblingsAt(pose: Pose): Body[] {
    return this.parts.list.flatMap(({ away }) => (away && this.meetsPart(away, pose) ? [away.body] : []));
  }

  private meetsPart({ isRemoved, hull, body, colliders }: PartBody, pose: Pose): boolean {
    if (isRemoved || hull === this.hull || !this.mayReach(boxOf(hull), body.pose, pose)) return false;
    if (!overlap(this.boxIn(body.pose, pose), boxOf(hull))) return false;
    return colliders.some((collider) => this.probe.meets(collider, pose));
  }

  /** By the balls around the two boxes. `box` is in `frame`. */
  private mayReach(box: Box, frame: Pose, pose: Pose): boolean {
    const own = boxOf(this.hull);
    const apart = distance(toWorld(frame, centerOf(box)), toWorld(pose, centerOf(own)));
    return 2 * apart <= distance(box.min, box.max) + distance(own.min, own.max);
  }

  private boxIn(frame: Pose, pose: Pose): Box {
    return boxOfPoints(this.hull, compose(invert(frame), pose));
  }

  /** Of all but its own car and the parts of that, which would hold each other up for good. */
  private isFree(pose: Pose): boolean {
    const { car, system, collisionGroups } = this.parts;
    const { step, owners } = system.runtime.physics;
    const isForeign = (collider: Collider): boolean => owners.get(collider)?.entity !== car;
    if (!car.body.live || this.probe.meetsWorld(pose, car.body.live, collisionGroups, isForeign)) return false;
    if (system.newBodies.some((away) => away.entity !== car && this.meetsPart(away, pose))) return false;
    for (const other of car.system.bodies) {
      if (other !== car && other.blocks.changedAt === step && this.touches(other, pose)) return false;
    }
    return true;
  }

  /** It asks the colliders themselves, so that it knows of those made in this step. */
  touches(car: Deformable, pose: Pose, skipsBlocks = false): boolean {
    const rigid = car.body.live;
    const box = this.boxIn(car.body.pose, pose);
    const reach = length(sizeOf(box)) + length(sizeOf(car.plan.box));
    if (!rigid || distance(centerOf(box), centerOf(car.plan.box)) > reach) return false;
    const [center, size] = [centerOf(box), sizeOf(box)];
    const isFar = (block: readonly number[] | undefined): boolean =>
      block !== undefined &&
      (skipsBlocks ||
        Math.abs(block[0] - center.x) > block[3] + size.x / 2 ||
        Math.abs(block[1] - center.y) > block[4] + size.y / 2 ||
        Math.abs(block[2] - center.z) > block[5] + size.z / 2);
    return collidersOf(rigid).some((collider) => !isFar(blockBoxOf(collider)) && this.probe.meets(collider, pose));
  }
}
