import { masonry } from 'spall';
import { expect, test } from 'vitest';
import { createNetwork } from '../support/network.js';
import { range } from '../support/random.js';
import { RAPIER } from '../support/scene.js';
import { baseForce, beam, createSite, expectWithin, G } from './works.js';

test('with default budgets, 10,000 bricks fall within half a second of losing nine tenths of their base', () => {
  const site = createSite(RAPIER);
  const asset = masonry({ rows: 100, columns: 100, size: [40, 20, 0.2] });
  const entity = site.build(asset, { anchor: { below: 0.01 }, collisionDamage: false });
  expectWithin(baseForce(site.settle(entity)), 2400 * G * 160, 0.005);
  const breaks = site.record('break');
  for (const column of range(90)) entity.damagePart(`brick-2-${10 + column}`, 1e9);
  entity.retireDebris();
  const falls = range(30).some(() => {
    site.run(1);
    return breaks.some(({ parts }) => parts.length > 9000);
  });
  expect(falls).toBe(true);
}, 60_000);

test('a client breaks nothing by its own stress, and takes what the server breaks', () => {
  const asset = beam(11, [0.4, 0.2, 0.3]);
  const options = { id: 'beam', stress: true, anchor: { parts: ['b0'] }, substance: { tension: 3e6 } };
  const net = createNetwork({ setup: ({ destruction }) => destruction.spawn(asset, options), clients: 1 });
  const [{ made: replica }] = net.clients;
  net.server.destruction.settings.set('stress.wearRate', 0);
  net.run(60);
  expect(Math.max(...replica.loads().bonds.map(({ usage }) => usage))).toBeGreaterThan(1.5);
  expect(replica.bonds().every(({ health, fullHealth }) => health === fullHealth)).toBe(true);

  net.server.destruction.settings.set('stress.wearRate', 2);
  net.server.made.damagePart('b10', 0.01);
  net.run(60);
  net.settle();
  expect(replica.state().bodies).toBeGreaterThan(1);
  net.expectAgreement();
});
