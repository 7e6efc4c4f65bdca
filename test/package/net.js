// A server and a client with no renderer. The argument names the Rapier package.
import assert from 'node:assert/strict';
import { createDestruction, init, masonry } from 'spall';
import { createClient, createServer } from 'spall/net';

const { default: RAPIER } = await import(process.argv[2]);
await Promise.all([init(), RAPIER.init()]);
const wall = masonry({ rows: 4, columns: 4, size: [1.6, 0.8, 0.2] });
const [there, here] = [0, 1].map(() => {
  const destruction = createDestruction({ rapier: RAPIER, world: new RAPIER.World({ x: 0, y: -9.81, z: 0 }) });
  destruction.spawn(wall, { id: 'wall' });
  return destruction;
});
const connection = createServer(there, { authorize: () => true }).connect((bytes) => client.receive(bytes));
const client = createClient(here, connection.receive);

here.impact({ position: [0, 0.4, 0], radius: 1, energy: 1e6 });
for (let step = 0; step < 30; step++) for (const end of [there, here]) end.step();

assert.ok(here.get('wall').state().bodies > 1);
assert.equal(here.hash(), there.hash());
