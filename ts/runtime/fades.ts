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

  /** Call it while the body is still in Rapier. A body that is fading already starts anew. */
  add(body: Body, seconds: number, cap: number, onEnd: (() => void) | undefined): void {
    this.end(body);
    const { live } = body;
    const { fall } = this.physics;
    const motion = live?.isSleeping() === false ? this.physics.motionOf(live) : undefined;
    const [linear, angular] = motion ? [copy(motion.after.linear), copy(motion.after.angular)] : [vec(), vec()];
    const isFlying = !!motion && distance(subtract(linear, motion.before.linear), fall) < 0.5 * length(fall);
    body.opacity = 1;
    this.fading.set(body, { seconds, linear, angular, isFlying, onEnd });
    for (const oldest of this.fading.keys()) {
      if (this.fading.size <= Math.max(1, cap)) break;
      this.end(oldest);
    }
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
