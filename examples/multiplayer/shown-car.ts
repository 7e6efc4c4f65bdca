// A car as a page shows it: a kinematic body that follows what the server says.
import RAPIER from '@dimforge/rapier3d-compat';
import { dentable } from 'spall/three/vehicle';
import { type Object3D, Quaternion, Vector3 } from 'three';
import { coupe } from '../derby/coupe.js';
import { WHEEL_RADIUS } from '../derby/wheel.js';
import type { Level } from '../stage/level.js';
import { CARS, createChassis, PROFILE } from './arena.js';

/** The share of the way to the server's pose that each step covers. It trails by about as much as the rubble does. */
const CATCH_UP = 0.18;

export class ShownCar {
  readonly model: Object3D;
  /** Its position, rotation and steering, as last heard. */
  stance: number[] | undefined;
  private readonly body: RAPIER.RigidBody;

  constructor(level: Level, seat: number) {
    const { place } = CARS[seat];
    this.model = level.place(coupe(CARS[seat]), place[0], 0, place[1], place[2]);
    this.body = createChassis(level.world, RAPIER.RigidBodyDesc.kinematicPositionBased(), place);
    level.follow(this.body, this.model);
    level.actions.add(() => this.step());
    dentable(level.view, this.model, { id: `car-${seat}`, body: this.body, profile: PROFILE });
  }

  private step(): void {
    const { body, stance } = this;
    if (!stance) return;
    const stride = new Vector3().fromArray(stance).sub(body.translation()).multiplyScalar(CATCH_UP);
    const rotation = new Quaternion().copy(body.rotation()).slerp(new Quaternion().fromArray(stance, 3), CATCH_UP);
    const roll = stride.dot(new Vector3(1, 0, 0).applyQuaternion(rotation)) / WHEEL_RADIUS;
    body.setNextKinematicTranslation(stride.add(body.translation()));
    body.setNextKinematicRotation(rotation);
    for (const index of [0, 1, 2, 3]) {
      const wheel = this.model.getObjectByName(`wheel-${index}`);
      wheel?.rotation.set(0, index < 2 ? stance[7] : 0, wheel.rotation.z - roll, 'YXZ');
    }
  }
}
