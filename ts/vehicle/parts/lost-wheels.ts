import { centerOf } from '../../base/box.js';
import { identityPose, type Pose } from '../../base/pose.js';
import { distance, vec } from '../../base/vector.js';
import { ControllerReader } from '../../physics/vehicle-controller.js';
import type { Deformable } from '../deformable.js';
import type { Wheel } from '../wheels/wheels.js';
import type { Part } from './part.js';

/** In radii. A wheel that is farther from a part is not that part. */
const MATCHING_DISTANCE = 2;

/** Joins the parts that are wheels to the wheels that the car rolls on. */
export class LostWheels {
  private readonly undo = new Map<Part, () => void>();

  constructor(private readonly car: Deformable) {}

  /** On the car: as high as its suspension holds it. */
  poseOf(part: Part): Pose {
    const [wheel, pose, hub] = [this.wheelOf(part), identityPose(), vec()];
    const source = this.car.wheels?.source;
    if (!wheel || !source?.isAlive) return pose;
    source.readHub(wheel.index, hub);
    pose.position.y = hub.y - wheel.radius - part.plan.box.min.y;
    return pose;
  }

  setAttached(part: Part, isAttached: boolean): void {
    this.undo.get(part)?.();
    this.undo.delete(part);
    const wheel = isAttached ? undefined : this.wheelOf(part);
    if (!wheel) return;
    const source = this.car.wheels?.source;
    const bearAgain = source instanceof ControllerReader ? source.unload(wheel.index) : undefined;
    wheel.isAttached = false;
    this.undo.set(part, () => {
      wheel.isAttached = true;
      bearAgain?.();
    });
  }

  private wheelOf(part: Part): Wheel | undefined {
    const center = centerOf(part.plan.box);
    const wheel = this.car.wheels?.nearest(center);
    return wheel && distance(wheel.hub, center) < MATCHING_DISTANCE * wheel.radius ? wheel : undefined;
  }
}
