import { copyPose, type Pose } from '../../base/pose.js';
import { distance, length, type Vec3 } from '../../base/vector.js';
import type { Body } from '../body.js';
import type { Collider } from '../rapier.js';
import { type Bounds, localBounds, placeBounds } from './bounds.js';

/** A piece that stays within this of one place lies still, in meters. */
export const STILL = 0.02;

interface Shape extends Bounds {
  readonly mass: number;
  /** From the body's origin, past its bounds however it is turned. */
  readonly reach: number;
}

/** Where one body of rubble lies, and since when. What is dear is worked out when it is first needed. */
export class Rest<Owner = unknown> {
  /** Where it has been since the step `since`. */
  readonly mark: Pose;
  /** It is frozen, or something frozen may lean on it. */
  isWatched = false;
  /** The last step in which something that is not rubble may be pushing it, directly or through other pieces. */
  pushedUntil = -1;
  /** The fixed colliders beside it that are not rubble. */
  grounds: Collider[] | undefined;
  private measured: Shape | undefined;
  private placed: Bounds | undefined;

  constructor(
    readonly body: Body,
    /** In a restore, a body may join for a new owner before it leaves for the old. */
    readonly owner: Owner,
    public since: number,
  ) {
    this.mark = copyPose(body.pose);
  }

  /** In the body's space. */
  get shape(): Shape {
    if (!this.measured) {
      const { center, half } = localBounds(this.body.live);
      this.measured = {
        center,
        half,
        mass: this.body.live?.mass() ?? 0,
        reach: length(center) + 2 * (length(half) + STILL),
      };
    }
    return this.measured;
  }

  /** At the mark. */
  get bounds(): Bounds {
    this.placed ??= placeBounds(this.shape, this.mark, STILL);
    return this.placed;
  }

  /** A quick test that never misses its bounds. */
  mayBeWithin(point: Vec3, reach: number): boolean {
    return distance(point, this.mark.position) <= reach + this.shape.reach;
  }

  startOver(step: number, isReshaped: boolean): void {
    copyPose(this.body.pose, this.mark);
    this.since = step;
    this.isWatched = false;
    this.placed = undefined;
    if (isReshaped) this.measured = undefined;
  }
}

/** A turn counts by how far it takes a point half a meter out. */
export function hasMoved({ position, rotation: a }: Pose, from: Pose, allowed: number): boolean {
  const b = from.rotation;
  const chord = (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2 + (a.w - b.w) ** 2;
  return distance(position, from.position) + Math.sqrt(chord) > allowed;
}
