import { type Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { type Vec3, vec } from '../../base/vector.js';
import type { ControllerReader } from '../../physics/vehicle-controller.js';
import type { Wheel, Wheelset } from '../../vehicle/wheels/wheels.js';
import type { WheelShape } from './wheel-shapes.js';

/** One of a wheel's nodes as it was handed over. All is in its parent's space, where `up` is a meter long. */
interface Rest {
  node: Object3D;
  position: Vector3;
  quaternion: Quaternion;
  hub: Vector3;
  up: Vector3;
  /** Turning about these goes the same way as in the body's space, even under a mirrored parent. */
  kingpin: Vector3;
  axle: Vector3;
}

const UP = new Vector3(0, 1, 0);
/** A smaller change, in meters or radians, is not drawn. */
const UNSEEN = 1e-4;
const [turn, steer, hubNow] = [new Quaternion(), new Quaternion(), vec()];

/** Steers, spins and springs a wheel's nodes as Rapier's controller says. */
export class WheelAnimator {
  private readonly rests: Rest[];
  /** The way that it rolls when its angle grows, in the body's space. */
  private readonly ahead: Vector3;
  private rise = 0;
  private angle = 0;
  private steering = Number.NaN;
  private spring = Number.NaN;

  constructor(
    private readonly wheels: Wheelset,
    private readonly controller: ControllerReader,
    private readonly wheel: Wheel,
    private readonly shape: WheelShape,
  ) {
    this.ahead = new Vector3().crossVectors(shape.axle, UP).normalize();
    this.rests = shape.nodes.map((node, index) => restOf(node, shape.placements[index], shape));
  }

  /** The car's `velocity` and its rate of turning, `yaw`, are in its own space. */
  update(seconds: number, velocity: Vec3, yaw: number): void {
    const { controller, wheel, shape, wheels } = this;
    if (!wheel.isAttached || !controller.isAlive) return;
    const steering = controller.steering(wheel.index);
    if (steering === this.steering && wheels.motion.isAtRest) return;
    const spring = controller.spring(wheel.index);
    const rolled = seconds * this.speed(steering, velocity, yaw);
    if (Math.abs(rolled) + Math.abs(steering - this.steering) + Math.abs(spring - this.spring) < UNSEEN) return;
    if (!(Math.abs(spring - this.spring) < UNSEEN / 2)) {
      wheels.source.readHub(wheel.index, hubNow);
      // The model's tire stands where the controller's does, whatever their sizes.
      this.rise = hubNow.y - wheel.radius + shape.radius - shape.hub.y;
      this.spring = spring;
    }
    this.steering = steering;
    this.angle = (this.angle + rolled / shape.radius) % (2 * Math.PI);
    for (const { node, position, quaternion, hub, up, kingpin, axle } of this.rests) {
      turn.setFromAxisAngle(axle, this.angle);
      if (steering !== 0) turn.premultiply(steer.setFromAxisAngle(kingpin, steering));
      node.quaternion.multiplyQuaternions(turn, quaternion);
      node.position.subVectors(position, hub).applyQuaternion(turn).add(hub).addScaledVector(up, this.rise);
    }
  }

  /** Rapier's own angle of a wheel is right only for a car that faces +X. */
  private speed(steering: number, velocity: Vec3, yaw: number): number {
    const { x, z } = this.ahead;
    const { hub } = this.wheel;
    const cosine = Math.cos(steering);
    const sine = Math.sin(steering);
    return (velocity.x + yaw * hub.z) * (x * cosine + z * sine) + (velocity.z - yaw * hub.x) * (z * cosine - x * sine);
  }

  dispose(): void {
    for (const { node, position, quaternion } of this.rests) {
      node.position.copy(position);
      node.quaternion.copy(quaternion);
    }
  }
}

function restOf(node: Object3D, toBody: Matrix4, shape: WheelShape): Rest {
  const toParent = node.matrix.clone().multiply(toBody.clone().invert());
  const hub = shape.hub.clone().applyMatrix4(toParent);
  const handedness = Math.sign(toParent.determinant());
  return {
    node,
    position: node.position.clone(),
    quaternion: node.quaternion.clone(),
    hub,
    up: shape.hub.clone().add(UP).applyMatrix4(toParent).sub(hub),
    kingpin: UP.clone().transformDirection(toParent).multiplyScalar(handedness),
    axle: shape.axle.clone().transformDirection(toParent).multiplyScalar(handedness),
  };
}
