import { addWheels, deformable, setSurface } from 'spall/vehicle';
import { expect, test } from 'vitest';
import { Runtime } from '../../ts/runtime/runtime.ts';
import { createNetwork, netCounters, PERFECT } from '../support/network.js';
import { failure, RAPIER } from '../support/scene.js';
import { BOX, HUBS, RADIUS } from './track.js';

/** The car stands and spins its wheels, at both ends. */
function setup({ world, ground, destruction }) {
  setSurface(destruction, ground, 'mud');
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.fixed());
  const car = deformable(destruction, { id: 'car', body, profile: { box: BOX }, userData: [] });
  car.userData.push(...HUBS.map((hub) => ({ localPosition: hub, radius: RADIUS, speed: 6 })));
  addWheels(car, { poses: car.userData });
  return car;
}

test("clients get the server's dirt and its washes exactly, late ones too, and add none of their own", () => {
  const net = createNetwork({ setup });
  const [car, [client]] = [net.server.made, net.clients];
  const events = client.record('dirt');
  net.run(90);
  expect(client.made.wash().accepted).toBe(false);
  car.wash(0.5);
  net.run(30);
  net.join();
  net.run(60);
  for (const pose of car.userData) pose.speed = 0;
  net.run(120);
  net.expectAgreement();
  expect(car.dirtAt()).toBeGreaterThan(0.1);
  for (const { made } of net.clients) expect(made.dirtAt([0.8, 0.3, 0.9])).toBe(car.dirtAt([0.8, 0.3, 0.9]));
  expect(events.length).toBeGreaterThan(1);
  car.wash();
  net.run(90);
  net.expectAgreement();
  expect(client.made.dirtAt()).toBe(0);
});

test('a car in mud costs the splashes, and not the grid', () => {
  const net = createNetwork({ setup, clients: 1, link: PERFECT });
  net.run(60);
  const before = netCounters(net.server).bytesSent;
  net.run(60);
  expect(netCounters(net.server).bytesSent - before).toBeGreaterThan(5 * 4 * 48);
  expect(netCounters(net.server).bytesSent - before).toBeLessThan(1500);
});

test('a malformed change is refused, and leaves no dirt', () => {
  const { server } = createNetwork({ setup, clients: 0 });
  const replicator = Runtime.of(server.destruction).replicators.find(({ feature }) => feature === 'dirt');
  for (const bytes of [new Uint8Array(47), new Uint8Array(48).fill(255)]) {
    expect(failure(() => replicator.applyChanges(server.made, bytes))).toMatch(/^net\/malformed/);
  }
  expect(failure(() => replicator.read(server.made, new Uint8Array(30), true))).toMatch(/^(?!no error|not a)/);
  expect(server.made.dirtAt()).toBe(0);
});
