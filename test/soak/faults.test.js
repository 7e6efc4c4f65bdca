// The smallest case of each fault that the soak has found.
import { fracture, glassPane, masonry } from 'spall';
import { expect, test } from 'vitest';
import { STANDING, shot, wallAsset } from '../live/range.js';
import { createNetwork, PERFECT } from '../support/network.js';
import { createScene, RAPIER } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { census } from './checks.js';
import { handles } from './handles.js';

const BRICKS = masonry({ rows: 2, columns: 2, size: [1, 1, 0.2] });

test("a cut object's restore that is refused, or never committed, leaves nothing in the module", () => {
  const { destruction, run } = createScene(RAPIER, { gravity: 0 });
  const asset = wallAsset();
  const [cut, fresh] = [0, 9].map((z) => destruction.spawn(asset, { ...STANDING, position: [0, 0, z] }));
  destruction.impact(shot(0, 1));
  run(5);
  const [checkpoint, before] = [cut.checkpoint(), handles.AssetHandle];
  expect([cut.restore(checkpoint).accepted, fresh.restore(checkpoint).accepted]).toEqual([false, true]);
  fresh.dispose();
  run(1);
  expect(handles.AssetHandle).toBe(before);
});

test('a spare emitter does not hold on to a disposed pane', () => {
  const { destruction, run } = createScene();
  const pane = glassPane(destruction, { position: [0, 1, 0] });
  pane.shatter();
  run(2);
  expect(census({ destruction }).Pane).toBe(1);
  pane.dispose();
  run(2);
  expect(census({ destruction }).Pane).toBeUndefined();
});

test.each([0, 1])("a client loses what the server disposed after %i steps, between two of the client's", (steps) => {
  const net = createNetwork({ clients: 1, link: PERFECT });
  net.run(3);
  const [doomed] = [net.server, ...net.clients].map(({ destruction }) => destruction.spawn(BRICKS, { id: 'brief' }));
  net.server.run(steps);
  doomed.dispose();
  net.run(3);
  expect(net.clients[0].destruction.get('brief')).toBeUndefined();
  net.expectAgreement();
});

test('a client follows a prop that had just one fragment over the cap', () => {
  const asset = fracture(box(1, 1, 1), { pieces: 5 });
  const setup = ({ destruction }) => destruction.spawn(asset, { id: 'crate', body: 'kinematic', prop: true });
  const scene = { gravity: 0, settings: { 'debris.maxLive': 4 } };
  const net = createNetwork({ setup, scene, clients: 1, link: PERFECT });
  net.run(3);
  net.server.made.damage(10);
  net.settle();
  net.expectAgreement();
  expect(net.clients[0].made.state().bodies).toBe(4);
});
