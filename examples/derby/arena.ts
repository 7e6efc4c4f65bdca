import RAPIER from '@dimforge/rapier3d-compat';
import { CylinderGeometry, Group, Mesh, MeshStandardMaterial } from 'three';
import { barrier, concrete, iron, once } from '../props/materials.js';
import { block } from '../props/shapes.js';
import type { Level } from '../stage/level.js';
import type { Car } from './car.js';

const [HALF_LENGTH, HALF_WIDTH] = [19, 14];
const POLE = { x: 7, z: -5, radius: 0.18, height: 4 };
const PRESS = { x: -8, z: -9.5, open: 2.6, shut: 0.8, speed: 0.45 };

const yellow = once(() => new MeshStandardMaterial({ color: 0xe0a422, roughness: 0.5, metalness: 0.2 }));

function wall(length: number, width: number): Mesh {
  const mesh = block(length, 1.2, width, barrier());
  // The third face is the top, which has no stripes.
  mesh.geometry.groups = [0, 1, 2, 3, 4, 5].map((face) => ({
    start: 6 * face,
    count: 6,
    materialIndex: +(face === 2),
  }));
  return Object.assign(mesh, { material: [barrier(), concrete()] });
}

export function buildArena(level: Level, cars: readonly Car[]): void {
  for (const side of [1, -1]) {
    level.solid(level.place(wall(2 * HALF_LENGTH + 2, 1), 0, 0, side * (HALF_WIDTH + 0.5)));
    level.solid(level.place(wall(1, 2 * HALF_WIDTH), side * (HALF_LENGTH + 0.5), 0, 0));
  }
  const { x, z, radius, height } = POLE;
  level.place(new Mesh(new CylinderGeometry(radius, radius, height, 20), yellow()), x, height / 2, z);
  level.world.createCollider(RAPIER.ColliderDesc.cylinder(height / 2, radius).setTranslation(x, height / 2, z));
  buildPress(level, cars);
}

/** It comes down on a car that stops under it. */
function buildPress(level: Level, cars: readonly Car[]): void {
  const { x, z, open, shut, speed } = PRESS;
  for (const side of [1, -1]) level.solid(level.place(block(0.7, 4.4, 0.5, yellow()), x, 0, z + 2.2 * side));
  level.place(block(1, 0.7, 5.1, yellow()), x, 4.4, z);
  level.place(new Mesh(new CylinderGeometry(0.42, 0.42, 2, 20), yellow()), x, 5.4, z);

  const piston = new Mesh(new CylinderGeometry(0.28, 0.28, 3.4, 20).translate(0, 2.1, 0), iron());
  const plate = level.place(new Group().add(block(3.6, 0.4, 3.2, iron()), piston), x, open, z);
  const body = level.world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, open, z));
  level.world.createCollider(RAPIER.ColliderDesc.cuboid(1.8, 0.2, 1.6).setTranslation(0, 0.2, 0), body);
  level.follow(body, plate);

  let [height, isClosing] = [open, false];
  const isUnder = ({ position, speed }: Car): boolean =>
    Math.hypot(position.x - x, position.z - z) < 1.6 && Math.abs(speed) < 1;
  level.actions.add(() => {
    if (height <= shut) isClosing = false;
    else if (height >= open) isClosing = cars.some(isUnder);
    height = Math.min(open, height + (isClosing ? -speed : speed) * level.world.timestep);
    body.setNextKinematicTranslation({ x, y: height, z });
  });
}
