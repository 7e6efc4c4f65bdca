import { spawnVoxels } from 'spall/voxel';
import { describe, expect, test } from 'vitest';
import { createScene, RAPIERS, vector } from '../support/scene.js';
import { blockOf, boxesOf, countsOf } from './support.js';

/** A bed, a cab, and a mast with a sign on it. */
const truckGrid = () =>
  boxesOf([44, 26, 18], [0, 0, 0, 43, 4, 17], [28, 5, 0, 39, 14, 17], [4, 5, 8, 5, 19, 9], [0, 20, 6, 9, 25, 11]);

function createTruck(rapier, scene, { position = [0, 0.6, 0], ...options } = {}) {
  const { world, destruction } = scene;
  const chassis = world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(...position));
  const shape = spawnVoxels(destruction, truckGrid(), {
    body: chassis,
    localPosition: [-2.2, -0.1, -0.9],
    mass: 2000,
    substance: 'metal',
    ...options,
  });
  const vehicle = world.createVehicleController(chassis);
  for (const [index, [x, z]] of [
    [1.5, 0.9],
    [1.5, -0.9],
    [-1.5, 0.9],
    [-1.5, -0.9],
  ].entries()) {
    vehicle.addWheel({ x, y: 0, z }, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.3, 0.35);
    vehicle.setWheelSuspensionStiffness(index, 30);
    vehicle.setWheelSuspensionCompression(index, 4);
    vehicle.setWheelSuspensionRelaxation(index, 4);
    vehicle.setWheelMaxSuspensionForce(index, 1e5);
  }
  const drive = (steps, force) => {
    for (let step = 0; step < steps; step++) {
      for (const wheel of [0, 1, 2, 3]) vehicle.setWheelEngineForce(wheel, force);
      vehicle.updateVehicle(world.timestep);
      destruction.step();
    }
  };
  return { chassis, shape, drive };
}

describe.each(RAPIERS)('on Rapier %s, a voxel truck', (_, rapier) => {
  test('loses its sign and some of its cab, and drives on over a voxel road', () => {
    const scene = createScene(rapier, { floor: false });
    spawnVoxels(scene.destruction, blockOf([400, 2, 60]), { position: [-5, -0.2, -3] });
    const { chassis, shape, drive } = createTruck(rapier, scene);
    drive(30, 0);
    expect(chassis.mass()).toBeCloseTo(2000, 1);
    const whole = shape.count;
    drive(60, 1500);
    const [start, speed] = [vector(chassis.translation()), chassis.linvel().x];
    shape.carve({ position: start.clone().add({ x: -1.7, y: 1.2, z: 0 }), radius: 0.3 });
    shape.carve({ position: start.clone().add({ x: 1.7, y: 1.3, z: 0.8 }), radius: 0.5 });
    drive(1, 0);
    const [kept, sign] = shape.pieces();
    expect(kept.body).toBe(chassis.handle);
    expect(sign.count).toBeGreaterThan(360);
    expect(scene.world.getRigidBody(sign.body).linvel().x).toBeCloseTo(speed, 0);
    expect(chassis.mass()).toBeCloseTo((2000 * kept.count) / whole, 0);
    drive(120, 1500);
    expect(chassis.linvel().x).toBeGreaterThan(speed + 4);
    expect(chassis.translation().x - start.x).toBeGreaterThan(9);
    expect(chassis.translation().y).toBeCloseTo(0.57, 1);
  });

  test('goes through a brick wall, and leaves the street whole', () => {
    const scene = createScene(rapier);
    const street = boxesOf([60, 45, 80], [0, 0, 0, 59, 4, 79], [30, 5, 0, 32, 44, 79]);
    const wall = spawnVoxels(scene.destruction, street, { position: [7, -0.5, -4], substance: 'brick' });
    const { chassis, shape, drive } = createTruck(rapier, scene);
    drive(10, 0);
    chassis.setLinvel({ x: 14, y: 0, z: 0 }, true);
    drive(150, 1500);
    expect(chassis.translation().x).toBeGreaterThan(15);
    expect(shape.count).toBeGreaterThan(0.99 * truckGrid().count);
    let holes = 0;
    for (let x = 0; x < 60; x++) for (let z = 0; z < 80; z++) holes += Number(wall.get(x, 4, z) === 0);
    // Falling rubble chips it.
    expect(holes).toBeLessThan(0.015 * 60 * 80);
  });

  test('of wood is smashed by a wall of the game', () => {
    const scene = createScene(rapier);
    scene.world.createCollider(rapier.ColliderDesc.cuboid(1, 3, 5).setTranslation(8, 3, 0));
    const { chassis, shape, drive } = createTruck(rapier, scene, { substance: 'wood' });
    drive(10, 0);
    chassis.setLinvel({ x: 14, y: 0, z: 0 }, true);
    drive(60, 0);
    const lost = truckGrid().count - countsOf(shape)[0];
    expect(lost).toBeGreaterThan(100);
    expect(lost).toBeLessThan(truckGrid().count / 3);
    const start = chassis.translation().x;
    drive(120, -1500);
    expect(chassis.translation().x).toBeLessThan(start - 2);
  });

  test("stands in for a lent body's colliders, and hands them back", () => {
    const { world, destruction, run } = createScene(rapier, { gravity: 0 });
    const chassis = world.createRigidBody(rapier.RigidBodyDesc.dynamic());
    const own = world.createCollider(rapier.ColliderDesc.cuboid(1, 1, 1).setMass(900), chassis);
    spawnVoxels(destruction, truckGrid(), { body: chassis, id: 'first' });
    run(1);
    destruction.get('first').dispose();
    const shape = spawnVoxels(destruction, truckGrid(), { body: chassis });
    run(1);
    expect([own.isEnabled(), chassis.mass()]).toEqual([false, expect.closeTo(900, 1)]);
    shape.dispose();
    run(1);
    expect([own.isEnabled(), chassis.mass(), chassis.numColliders()]).toEqual([true, expect.closeTo(900, 1), 1]);
  });
});
