// Where a car's wheels are and what they stand on, from Rapier's vehicle controller or from the game.
import { invalid, isObject, readNumber, readOptionalNumber, readVector } from '../../base/check.js';
import { rotate, toWorld } from '../../base/pose.js';
import { copy, type Vec3, type Vec3Like, vec } from '../../base/vector.js';
import { castAtGround, type RayFilter } from '../../physics/ground.js';
import type { Collider } from '../../physics/rapier.js';
import type { Deformable } from '../deformable.js';

/** One wheel of a game that has its own suspension. Keep the object, and change it as the wheel moves. */
export interface WheelPose {
  /** Its center, in the body's space. */
  localPosition: Vec3Like;
  radius: number;
  /** Of its tread, in m/s, for a wheel that spins or locks. Default: its speed over the ground. */
  speed?: number;
}

export interface WheelSource {
  readonly count: number;
  /** False once the game has freed it. */
  readonly isAlive: boolean;
  radius(wheel: number): number;
  /** In the body's space. */
  readHub(wheel: number, out: Vec3): void;
  /** Follows `readHub`. */
  ground(wheel: number, hub: Vec3): Collider | undefined;
  treadSpeed?(wheel: number): number | undefined;
}

export const MAX_WHEELS = 64;
const RADIUS = { above: 0, max: 1000 };
/** In radii. A wheel that is this near the ground stands on it. */
const GROUND_REACH = 1.35;
const DOWN = vec(0, -1, 0);
const ray = { origin: vec(), dir: vec() };

export class PoseReader implements WheelSource {
  readonly isAlive = true;
  readonly count: number;
  private readonly poses: WheelPose[];

  constructor(
    poses: readonly WheelPose[],
    private readonly car: Deformable,
    private readonly filter: RayFilter,
  ) {
    if (!Array.isArray(poses)) throw invalid('poses', 'an array with an object for each wheel', poses);
    this.poses = Array.from(poses, (pose, wheel) => {
      if (!isObject(pose as unknown)) throw invalid(`poses[${wheel}]`, 'an object', pose);
      readVector(`poses[${wheel}].localPosition`, pose.localPosition);
      readNumber(`poses[${wheel}].radius`, pose.radius, RADIUS);
      readOptionalNumber(`poses[${wheel}].speed`, pose.speed);
      return pose;
    });
    this.count = poses.length;
  }

  radius(wheel: number): number {
    return this.poses[wheel].radius;
  }

  readHub(wheel: number, out: Vec3): void {
    copy(readVector("A wheel's localPosition", this.poses[wheel].localPosition), out);
  }

  ground(wheel: number, hub: Vec3): Collider | undefined {
    const { body, system } = this.car;
    toWorld(body.pose, hub, ray.origin);
    rotate(body.pose.rotation, DOWN, ray.dir);
    return castAtGround(system.runtime.physics.world, ray, GROUND_REACH * this.radius(wheel), this.filter)?.collider;
  }

  treadSpeed(wheel: number): number | undefined {
    return readOptionalNumber("A wheel's speed", this.poses[wheel].speed);
  }
}
