// Finds where a part can start without being inside something.
import { compose, identityPose, invert, type Pose, toWorld } from '../../base/pose.js';
import { addScaled, distance, length, type Vec3, vec, vecAt } from '../../base/vector.js';
import type { Body } from '../../physics/body.js';
import { collidersOf } from '../../physics/extent.js';
import { Probe } from '../../physics/probe.js';
import type { Collider } from '../../physics/rapier.js';
import { boxOfPoints, centerOf, overlap, sizeOf } from '../boxes.js';
import type { Deformable } from '../deformable.js';
import type { Parts } from './parts.js';

/** Shares of the body's length by which a torn part may be lifted off the ground, and moved out of its own car. */
const LIFTS = [0, 0.004, 0.012];
const SHIFTS = [0, 0.005, 0.015, 0.03, 0.045];

export function movedPoints(points: Float32Array, pose: Pose): Float32Array {
  const moved = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    const { x, y, z } = toWorld(pose, vecAt(points, at));
    moved.set([x, y, z], at);
  }
  return moved;
}

export class Room {
  private readonly probe: Probe;

  constructor(
    private readonly parts: Parts,
    private readonly hull: Float32Array,
  ) {
    this.probe = new Probe(parts.system.runtime.physics, hull, parts.collisionGroups);
  }

  /** A pose in the world at or near `home`, which is on the car. Undefined if something else is in the way. */
  find(home: Pose, outward: Vec3 | undefined): Pose | undefined {
    const { car, length: unit } = this.parts;
    const poseAt = (lift: number, shift: number): Pose => {
      const position = addScaled(addScaled(home.position, vec(0, 1, 0), lift * unit), outward ?? vec(), shift * unit);
      return compose(car.body.pose, { ...identityPose(), position });
    };
    const lift = (outward ? LIFTS : [0]).find((one) => this.isFree(poseAt(one, 0)));
    if (lift === undefined) return undefined;
    for (const shift of outward ? SHIFTS : []) {
      const pose = poseAt(lift, shift);
      if (shift > 0 && !this.isFree(pose)) break;
      if (!this.touches(car, pose) && this.siblingsAt(pose).length === 0) return pose;
    }
    return poseAt(lift, 0);
  }

  /** The bodies of the car's parts that it would overlap. */
  siblingsAt(pose: Pose): Body[] {
    return this.parts.list.flatMap(({ away }) => {
      const isOther = away && !away.isRemoved && away.hull !== this.hull;
      return isOther && away.colliders.some((collider) => this.probe.meets(collider, pose)) ? [away.body] : [];
    });
  }

  /** Of all but its own car and the parts of that, which would hold each other up for good. */
  private isFree(pose: Pose): boolean {
    const { car, system } = this.parts;
    const { step, owners } = system.runtime.physics;
    const isForeign = (collider: Collider): boolean => owners.get(collider)?.entity !== car;
    if (!car.body.live || this.probe.meetsWorld(pose, car.body.live, isForeign)) return false;
    if (system.newColliders.some((collider) => isForeign(collider) && this.probe.meets(collider, pose))) return false;
    for (const other of car.system.bodies) {
      if (other !== car && other.blocks.changedAt === step && this.touches(other, pose)) return false;
    }
    return true;
  }

  /** It asks the colliders themselves, so that it knows of those made in this step. */
  touches(car: Deformable, pose: Pose): boolean {
    const rigid = car.body.live;
    const box = boxOfPoints(movedPoints(this.hull, compose(invert(car.body.pose), pose)));
    const reach = length(sizeOf(box)) + length(sizeOf(car.plan.box));
    if (!rigid || distance(centerOf(box), centerOf(car.plan.box)) > reach) return false;
    const isNear = new Map<Collider | undefined, boolean>();
    for (const { collider, hull } of car.blocks.list) {
      isNear.set(collider, isNear.get(collider) || overlap(box, boxOfPoints(hull.points)));
    }
    return collidersOf(rigid).some((collider) => isNear.get(collider) !== false && this.probe.meets(collider, pose));
  }
}
