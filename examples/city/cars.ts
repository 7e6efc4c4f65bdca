// Cars of three draw calls each. They dent, and sleep until something moves them.
import RAPIER from '@dimforge/rapier3d-compat';
import { dentable } from 'spall/three/vehicle';
import { type BufferGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial, Vector3 } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { once } from '../props/materials.js';
import type { Level } from '../stage/level.js';
import { cornersOf, Mesher, type Point } from './mesher.js';
import { finish } from './surfaces.js';

const [GLASS, RUBBER, CHROME] = [finish('plain', 0x16222c), finish('plain', 0x17181a), finish('plain', 0xd8dce0)];
const [HEADLAMP, TAILLAMP] = [finish('plain', 0xfff6dc), finish('plain', 0xd01810)];
const paintwork = (color: number): MeshStandardMaterial =>
  new MeshStandardMaterial({ color, vertexColors: true, roughness: 0.25, metalness: 0.25 });

/** Where the cabin starts and ends along the car, at its foot and at its roof, and the roof's height. */
const CABINS = {
  sedan: { foot: [-1.55, 1], roof: [-0.95, 0.3], height: 1.42 },
  wagon: { foot: [-2.1, 1], roof: [-1.9, 0.35], height: 1.5 },
  van: { foot: [-2.12, 1.5], roof: [-2.08, 0.95], height: 2.05 },
};

const PARKED: [cabin: keyof typeof CABINS, color: number, x: number, z: number, heading: number][] = [
  ['van', 0xf2f0ea, 50, 18.2, Math.PI],
  ['sedan', 0xffc21a, -46, 19.8, 0],
  ['sedan', 0xd0281e, 11, 17.3, Math.PI],
  ['wagon', 0x1f62c4, 17.5, 17.3, Math.PI],
  ['sedan', 0x2c9a78, -22, 23, 0],
  ['wagon', 0xe8762a, 25.2, 3, Math.PI / 2],
  ['sedan', 0xe6e8ea, 30.8, -3, -Math.PI / 2],
  ['van', 0x8a2440, -30.8, 4, -Math.PI / 2],
];

function cabinOf({ foot, roof, height }: (typeof CABINS)['van'], from: number, to: number, grow: number): Point[] {
  return cornersOf([0, from, -1], [1, to, 1]).map(([end, up, side]) => [
    foot[end] + up * (roof[end] - foot[end]) + (2 * end - 1) * grow,
    0.9 + up * (height - 0.9),
    side * (0.84 - 0.16 * up + grow),
  ]);
}

/** It faces +X, and its origin is on the ground under its middle. */
function carShapes(cabin: (typeof CABINS)['van']): BufferGeometry[] {
  const [paint, body, wheels] = [finish('plain', 0xffffff), new Mesher(), new Mesher()];
  body.shape(new RoundedBoxGeometry(4.4, 0.68, 1.8, 2, 0.16).translate(0, 0.6, 0), paint);
  const waist = cabin.height > 2 ? 0.35 : 0.04;
  body.solid(cabinOf(cabin, 0, waist, 0.01), paint).solid(cabinOf(cabin, waist, 0.88, 0), GLASS);
  body.solid(cabinOf(cabin, 0.88, 1, 0.01), paint);
  const pillars = cabinOf(cabin, 0, 0.9, -0.02);
  for (const corner of [0, 1, 4, 5]) body.beam(pillars[corner], pillars[corner + 2], 0.1, paint);
  for (const side of [-1, 1]) {
    body.beam([-0.3, 0.9, 0.81 * side], [-0.3, cabin.height - 0.04, 0.66 * side], 0.11, paint);
    body
      .box([0.1, 0.14, 0.36], [2.16, 0.64, 0.55 * side], HEADLAMP)
      .box([0.1, 0.14, 0.4], [-2.16, 0.66, 0.55 * side], TAILLAMP);
    body.box([0.2, 0.16, 1.7], [2.15 * side, 0.32, 0], RUBBER);
    for (const x of [-1.35, 1.38]) {
      const disk = (radius: number, width: number): CylinderGeometry =>
        new CylinderGeometry(radius, radius, width, 14).rotateX(Math.PI / 2).translate(x, 0.35, 0.8 * side);
      wheels.shape(disk(0.35, 0.24), RUBBER).shape(disk(0.2, 0.26), CHROME);
    }
  }
  return [body.toGeometry(), wheels.toGeometry()];
}

/** Cars that share a shape also share the finer copy of it in which Spall draws their dents. */
const SHAPES = new Map(Object.entries(CABINS).map(([style, cabin]) => [style, once(() => carShapes(cabin))]));

function carModel(style: string, color: number): Group {
  const [body, wheels] = SHAPES.get(style)?.() ?? [];
  return new Group().add(
    new Mesh(body, paintwork(color)),
    Object.assign(new Mesh(wheels, paintwork(0xffffff)), { name: 'wheels' }),
  );
}

export function parkCars(level: Level): RAPIER.RigidBody[] {
  return PARKED.map(([style, color, x, z, heading], index) => {
    const model = level.place(carModel(style, color), x, 0, z, heading);
    model.children[1].castShadow = false;
    const desc = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, 0, z).setRotation(model.quaternion);
    const body = level.world.createRigidBody(desc.setSleeping(true));
    const cabin = RAPIER.ColliderDesc.convexHull(Float32Array.from(cabinOf(CABINS[style], 0, 1, 0).flat()));
    if (cabin) level.world.createCollider(cabin.setMass(150), body);
    level.world.createCollider(
      RAPIER.ColliderDesc.cuboid(2.2, 0.45, 0.9).setTranslation(0, 0.45, 0).setMass(1250),
      body,
    );
    level.follow(body, model);
    dentable(level.view, model, { id: `car-${index}`, body });
    return body;
  });
}

/** Drives a car at a point for some seconds. It has no driver after that. */
export function drive(level: Level, car: RAPIER.RigidBody, target: Vector3, speed: number, seconds: number): void {
  let steps = 60 * seconds;
  level.actions.add(function steer() {
    const way = target.clone().sub(car.translation()).setY(0);
    if (steps-- <= 0 || way.length() < 2) level.actions.delete(steer);
    const forward = new Vector3(1, 0, 0).applyQuaternion(car.rotation());
    const velocity = new Vector3().copy(car.linvel());
    const push = forward.clone().multiplyScalar(speed).sub(velocity).setY(0).clampLength(0, 0.45);
    car.setLinvel(velocity.add(push), true);
    car.setAngvel({ ...car.angvel(), y: 4 * forward.cross(way.normalize()).y }, true);
  });
}
