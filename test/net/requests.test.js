import { expect, test } from 'vitest';
import { createNetwork, netCounters, PERFECT } from '../support/network.js';
import { range } from '../support/random.js';
import { failure } from '../support/scene.js';
import { forger } from './forge.js';
import { blast, smallWall } from './worlds.js';

function start(options) {
  const net = createNetwork({ setup: smallWall, clients: 1, link: PERFECT, ...options });
  net.run(2);
  const whole = net.server.destruction.hash();
  return { net, client: net.clients[0], isWhole: () => net.server.destruction.hash() === whole };
}

const request = (hit, target) => ({ type: 'request', hit, target });

test('a request that authorize allows happens at the server, in the name of its peer', () => {
  const asked = [];
  const { net, client, isWhole } = start({ authorize: (request) => asked.push(request) > 0 });
  const damage = net.server.record('damage');
  const outcome = client.destruction.impact({ ...blast([0, 1.4, 0]), target: client.made, instigator: 'not me' });
  expect(outcome).toEqual({ accepted: true, affected: [] });
  net.settle();
  expect(asked).toMatchObject([{ peer: 'peer 0', position: { x: 0, y: 1.4, z: 0 }, radius: 0.8, energy: 3000 }]);
  expect(asked[0].target).toBe(net.server.made);
  expect(damage[0].instigator).toBe('peer 0');
  expect(isWhole()).toBe(false);
  net.expectAgreement();
});

test.each([
  ['there is no authorize', undefined, []],
  ['authorize refuses', () => false, []],
  ['authorize throws', () => null.x, ['net/authorize-failed']],
  ['authorize gives a promise', async () => true, ['net/authorize-failed']],
])('nothing happens at either end when %s', (_, authorize, codes) => {
  const { net, client, isWhole } = start({ authorize });
  client.destruction.impact(blast([0, 1.4, 0]));
  net.run(10);
  expect(isWhole()).toBe(true);
  expect(client.destruction.hash()).toBe(net.server.destruction.hash());
  expect(netCounters(net.server)).toMatchObject({ requestsAccepted: 0, requestsRefused: 1 });
  expect(net.errors.map(({ code }) => code)).toEqual(codes);
});

test('a client keeps to net.maxRequestsPerSecond, and bad options still throw', () => {
  const { net, client } = start({ authorize: () => true, scene: { settings: { 'net.maxRequestsPerSecond': 20 } } });
  const outcomes = range(50).map(() => client.destruction.impact({ position: [50, 0, 0], energy: 1 }));
  expect(outcomes.filter(({ accepted }) => accepted)).toHaveLength(20);
  expect(failure(() => client.destruction.impact({ position: [0, 0, 0] }))).toMatch(/positive energy/);
  net.run(3);
  expect(netCounters(net.server)).toMatchObject({ requestsAccepted: 20, dropped: 0 });
});

test('malformed, oversized and repeated messages are dropped and counted', () => {
  const { net, isWhole } = start({ authorize: () => true });
  const [connection, forge] = [net.server.net.connect(() => {}), forger()];
  const good = request(blast([0, 1.4, 0]));
  const bad = [
    ...[undefined, null, 'text', {}, [1, 2, 3], new Uint8Array(), new ArrayBuffer(20)],
    forge(good).slice(0, -1),
    forge(good).with(20, 0),
    forge(good, Uint8Array.of(99)),
    forge(request({ position: [0, Infinity, 0], energy: 1e9 })),
    forge(request({ position: [0, 1, 0], energy: -1 })),
    forge(request(blast([0, 1, 0]), { id: 'wall' })),
    net.clients[0].down.log[0].bytes,
  ];
  for (const message of bad) connection.receive(message);
  connection.receive(forge(...range(40).map(() => good)));
  connection.receive(new Uint8Array(2 ** 24));
  const stray = forge(request(blast([0, 1, 0]), 'no such wall'));
  connection.receive(stray);
  connection.receive(stray);
  net.run(5);
  expect(netCounters(net.server)).toMatchObject({ malformed: 14, oversized: 2, repeated: 1, dropped: 17 });
  expect(netCounters(net.server)).toMatchObject({ requestsAccepted: 0, requestsRefused: 1 });
  expect(isWhole()).toBe(true);
});

test("a flood is dropped and counted, and takes nothing from another client's share", () => {
  const peers = [];
  const settings = { 'net.maxMessagesPerSecond': 100 };
  const { net, client } = start({ authorize: ({ peer }) => peers.push(peer) < 0, scene: { settings } });
  const [connection, forge] = [net.server.net.connect(() => {}, { peer: 'flood' }), forger()];
  for (const _ of range(5000)) connection.receive(forge(request(blast([0, 1, 0]))));
  client.destruction.impact(blast([0, 1, 0]));
  net.run(3);
  // The server's buckets hold a second and a half.
  expect(peers).toEqual([...range(45).map(() => 'flood'), 'peer 0']);
  expect(netCounters(net.server)).toMatchObject({ flooding: 5000 - 45, messagesReceived: 5002 });
});

test('messages that are packed with notes are a flood too', () => {
  const { net } = start();
  const [connection, forge] = [net.server.net.connect(() => {}), forger()];
  const reports = range(600).map(() => ({ type: 'report', slot: 0, bytes: new Uint8Array() }));
  for (const _ of range(20)) connection.receive(forge(...reports));
  net.run(1);
  // A second and a half of 240 messages with 8 notes each is 2,880.
  expect(netCounters(net.server)).toMatchObject({ reportsRejected: 4 * 600, flooding: 16 });
});

test('a client that keeps asking for snapshots and repairs gets one a second', () => {
  const { net } = start();
  const [connection, forge] = [net.server.net.connect(() => {}), forger()];
  for (const _ of range(170)) {
    connection.receive(forge({ type: 'snapshot' }, { type: 'repair', slot: 0 }, { type: 'repair', slot: 2 ** 40 }));
    net.run(1);
  }
  expect(netCounters(net.server).snapshots).toBe(1 + 3);
});
