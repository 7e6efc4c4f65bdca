// Joints between a body of the game's and one of Spall's. Neither kind lets the two touch.
import { type Vec3, vec, ZERO } from '../base/vector.js';
import type { Physics } from './physics.js';
import type { RigidBody } from './rapier.js';

interface RapierJoint {
  isValid(): boolean;
  setContactsEnabled(isEnabled: boolean): void;
  setAnchor1(anchor: Vec3): void;
  setLimits(min: number, max: number): void;
  configureMotorPosition(angle: number, stiffness: number, damping: number): void;
}

interface JointApi {
  readonly rapier: {
    JointData: {
      revolute(first: Vec3, second: Vec3, axis: Vec3): object;
      generic(first: Vec3, second: Vec3, axis: Vec3, lockedAxes: number): object;
    };
  };
  readonly world: {
    createImpulseJoint(data: object, first: RigidBody, second: RigidBody, wakeUp: boolean): RapierJoint;
    removeImpulseJoint(joint: RapierJoint, wakeUp: boolean): void;
  };
}

export interface HingePlan {
  /** In the space that both bodies share while it is shut. */
  readonly position: Vec3;
  readonly axis: Vec3;
  readonly limits: readonly [number, number];
  /** A bent latch holds it this far open, by a motor of this stiffness. */
  readonly restAngle: number;
  readonly spring: number;
}

/** In 1/s. */
const HINGE_DAMPING = 4;

export class Joint {
  private readonly api: JointApi;
  private readonly joint: RapierJoint;

  /** With no hinge it holds nothing. It then only keeps the two from touching, which needs no hook or group. */
  constructor(
    private readonly physics: Physics<unknown>,
    frame: RigidBody,
    part: RigidBody,
    hinge?: HingePlan,
  ) {
    this.api = physics as unknown as JointApi;
    const { JointData } = this.api.rapier;
    const data = hinge
      ? JointData.revolute(hinge.position, hinge.position, hinge.axis)
      : JointData.generic(ZERO, ZERO, vec(1, 0, 0), 0);
    this.joint = this.api.world.createImpulseJoint(data, frame, part, true);
    this.joint.setContactsEnabled(false);
    if (!hinge) return;
    this.joint.setLimits(...hinge.limits);
    this.joint.configureMotorPosition(hinge.restAngle, hinge.spring, HINGE_DAMPING);
  }

  /** It goes with either body, and the game may remove it. */
  get isLive(): boolean {
    return !this.physics.isFreed && this.joint.isValid();
  }

  moveOnFrame(position: Vec3): void {
    this.joint.setAnchor1(position);
  }

  remove(): void {
    if (this.isLive) this.api.world.removeImpulseJoint(this.joint, true);
  }
}
