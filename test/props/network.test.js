import { fence } from 'spall';
import { expect, test } from 'vitest';
import { createNetwork } from '../support/network.js';
import { crateAsset, debrisOf } from './crates.js';

test("a prop's health, break, fading and respawn reach its clients", () => {
  const asset = crateAsset();
  const options = { id: 'crate', position: [0, 0.5, 0], prop: { respawn: 6, burst: 1 }, debris: { lifetime: 5 } };
  const net = createNetwork({
    clients: 1,
    setup: (scene) => ({
      crate: scene.destruction.spawn(asset, options),
      events: ['break', 'respawn'].map(scene.record),
    }),
  });
  const [server, [client]] = [net.server.made, net.clients];
  const { crate, events } = client.made;
  net.run(10);
  expect(crate.damage(1).accepted).toBe(false);
  server.crate.damage(4);
  net.run(30);
  expect(crate.health).toBe(6);
  server.crate.damage(6);
  net.run(240);
  net.expectAgreement();
  expect([crate.state().bodies, events[0][0].parts.length]).toEqual([8, 8]);
  net.run(90);
  expect(debrisOf(client.destruction)).toMatchObject({ bodies: 0, fading: 8 });
  net.run(120);
  net.expectAgreement();
  expect([crate.health, ...events.map(({ length }) => length)]).toEqual([10, 1, 1]);
});

test("a fence's units reach its clients, whose fragments are their own and keep to the caps", () => {
  const asset = crateAsset();
  const units = Array.from({ length: 40 }, (_, at) => ({ position: [2 * at - 40, 0.5, 0] }));
  const net = createNetwork({
    clients: 1,
    setup: (scene) => ({ row: fence(scene.destruction, asset, { id: 'f', units }), breaks: scene.record('break') }),
  });
  const [{ row }, [client]] = [net.server.made, net.clients];
  net.run(10);
  expect(client.made.row.damage(0, 1).accepted).toBe(false);
  for (let unit = 0; unit < 20; unit++) row.damage(unit, 10);
  row.damage(30, 3);
  net.run(30);
  const late = net.join();
  net.run(30);
  net.expectAgreement();
  expect([client.made.breaks.length, debrisOf(client.destruction).live]).toEqual([20, 96]);
  expect([late.made.breaks.length, late.made.row.brokenUnits().length, late.made.row.healthOf(30)]).toEqual([0, 20, 7]);
  row.respawn();
  net.run(30);
  net.expectAgreement();
  expect([client.made.row.brokenUnits(), debrisOf(client.destruction).live]).toEqual([[], 0]);
});
