// What a server does with a page's code: it imports every entry point with no DOM, and may run the simulation.
import assert from 'node:assert/strict';
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, fracture, init, masonry } from 'spall';
import { entryPoints } from './entry-points.js';

export async function render() {
  assert.equal(typeof document, 'undefined');
  for (const [name, entry] of Object.entries(entryPoints)) assert.ok(Object.keys(entry).length > 0, name);
  assert.throws(() => fracture({ positions: new Float32Array(9) }), { code: 'init/not-ready' });

  await Promise.all([RAPIER.init(), init()]);
  const destruction = createDestruction({ rapier: RAPIER, world: new RAPIER.World({ x: 0, y: -9.81, z: 0 }) });
  const wall = destruction.spawn(masonry({ rows: 2, columns: 3, size: [1, 1, 0.2] }));
  destruction.impact({ position: [0, 0.5, 0], radius: 2, energy: 1e6 });
  destruction.step();
  return `<p>${wall.state().bodies} bricks</p>`;
}
