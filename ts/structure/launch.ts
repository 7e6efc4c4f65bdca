import { copyPose, type Pose, toWorld } from '../base/pose.js';
import { type Vec3, ZERO } from '../base/vector.js';
import { Body, Drift } from '../physics/body.js';
import type { Piece, Remnant } from './piece.js';

/** Radians a second of tumble, for each meter a second of burst. */
const TUMBLE = 2.5;

/** A piece as single leaves come away from it. It holds for one commit. */
export class Launcher {
  private readonly pose: Pose;
  /** Where each leaf's body begins. */
  private readonly start: Pose;
  private readonly drift: Drift;
  private readonly burst: number;
  /** What the burst comes from. */
  private readonly middle: Vec3;

  constructor(readonly source: Piece) {
    const { entity } = source;
    this.pose = source.pose();
    this.start = copyPose(this.pose);
    this.drift = source.body.captureDrift();
    this.burst = entity.plan.prop?.burst ?? 0;
    this.middle = this.burst ? toWorld(this.pose, entity.whole.centroid) : ZERO;
  }

  /** The body and motion with which one leaf leaves. The body sits at its center of mass. */
  launch(leaf: number): Remnant {
    const { entity } = this.source;
    const { leaves, measure, offset } = entity.hulls.single(leaf, entity.plan.substance.density);
    toWorld(this.pose, measure.centroid, this.start.position);
    const body = new Body('dynamic', this.start);
    body.drift = this.burst ? this.burstOf(this.start.position, leaf) : this.drift;
    body.isCentered = true;
    body.movedAt = entity.system.runtime.physics.step;
    return { entity, body, offset, leaves, measure };
  }

  /** The motion of the whole at a point, with the burst away from the middle and a tumble that goes by the leaf. */
  private burstOf(point: Vec3, leaf: number): Drift {
    const { drift: whole, middle, burst } = this;
    const drift = new Drift();
    const { center, linear, angular } = drift;
    whole.velocityAt(point, linear);
    drift.gravityScale = whole.gravityScale;
    center.x = point.x;
    center.y = point.y;
    center.z = point.z;

    const x = point.x - middle.x;
    const y = point.y - middle.y;
    const z = point.z - middle.z;
    const arm = Math.sqrt(x * x + y * y + z * z);
    const shrink = 1 / (arm || 1);
    linear.x += x * shrink * burst;
    linear.y += (arm > 0 ? y * shrink : 1) * burst;
    linear.z += z * shrink * burst;

    const bits = Math.imul(leaf + 1, 0x9e3779b1);
    const u = 2 * (bits >>> 24) - 255;
    const v = 2 * ((bits >>> 16) & 255) - 255;
    const w = 2 * ((bits >>> 8) & 255) - 255;
    const spin = (TUMBLE * burst) / Math.sqrt(u * u + v * v + w * w);
    angular.x = whole.angular.x + u * spin;
    angular.y = whole.angular.y + v * spin;
    angular.z = whole.angular.z + w * spin;
    return drift;
  }
}
