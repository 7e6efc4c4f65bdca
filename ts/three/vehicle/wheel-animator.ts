import { type Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { unrotate } from '../../base/pose.js';
import { vec } from '../../base/vector.js';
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
const [turn, spin, velocity, spinning] = [new Quaternion(), new Quaternion(), vec(), vec()];

/** Steers, spins and springs a wheel's nodes as Rapier's controller says. */
export class WheelAnimator {
  private readonly rests: Rest[];
  /** The way that it rolls when its angle grows, in the body's space. */
  private readonly ahead: Vector3;
  private readonly hub = vec();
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

  update(seconds: number): void {
    const { controller, wheel, shape, wheels } = this;
    if (!wheel.isAttached || !controller.isAlive) return;
    const steering = controller.steering(wheel.index);
    const spring = controller.spring(wheel.index);
    const rolled = seconds * this.speed(steering);
    if (Math.abs(rolled) + Math.abs(steering - this.steering) + Math.abs(spring - this.spring) < 1e-4) return;
    if (spring !== this.spring) wheels.source.readHub(wheel.index, this.hub);
    this.steering = steering;
    this.spring = spring;
    this.angle = (this.angle + rolled / shape.radius) % (2 * Math.PI);
    // The model's tire stands where the controller's does, whatever their sizes.
    const rise = this.hub.y - wheel.radius + shape.radius - shape.hub.y;
    for (const { node, position, quaternion, hub, up, kingpin, axle } of this.rests) {
      turn.setFromAxisAngle(kingpin, steering).multiply(spin.setFromAxisAngle(axle, this.angle));
      node.quaternion.multiplyQuaternions(turn, quaternion);
      node.position.subVectors(position, hub).applyQuaternion(turn).add(hub).addScaledVector(up, rise);
    }
  }

  /** Rapier's own angle of a wheel is right only for a car that faces +X. */
  private speed(steering: number): number {
    const { motion, car } = this.wheels;
    const { x, z } = this.ahead;
    const { hub } = this.wheel;
    unrotate(car.body.pose.rotation, motion.after.linear, velocity);
    const yaw = unrotate(car.body.pose.rotation, motion.after.angular, spinning).y;
    const [cosine, sine] = [Math.cos(steering), Math.sin(steering)];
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
