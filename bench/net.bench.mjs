// What replication takes of a client's line and of the server's step, in collapses with 400 bodies awake.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init, masonry } from 'spall';
import { createClient, createServer } from 'spall/net';
import { Link, PERFECT } from '../test/support/link.js';
import { range, seeded } from '../test/support/random.js';
import { checkGoal, printTable, referenceStep } from './harness.mjs';

await Promise.all([init(), RAPIER.init()]);

const CLIENTS = 32;
const wallOf = (rows, columns) => masonry({ rows, columns, size: [0.4 * columns, 0.2 * rows, 0.2] });
const [small, large] = [wallOf(20, 22), wallOf(100, 100)];

/** Each gives the hit of a step, if it has one. */
const CASES = {
  '440 bricks, one blast': {
    asset: small,
    hitAt: (step) => step === 0 && { position: [0, 1, 1], radius: 12, energy: 1e9, impulse: 30_000 },
  },
  '10,000 bricks, 40 shells': {
    asset: large,
    hitAt(step, random) {
      const position = [36 * random() - 18, 1 + 12 * random(), 0.1];
      return (
        step < 120 && step % 3 === 0 && { position, radius: 1, energy: 60_000, impulse: 900, direction: [0, 0, -1] }
      );
    },
  },
};

function createScene(asset) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(200, 0.5, 200).setTranslation(0, -0.5, 0));
  const destruction = createDestruction({ rapier: RAPIER, world });
  destruction.spawn(asset, { id: 'wall', maxBodies: 1000 });
  return { world, destruction };
}

const netMs = ({ scopes }) =>
  Object.entries(scopes).reduce((sum, [name, { totalMs }]) => sum + (name.startsWith('net.') ? totalMs : 0), 0);

/** Only a client tells the server where its viewer is, so an empty world does for each. */
function connect(server, index) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world });
  const link = new Link(PERFECT, index, () => {});
  createClient(destruction, server.connect(link.send).receive);
  destruction.setViewers([[index - CLIENTS / 2, 2, 10]]);
  destruction.step();
  destruction.dispose();
  world.free();
  return link;
}

function run({ asset, hitAt }, mustRest) {
  const { world, destruction } = createScene(asset);
  const [server, random] = [createServer(destruction), seeded(1)];
  const links = range(CLIENTS).map((index) => connect(server, index));
  const step = () => {
    destruction.step();
    for (const link of links) link.advance(world.timestep);
    return destruction.stats();
  };
  let stats = range(10).map(step).at(-1);
  let awake = 0;
  const times = range(200).map((count) => {
    const [hit, before] = [hitAt(count, random), netMs(stats)];
    if (hit) destruction.impact(hit);
    stats = step();
    awake = Math.max(awake, stats.counters.net.moving);
    return netMs(stats) - before;
  });
  const result = { times, awake };
  if (mustRest) {
    for (let count = 0; count < 3000 && step().counters.net.moving > 0; count++);
    const restedAt = links[0].time;
    range(600).forEach(step);
    const late = new Link(PERFECT, 0, () => {});
    server.connect(late.send);
    step();
    result.busiest = Math.max(...links.map((link) => link.busiest(2)));
    result.resting = links[0].busiest(2, restedAt + 0.1);
    result.snapshot = late.log.reduce((sum, { bytes }) => sum + bytes.length, 0) / 1000;
    const reliable = new Link(PERFECT, 0, () => {});
    reliable.log = links[0].log.filter((message) => message.reliable);
    result.reliable = reliable.busiest(2);
  }
  destruction.dispose();
  world.free();
  return result;
}

const reference = referenceStep(RAPIER);
const rows = Object.entries(CASES).map(([name, scenario]) => {
  // The runs are the same to the byte, so each step's least time is the one that nothing else disturbed.
  const runs = [true, false, false].map((mustRest) => run(scenario, mustRest));
  const times = runs[0].times.map((_, step) => Math.min(...runs.map((one) => one.times[step])) / reference);
  const { awake, busiest, reliable, resting, snapshot } = runs[0];
  return {
    case: name,
    'bodies moving': awake,
    'busiest kbit/s': busiest,
    'of which reliable': reliable,
    'resting kbit/s': resting,
    'snapshot KB': snapshot,
    'mean step': times.reduce((sum, time) => sum + time, 0) / times.length,
    'worst step': Math.max(...times),
  };
});
console.log(`${CLIENTS} clients. Steps are shares of the reference step, ${reference.toFixed(1)} ms.\n`);
printTable(rows);

const most = (column) => Math.max(...rows.map((row) => row[column]));
checkGoal('Bodies moving at once', Math.min(...rows.map((row) => row['bodies moving'])), { atLeast: 400 });
checkGoal("A client's busiest two seconds, kbit/s", most('busiest kbit/s'), { atMost: 256 });
checkGoal('At rest, kbit/s', most('resting kbit/s'), { atMost: 1 });
checkGoal('Snapshot, KB', most('snapshot KB'), { atMost: 50 });
checkGoal("The server's worst step", most('worst step'), { atMost: 0.333 });
