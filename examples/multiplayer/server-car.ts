// A car as the server drives it, on Rapier's vehicle controller.
import RAPIER from '@dimforge/rapier3d-compat';
import type { Destruction } from 'spall';
import { type DeformableBody, deformable } from 'spall/vehicle';
import { createChassis, PROFILE } from './arena.js';

const [MASS, ENGINE_FORCE, BRAKE, TOP_SPEED, MAX_STEERING] = [1300, 2700, 45, 22, 0.55];
const HUBS = [1.38, -1.3].flatMap((x) => [0.79, -0.79].map((z) => ({ x, y: 0.59, z })));
const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };

export class ServerCar {
  readonly body: RAPIER.RigidBody;
  readonly dents: DeformableBody;
  /** Both from -1 to 1. Left is positive. */
  controls = { throttle: 0, steering: 0 };
  private readonly vehicle: RAPIER.DynamicRayCastVehicleController;
  private readonly start: [RAPIER.Vector, RAPIER.Rotation];
  private steering = 0;

  constructor(world: RAPIER.World, destruction: Destruction, id: string, place: number[]) {
    const desc = RAPIER.RigidBodyDesc.dynamic().setAngularDamping(0.5).setCanSleep(false);
    desc.setAdditionalMassProperties(MASS, { x: 0, y: 0.42, z: 0 }, { x: 650, y: 2400, z: 2200 }, UPRIGHT);
    this.body = createChassis(world, desc, place);
    this.start = [this.body.translation(), this.body.rotation()];
    this.dents = deformable(destruction, { id, body: this.body, profile: PROFILE });
    this.vehicle = world.createVehicleController(this.body);
    for (const [wheel, hub] of HUBS.entries()) {
      this.vehicle.addWheel(hub, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.3, 0.35);
      this.vehicle.setWheelSuspensionStiffness(wheel, 40);
      this.vehicle.setWheelSuspensionCompression(wheel, 3);
      this.vehicle.setWheelSuspensionRelaxation(wheel, 3.5);
      this.vehicle.setWheelMaxSuspensionForce(wheel, 15_000);
      this.vehicle.setWheelFrictionSlip(wheel, 1.6);
    }
  }

  drive(timestep: number): void {
    const { vehicle, controls } = this;
    const speed = vehicle.currentVehicleSpeed();
    const isBraking = controls.throttle * speed < -1;
    const force = isBraking || Math.abs(speed) > TOP_SPEED ? 0 : controls.throttle * ENGINE_FORCE;
    this.steering += 8 * timestep * ((controls.steering * MAX_STEERING) / (1 + Math.abs(speed) / 18) - this.steering);
    for (const wheel of HUBS.keys()) {
      vehicle.setWheelSteering(wheel, wheel < 2 ? this.steering : 0);
      vehicle.setWheelEngineForce(wheel, force);
      vehicle.setWheelBrake(wheel, isBraking ? BRAKE : controls.throttle === 0 ? BRAKE / 8 : 0);
    }
    vehicle.updateVehicle(timestep, RAPIER.QueryFilterFlags.ONLY_FIXED);
  }

  /** Its position, rotation and steering. */
  get stance(): number[] {
    const [p, q] = [this.body.translation(), this.body.rotation()];
    return [p.x, p.y, p.z, q.x, q.y, q.z, q.w, this.steering];
  }

  reset(): void {
    const still = { x: 0, y: 0, z: 0 };
    this.dents.repair();
    this.body.setTranslation(this.start[0], true);
    this.body.setRotation(this.start[1], true);
    this.body.setLinvel(still, true);
    this.body.setAngvel(still, true);
  }
}
