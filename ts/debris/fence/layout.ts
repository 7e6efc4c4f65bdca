import { type Pose, toLocal, toWorld } from '../../base/pose.js';
import { AXIS_NAMES, length, type Vec3, vec } from '../../base/vector.js';
import type { FencePlan } from './options.js';

/** A break rebuilds the collider of this many units at most. */
const TILE_UNITS = 64;

/** Units that stand near each other, and the bounds of their centers. */
export interface Group {
  readonly units: readonly number[];
  readonly min: Vec3;
  readonly max: Vec3;
}

const local = vec();

/** Where a fence's units are. */
export class Layout {
  /** Of each unit's box. */
  readonly boxes: readonly Pose[];
  readonly half: Vec3;
  /** Neighbors in the list are neighbors in the world. */
  readonly groups: Group[] = [];
  private readonly radius: number;

  constructor({ poses, center, half }: FencePlan) {
    this.boxes = poses.map((pose) => ({ position: toWorld(pose, center), rotation: pose.rotation }));
    this.half = half;
    this.radius = length(half);
    this.divide([...poses.keys()]);
  }

  private divide(units: number[]): void {
    const [min, max] = [vec(Infinity, Infinity, Infinity), vec(-Infinity, -Infinity, -Infinity)];
    for (const axis of AXIS_NAMES) {
      for (const unit of units) {
        min[axis] = Math.min(min[axis], this.boxes[unit].position[axis]);
        max[axis] = Math.max(max[axis], this.boxes[unit].position[axis]);
      }
    }
    if (units.length <= TILE_UNITS) {
      this.groups.push({ units, min, max });
      return;
    }
    const axis = AXIS_NAMES.reduce((best, one) => (max[one] - min[one] > max[best] - min[best] ? one : best));
    units.sort((a, b) => this.boxes[a].position[axis] - this.boxes[b].position[axis]);
    const cut = TILE_UNITS * Math.ceil(units.length / TILE_UNITS / 2);
    this.divide(units.slice(0, cut));
    this.divide(units.slice(cut));
  }

  /** 0 inside its box. */
  distanceTo(unit: number, point: Vec3): number {
    toLocal(this.boxes[unit], point, local);
    for (const axis of AXIS_NAMES) local[axis] = Math.max(0, Math.abs(local[axis]) - this.half[axis]);
    return length(local);
  }

  /** The units whose boxes are within `radius` of a point. */
  near(point: Vec3, radius: number): number[] {
    const found: number[] = [];
    const reach = radius + this.radius;
    const { x, y, z } = point;
    for (const { units, min, max } of this.groups) {
      if (x < min.x - reach || x > max.x + reach || z < min.z - reach || z > max.z + reach) continue;
      if (y < min.y - reach || y > max.y + reach) continue;
      for (const unit of units) if (this.distanceTo(unit, point) <= radius) found.push(unit);
    }
    return found;
  }
}
