// The stress solver beside blast-stress-solver's, and what a large building costs in a frame.
// Usage: npm run bench -- stress, or after a build: node bench/stress.bench.mjs [case ...]
import RAPIER from '@dimforge/rapier3d-compat';
import { assemble, createDestruction, init, masonry } from 'spall';
import { BoxGeometry } from 'three';
import { identityPose } from '../dist/base/pose.js';
import { KernelGraph } from '../dist/kernel/graph.js';
import { besideReference, checkGoal, leastOfEach, median, printTable, timeBusy } from './harness.mjs';

// The peer's entry for Node cannot find its own module. Its ES build can.
const { loadStressSolver } = await import(new URL('index.js', import.meta.resolve('blast-stress-solver')));
const [peer] = await Promise.all([loadStressSolver(), init(), RAPIER.init()]);

const GRAVITY = { x: 0, y: -9.81, z: 0 };
const MATERIAL = { density: 2400, stiffness: 3e10, compression: 1e30, tension: 1e30, shear: 1e30, friction: 0 };
const PEER_LIMIT_MS = 2500;
/** What its full solver uses. */
const PEER_TOLERANCE = 1e-3;
const range = (count) => Array.from({ length: count }, (_, index) => index);
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Half-meter cubes `x,y,z` in the cells of a grid that `isFilled`. */
function blocks([width, height, depth], isFilled = () => true) {
  const { attributes, index } = new BoxGeometry(0.5, 0.5, 0.5).translate(0, 0.25, 0);
  const cells = range(height).flatMap((y) => range(width).flatMap((x) => range(depth).map((z) => [x, y, z])));
  const part = (cell) => {
    const positions = attributes.position.array.map((value, at) => value + cell[at % 3] / 2);
    return { id: cell.join(), mesh: { positions, indices: index.array } };
  };
  return assemble(cells.filter((cell) => isFilled(...cell)).map(part));
}

/** With a window in each 10 by 12 bricks. */
function wall(rows, columns) {
  const [across, up] = [Math.floor(columns / 10), Math.floor(rows / 12)];
  const window = (at) => ({
    x: 4 * (at % across) + 2 - 0.2 * columns,
    y: 2.4 * Math.floor(at / across) + 0.8,
    width: 1.6,
    height: 1.2,
  });
  return masonry({ rows, columns, size: [0.4 * columns, 0.2 * rows, 0.2], openings: range(across * up).map(window) });
}

/** Outer walls, with a floor at every sixth course. */
const tower = (side, height) =>
  blocks([side, height, side], (x, y, z) => x % (side - 1) === 0 || z % (side - 1) === 0 || y % 6 === 5);
/** A deck on a pier at each end and one in the middle. */
const bridge = (length, width, depth) =>
  blocks(
    [length, depth + 5, width],
    (x, y) => y >= 5 || x < 2 || x >= length - 2 || Math.abs(x - length / 2 + 0.5) < 1,
  );

const SCENES = [
  ['wall', () => wall(30, 40)],
  ['tower', () => tower(7, 36)],
  ['bridge', () => bridge(70, 6, 2)],
  ['wall', () => wall(102, 120)],
  ['tower', () => tower(15, 120)],
  ['bridge', () => bridge(242, 10, 4)],
];

/** The lowest chunks are anchored, and the hit takes the ten that are nearest to one corner, just above those. */
function sceneOf(asset) {
  const centroids = asset.leaves.map(({ centroid }) => centroid);
  const [first] = centroids;
  const anchored = range(centroids.length).filter((leaf) => centroids[leaf].y < 1.01 * first.y);
  const away = ({ x, y, z }) => Math.hypot(x - first.x, y - 5 * first.y, z - first.z);
  const free = range(centroids.length).filter((leaf) => centroids[leaf].y > 2 * first.y);
  const lost = free.sort((a, b) => away(centroids[a]) - away(centroids[b])).slice(0, 10);
  const weightOf = (gone) =>
    -GRAVITY.y *
    MATERIAL.density *
    sum(asset.leaves.map(({ volume }, leaf) => (gone.includes(leaf) || anchored.includes(leaf) ? 0 : volume)));
  return { asset, anchored, lost, weights: [weightOf([]), weightOf(lost)] };
}

/** Calls `solve` with a graph that is new, and then with the same after the hit. Returns both results. */
function withSpall({ asset, anchored, lost }, solve) {
  const graph = new KernelGraph();
  const index = graph.add(asset.kernel, { x: 1, y: 1, z: 1 }, { joules: 1, joulesPerArea: 0 }, true);
  const member = { index, asset: asset.kernel, home: identityPose() };
  graph.setAnchors(member, Uint32Array.from(anchored));
  graph.stress.bear(member, MATERIAL, MATERIAL.density, GRAVITY);
  const results = [[], lost].map((gone, at) => {
    graph.removeLeaves(member, Uint32Array.from(gone));
    graph.splitIslands(Infinity, false);
    return solve(graph.stress, member, at);
  });
  graph.free();
  return results;
}

/** The time to its converged answer, and `nearly`, the time until its forces stay within 1% of those. */
function runSpall(scene) {
  const { asset, anchored, weights } = scene;
  // Work is counted, so a first run can find how much of it gets within 1%, and the others time that much.
  const probes = withSpall(scene, (stress, member, at) => {
    const [samples, slice] = [[], 4 * asset.bonds.length];
    const before = stress.counts().work;
    for (let converged = false; !converged; ) {
      if (stress.solve(slice) === 0 && !stress.loads(member).converged) throw new Error('Spall did not converge.');
      const loads = stress.loads(member);
      const rows = loads.rows.filter(({ otherLeaf }) => otherLeaf >= anchored.length);
      converged = loads.converged;
      const base = sum(rows.map(({ leaf, force }) => (leaf < anchored.length ? -force.y : 0)));
      const forces = Float32Array.from(rows.flatMap(({ force }) => [force.x, force.y, force.z]));
      samples.push({ work: stress.counts().work - before, forces, error: Math.abs(base / weights[at] - 1) });
    }
    return { work: firstNearly(samples).work, error: samples.at(-1).error };
  });
  const rounds = range(asset.leaves.length < 5000 ? 31 : 7).map(() =>
    withSpall(scene, (stress, _, at) => {
      const nearly = timeBusy(() => stress.solve(probes[at].work));
      return { nearly, time: nearly + timeBusy(() => stress.solve(Infinity)) };
    }),
  );
  const typical = (at, key) => median(rounds.map((round) => round[at][key]));
  return probes.map(({ error }, at) => ({ error, nearly: typical(at, 'nearly'), time: typical(at, 'time') }));
}

/** The sample from which on the forces are within 1% of the last, as a root mean square. */
function firstNearly(samples) {
  return samples[samples.findLastIndex(({ forces }) => differenceOf(forces, samples.at(-1).forces) > 0.01) + 1];
}

function differenceOf(forces, final) {
  let [error, size] = [0, 0];
  for (let at = 0; at < final.length; at++)
    [error, size] = [error + (forces[at] - final[at]) ** 2, size + final[at] ** 2];
  return Math.sqrt(error / size);
}

/**
 * The peer's bare solver, called without its JavaScript wrapper, and never restarted. Like Spall's, its time starts
 * when the structure is in its module's memory, and so has the building of its matrix.
 * It runs until it says that it has converged, or to the limit. `nearly` is when it came within 1% of its last forces.
 */
function solvePeer({ asset, anchored, weights }, dataParams, gone, start) {
  const leafOf = new Map(asset.leaves.map(({ id }, leaf) => [id, leaf]));
  const nodes = asset.leaves.map(({ centroid, volume }, leaf) => {
    const mass = leaf < anchored.length ? 0 : volume * MATERIAL.density;
    return { com: centroid, mass, inertia: (mass * Math.cbrt(volume) ** 2) / 6 };
  });
  const all = asset.bonds.map(({ a, b, centroid }, at) => ({
    at,
    centroid,
    node0: leafOf.get(a),
    node1: leafOf.get(b),
  }));
  const bonds = all.filter(
    ({ node0, node1 }) => node1 >= anchored.length && !gone.includes(node0) && !gone.includes(node1),
  );
  let time = 0;
  const { ccall } = peer.module;
  peer.module.ccall = (name, ...rest) => {
    if (name !== 'stress_processor_create') return ccall(name, ...rest);
    let handle;
    time = timeBusy(() => (handle = ccall(name, ...rest)));
    return handle;
  };
  const solver = peer.createProcessor({ nodes, bonds, dataParams });
  peer.module.ccall = ccall;
  // After a hit it can drop the bonds in place, which is taken to cost nothing.
  if (start) time = 0;
  const [velocityWords, impulseWords] = [peer.sizes.velocity / 4, peer.sizes.impulse / 4];
  const words = (address, count) => new Float32Array(peer.module.HEAPU8.buffer, address, count);
  const impulses = () => words(solver.impulsesPtr, impulseWords * bonds.length);
  const linear = peer.sizes.vec3 / 4;
  const velocities = words(solver.velocitiesPtr, velocityWords * nodes.length).fill(0);
  for (let leaf = anchored.length; leaf < nodes.length; leaf++)
    velocities[velocityWords * leaf + linear + 1] = gone.includes(leaf) ? 0 : GRAVITY.y;
  impulses().fill(0);
  if (start) for (const [row, { at }] of bonds.entries()) impulses().set(start.get(at), impulseWords * row);

  const [samples, call] = [
    [],
    [solver.handle, solver.impulsesPtr, solver.velocitiesPtr, solver.solverParamsPtr, solver.errorPtr],
  ];
  let [iterations, hasConverged] = [0, false];
  while (time < PEER_LIMIT_MS && !hasConverged) {
    const maxIterations = Math.ceil(2 + iterations / 16);
    solver.setSolverParams({ maxIterations, tolerance: PEER_TOLERANCE, warmStart: Boolean(start) || iterations > 0 });
    time += timeBusy(() => {
      const done = peer.module.ccall('stress_processor_solve', 'number', Array(6).fill('number'), [
        ...call,
        Number(iterations > 0),
      ]);
      hasConverged = done >= 0 && done < maxIterations;
    });
    iterations += maxIterations;
    const forces = impulses().filter((_, word) => word % impulseWords >= linear && word % impulseWords < linear + 3);
    samples.push({ time, forces });
  }
  const { forces } = samples.at(-1);
  const base = sum(bonds.map(({ node0 }, row) => (node0 < anchored.length ? forces[3 * row + 1] : 0)));
  const answer = new Map(
    bonds.map(({ at }, row) => [at, impulses().slice(impulseWords * row, impulseWords * (row + 1))]),
  );
  solver.destroy();
  return {
    time,
    nearly: firstNearly(samples).time,
    hasConverged,
    error: Math.abs(Math.abs(base) / weights[gone.length ? 1 : 0] - 1),
    answer,
  };
}

/** The peer's answers from cold and after the hit. Each time is the median of a few runs. */
function runPeer(scene, settings) {
  const rounds = range(scene.asset.leaves.length < 5000 ? 7 : 3).map(() => {
    const cold = solvePeer(scene, settings, []);
    return [cold, solvePeer(scene, settings, scene.lost, cold.answer)];
  });
  const typical = (at, key) => median(rounds.map((round) => round[at][key]));
  return rounds[0].map((first, at) => ({ ...first, nearly: typical(at, 'nearly'), time: typical(at, 'time') }));
}

function againstPeer() {
  const [rows, best] = [[], new Map()];
  for (const [name, make] of SCENES) {
    const scene = sceneOf(make());
    // Each small scene picks the fastest of the peer's settings that carry the weight, for the large one too.
    const choices = best.get(name) ?? range(4).map((bits) => ({ equalizeMasses: bits & 1, centerBonds: bits & 2 }));
    const tries = choices.map((settings) => ({ settings, runs: runPeer(scene, settings) }));
    tries.sort(({ runs: [a] }, { runs: [b] }) => (a.error > 0.05) - (b.error > 0.05) || a.time - b.time);
    const [{ settings, runs: theirs }] = tries;
    best.set(name, [settings]);
    for (const [at, ours] of runSpall(scene).entries()) {
      rows.push({
        scene: name,
        nodes: scene.asset.leaves.length,
        start: at === 0 ? 'cold' : 'hit',
        'Spall to 1%, ms': ours.nearly,
        'to its end': ours.time,
        'peer to 1%, ms': theirs[at].nearly,
        'to its own end': theirs[at].time,
        'peer converged': theirs[at].hasConverged ? 'yes' : 'no',
        "times as fast as the peer's end": theirs[at].time / ours.nearly,
        "times as fast as the peer's 1%": theirs[at].nearly / ours.nearly,
        "Spall's error at the base, %": 100 * ours.error,
        "peer's, %": 100 * theirs[at].error,
      });
    }
  }
  printTable(rows);
  for (const key of ["times as fast as the peer's end", "times as fast as the peer's 1%"]) {
    checkGoal(`The least of "${key}"`, Math.min(...rows.map((row) => row[key])), { atLeast: 10 });
  }
}

/** Each is hit eight times in five seconds, loses most of its ground floor, and falls for ten more. */
const BUILDINGS = [
  ['shell', () => blocks([22, 120, 22], (x, _, z) => x % 21 === 0 || z % 21 === 0), (x) => x > 1],
  [
    'frame',
    () => blocks([21, 93, 21], (x, y, z) => (y % 5 === 0 && y > 0) || (x % 5 === 0 && z % 5 === 0)),
    (x) => x > 5,
  ],
];

function playBuilding(asset, isCut) {
  const world = new RAPIER.World(GRAVITY);
  world.createCollider(RAPIER.ColliderDesc.cuboid(200, 0.5, 200).setTranslation(0, -0.5, 0));
  const destruction = createDestruction({ rapier: RAPIER, world });
  const entity = destruction.spawn(asset, {
    stress: true,
    anchor: { below: 0.01 },
    substance: { compression: 6e7, tension: 1e7, shear: 1e7 },
  });
  const cut = asset.leaves.filter(({ id }) => id.split(',')[1] === '2' && isCut(Number(id.split(',')[0])));
  let [fellAt, step, before] = [Infinity, 0, 0];
  destruction.on('break', ({ parts }) => (fellAt = parts.length > 1000 ? Math.min(fellAt, step) : fellAt));
  const steps = range(CUT_AT + FALL_STEPS).map((at) => {
    step = at;
    const { centroid } = asset.leaves[(997 * at) % asset.leaves.length];
    if (at % 30 === 0 && at > 0 && at < CUT_AT - 30) destruction.impact({ position: centroid, energy: 20_000 });
    if (at === CUT_AT) for (const { id } of cut) entity.damagePart(id, 1e9);
    if (at === CUT_AT) entity.retireDebris();
    const early = timeBusy(() => destruction.beforeStep());
    world.step();
    const spall = early + timeBusy(() => destruction.afterStep());
    const { scopes } = destruction.stats();
    const [total, last] = [
      sum(['loads', 'solve', 'failure'].map((stage) => scopes[`stress.${stage}`].totalMs)),
      before,
    ];
    before = total;
    // Scopes go by the clock, which also counts other programs' turns.
    return { spall, stress: Math.min(spall, total - last) };
  });
  destruction.dispose();
  world.free();
  return { steps, fellAfter: (fellAt - CUT_AT) / 60 };
}

const [CUT_AT, FALL_STEPS] = [300, 600];

async function building() {
  const assets = BUILDINGS.map(([, make]) => make());
  const jobs = BUILDINGS.map(
    ([, , isCut], at) =>
      () =>
        playBuilding(assets[at], isCut),
  );
  const { reference, results } = await besideReference(RAPIER, jobs, 5);
  const rows = BUILDINGS.map(([name], at) => {
    const [asset, runs] = [assets[at], results[at]];
    const worst = (who, end, rank = 0.99) => {
      const times = leastOfEach(runs.map(({ steps }) => steps.slice(0, end).map((step) => step[who])));
      return times.sort((a, b) => a - b)[Math.min(times.length - 1, Math.floor(rank * times.length))] / reference;
    };
    return {
      building: name,
      nodes: asset.leaves.length,
      // The first two seconds of the fall are its busiest, and the rest would dilute them.
      'stress, p99': worst('stress', CUT_AT + 120),
      'all of Spall, p99': worst('spall', CUT_AT + 120),
      'over the whole fall': worst('spall'),
      'worst step': worst('spall', undefined, 1),
      'falls after, s': runs[0].fellAfter,
    };
  });
  console.log(`Reference step: ${reference.toPrecision(3)} ms\n`);
  printTable(rows);
  for (const row of rows) {
    checkGoal(`Stress in the ${row.building}, in reference steps`, row['stress, p99'], { atMost: 0.333 });
    checkGoal('All of Spall, with its rubble', row['all of Spall, p99'], { atMost: 0.333 });
    checkGoal('The same over the whole fall', row['over the whole fall'], { atMost: 0.333 });
    checkGoal(`Seconds until the ${row.building} falls`, row['falls after, s'], { atMost: 0.5 });
  }
}

const CASES = { againstPeer, building };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES)) {
  await CASES[name]();
  console.log();
}
