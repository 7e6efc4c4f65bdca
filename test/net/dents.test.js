import { expect, test } from 'vitest';
import { blow, patchAt } from '../../ts/vehicle/report.js';
import { writeReport } from '../../ts/vehicle/report-bytes.js';
import { createNetwork, netCounters, PERFECT } from '../support/network.js';
import { range } from '../support/random.js';
import { RAPIER } from '../support/scene.js';
import { forger } from './forge.js';
import { addCar, carCounters, frontDent, frontHit, wallAsset } from './worlds.js';

const settings = { 'collision.deferFrames': 0 };

function start(options = {}) {
  const setup = (scene) => addCar(scene);
  const net = createNetwork({ setup, ...options, scene: { settings: { ...settings, ...options.settings } } });
  const [owner, other] = net.clients;
  net.server.net.setOwner(net.server.made, owner.peer);
  net.run(20);
  return { net, server: net.server, owner, other };
}

/** The depth of the front dent after each step. */
const watch = (net, car, steps) =>
  range(steps).map(() => {
    net.run(1);
    return frontDent(car);
  });

test("the server's dents and repairs reach every client, with their events and collision blocks", () => {
  const { net, server, other } = start();
  const [dents, repairs] = [other.record('dent'), other.record('repair')];
  server.made.hit({ ...frontHit(15), instigator: 'hammer' });
  net.run(60);
  net.join();
  net.run(80);
  net.expectAgreement();
  expect(frontDent(other.made)).toBeGreaterThan(0.2);
  expect(dents).toMatchObject([{ cause: 'hit', instigator: 'hammer', deltaV: 15 }]);
  expect(other.made.userData.numColliders()).toBe(server.made.userData.numColliders());
  server.made.repair();
  net.run(30);
  net.expectAgreement();
  expect([frontDent(other.made), repairs.length, other.made.userData.numColliders()]).toEqual([-0, 1, 1]);
});

test("the owner's dents show at once, and never move when the server's lattice comes", () => {
  const { net, server, owner, other } = start();
  const dents = owner.record('dent');
  const depths = [6, 7, 8].map((deltaV) => {
    expect(owner.made.hit(frontHit(deltaV)).accepted).toBe(true);
    return [...new Set(watch(net, owner.made, deltaV === 8 ? 140 : 12))];
  });
  expect(depths.map(({ length }) => length)).toEqual([1, 1, 1]);
  expect(depths[0][0]).toBeGreaterThan(0.05);
  expect(frontDent(other.made)).toBe(depths[2][0]);
  expect(dents).toHaveLength(3);
  net.expectAgreement();
  expect(carCounters(owner)).toMatchObject({ isClientView: 1, reportsSent: 3, reportsAccepted: 3, reportsRejected: 0 });
  expect(carCounters(server)).toMatchObject({ isClientView: 0, reportsSent: 0, reportsAccepted: 3 });
});

test("a crash counts once: in the owner's world, or with the owner away in the server's", () => {
  const { net, server, owner, other } = start();
  const crash = ({ world, made }) => {
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 2, 3).setTranslation(3, 2, 0));
    made.userData.setLinvel({ x: 12, y: 0, z: 0 }, true);
  };
  for (const scene of [server, other]) crash(scene);
  net.run(40);
  expect([frontDent(server.made), frontDent(other.made)]).toEqual([-0, -0]);
  crash(owner);
  net.run(90);
  const depth = frontDent(server.made);
  expect(depth).toBeGreaterThan(0.15);
  net.expectAgreement();

  net.leave(owner);
  crash(server);
  net.run(60);
  expect(frontDent(other.made)).toBeGreaterThan(depth);
});

test("rubble dents an owned car in the server's world, where it gives way", () => {
  const setup = (scene) => {
    scene.destruction.spawn(wallAsset(1, 1), { id: 'brick', body: 'dynamic', position: [3, 0, 0], scale: [1, 5, 2] });
    return addCar(scene);
  };
  const { net, server, owner } = start({ setup });
  owner.made.userData.setLinvel({ x: 12, y: 0, z: 0 }, true);
  net.run(40);
  expect([frontDent(owner.made), carCounters(owner).reportsSent]).toEqual([-0, 0]);
  server.made.userData.setLinvel({ x: 25, y: 0, z: 0 }, true);
  net.run(40);
  expect(frontDent(owner.made)).toBeGreaterThan(0);
});

test('only what changed of a lattice is sent', () => {
  const { net, server, other } = start({ link: PERFECT });
  const bytesFor = (hit) => {
    const before = netCounters(other).bytesReceived;
    server.made.hit(hit);
    net.run(16);
    return netCounters(other).bytesReceived - before;
  };
  const roof = bytesFor({ position: [0, 1.4, 0], direction: [0, -1, 0], deltaV: 15, radius: 3 });
  expect(roof).toBeGreaterThan(8000);
  expect(bytesFor({ ...frontHit(3), radius: 0.1 })).toBeLessThan(roof / 8);
  net.expectAgreement();
});

test('a repair beats the reports that were on their way', () => {
  const { net, server, owner } = start();
  owner.made.hit(frontHit());
  net.run(3);
  server.made.repair();
  net.run(40);
  expect([frontDent(server.made), frontDent(owner.made)]).toEqual([-0, -0]);
  expect(carCounters(server)).toMatchObject({ reportsAccepted: 0, reportsRejected: 1, generation: 1 });
  owner.made.hit(frontHit());
  owner.made.repair();
  net.run(40);
  expect(frontDent(server.made)).toBeGreaterThan(0.05);
  net.expectAgreement();
});

test("another peer's hit is refused, and a report from one who is no longer the owner is rejected", () => {
  const { net, server, owner, other } = start();
  expect(other.made.hit(frontHit())).toEqual({ accepted: false, reason: expect.stringMatching(/server/) });
  owner.made.hit(frontHit());
  server.net.setOwner(server.made, other.peer);
  net.run(40);
  expect([frontDent(server.made), frontDent(owner.made)]).toEqual([-0, -0]);
  expect(carCounters(server)).toMatchObject({ reportsAccepted: 0, reportsRejected: 1 });
  expect(other.made.hit(frontHit()).accepted).toBe(true);
  net.run(40);
  expect(frontDent(owner.made)).toBeGreaterThan(0.05);
  net.expectAgreement();
});

test('a dent that the server never hears of is taken back', () => {
  const { net, owner } = start({ link: PERFECT });
  owner.up.tamper = () => undefined;
  owner.made.hit(frontHit());
  const depths = watch(net, owner.made, 200);
  expect([depths[170] > 0, depths[199]]).toEqual([true, -0]);
  net.expectAgreement();
});

test('the sender clamps a hit to maxPlausibleDeltaV, and the server rejects one above its own', () => {
  const limits = (client) => (scene, role) =>
    addCar(scene, { profile: { maxPlausibleDeltaV: role === 'server' ? 10.1 : client } });
  const honest = start({ setup: limits(10.1) });
  const dents = honest.server.record('dent');
  honest.owner.made.hit(frontHit(500));
  honest.net.run(40);
  expect(dents.map(({ deltaV }) => deltaV)).toEqual([Math.fround(10.1)]);

  const { net, server, owner } = start({ setup: limits(40) });
  owner.made.hit(frontHit(11));
  net.run(40);
  expect([frontDent(server.made), frontDent(owner.made)]).toEqual([-0, -0]);
  expect(carCounters(owner)).toMatchObject({ reportsSent: 1, reportsAccepted: 0, reportsRejected: 1 });
});

test("reports go in batches, from a bucket of one second's worth", () => {
  const limits = { 'dents.maxReportsPerSecond': 20, 'dents.maxReportsPerBatch': 6 };
  const { net, server, owner } = start({ settings: limits });
  expect(range(50).filter(() => owner.made.hit(frontHit(2)).accepted)).toHaveLength(20);
  const before = netCounters(owner).messagesSent;
  const sent = range(5).map(() => {
    net.run(1);
    return carCounters(owner).reportsSent;
  });
  expect(sent).toEqual([6, 12, 18, 20, 20]);
  expect(netCounters(owner).messagesSent - before).toBe(4);
  net.run(60);
  expect(carCounters(server)).toMatchObject({ reportsAccepted: 20, reportsRejected: 0 });
  net.expectAgreement();
});

function tamperedOwner(options) {
  const { net, server } = start({ link: PERFECT, ...options });
  const [connection, forge] = [server.net.connect(() => {}, { peer: 'cheat' }), forger()];
  server.net.setOwner(server.made, 'cheat');
  const patch = patchAt({ x: 2.2, y: 0, z: 0 }, { x: -1, y: 0, z: 0 }, 0.4);
  const send = (change = {}, patchChange = {}, cut) => {
    const report = { ...blow(patch, 3), patch: { ...patch, ...patchChange }, ...change };
    const bytes = writeReport({ number: 1, generation: 0, report }).slice(0, cut);
    connection.receive(forge({ type: 'report', slot: 0, bytes }));
  };
  return { net, server, send };
}

test("the server's bucket holds a second and a half's worth", () => {
  const { net, server, send } = tamperedOwner({ settings: { 'dents.maxReportsPerSecond': 20 } });
  for (const _ of range(100)) send();
  net.run(1);
  expect(carCounters(server)).toMatchObject({ reportsAccepted: 30, reportsRejected: 70 });
  net.run(29);
  for (const _ of range(100)) send();
  net.run(1);
  expect(carCounters(server).reportsAccepted).toBe(40);
});

test.each([
  ['nowhere near the body', {}, { point: { x: 9, y: 0, z: 0 } }],
  ['deeper than its speed allows', { depth: 0.5 }, {}],
  ['pulling outward', { depth: -0.5 }, {}],
  ['a scrape that dents', { cause: 'scrape' }, {}],
  ['a hit that cannot be stopped', { push: 'travel' }, {}],
  ['taking more than all the paint', { scratch: 2 }, {}],
  ['of no direction', {}, { direction: { x: 0, y: 0, z: 0 } }],
  ['inside out', {}, { extent: [1, 1, -1, -1] }],
  ['not a number', { depth: Number.NaN }, {}],
  ['cut off', {}, {}, 30],
])('a report that is %s is rejected', (_, ...changes) => {
  const { net, server, send } = tamperedOwner();
  const before = server.destruction.hash();
  send(...changes);
  net.run(2);
  expect(carCounters(server)).toMatchObject({ reportsAccepted: 0, reportsRejected: 1 });
  expect(server.destruction.hash()).toBe(before);
});
