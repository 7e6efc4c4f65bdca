// Reads Rapier's vehicle controller, which stays the game's. Only a wheel that is torn off changes it.
import { invalid } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { addScaled, type Vec3, vec } from '../base/vector.js';
import type { Collider, RigidBody } from './rapier.js';

/** What `world.createVehicleController` returns. */
export interface VehicleController {
  numWheels(): number;
}

interface ControllerApi extends VehicleController {
  /** Undefined once it is freed. */
  readonly raw: unknown;
  chassis(): RigidBody;
  wheelRadius(wheel: number): number;
  wheelChassisConnectionPointCs(wheel: number, target: Vec3): Vec3;
  wheelDirectionCs(wheel: number, target: Vec3): Vec3;
  wheelSuspensionLength(wheel: number): number;
  wheelSuspensionRestLength(wheel: number): number;
  wheelSuspensionForce(wheel: number): number;
  wheelMaxSuspensionForce(wheel: number): number;
  setWheelMaxSuspensionForce(wheel: number, force: number): void;
  setWheelSuspensionRestLength(wheel: number, length: number): void;
  setWheelRadius(wheel: number, radius: number): void;
  wheelSteering(wheel: number): number;
  wheelIsInContact(wheel: number): boolean;
  wheelGroundObject(wheel: number): Collider | null;
}

/** In meters. A ray of no length has no direction. */
const STUMP = 0.001;
const [mount, direction] = [vec(), vec()];

export class ControllerReader {
  readonly count: number;
  private readonly controller: ControllerApi;

  constructor(controller: VehicleController, chassis: RigidBody | undefined) {
    this.controller = controller as ControllerApi;
    if (typeof this.controller?.wheelGroundObject !== 'function' || !this.isAlive) {
      throw invalid('controller', "one of Rapier's vehicle controllers that has not been freed", controller);
    }
    if (this.controller.chassis() !== chassis) {
      throw new SpallError('wheels/wrong-body', 'The vehicle controller drives another body.');
    }
    this.count = controller.numWheels();
  }

  get isAlive(): boolean {
    return this.controller.raw !== undefined;
  }

  radius(wheel: number): number {
    return this.controller.wheelRadius(wheel);
  }

  /** In the body's space. */
  readHub(wheel: number, out: Vec3): void {
    const { controller } = this;
    const from = controller.wheelChassisConnectionPointCs(wheel, mount);
    addScaled(from, controller.wheelDirectionCs(wheel, direction), this.spring(wheel), out);
  }

  /** Rapier gives a length of 0 until the controller's first update. */
  spring(wheel: number): number {
    return this.controller.wheelSuspensionLength(wheel) || this.controller.wheelSuspensionRestLength(wheel);
  }

  force(wheel: number): number {
    return this.controller.wheelSuspensionForce(wheel);
  }

  /**
   * A controller's wheel cannot be removed, and one that only bears nothing still grips and drives, so it is also made
   * too short to reach the ground. Returns how to undo it.
   */
  unload(wheel: number): (() => void) | undefined {
    if (!this.isAlive) return undefined;
    const { controller } = this;
    const fit = (force: number, length: number, radius: number): void => {
      controller.setWheelMaxSuspensionForce(wheel, force);
      controller.setWheelSuspensionRestLength(wheel, length);
      controller.setWheelRadius(wheel, radius);
    };
    const [force, length] = [controller.wheelMaxSuspensionForce(wheel), controller.wheelSuspensionRestLength(wheel)];
    const radius = this.radius(wheel);
    fit(0, 0, STUMP);
    return () => this.isAlive && fit(force, length, radius);
  }

  steering(wheel: number): number {
    return this.controller.wheelSteering(wheel);
  }

  /** Rapier names a collider even for a wheel in the air. */
  ground(wheel: number): Collider | undefined {
    return (this.controller.wheelIsInContact(wheel) && this.controller.wheelGroundObject(wheel)) || undefined;
  }
}
