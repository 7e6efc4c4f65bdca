// The game's own truck, on Rapier's vehicle controller. Spall weighs it with no code.
import RAPIER from '@dimforge/rapier3d-compat';
import { BoxGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial, type Vector3Tuple } from 'three';
import { concrete } from '../props/materials.js';
import type { Level } from '../stage/level.js';
import { block } from './blocks.js';
import { BRIDGE } from './structures.js';

const [MASS, SPEED, WHEEL_RADIUS] = [30_000, 2.5, 0.36];
const WHEELS = [1.15, -0.5, -1.25].flatMap((x) => [-0.75, 0.75].map((z) => ({ x, y: -0.2, z })));
const [paint, cargo, dark] = [0xe8a012, 0x9aa3ab, 0x15171a].map(
  (color) => new MeshStandardMaterial({ color, roughness: 0.55 }),
);

function model(): Group {
  const part = (size: Vector3Tuple, at: Vector3Tuple, material: MeshStandardMaterial): Mesh =>
    new Mesh(new BoxGeometry(...size).translate(...at), material);
  const tire = new CylinderGeometry(WHEEL_RADIUS, WHEEL_RADIUS, 0.3, 20).rotateX(Math.PI / 2);
  return new Group().add(
    part([3.5, 0.25, 1.3], [0, -0.05, 0], dark),
    part([1, 1.15, 1.65], [1.25, 0.55, 0], paint),
    part([0.7, 0.42, 1.67], [1.41, 0.8, 0], dark),
    part([2.4, 1.35, 1.75], [-0.55, 0.75, 0], cargo),
    ...WHEELS.map(({ x, z }) => new Mesh(tire.clone().translate(x, -0.42, z), dark)),
  );
}

/** Parks it on a road that leads to the bridge. Returns a function that sets it going. */
export function parkTruck(level: Level): () => void {
  const { world } = level;
  const { x, z, span, height, width } = BRIDGE;
  for (const side of [-1, 1]) {
    const road = new Mesh(block([4, height, width], [0, 0, 0]), concrete());
    level.solid(level.place(road, x + side * (span / 2 + 3.12), 0, z));
  }
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x - span / 2 - 3, height + 0.8, z));
  world.createCollider(RAPIER.ColliderDesc.cuboid(1.75, 0.7, 0.85).setTranslation(0, 0.45, 0).setMass(MASS), body);
  level.follow(body, level.place(model(), 0, 0, 0));

  const truck = world.createVehicleController(body);
  for (const [wheel, hub] of WHEELS.entries()) {
    truck.addWheel(hub, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.27, WHEEL_RADIUS);
    truck.setWheelSuspensionStiffness(wheel, 35);
    truck.setWheelSuspensionCompression(wheel, 3);
    truck.setWheelSuspensionRelaxation(wheel, 3);
    truck.setWheelMaxSuspensionForce(wheel, 10 * MASS);
  }
  let isSent = false;
  level.actions.add(() => {
    const { x: along, y: up } = body.translation();
    const isDriving = isSent && up > height && along < x + span / 2 + 1;
    if (isDriving) body.wakeUp();
    for (const wheel of WHEELS.keys()) {
      truck.setWheelEngineForce(wheel, isDriving && body.linvel().x < SPEED ? MASS / 2 : 0);
      truck.setWheelBrake(wheel, isDriving ? 0 : MASS / 60);
    }
    truck.updateVehicle(world.timestep);
  });
  return () => {
    isSent = true;
  };
}
