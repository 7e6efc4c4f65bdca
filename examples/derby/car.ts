// A car on Rapier's vehicle controller. Only the call to `crashable` is Spall's.
import RAPIER from '@dimforge/rapier3d-compat';
import { crashable } from 'spall/three/vehicle';
import type { DeformableBody } from 'spall/vehicle';
import { Box3, MathUtils, type Mesh, type Object3D, Quaternion, Vector3 } from 'three';
import type { Level } from '../stage/level.js';
import { HUBS, WHEEL_RADIUS } from './wheel.js';

const MASS = 1300;
const [CLEARANCE, SPRING_LENGTH, SPRING_SAG] = [0.26, 0.3, 0.06];
const [ENGINE_FORCE, BRAKE, TOP_SPEED, MAX_STEERING] = [2700, 45, 22, 0.6];
const [FORWARD, UP] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0)];

export class Car {
  readonly body: RAPIER.RigidBody;
  readonly dents: DeformableBody;
  /** What the lattice covers. */
  readonly box: Box3;
  /** Both from -1 to 1. Left is positive. */
  readonly controls = { throttle: 0, steering: 0 };
  private readonly vehicle: RAPIER.DynamicRayCastVehicleController;
  private steering = 0;

  /** The model faces +X, with its origin on the ground under its middle. */
  constructor(
    level: Level,
    id: string,
    readonly model: Object3D,
    [x, z, heading]: number[],
  ) {
    const points = pointsOf(model);
    this.box = new Box3().setFromPoints(points);
    this.box.min.y = CLEARANCE;
    level.place(model, x, 0, z, heading);
    const desc = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, 0, z).setRotation(model.quaternion);
    // A low center of mass keeps it on its wheels.
    desc.setAdditionalMassProperties(MASS, { x: 0, y: 0.42, z: 0 }, { x: 650, y: 2400, z: 2200 }, new Quaternion());
    this.body = level.world.createRigidBody(desc.setAngularDamping(0.5).setCanSleep(false));
    for (const shape of shapesOf(points, this.box))
      level.world.createCollider(shape.setDensity(0).setFriction(0.3), this.body);
    level.follow(this.body, model);

    this.vehicle = level.world.createVehicleController(this.body);
    for (const [wheel, hub] of HUBS.entries()) {
      const mount = hub.clone().setY(hub.y + SPRING_LENGTH - SPRING_SAG);
      this.vehicle.addWheel(mount, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, SPRING_LENGTH, WHEEL_RADIUS);
      this.vehicle.setWheelSuspensionStiffness(wheel, 40);
      this.vehicle.setWheelSuspensionCompression(wheel, 3);
      this.vehicle.setWheelSuspensionRelaxation(wheel, 3.5);
      this.vehicle.setWheelMaxSuspensionForce(wheel, 15_000);
      this.vehicle.setWheelFrictionSlip(wheel, 1.6);
    }
    level.actions.add(() => this.drive(level.world.timestep));

    const { min, max } = this.box;
    const wheels = { controller: this.vehicle, animate: true, player: id === 'player' };
    this.dents = crashable(level.view, model, { id, body: this.body, profile: { box: { min, max } }, ...wheels });
  }

  get position(): Vector3 {
    return new Vector3().copy(this.body.translation());
  }

  get forward(): Vector3 {
    return FORWARD.clone().applyQuaternion(this.body.rotation());
  }

  /** Negative in reverse. */
  get speed(): number {
    return this.forward.dot(this.body.linvel());
  }

  /** Repairs it, and puts it back on its wheels. */
  repair(): void {
    this.dents.repair();
    if (UP.clone().applyQuaternion(this.body.rotation()).y > 0.7) return;
    const { x, z } = this.forward;
    this.body.setRotation(new Quaternion().setFromAxisAngle(UP, Math.atan2(-z, x)), true);
    this.body.setTranslation(this.position.setY(0.5), true);
  }

  private drive(timestep: number): void {
    const { vehicle, speed, controls } = this;
    const isBraking = controls.throttle * speed < -1;
    const force = isBraking || Math.abs(speed) > TOP_SPEED ? 0 : controls.throttle * ENGINE_FORCE;
    const lock = MAX_STEERING / (1 + Math.abs(speed) / 18);
    this.steering = MathUtils.damp(this.steering, controls.steering * lock, 8, timestep);
    for (const index of HUBS.keys()) {
      const steering = index < 2 ? this.steering : 0;
      vehicle.setWheelSteering(index, steering);
      vehicle.setWheelEngineForce(index, force);
      vehicle.setWheelBrake(index, isBraking ? BRAKE : controls.throttle === 0 ? BRAKE / 8 : 0);
    }
    // Wheels roll on the ground, and do not climb other cars or puddles.
    vehicle.updateVehicle(timestep, RAPIER.QueryFilterFlags.ONLY_FIXED | RAPIER.QueryFilterFlags.EXCLUDE_SENSORS);
  }
}

function pointsOf(model: Object3D): Vector3[] {
  const points: Vector3[] = [];
  model.updateMatrixWorld(true);
  model.traverseVisible((node) => {
    const mesh = node as Mesh;
    for (let vertex = 0; mesh.isMesh && vertex < mesh.geometry.attributes.position.count; vertex++)
      points.push(mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld));
  });
  return points;
}

/** A box up to the waist, and a cabin that tapers from there to the roof. */
function shapesOf(points: Vector3[], box: Box3): RAPIER.ColliderDesc[] {
  box.max.y = Math.max(box.max.y, 2 * CLEARANCE);
  box.expandByPoint(new Vector3(0, CLEARANCE, 0.2)).expandByPoint(new Vector3(0, CLEARANCE, -0.2));
  const heightAt = (share: number): number => MathUtils.lerp(box.min.y, box.max.y, share);
  const lower = box.clone();
  lower.max.y = heightAt(0.57);
  const [half, center] = [lower.getSize(new Vector3()).multiplyScalar(0.5), lower.getCenter(new Vector3())];
  const shapes = [RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(center.x, center.y, center.z)];

  const [base, roof] = [0.75, 0.92].map((share) =>
    new Box3().setFromPoints(points.filter(({ y }) => y > heightAt(share))),
  );
  if (roof.isEmpty()) return shapes;
  const corners = ({ min, max }: Box3, y: number): number[] =>
    [min.x - 0.02, max.x + 0.02].flatMap((x) => [min.z - 0.02, max.z + 0.02].flatMap((z) => [x, y, z]));
  const cabin = RAPIER.ColliderDesc.convexHull(
    Float32Array.of(...corners(base, lower.max.y), ...corners(roof, box.max.y)),
  );
  return cabin ? [...shapes, cabin] : shapes;
}
