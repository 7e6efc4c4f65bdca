import { fence, fracture, glassPane } from 'spall';
import { addParts, addWheels, addWindows, deformable, setSurface } from 'spall/vehicle';
import { spawnVoxels, VoxelGrid } from 'spall/voxel';
import { expect, test } from 'vitest';
import { PARTS, WINDOWS } from '../parts/workshop.js';
import { bodiesOf, createNetwork } from '../support/network.js';
import { RAPIER } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { blast, NO_CHIPS, smallWall, wallAsset } from './worlds.js';

const crate = fracture(box(0.8, 0.8, 0.8, [0, 0.4, 0]), { pieces: 6 });
const panel = fracture(box(2, 1, 0.1, [1, 0.5, 0]), { pieces: 3 });
const mushroom = new VoxelGrid([12, 16, 12]);
mushroom.fill([4, 0, 4], [7, 11, 7], 1);
mushroom.fill([0, 12, 0], [11, 15, 11], 2);

function setup(scene) {
  const { world, destruction, ground } = scene;
  const body = world.createRigidBody(
    RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(0, 1, 10).setCanSleep(false),
  );
  world.createCollider(RAPIER.ColliderDesc.cuboid(2.2, 0.7, 0.9), body);
  const car = deformable(destruction, { id: 'car', body });
  addParts(car, PARTS);
  addWindows(car, WINDOWS);
  setSurface(destruction, ground, 'mud');
  const wheel = { localPosition: [1.3, -0.65, 0.8], radius: 0.35, speed: 10 };
  addWheels(car, { poses: [wheel] });
  return {
    car,
    wheel,
    wall: smallWall(scene),
    tower: destruction.spawn(wallAsset(10, 3), {
      id: 'tower',
      position: [8, 0, 0],
      body: 'fixed',
      substance: 'brick',
      stress: true,
    }),
    crate: destruction.spawn(crate, { id: 'crate', position: [-6, 1, 0], prop: true }),
    barrel: destruction.spawn(crate, { id: 'barrel', position: [-9, 0, 0], prop: { respawn: 1 } }),
    fence: fence(destruction, panel, {
      id: 'fence',
      path: [
        [-6, 0, -8],
        [6, 0, -8],
      ],
    }),
    pane: glassPane(destruction, { id: 'pane', position: [-6, 2, 6] }),
    voxels: spawnVoxels(destruction, mushroom, { id: 'voxels', position: [14, 0, 6] }),
  };
}

test('on a lossy link, 8 clients agree on every kind of entity, as do one that joins late and one that returns', () => {
  const settings = { ...NO_CHIPS, 'collision.deferFrames': 0 };
  const net = createNetwork({ setup, clients: 8, authorize: () => true, scene: { settings } });
  const { server } = net;
  const { made } = server;
  const [driver, gunner, away] = net.clients;
  server.net.setOwner(made.car, driver.peer);
  net.run(14);

  gunner.destruction.impact(blast([0, 0.6, 0]));
  driver.made.car.hit({ position: [0.25, 1, 10.9], direction: [0, 0, -1], deltaV: 25 });
  for (const prop of [made.crate, made.barrel]) prop.damage(10);
  made.pane.hit({ position: [-6, 2, 6], energy: 100 });
  made.voxels.carve({ position: [14.6, 0.6, 6.6], radius: 0.4 });
  server.destruction.impact({
    position: [7.8, 0.1, 0],
    radius: 0.45,
    energy: 1e6,
    impulse: 2000,
    direction: [0, 0, 1],
  });
  net.run(20);
  net.leave(away);
  net.join();
  made.fence.damage(2, 100);
  made.car.parts.find(({ name }) => name === 'bumper').tear();
  made.voxels.fracture({ position: [14.6, 1.2, 6.6], radius: 1, pieces: 5 });
  net.run(25);
  net.join({ scene: away });
  made.pane.shatter();
  net.run(30);
  made.wheel.speed = 0;
  net.settle();

  net.expectAgreement();
  const loose = new Set([...bodiesOf(server).keys()].map((name) => name.split(' ')[1]));
  expect([...loose].sort()).toEqual(['barrel', 'car', 'crate', 'tower', 'voxels', 'wall']);
  for (const { made } of [server, ...net.clients]) {
    expect([made.crate.isBroken, made.barrel.isBroken, made.pane.state]).toEqual([true, false, 'broken']);
    expect([[...made.fence.brokenUnits()], made.voxels.count]).toEqual([[2], server.made.voxels.count]);
    expect(made.car.displacementAt([0.25, 0, 0.9]).z).toBeLessThan(-0.1);
    expect(made.car.dirtAt()).toBeGreaterThan(0);
  }
});
