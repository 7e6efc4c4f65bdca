import { createClient, createServer } from 'spall/net';
import { expect, test } from 'vitest';
import { createNetwork, netCounters, PERFECT } from '../support/network.js';
import { range } from '../support/random.js';
import { createScene, failure } from '../support/scene.js';
import { reseal } from './forge.js';
import { addCar, blast, smallWall, wallAsset } from './worlds.js';

const codes = ({ errors }) => errors.map(({ code }) => code);

function brokenWall(options) {
  const net = createNetwork({ setup: smallWall, clients: 0, link: PERFECT, ...options });
  net.server.destruction.impact(blast([0, 1.4, 0], 2000));
  return net;
}

test('state for an entity that is not there waits, and onMissing says so once', () => {
  const net = brokenWall();
  const missing = [];
  const client = net.join({ setup: () => {}, onMissing: (id) => missing.push(id) });
  net.run(30);
  net.server.destruction.impact(blast([1, 0.5, 0], 2000));
  net.settle();
  expect(missing).toEqual(['wall']);
  expect(netCounters(client).waiting).toBe(1);
  smallWall(client);
  net.run(1);
  net.expectAgreement();
  expect(netCounters(client).waiting).toBe(0);
});

test('onMissing may spawn the entity, and a client may spawn one anew', () => {
  const net = brokenWall();
  const client = net.join({ setup: () => {}, onMissing: () => smallWall(client) });
  net.settle();
  net.expectAgreement();
  client.destruction.get('wall').dispose();
  net.run(1);
  net.expectAgreement();
});

test('what the server disposes goes at the clients too, unless onRemoved sees to it', () => {
  const net = brokenWall();
  const removed = [];
  const [plain, keeping] = [net.join(), net.join({ onRemoved: (entity) => removed.push(entity) })];
  net.run(10);
  net.server.made.dispose();
  net.run(5);
  expect(plain.destruction.get('wall')).toBeUndefined();
  expect(plain.destruction.hash()).toBe(net.server.destruction.hash());
  expect(removed).toEqual([keeping.destruction.get('wall')]);
});

test('what the server disposed goes too at a client that was away, and at one that comes later', () => {
  const setup = (scene) => ['wall', 'kept', 'rebuilt'].map((id, z) => smallWall(scene, { id, position: [0, 0, z] }));
  const net = createNetwork({ setup, clients: 1, link: PERFECT });
  const [away] = net.clients;
  net.run(2);
  net.leave(away);
  for (const id of ['wall', 'rebuilt']) net.server.destruction.get(id).dispose();
  net.run(2);
  smallWall(net.server, { id: 'rebuilt', position: [0, 0, 2] });
  const late = net.join();
  net.join({ scene: away });
  smallWall(late, { id: 'early', position: [0, 0, 9] });
  net.run(3);
  smallWall(net.server, { id: 'early', position: [0, 0, 9] });
  smallWall(away, { id: 'early', position: [0, 0, 9] });
  net.run(3);
  for (const { destruction } of net.clients) expect(destruction.get('wall')).toBeUndefined();
  net.expectAgreement();
});

test('entities with no ID are not replicated', () => {
  const net = createNetwork({ setup: ({ destruction }) => destruction.spawn(wallAsset(8, 8)), link: PERFECT });
  net.server.destruction.impact(blast([0, 1.4, 0]));
  net.run(30);
  expect(net.clients[0].made.state().bodies).toBe(1);
  expect(failure(() => net.server.net.setOwner(net.server.made, 'a'))).toMatch(/^net\/not-replicated/);
});

test.each([
  ['asset', (scene) => scene.destruction.spawn(wallAsset(5, 6), { id: 'wall' }), /the asset \w+, and here the asset/],
  ['scale', (scene) => smallWall(scene, { scale: 2 }), /another scale/],
  ['kind', (scene) => addCar(scene, { id: 'wall' }), /"structure", and here it has not/],
])('another %s gets one clear error, and is left alone', (_, setup, message) => {
  const net = brokenWall();
  const client = net.join({ setup });
  const before = client.destruction.hash();
  net.run(90);
  expect(codes(net)).toEqual(['net/mismatch']);
  expect(net.errors[0].message).toMatch(/^"wall" differs/);
  expect(net.errors[0].message).toMatch(message);
  expect(client.destruction.hash()).toBe(before);
});

test('another version of the protocol gets one clear error at each end', () => {
  const net = brokenWall();
  const client = net.join();
  const before = client.destruction.hash();
  client.up.tamper = client.down.tamper = (bytes) => reseal(bytes.with(0, 7));
  net.run(90);
  expect(net.errors.map(String).sort()).toEqual([
    expect.stringMatching(/net\/version.*The client "peer 0" speaks version 7 .* this end version 1/),
    expect.stringMatching(/net\/version.*The server speaks version 7 .* this end version 1/),
  ]);
  expect(client.destruction.hash()).toBe(before);
});

test.each([0, 1])('a client that misses reliable message %i gets a new snapshot', (lost) => {
  const net = brokenWall();
  const client = net.join();
  let count = 0;
  client.down.tamper = (bytes, reliable) => (reliable && count++ === lost ? undefined : bytes);
  net.settle();
  net.expectAgreement();
  expect(netCounters(net.server).snapshots).toBe(2);
});

test('a client may be kept for a new connection, and a connection for a new client', () => {
  const net = brokenWall({ authorize: () => true });
  const client = net.join();
  net.run(70);
  client.connection.dispose();
  net.server.destruction.impact(blast([1, 0.5, 0], 2000));
  net.run(10);
  client.connection = net.server.net.connect(client.down.send);
  net.run(70);
  client.net.dispose();
  client.net = createClient(client.destruction, client.up.send);
  client.destruction.impact(blast([-1, 0.5, 0], 2000));
  net.settle();
  net.expectAgreement();
  expect(netCounters(net.server).requestsAccepted).toBe(1);
});

test('a snapshot larger than a message comes in parts', () => {
  const long = (index) => range(400).reduce((id, at) => id + ((index + 1) * (at + 7) ** 3).toString(36), '');
  const setup = ({ destruction }) =>
    range(50).map((index) => destruction.spawn(wallAsset(2, 2), { id: long(index), position: [2 * index, 0, 0] }));
  const net = createNetwork({ setup, clients: 1, link: PERFECT });
  net.server.destruction.impact(blast([98, 0.2, 0]));
  net.run(1);
  const sizes = net.clients[0].down.log.map(({ bytes }) => bytes.length);
  expect(sizes.length).toBeGreaterThan(1);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(60_000);
  expect(net.clients[0].destruction.hash()).toBe(net.server.destruction.hash());
});

test('a send that throws is reported, and the step goes on', () => {
  const net = brokenWall({ clients: 1 });
  const closed = net.server.net.connect(() => {
    throw new Error('closed');
  });
  net.run(1);
  closed.dispose();
  expect(net.errors.splice(0).map(String)).toEqual([expect.stringMatching(/net\/send-failed.*closed/)]);
  net.settle();
  net.expectAgreement();
});

test('a client that is disposed simulates its rubble again', () => {
  const net = brokenWall({ clients: 1 });
  const [client] = net.clients;
  net.run(10);
  const loose = client.bodiesOf(client.made).filter((body) => !body.isFixed());
  expect(loose.map((body) => body.isKinematic())).toContain(true);
  net.leave(client);
  client.net.dispose();
  expect(loose.map((body) => body.isDynamic())).not.toContain(false);
  expect(client.destruction.stats().counters.net).toBeUndefined();
});

test('misuse throws, and names the cause', () => {
  const { destruction } = createScene();
  expect(failure(() => createServer({}))).toMatch(/createDestruction/);
  expect(failure(() => createServer(destruction, { authorise: () => true }))).toMatch(/Did you mean "authorize"/);
  expect(failure(() => createClient(destruction))).toMatch(/send must be a function/);
  const server = createServer(destruction);
  expect(failure(() => createClient(destruction, () => {}))).toMatch(/^net\/in-use.*already has a server/);
  expect(failure(() => server.connect(() => {}, { peer: 5 }))).toMatch(/peer must be text/);
  expect(failure(() => server.setOwner('car', 'a'))).toMatch(/must be an entity/);
  const connection = server.connect(() => {});
  destruction.dispose();
  connection.receive(new Uint8Array(9));
  expect(failure(() => server.connect(() => {}))).toMatch(/^use\/disposed/);
});
