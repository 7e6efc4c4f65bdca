import { copyPose } from '../base/pose.js';
import { addScaled, copy, distance, length, subtract, times, type Vec3, vec } from '../base/vector.js';
import type { Body } from '../physics/body.js';
import type { Physics } from '../physics/physics.js';

/** How fast a piece that was sliding or rolling comes to rest, now that nothing rubs on it. In 1/s. */
const DRAG = 8;

interface Fade {
  readonly seconds: number;
  readonly linear: Vec3;
  readonly angular: Vec3;
  /** It was in flight, and falls on. */
  readonly isFlying: boolean;
  readonly onEnd: (() => void) | undefined;
}

/** Bodies that have left Rapier and are still drawn. They are only for show, and touch nothing. */
export class Fades {
  private readonly fading = new Map<Body, Fade>();

  constructor(private readonly physics: Physics<unknown>) {}

  get count(): number {
    return this.fading.size;
  }

  has(body: Body): boolean {
    return this.fading.has(body);
  }

  /** Call it before the body leaves Rapier. One that was never there flies off as it would have. */
  add(body: Body, seconds: number, onEnd: (() => void) | undefined): void {
    this.end(body);
    const { live, drift } = body;
    const fade = { seconds, linear: vec(), angular: vec(), isFlying: !live, onEnd };
    if (live && !live.isSleeping()) {
      const { before, after } = this.physics.motionOf(live);
      const { fall } = this.physics;
      copy(after.linear, fade.linear);
      copy(after.angular, fade.angular);
      fade.isFlying = distance(subtract(after.linear, before.linear), fall) < 0.5 * length(fall);
    } else if (!live && drift) {
      drift.velocityAt(body.pose.position, fade.linear);
      copy(drift.angular, fade.angular);
    }
    body.opacity = 1;
    this.fading.set(body, fade);
  }

  /** Cuts a fade short. */
  end(body: Body): void {
    const fade = this.fading.get(body);
    if (!fade) return;
    this.fading.delete(body);
    body.opacity = 0;
    body.movedAt = this.physics.step;
    fade.onEnd?.();
  }

  /** Cuts the oldest short, until no more than `cap` are left. */
  trim(cap: number): void {
    if (this.fading.size <= cap) return;
    for (const body of this.fading.keys()) if (this.fading.size > cap) this.end(body);
  }

  advance(seconds: number): void {
    if (this.fading.size === 0) return;
    const { gravity } = this.physics.world;
    for (const [body, fade] of this.fading) {
      body.opacity -= seconds / fade.seconds;
      if (body.opacity < 1e-5) this.end(body);
      else this.coast(body, fade, seconds, gravity);
    }
  }

  private coast(body: Body, { linear, angular, isFlying }: Fade, seconds: number, gravity: Vec3): void {
    const { position, rotation: q } = body.pose;
    copyPose(body.pose, body.previous);
    body.movedAt = this.physics.step;
    if (isFlying) addScaled(linear, gravity, seconds, linear);
    else {
      times(linear, 1 / (1 + DRAG * seconds), linear);
      times(angular, 1 / (1 + DRAG * seconds), angular);
    }
    addScaled(position, linear, seconds, position);
    const half = seconds / 2;
    const x = q.x + half * (angular.x * q.w + angular.y * q.z - angular.z * q.y);
    const y = q.y + half * (angular.y * q.w + angular.z * q.x - angular.x * q.z);
    const z = q.z + half * (angular.z * q.w + angular.x * q.y - angular.y * q.x);
    const w = q.w - half * (angular.x * q.x + angular.y * q.y + angular.z * q.z);
    const size = Math.sqrt(x * x + y * y + z * z + w * w);
    q.x = x / size;
    q.y = y / size;
    q.z = z / size;
    q.w = w / size;
  }
}
