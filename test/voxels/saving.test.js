import { readFileSync } from 'node:fs';
import { spawnVoxels } from 'spall/voxel';
import { expect, test } from 'vitest';
import { checkState, dropState, writeShape } from '../../ts/voxel/state.js';
import { seal } from '../files/support/seal.js';
import { createNetwork } from '../support/network.js';
import { seeded } from '../support/random.js';
import { createScene, failure, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { blockOf, boxesOf, countsOf } from './support.js';

const STORED = new URL('./stored/house-v1.save', import.meta.url);

/** Four walls, a roof, and a lamp that hangs from nothing. */
const houseGrid = () =>
  boxesOf(
    [40, 30, 40],
    [0, 0, 0, 39, 24, 39],
    [2, 0, 2, 37, 22, 37, 0],
    [0, 23, 0, 39, 24, 39, 2],
    [19, 15, 19, 20, 16, 20, 3],
  );
const palette = { 1: { substance: 'brick' }, 2: { substance: 'wood' } };

function furnish({ destruction }) {
  const house = spawnVoxels(destruction, houseGrid(), { id: 'house', palette });
  const crate = spawnVoxels(destruction, blockOf([12, 6, 6]), { id: 'crate', body: 'dynamic', position: [6, 0, 0] });
  return { house, crate };
}

/** One of each kind of edit. */
function wreck({ destruction }, { house, crate }) {
  destruction.impact({ position: [2, 1.2, -0.1], radius: 1.2, energy: 40_000, impulse: 1500 });
  house.fracture({ position: [4, 2.5, 4], radius: 0.9, pieces: 3, seed: 4 });
  house.cut({ point: [0, 1, 2], normal: [0.1, 1, 0], radius: 0.6 });
  house.paint({ from: [0, 0, 0], to: [0, 2, 4], radius: 0.3 }, 9);
  house.add({ position: [2, 2.6, 2], size: [0.4, 0.2, 0.4] }, 4);
  house.disconnect(39, 5, 5, '+z');
  crate.carve({ position: [6.4, 0.3, 0.3], size: [0.2, 1, 1] });
}

function furnished(rapier = RAPIER) {
  const scene = createScene(rapier);
  return { ...scene, ...furnish(scene) };
}

const centersOf = ({ world, house, crate }) =>
  [...house.pieces().slice(1), ...crate.pieces()].map(({ body }) => vector(world.getRigidBody(body).worldCom()));

test('the hash follows voxels, colors and connections, and not the order of edits', () => {
  const hashAfter = (...edits) => {
    const { destruction, run } = createScene();
    const shape = spawnVoxels(destruction, blockOf([20, 20, 4]));
    for (const edit of edits) {
      edit(shape);
      run(2);
    }
    return destruction.hash();
  };
  const carve = (x) => (shape) => shape.carve({ position: [x, 1, 0], radius: 0.3 });
  const paint = (shape) => shape.paint({ position: [1, 1, 0], radius: 0.3 }, 2);
  const [part, join] = ['disconnect', 'connect'].map((call) => (shape) => shape[call](1, 1, 1, '+x'));
  expect(new Set([hashAfter(), hashAfter(carve(1)), hashAfter(paint), hashAfter(part)]).size).toBe(4);
  expect(hashAfter(part, join)).toBe(hashAfter());
  expect(hashAfter(carve(0.5), carve(1.5))).toBe(hashAfter(carve(1.5), carve(0.5)));
});

test.each(RAPIERS)('a save brings back every piece in mid-flight, and play goes on alike, on %s', (_, rapier) => {
  const first = furnished(rapier);
  wreck(first, first);
  first.run(8);
  const save = first.destruction.save();
  expect(save.length).toBeLessThan(15_000);

  const second = furnished(rapier);
  expect(second.destruction.restore(save)).toEqual({ accepted: true });
  expect(second.house.carve({ position: [0, 0, 0], radius: 1 }).accepted).toBe(false);
  for (const scene of [first, second]) {
    scene.destruction.settings.set('voxels.collisionsPerStep', 0);
    scene.run(1);
  }
  expect(second.destruction.hash()).toBe(first.destruction.hash());
  expect(countsOf(second.house)).toEqual(countsOf(first.house));
  expect(first.house.pieces().length).toBeGreaterThan(6);
  const centers = centersOf(second);
  for (const [index, center] of centersOf(first).entries())
    expect(center.distanceTo(centers[index])).toBeLessThan(0.02);

  for (const scene of [first, second]) {
    scene.house.carve({ position: [0, 2, 2], radius: 0.5 });
    scene.run(1);
  }
  expect(second.destruction.hash()).toBe(first.destruction.hash());
});

test('a save of the whole house undoes a wreck, colliders and all', () => {
  const scene = furnished();
  const { destruction, world, run, house } = scene;
  run(1);
  const [save, hash, colliders] = [destruction.save(), destruction.hash(), world.colliders.len()];
  expect(save.length).toBeLessThan(400);
  wreck(scene, scene);
  expect(failure(() => destruction.save())).toMatch(/^save\/commands-queued/);
  run(20);
  scene.crate.carve({ position: [6, 0, 0], radius: 3 });
  run(1);
  destruction.restore(save);
  run(1);
  expect([destruction.hash(), world.colliders.len(), world.bodies.len()]).toEqual([hash, colliders, 2]);
  house.carve({ position: [0, 0, 0], radius: 0.1 });
  run(1);
  expect(countsOf(house)).toEqual([houseGrid().count - 9, 8]);
});

test('a save of another grid is refused', () => {
  const save = furnished().destruction.save();
  const { destruction } = createScene();
  spawnVoxels(destruction, blockOf([40, 30, 40]), { id: 'house' });
  spawnVoxels(destruction, blockOf([12, 6, 6]), { id: 'crate' });
  expect(destruction.restore(save)).toEqual({
    accepted: false,
    reason: expect.stringMatching(/"house": .*another grid/),
  });
});

test('the stored save of version 1 opens whole', () => {
  const { destruction, run, house, crate } = furnished();
  expect(destruction.restore(readFileSync(STORED))).toEqual({ accepted: true });
  run(1);
  expect(countsOf(house)).toEqual([9096, 8, 143, 96, 45, 19, 59, 82, 71, 21, 9, 26, 32, 57]);
  expect(countsOf(crate)).toEqual([252, 108]);
  expect([house.get(0, 0, 0), house.get(20, 26, 20), house.get(20, 12, 0)]).toEqual([9, 4, 0]);
});

test('a file that lies is refused or harmless', () => {
  const scene = furnished();
  wreck(scene, scene);
  scene.run(1);
  const file = writeShape(scene.house, true);
  const random = seeded(1);
  const outcomes = new Set();
  for (let round = 0; round < Number(process.env.SPALL_FUZZ_ROUNDS ?? 600); round++) {
    const bytes = Buffer.from(file.slice(0, round % 10 === 0 ? 20 + random() * (file.length - 20) : file.length));
    for (let flip = 0; flip <= round % 3; flip++) {
      bytes[20 + Math.floor(random() ** 3 * (bytes.length - 20))] = 256 * random();
    }
    outcomes.add(failure(() => dropState(checkState(scene.house, seal(bytes)))).split(':')[0]);
  }
  expect([...outcomes].sort()).toEqual(['checkpoint/wrong-object', 'file/malformed', 'no error']);
});

test('clients on a lossy link end with the same wreck, also one that joins late or comes back', () => {
  const net = createNetwork({ setup: furnish, scene: { settings: { 'debris.maxBodies': 12 } } });
  const { server } = net;
  net.run(30);
  const [client, leaver] = net.clients;
  const breaks = client.record('break');
  expect(client.made.house.carve({ position: [0, 0, 0], radius: 1 }).accepted).toBe(false);
  wreck(server, server.made);
  net.run(15);
  net.join();
  net.leave(leaver);
  server.destruction.impact({ position: [0, 1, 3], radius: 1.2, energy: 40_000, impulse: 800 });
  net.run(30);
  net.join({ scene: leaver });
  net.settle();
  net.expectAgreement();
  expect(countsOf(client.made.house)).toEqual(countsOf(server.made.house));
  expect(server.destruction.stats().counters.debris.crumbled).toBeGreaterThan(0);
  expect(breaks.length).toBeGreaterThan(1);
});

test('a restore on the server reaches its clients', () => {
  const net = createNetwork({ setup: furnish, clients: 1 });
  const { destruction, made } = net.server;
  net.run(30);
  const [save, hash] = [destruction.save(), destruction.hash()];
  wreck(net.server, made);
  net.run(30);
  expect(net.clients[0].destruction.hash()).not.toBe(hash);
  destruction.restore(save);
  net.settle();
  net.expectAgreement();
  expect(destruction.hash()).toBe(hash);
});
