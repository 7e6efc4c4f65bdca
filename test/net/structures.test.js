import { fracture } from 'spall';
import { describe, expect, test } from 'vitest';
import { createNetwork, netCounters, PERFECT } from '../support/network.js';
import { range, seeded } from '../support/random.js';
import { RAPIERS } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { blast, NO_CHIPS, smallWall, wallAsset } from './worlds.js';

/** Through the public API alone: the same parts share a body, and each body is in the server's place. */
function expectSameParts(server, client, id) {
  const [there, here] = [server, client].map(({ destruction }) => destruction.get(id).state());
  expect(Object.keys(here.parts)).toEqual(Object.keys(there.parts));
  expect(here.bodies).toBe(there.bodies);
  for (const part of Object.keys(there.parts)) {
    const [a, b] = [server.world.getRigidBody(there.parts[part]), client.world.getRigidBody(here.parts[part])];
    const [p, q] = [a.translation(), b.translation()];
    expect(Math.hypot(p.x - q.x, p.y - q.y, p.z - q.z)).toBeLessThan(0.02);
  }
}

describe.each(RAPIERS)('on Rapier %s', (version, rapier) => {
  test('a wall breaks alike at every end, also for a client that joins in the collapse and one that returns', () => {
    const net = createNetwork({ rapier, setup: smallWall });
    net.run(20);
    net.server.destruction.impact(blast([0, 0.3, 0]));
    net.run(15);
    const [, away] = net.clients;
    net.leave(away);
    net.join();
    net.server.destruction.impact(blast([1, 0.9, 0]));
    net.run(40);
    net.join({ scene: away });
    net.settle();
    expect(net.server.made.state().bodies).toBeGreaterThan(15);
    net.expectAgreement();
    for (const client of net.clients) expectSameParts(net.server, client, 'wall');
    // Rapier 0.19.2 keeps some kinematic bodies awake whatever it is told.
    if (version !== '0.21') return;
    expect(net.clients[0].destruction.stats().counters.step.movingBodies).toBe(0);
  });
});

test.each(range(6))('joined walls, loose and lent objects agree after random play, seed %i', (seed) => {
  const crate = fracture(box(0.8, 0.8, 0.8), { pieces: 12 });
  const net = createNetwork({
    seed,
    clients: 1,
    scene: {
      settings: {
        ...NO_CHIPS,
        'debris.maxBodies': 40,
        'structure.searchBudget': seed % 2 ? 40 : 1e5,
        'debris.lifetime': seed,
      },
    },
    setup({ destruction, ball }) {
      destruction.spawn(wallAsset(5, 6), { id: 'low', body: 'fixed', energyPerHealth: 80 });
      destruction.spawn(wallAsset(5, 6), {
        id: 'high',
        body: 'fixed',
        energyPerHealth: 80,
        position: [0, 1, 0],
        rotation: [0, 1, 0, 0],
      });
      destruction.spawn(crate, { id: 'crate', energyPerHealth: 80, position: [0, 2, 1], scale: [1, 1.2, -1] });
      destruction.spawn(crate, {
        id: 'lent',
        energyPerHealth: 80,
        body: ball({ position: [1.2, 0.4, -1], radius: 0.4, mass: 80 }),
      });
    },
  });
  const random = seeded(seed);
  for (const round of range(14)) {
    const position = [2.4 * random() - 1.2, 1.6 * random(), 2 * random() - 1];
    net.server.destruction.impact(round % 4 === 3 ? { position, hitPoints: 3 } : blast(position, 4000 * random()));
    if (round === 9) net.server.destruction.get('low').retireDebris();
    net.run(Math.floor(12 * random()));
    if (round === 7) net.join();
  }
  net.run(60 * seed);
  net.settle();
  net.expectAgreement();
});

test("a client's own collisions and calls break nothing", () => {
  const net = createNetwork({ setup: smallWall, clients: 1 });
  const [client] = net.clients;
  const before = client.destruction.hash();
  client.ball({ position: [0, 0.8, 2], velocity: [0, 0, -40], mass: 200, radius: 0.3 });
  net.run(30);
  const [part] = Object.keys(client.made.state().parts);
  const outcomes = [
    client.made.damagePart(part, 100),
    client.made.retireDebris(),
    client.made.restore(net.server.made.checkpoint()),
    client.destruction.restore(net.server.destruction.save()),
  ];
  for (const outcome of outcomes) expect(outcome).toEqual({ accepted: false, reason: expect.stringMatching(/server/) });
  net.run(5);
  expect(client.destruction.hash()).toBe(before);

  client.net.dispose();
  client.ball({ position: [1, 0.8, 2], velocity: [0, 0, -40], mass: 200, radius: 0.3 });
  net.run(30);
  expect(client.destruction.hash()).not.toBe(before);
});

test("a client hears the server's hits and breaks, and one that joins later hears none", () => {
  const net = createNetwork({ setup: smallWall, clients: 1 });
  const [client] = net.clients;
  const [breaks, damage, sent] = [client.record('break'), client.record('damage'), net.server.record('break')];
  net.run(20);
  net.server.destruction.impact({ ...blast([0, 1.4, 0], 2000), instigator: 'cannon' });
  net.run(14);
  expect(damage[0]).toMatchObject({ entity: client.made, instigator: 'cannon', position: { x: 0, y: 1.4, z: 0 } });
  expect(client.destruction.stats().counters.debris.chips).toBeGreaterThan(0);
  net.settle();
  const partsOf = (events) => [...new Set(events.flatMap(({ parts }) => parts))].sort();
  expect(partsOf(breaks)).toEqual(partsOf(sent));
  expect(breaks[0].first).toBe(true);

  const late = net.join();
  const heard = ['break', 'damage', 'crumble'].map(late.record);
  net.settle();
  net.expectAgreement();
  expect(heard.flat()).toEqual([]);
});

test('a falling body is shown in even strides, though poses are few, late and lost', () => {
  const crate = fracture(box(1, 1, 1), { pieces: 2 });
  const setup = ({ destruction }) => destruction.spawn(crate, { id: 'crate' });
  const net = createNetwork({ setup, clients: 1, scene: { gravity: 0 } });
  const [client] = net.clients;
  net.run(20);
  net.server.bodiesOf(net.server.made)[0].setLinvel({ x: 6, y: 0, z: 0 }, true);
  net.run(60);
  const places = range(240).map(() => {
    net.run(1);
    return client.bodiesOf(client.made)[0].translation().x;
  });
  const strides = places.slice(1).map((x, at) => x - places[at]);
  expect(Math.min(...strides)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...strides)).toBeLessThan(0.21);
  expect(strides.filter((stride) => Math.abs(stride - 0.1) < 0.02).length).toBeGreaterThan(0.85 * strides.length);
  // The link's delay and the client's own, at 6 m/s.
  expect(net.server.bodiesOf(net.server.made)[0].translation().x - places.at(-1)).toBeCloseTo(6 * 0.25, 0);
});

test('a client that lost a body, or that was damaged before it connected, is set right', () => {
  const net = createNetwork({ setup: smallWall, clients: 1, link: PERFECT });
  net.server.destruction.impact(blast([0, 1.4, 0], 2000));
  const spoiled = net.join({
    setup(scene) {
      const wall = smallWall(scene);
      scene.destruction.impact(blast([-1, 0.2, 0]));
      scene.run(30);
      return wall;
    },
  });
  net.settle();
  net.expectAgreement();
  expectSameParts(net.server, spoiled, 'wall');

  const [client] = net.clients;
  client.world.removeRigidBody(client.bodiesOf(client.made).find((body) => !body.isFixed()));
  net.run(1);
  expect(client.destruction.hash()).not.toBe(net.server.destruction.hash());
  net.run(130);
  net.expectAgreement({ mayRepair: true });
  expect(netCounters(client).mismatches).toBe(1);
  expect(netCounters(net.server)).toMatchObject({ repairs: 1, snapshots: 2 });
});

test("the server's restore of a save, and a wall spawned anew, reach the clients", () => {
  const net = createNetwork({ setup: smallWall, clients: 1 });
  const { destruction } = net.server;
  destruction.impact(blast([0, 1.4, 0], 2000));
  net.settle();
  const save = destruction.save();
  for (const isRestored of [false, true]) {
    destruction.get('wall').dispose();
    smallWall(net.server);
    if (isRestored) destruction.restore(save);
    net.settle();
    net.expectAgreement();
    expect(net.clients[0].made.state().bodies > 1).toBe(isRestored);
  }
});

test('a wall that is built against a ruin agrees for a client that comes later', () => {
  const beside = ({ destruction }) => smallWall({ destruction }, { id: 'beside', position: [3.2, 0, 0] });
  const net = createNetwork({ setup: smallWall, clients: 1 });
  net.server.destruction.impact(blast([1.5, 1.2, 0]));
  net.settle();
  for (const scene of [net.server, ...net.clients]) beside(scene);
  net.run(5);
  net.server.destruction.impact(blast([1.7, 0.5, 0], 500));
  net.join({ setup: (scene) => [smallWall(scene), beside(scene)] });
  net.settle();
  net.run(200);
  net.expectAgreement({ mayRepair: true });
});
