// A voxel shape on a body of the game's, driven by Rapier's vehicle controller.
import RAPIER from '@dimforge/rapier3d-compat';
import { spawnVoxels } from 'spall/voxel';
import { CylinderGeometry, Group, MathUtils, Mesh, MeshStandardMaterial, Vector3 } from 'three';
import type { Level } from '../stage/level.js';
import { AIR, boards, Model } from './model.js';
import * as P from './palette.js';

const [WHEEL_RADIUS, SPRING_LENGTH, TRACK] = [0.48, 0.4, 0.98];
const AXLES = [1.5, -1.5];
/** In m/s², so that it drives the same when it has lost half its voxels. */
const [ACCELERATION, BRAKING] = [7, 9];
const [TOP_SPEED, MAX_STEERING] = [20, 0.6];
const [rubber, hub] = [0x1c1d20, 0xc9ccd1].map((color) => new MeshStandardMaterial({ color, flatShading: true }));

/** It faces +X. */
function pickup(): Model {
  const model = new Model([42, 17, 18]).ring([1, 1, 1], [39, 7, 16], 1, P.TRUCK_RED);
  model.box([1, 2, 2], [39, 1, 14], P.IRON).box([0, 0, 5], [41, 2, 1], P.RAM).box([0, 0, 12], [41, 2, 1], P.RAM);
  model.box([2, 3, 2], [16, 1, 14], P.PLANKS).ring([1, 8, 1], [17, 3, 16], 1, boards(P.PLANKS));
  model
    .box([29, 8, 2], [10, 1, 14], P.TRUCK_RED)
    .box([29, 7, 2], [10, 1, 14], P.TRUCK_RED)
    .box([31, 3, 6], [6, 3, 6], P.IRON);
  model
    .ring([18, 3, 1], [12, 13, 16], 1, P.TRUCK_RED)
    .box([18, 16, 2], [12, 1, 14], P.WHITE)
    .box([18, 15, 2], [12, 1, 14], P.WHITE);
  model.box([20, 3, 3], [4, 3, 12], P.TIMBER).box([19, 3, 3], [1, 7, 12], P.TIMBER);
  for (const x of [18, 29]) model.box([x, 10, 3], [1, 5, 12], P.GLASS);
  for (const z of [1, 16]) model.box([20, 10, z], [8, 5, 1], P.GLASS);
  model.box([40, 0, 0], [2, 3, 18], P.RAM).box([40, 3, 6], [1, 5, 6], P.CHROME).box([0, 1, 1], [1, 2, 16], P.CHROME);
  for (const z of [2, 14]) model.box([40, 5, z], [1, 2, 2], P.LIGHT).box([0, 5, z], [1, 2, 2], P.NEON);
  for (const x of [4, 28]) {
    for (const z of [0, 15]) model.box([x, 4, z], [10, 1, 3], P.IRON).box([x, 0, z], [10, 4, 3], AIR);
  }
  return model;
}

export class Truck {
  readonly body: RAPIER.RigidBody;
  /** Both from -1 to 1. Left is positive. */
  readonly controls = { throttle: 0, steering: 0 };
  /** Where it is drawn. */
  readonly frame = new Group();
  private readonly vehicle: RAPIER.DynamicRayCastVehicleController;
  private readonly wheels: Mesh[];
  private steering = 0;

  constructor(level: Level, x: number, y: number, z: number) {
    const desc = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y + 0.55, z);
    this.body = level.world.createRigidBody(desc.setAngularDamping(1).setCanSleep(false));
    const grid = pickup();
    const localPosition = { x: -21 * P.VOXEL, y: 0, z: -9 * P.VOXEL };
    spawnVoxels(level.destruction, grid, {
      id: 'truck',
      body: this.body,
      localPosition,
      voxelSize: P.VOXEL,
      palette: P.palette,
    });
    grid.dispose();

    const vehicle = level.world.createVehicleController(this.body);
    const tire = new CylinderGeometry(WHEEL_RADIUS, WHEEL_RADIUS, 0.34, 12).rotateX(Math.PI / 2);
    const cap = new CylinderGeometry(0.24, 0.24, 0.38, 6).rotateX(Math.PI / 2);
    const mounts = AXLES.flatMap((along) => [-TRACK, TRACK].map((side) => new Vector3(along, 0.26, side)));
    this.wheels = mounts.map((mount, index) => {
      vehicle.addWheel(mount, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, SPRING_LENGTH, WHEEL_RADIUS);
      vehicle.setWheelSuspensionStiffness(index, 35);
      vehicle.setWheelSuspensionCompression(index, 3);
      vehicle.setWheelSuspensionRelaxation(index, 3.5);
      vehicle.setWheelMaxSuspensionForce(index, 40_000);
      vehicle.setWheelFrictionSlip(index, 1.5);
      const wheel = new Mesh(tire, rubber).add(new Mesh(cap, hub));
      wheel.position.copy(mount);
      return wheel;
    });
    this.vehicle = vehicle;
    level.follow(this.body, level.place(this.frame.add(...this.wheels), x, y, z));
    level.actions.add(() => this.drive(level.world.timestep));
  }

  get forward(): Vector3 {
    return new Vector3(1, 0, 0).applyQuaternion(this.body.rotation());
  }

  private drive(timestep: number): void {
    const { vehicle, controls, body } = this;
    const [speed, share] = [this.forward.dot(body.linvel()), body.mass() / this.wheels.length];
    const isBraking = controls.throttle * speed < -1;
    const push = isBraking || Math.abs(speed) > TOP_SPEED ? 0 : controls.throttle * ACCELERATION;
    const hold = isBraking ? BRAKING : controls.throttle === 0 ? BRAKING / 3 : 0;
    this.steering = MathUtils.damp(
      this.steering,
      (controls.steering * MAX_STEERING) / (1 + Math.abs(speed) / 12),
      8,
      timestep,
    );
    for (const [index, wheel] of this.wheels.entries()) {
      const steering = index < 2 ? this.steering : 0;
      vehicle.setWheelSteering(index, steering);
      vehicle.setWheelEngineForce(index, push * share);
      vehicle.setWheelBrake(index, hold * share * timestep);
      wheel.rotation.set(0, steering, wheel.rotation.z - (speed * timestep) / WHEEL_RADIUS, 'YXZ');
      wheel.position.y = 0.26 - (vehicle.wheelSuspensionLength(index) || SPRING_LENGTH);
    }
    vehicle.updateVehicle(timestep, RAPIER.QueryFilterFlags.ONLY_FIXED);
  }
}
