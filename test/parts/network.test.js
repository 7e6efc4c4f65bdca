import { addParts, addWindows, deformable } from 'spall/vehicle';
import { expect, test } from 'vitest';
import { createNetwork } from '../support/network.js';
import { RAPIER } from '../support/scene.js';
import { isSolidAt, PARTS, WINDOWS } from './workshop.js';

function setup({ world, destruction, record }) {
  const chassis = world.createRigidBody(RAPIER.RigidBodyDesc.fixed().setTranslation(0, 1, 0));
  world.createCollider(RAPIER.ColliderDesc.cuboid(2.2, 0.7, 0.9), chassis);
  const car = deformable(destruction, { id: 'car', body: chassis });
  const parts = Object.fromEntries(addParts(car, PARTS).map((part) => [part.name, part]));
  addWindows(car, WINDOWS);
  return { car, chassis, ...parts, events: record('part') };
}

const statesOf = ({ made: { car } }) => [...car.parts, ...car.windows].map(({ state }) => state);
const create = () => createNetwork({ setup, clients: 1, scene: { settings: { 'collision.deferFrames': 0 } } });

function wreck(net) {
  const { car, right, wheel, bumper } = net.server.made;
  net.run(60);
  car.hit({ position: [0.25, 1, 0.9], direction: [0, 0, -1], deltaV: 20 });
  right.damage(0.5);
  wheel.tear();
  bumper.tear();
  net.run(30);
  net.server.world.removeRigidBody(net.server.world.getRigidBody(bumper.body));
  net.settle();
}

test('clients, early and late, get the same parts, shapes, cuts and windows, and swing their own hinges', () => {
  const net = create();
  wreck(net);
  const late = net.join();
  net.settle();
  net.expectAgreement();
  expect(statesOf(net.server)).toEqual(expect.arrayContaining(['latched', 'swinging', 'torn', 'broken']));
  const volumeIn = ({ world, made }) => world.getRigidBody(made.left.body).collider(0).volume();
  for (const client of net.clients) {
    expect(statesOf(client)).toEqual(statesOf(net.server));
    expect(volumeIn(client)).toBe(volumeIn(net.server));
    expect([client.made.right.angle > 0.3, client.made.bumper.body]).toEqual([true, undefined]);
    expect(isSolidAt(client.made.chassis, [0.25, 1, -0.85])).toBe(false);
  }
  const tornIn = ({ made }) => made.events.filter(({ state }) => state === 'torn').map(({ part }) => part);
  expect([tornIn(net.clients[0]).sort(), tornIn(late)]).toEqual([['bumper', 'left', 'mirror', 'wheel'], []]);
});

test('a reattachment and a repair reach the clients, which decide nothing themselves', () => {
  const net = create();
  const [client] = net.clients;
  expect(client.made.hood.tear().accepted).toBe(false);
  wreck(net);
  net.server.made.left.reattach();
  net.server.made.right.reattach();
  net.settle();
  expect([client.made.left.state, client.made.right.state, client.made.wheel.state]).toEqual([
    'latched',
    'latched',
    'torn',
  ]);
  net.server.made.car.repair();
  net.settle();
  net.expectAgreement();
  expect([...new Set(statesOf(client)), client.world.bodies.len(), client.made.chassis.numColliders()]).toEqual([
    'latched',
    'intact',
    1,
    1,
  ]);
});
