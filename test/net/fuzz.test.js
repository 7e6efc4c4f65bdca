import { expect, test } from 'vitest';
import { Reader, Writer } from '../../ts/base/bytes.js';
import { readDiff, writeDiff } from '../../ts/net/wire/diff.js';
import { GRAIN, PoseWriter, readPoses } from '../../ts/net/wire/poses.js';
import { createNetwork, netCounters, PERFECT } from '../support/network.js';
import { range, seeded } from '../support/random.js';
import { reseal } from './forge.js';
import { addCar, blast, frontHit, NO_CHIPS, wallAsset } from './worlds.js';

/** More for a long run, as in `SPALL_FUZZ=50`. */
const ROUNDS = Number(process.env.SPALL_FUZZ ?? 1);

function mutate(bytes, random) {
  const below = (end) => Math.floor(random() * end);
  const list = [...bytes];
  for (const _ of range(1 + below(3))) {
    const [at, kind] = [below(list.length), below(6)];
    if (kind === 0) list.splice(at, 1 + below(8));
    else if (kind === 1) list.splice(at, 0, ...range(1 + below(8)).map(() => 128 + below(128)));
    else if (kind === 2) list.length = at;
    else if (kind === 3) list[at] = [0, 127, 128, 255][below(4)];
    else list[at] ^= 1 << below(8);
  }
  return Uint8Array.from(list);
}

const isSame = (a, b) => a.length === b.length && a.every((byte, at) => byte === b[at]);

function start(options) {
  const settings = {
    ...NO_CHIPS,
    'collision.deform': false,
    'net.maxMessagesPerSecond': 1e9,
    'net.checkInterval': 0.2,
  };
  const setup = (scene) => ({
    wall: scene.destruction.spawn(wallAsset(5, 5), { id: 'wall', anchor: { below: 0.01 }, energyPerHealth: 60 }),
    car: addCar(scene, { position: [0, 0.7, 5] }),
  });
  const net = createNetwork({ setup, clients: 1, link: PERFECT, scene: { settings }, ...options });
  const [client] = net.clients;
  net.server.net.setOwner(net.server.made.car, client.peer);
  client.destruction.setViewers([[0, 2, 9]]);
  const play = (random) => {
    client.destruction.impact({ ...blast([2 * random() - 1, random(), 0], 200), target: client.made.wall });
    client.made.car.hit({ ...frontHit(2 + random()), position: [2.2, 0.7, 5] });
    net.run(2);
  };
  return { net, client, play };
}

test.each(range(ROUNDS))('damaged messages are all dropped, and change nothing, seed %i', (seed) => {
  const random = seeded(seed);
  const { net, client, play } = start({ authorize: () => true });
  for (const _ of range(15)) play(random);
  net.settle();
  const hash = net.server.destruction.hash();
  for (const [end, { log, deliver }] of [
    [net.server, client.up],
    [client, client.down],
  ]) {
    const damaged = range(3000).flatMap(() => {
      const { bytes } = log[Math.floor(random() * log.length)];
      const changed = mutate(bytes, random);
      return isSame(changed, bytes) ? [] : [changed];
    });
    for (const bytes of damaged) deliver(bytes);
    expect(netCounters(end).dropped).toBe(damaged.length);
    for (const { bytes } of log) deliver(bytes);
  }
  net.run(30);
  expect(net.server.destruction.hash()).toBe(hash);
  net.expectAgreement();
});

test.each(range(2 * ROUNDS))('a server that is sent sealed nonsense serves its other clients, seed %i', (seed) => {
  const random = seeded(seed);
  const { net, client, play } = start({ authorize: ({ energy, impulse }) => energy <= 200 && impulse <= 150 });
  const honest = net.join();
  client.up.tamper = (bytes) => {
    // Each has a session of its own, so that none is dropped as a repeat.
    for (const _ of range(60)) client.connection.receive(reseal(mutate(bytes.with(2, 256 * random()), random)));
  };
  for (const _ of range(40)) play(random);
  const { malformed, reportsRejected, requestsRefused } = netCounters(net.server);
  expect(Math.min(malformed, reportsRejected, requestsRefused)).toBeGreaterThan(0);
  net.leave(client);
  expect(net.errors.splice(0).filter(({ code }) => code !== 'net/version')).toEqual([]);
  net.settle();
  net.expectAgreement();
  expect(honest.made.car.displacementAt([2.2, 0, 0]).x).not.toBeNaN();
});

test.each(range(3 * ROUNDS))('a client that is sent sealed nonsense never throws, and recovers, seed %i', (seed) => {
  const random = seeded(seed);
  const { net, client, play } = start({ authorize: () => true });
  net.leave(client);
  for (const _ of range(40)) {
    net.join({ scene: client, onError: () => {}, onRemoved: () => {} });
    client.down.tamper = (bytes) => (random() < 0.3 ? reseal(mutate(bytes, random)) : bytes);
    for (const _ of range(3)) play(random);
    net.leave(client);
  }
  net.join({ scene: client });
  net.settle();
  net.expectAgreement();
});

test('a diff gives back its bytes, and costs about what changed', () => {
  const random = seeded(1);
  for (const round of range(600)) {
    const spread = round % 2 ? 256 : 2;
    const base = Uint8Array.from(range(Math.floor(random() ** 3 * 3000)), () => spread * random());
    const bytes = mutate(base, random);
    const writer = new Writer();
    writeDiff(writer, base, bytes);
    const reader = new Reader(writer.view());
    expect(isSame(readDiff(reader, base), bytes) && reader.left === 0).toBe(true);
    if (spread === 256) expect(writer.length).toBeLessThan(64);
  }
});

test.each([
  ['moving', false, 0.004, 0.005],
  ['resting', true, 0.0005, 0.0002],
])('%s poses come back within their grain', (name, isFine, meters, radians) => {
  const random = seeded(2);
  const bodies = range(2000).map((index) => {
    // Halves and zeros make ties for the largest part.
    const parts = range(4).map(() => (index % 2 ? 2 * random() - 1 : Math.round(2 * random()) - 1));
    if (parts.every((part) => part === 0)) parts[3] = 1;
    const [x, y, z, w] = parts.map((part) => part / Math.hypot(...parts));
    const far = () => (2 * random() - 1) * 10 ** (5 * random());
    return {
      number: Math.floor(1e6 * random()),
      pose: { position: { x: far(), y: far(), z: far() }, rotation: { x, y, z, w } },
    };
  });
  const writer = new Writer();
  const poses = new PoseWriter(writer, GRAIN[name]);
  for (const body of bodies) poses.add(body, isFine);
  const read = readPoses(new Reader(writer.view()), GRAIN[name]);
  expect(read.map(({ number }) => number)).toEqual(bodies.map(({ number }) => number));
  const worst = (measure) => Math.max(...read.map(({ pose }, at) => measure(pose, bodies[at].pose)));
  expect(worst(({ position: p }, { position: q }) => Math.hypot(p.x - q.x, p.y - q.y, p.z - q.z))).toBeLessThan(meters);
  const cosine = ({ rotation: p }, { rotation: q }) => Math.abs(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w);
  expect(worst((a, b) => 2 * Math.acos(Math.min(1, cosine(a, b))))).toBeLessThan(radians);
});
