import { expect, test } from 'vitest';
import { Reader } from '../../ts/base/bytes.js';
import { select } from '../../ts/net/server/select.ts';
import { GRAIN, readPoses } from '../../ts/net/wire/poses.js';
import { Runtime } from '../../ts/runtime/runtime.ts';
import { createNetwork, netCounters, PERFECT } from '../support/network.js';
import { range, seeded } from '../support/random.js';
import { blast, smallWall, wallAsset } from './worlds.js';

/** Weightless crates in a row along X, which drift along Z at these speeds. */
function drifting(speeds, settings, viewer) {
  const setup = ({ destruction }) =>
    speeds.map((_, at) => destruction.spawn(wallAsset(1, 1), { id: `${at}`, body: 'dynamic', position: [at, 0, 0] }));
  const net = createNetwork({ setup, clients: 1, link: PERFECT, scene: { gravity: 0, settings } });
  const [client] = net.clients;
  if (viewer) client.destruction.setViewers([viewer]);
  net.run(120);
  const from = client.down.time;
  for (const [at, z] of speeds.entries())
    net.server.bodiesOf(net.server.made[at])[0].setLinvel({ x: 0, y: 0, z }, true);
  net.run(180);
  const messages = client.down.log.filter(({ time, reliable }) => !reliable && time >= from);
  const sent = speeds.map(() => 0);
  for (const { bytes } of messages) {
    const reader = new Reader(bytes.subarray(4, -4));
    reader.whole();
    for (const { pose } of readPoses(reader, GRAIN.moving)) sent[Math.round(pose.position.x)]++;
  }
  const lag = [net.server, client].map((end) => end.bodiesOf(end.made[0])[0].translation().z).reduce((a, b) => a - b);
  return { sent, lag, messages, kilobits: client.down.busiest(2, from) };
}

test.each([24, 96])('poses fill a budget of %i kbit/s, and keep to it', (budget) => {
  const speeds = range(100).map(() => 1);
  const { kilobits, sent } = drifting(speeds, { 'net.kilobitsPerSecond': budget });
  expect(kilobits / budget).toBeCloseTo(1, 1);
  expect(Math.min(...sent)).toBeGreaterThan(2);
});

test('the fastest and the nearest are sent most often', () => {
  const tight = { 'net.kilobitsPerSecond': 16 };
  const speeds = range(60).map((at) => (at === 30 ? 5 : 1));
  const { sent } = drifting(speeds, tight, [0, 0, 0]);
  expect(sent[30]).toBeGreaterThan(3 * sent[31]);
  expect(sent[0]).toBeGreaterThan(3 * sent[59]);
});

test('poses still go out when a large state changes in every step', () => {
  const settings = { 'net.sendRate': 60, 'net.kilobitsPerSecond': 5000, 'net.maxEventsPerSecond': 0 };
  const setup = ({ destruction }) => destruction.spawn(wallAsset(15, 20), { id: 'wall', maxBodies: 400 });
  const net = createNetwork({ setup, clients: 0, scene: { gravity: 0, settings } });
  const { destruction, made } = net.server;
  let poses = 0;
  net.server.net.connect(() => {});
  destruction.impact({ position: [0, 1, 1], radius: 12, energy: 1e9, impulse: 30_000 });
  net.run(3);
  expect(netCounters(net.server).moving).toBeGreaterThan(256);
  const sent = range(8).map(() => {
    Runtime.of(destruction).link.changed(made);
    net.run(1);
    const before = poses;
    poses = netCounters(net.server).posesSent;
    return poses > before;
  });
  expect(sent.slice(2).filter(Boolean)).toHaveLength(3);
});

test('select finds what sorting would, also among ties', () => {
  const random = seeded(1);
  for (const length of range(60).map((at) => at + 1)) {
    const values = Float64Array.from(range(length), () => Math.floor(random() * (length % 2 ? 4 : 1000)));
    const found = range(length).map((place) => select(Float64Array.of(...values, -1), length, place));
    expect(found).toEqual([...values.toSorted()]);
  }
});

test('net.sendRate sets how often poses go out, and net.interpolationDelay how late they are shown', () => {
  expect(drifting([1], { 'net.sendRate': 10 }).messages.length).toBeCloseTo(30, -0.5);
  expect(drifting([1], { 'net.sendRate': 30 }).messages.length).toBeCloseTo(90, -0.5);
  for (const delay of [0.1, 0.25]) expect(drifting([1], { 'net.interpolationDelay': delay }).lag).toBeCloseTo(delay, 1);
});

test.each([1, 4])('at rest only a check goes out, once in %i s', (interval) => {
  const settings = { 'net.checkInterval': interval };
  const setup = (scene) => range(30).map((at) => smallWall(scene, { id: `${at}`, position: [0, 0, at] }));
  const net = createNetwork({ setup, clients: 1, scene: { settings } });
  const [{ down, up }] = net.clients;
  net.server.destruction.impact(blast([0, 1.4, 0]));
  net.settle();
  const [from, downs, ups] = [down.time, down.log.length, up.log.length];
  net.run(8 * 61);
  expect([down.log.length - downs, up.log.length - ups]).toEqual([8 / interval, 0]);
  expect(down.busiest(2, from)).toBeLessThan(1);
  expect(netCounters(net.clients[0]).checks).toBeGreaterThanOrEqual((12 * 8) / interval - 12);
});

test.each([0, 5])('net.maxEventsPerSecond at %i passes on that many of a burst of hits', (most) => {
  const settings = { 'net.maxEventsPerSecond': most };
  const net = createNetwork({ setup: smallWall, clients: 1, link: PERFECT, scene: { settings } });
  const damage = net.clients[0].record('damage');
  net.run(2);
  for (const _ of range(20)) net.server.destruction.impact({ position: [0, 1, 0], energy: 1 });
  net.run(10);
  expect(damage).toHaveLength(most);
  net.expectAgreement();
});
