// The parts of Rapier's types that only stand-ins use.
import type { Quat, Vec3 } from '../../base/vector.js';
import type { Collider, RigidBody, Shape } from '../rapier.js';

export interface TypedShape extends Shape {
  readonly type: number;
  readonly vertices?: Float32Array;
  readonly shapes?: TypedShape[];
}

export interface FullCollider extends Collider {
  readonly shape: TypedShape;
  halfExtents(): Vec3;
  vertices(): Float32Array;
  translationWrtParent(): Vec3;
  rotationWrtParent(): Quat;
  setMassProperties(mass: number, center: Vec3, inertia: Vec3, frame: Quat): void;
}

export interface FullBody extends RigidBody {
  localCom(): Vec3;
  principalInertia(): Vec3;
  principalInertiaLocalFrame(): Quat;
}
