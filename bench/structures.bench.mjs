// What structures cost in a frame, as shares of the reference step, and the island search beside blast-stress-solver's.
// Usage: npm run bench -- structures, or after a build: node --expose-gc bench/structures.bench.mjs [case ...]
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, fracture, init, masonry } from 'spall';
import { BoxGeometry } from 'three';
import { KernelGraph } from '../dist/kernel/graph.js';
import { checkGoal, median, printTable, race, referenceStep, timeOnce } from './harness.mjs';

// The peer's entry for Node cannot find its own module. Its ES build can.
const { loadStressSolver } = await import(new URL('index.js', import.meta.resolve('blast-stress-solver')));
await Promise.all([init(), RAPIER.init()]);

const BRICK = { x: 0.4, y: 0.2, z: 0.2 };
const ON_GROUND = { anchor: { below: 0.01 } };
const range = (count) => Array.from({ length: count }, (_, index) => index);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const wallOf = (rows, columns, staggered = true) =>
  masonry({ rows, columns, staggered, size: [columns * BRICK.x, rows * BRICK.y, BRICK.z] });

/** Calls `use` with a new world that has a floor, and frees it afterward. */
function inScene(use, settings) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(200, 0.5, 200).setTranslation(0, -0.5, 0));
  const destruction = createDestruction({ rapier: RAPIER, world, settings });
  const run = (steps) => range(steps).map(() => timeOnce(() => destruction.step()));
  const result = use({ world, destruction, run });
  destruction.dispose();
  world.free();
  return result;
}

/** One step's milliseconds, Spall's and Rapier's apart. */
function timeStep({ world, destruction }) {
  const before = timeOnce(() => destruction.beforeStep());
  const rapier = timeOnce(() => world.step());
  return { spall: before + timeOnce(() => destruction.afterStep()), rapier };
}

/** Spread evenly over the wall, and clear of its edges. */
function spotOn({ rows, columns }, index) {
  const [across, up] = [(index * 0.7548777 + 0.3) % 1, (index * 0.5698403 + 0.3) % 1];
  return [0.8 * (across - 0.5) * columns * BRICK.x, (0.1 + 0.8 * up) * rows * BRICK.y, BRICK.z / 2];
}

const shoot = (destruction, position) =>
  destruction.impact({ position, energy: 30_000, impulse: 300, direction: [0, 0, -1] });

/** From the call to the end of Rapier's next step, less a quiet step. */
function timeHits(wall, round, count) {
  return inScene(({ destruction, run }) => {
    const entity = destruction.spawn(wall.asset, ON_GROUND);
    let freed = 0;
    destruction.on('break', ({ parts }) => (freed += parts.length));
    const times = range(count).map((index) => {
      const quiet = median(run(5));
      const time = timeOnce(() => shoot(destruction, spotOn(wall, round * count + index))) + run(1)[0];
      entity.retireDebris();
      return time - quiet;
    });
    return { first: times[0], later: times.slice(1), freed: freed / count };
  });
}

function localHits(reference) {
  const walls = [
    { rows: 25, columns: 40 },
    { rows: 100, columns: 100 },
  ].map((wall) => ({ ...wall, asset: wallOf(wall.rows, wall.columns), rounds: [] }));
  for (const round of range(17)) for (const wall of walls) wall.rounds.push(timeHits(wall, round, 8));
  const [small, large] = walls.map(({ asset, rounds }) => ({
    bricks: asset.leaves.length,
    'bricks freed': median(rounds.map(({ freed }) => freed)),
    'first hit, ms': median(rounds.slice(2).map(({ first }) => first)),
    'later hits, ms': median(rounds.slice(2).flatMap(({ later }) => later)),
  }));
  printTable([small, large]);
  for (const kind of ['first hit', 'later hits']) {
    const key = `${kind}, ms`;
    checkGoal(`10,000 bricks, ${kind}, in reference steps`, large[key] / reference, { atMost: 0.25 });
    checkGoal(`10,000 bricks over 1,000, ${kind}`, large[key] / small[key], { atMost: 2 });
  }
}

/**
 * Both get the same 100 × 100 grid on a foundation, newly built, and lose the same bonds: those above and below one
 * course in the middle. Each is timed from the command to the islands' nodes in JavaScript. The peer makes no bodies,
 * so Spall's graph is called directly.
 */
async function cutInTwo() {
  const [side, peer] = [100, await loadStressSolver()];
  const asset = wallOf(side, side, false);
  const nodeOf = new Map(asset.leaves.map(({ id }, index) => [id, index]));
  const nodes = asset.leaves.map(({ centroid, volume }, at) => ({ centroid, volume, mass: at < side ? 0 : volume }));
  const bonds = asset.bonds.map(({ a, b, ...bond }) => ({ ...bond, node0: nodeOf.get(a), node1: nodeOf.get(b) }));
  const course = Uint32Array.from(range(side), (column) => 49 * side + column);
  const fractures = bonds.flatMap(({ node0, node1 }, userdata) =>
    course.includes(node0) === course.includes(node1)
      ? []
      : { userdata, nodeIndex0: node0, nodeIndex1: node1, health: 1e9 },
  );
  const check = (who, sizes) => {
    if (!sizes.includes(5000) || !sizes.includes(100)) throw new Error(`${who} made islands of ${sizes}.`);
  };

  const timePeer = () => {
    const solver = peer.createExtSolver({ nodes, bonds });
    const commands = [{ actorIndex: solver.actors()[0].actorIndex, fractures }];
    let events;
    const time = timeOnce(() => (events = solver.applyFractureCommands(commands)));
    solver.destroy();
    check(
      'The peer',
      events.flatMap(({ children }) => children.map((child) => child.nodes.length)),
    );
    return time;
  };
  const timeSpall = () => {
    const [graph, strength] = [new KernelGraph(), { bondHealth: 1, joules: 1, joulesPerArea: 0 }];
    const member = { asset: asset.kernel, index: graph.add(asset.kernel, { x: 1, y: 1, z: 1 }, strength, true) };
    graph.setAnchors(member, Uint32Array.from(range(side)));
    let splits;
    const time = timeOnce(() => {
      graph.damageLeaves(member, course, 1);
      splits = graph.splitIslands(Infinity, false);
    });
    graph.free();
    check(
      'Spall',
      splits.map((pairs) => pairs.length / 2),
    );
    return time;
  };
  const rounds = range(80)
    .map(() => [timePeer(), timeSpall()])
    .slice(30);
  const [peerTime, spallTime] = [0, 1].map((who) => median(rounds.map((round) => round[who])));
  printTable([{ 'blast-stress-solver, ms': peerTime, 'Spall, ms': spallTime }]);
  checkGoal('Cutting 10,000 nodes in two, times as fast', peerTime / spallTime, { atLeast: 3 });
}

/** The bytes that `work` leaves on the heap for each call, if no collection falls in between. */
function garbageOf(work, calls = 200) {
  const samples = range(9).map(() => {
    const before = process.memoryUsage().heapUsed;
    for (let call = 0; call < calls; call++) work();
    return (process.memoryUsage().heapUsed - before) / calls;
  });
  return median(samples.filter((bytes) => bytes >= 0));
}

/** Rapier's step has a cost for every body, asleep or not, so the baseline is the same objects as plain bodies. */
function untouched(reference) {
  const { attributes, index } = new BoxGeometry(1, 1, 1).translate(0, 0.5, 0);
  const asset = fracture({ positions: attributes.position.array, indices: index.array });
  const places = range(1000).map((at) => [2 * (at % 32), 0, 2 * (at >> 5)]);
  const compare = (body, { world: plain }, { world, destruction, run }) => {
    for (const position of places) {
      destruction.spawn(asset, { body, position });
      const rigid = plain.createRigidBody(RAPIER.RigidBodyDesc[body]().setTranslation(...position));
      plain.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation(0, 0.5, 0), rigid);
    }
    for (const _ of run(1500)) plain.step();
    const [withSpall, without] = race([() => destruction.step(), () => plain.step()]);
    return {
      body,
      'plain bodies, ms': without,
      'destructibles, ms': withSpall,
      'bytes more a step': garbageOf(() => destruction.step()) - garbageOf(() => world.step()),
    };
  };
  const rows = ['fixed', 'dynamic'].map((body) => inScene((plain) => inScene((scene) => compare(body, plain, scene))));
  printTable(rows);
  for (const row of rows) {
    const added = (row['destructibles, ms'] - row['plain bodies, ms']) / reference;
    checkGoal(`1,000 untouched ${row.body} objects add, in reference steps`, added, { atMost: 0.02 });
  }
}

/** A blast takes out the base of a wall, and the rest breaks up as it lands. Every step of four seconds counts. */
function collapse() {
  const asset = wallOf(30, 30);
  const fall = (scene) => {
    const { world, destruction, run } = scene;
    destruction.spawn(asset, { ...ON_GROUND, substance: 'brick' });
    run(1);
    for (const x of [-4.5, -1.5, 1.5, 4.5]) {
      destruction.impact({ position: [x, 1, 0.3], radius: 2.2, energy: 1e6, impulse: 6000 });
    }
    return range(240).map(() => {
      const step = timeStep(scene);
      let awake = 0;
      world.forEachActiveRigidBody(() => awake++);
      return { ...step, awake };
    });
  };
  const rounds = range(5)
    .map(() => inScene(fall, { 'debris.maxBodies': 2000 }))
    .slice(2);
  const total = (who) => median(rounds.map((steps) => sum(steps.map((step) => step[who]))));
  const most = Math.max(...rounds[0].map(({ awake }) => awake));
  printTable([{ 'most awake bodies': most, 'Spall, ms': total('spall'), 'Rapier, ms': total('rapier') }]);
  checkGoal('Awake bodies in the collapse', most, { atLeast: 400 });
  checkGoal("Spall's time in the collapse, over Rapier's", total('spall') / total('rapier'), { atMost: 0.25 });
}

function checkpointSize() {
  const wall = { rows: 100, columns: 100 };
  inScene(({ destruction, run }) => {
    const entity = destruction.spawn(wallOf(wall.rows, wall.columns), ON_GROUND);
    for (const index of range(200)) shoot(destruction, spotOn(wall, index));
    entity.retireDebris();
    run(1);
    checkGoal('Checkpoint of 10,000 bricks after 200 hits, in KB', entity.checkpoint().length / 1000, { atMost: 50 });
  });
}

const CASES = { localHits, cutInTwo, untouched, collapse, checkpointSize };
const reference = referenceStep(RAPIER);
console.log(`Reference step: ${reference.toPrecision(3)} ms\n`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES)) {
  await CASES[name](reference);
  console.log();
}
