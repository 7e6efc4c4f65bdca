// How closely collision blocks follow dents, and what a rebuild costs.
import { setTimeout as sleep } from 'node:timers/promises';
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { deformable } from 'spall/vehicle';
import { CRASHES, createBody, SHAPES, weighted } from '../test/blocks/crashes.js';
import { castAt, shareWithin, solidsOf, surfaceOf } from '../test/blocks/rays.js';
import { checkGoal, leastOfEach, leastReferenceStep, median, printTable, timeBusy } from './harness.mjs';

await Promise.all([init(), RAPIER.init()]);

function createCar(shape, settings, velocity = [0, 0, 0]) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world, settings });
  const desc = RAPIER.RigidBodyDesc.dynamic().setLinvel(...velocity);
  const body = createBody(RAPIER, world, weighted(SHAPES[shape](RAPIER)), desc.setCanSleep(false));
  const free = () => {
    destruction.dispose();
    world.free();
  };
  return { world, destruction, body, car: deformable(destruction, { body }), free };
}

const accuracy = Object.keys(SHAPES).flatMap((shape) => {
  const surface = surfaceOf(RAPIER, SHAPES[shape](RAPIER), 6000);
  return Object.keys(CRASHES).map((crash) => {
    const [velocity, obstacle, [x, y, z]] = CRASHES[crash](RAPIER);
    const { world, destruction, body, car, free } = createCar(shape, { 'collision.deferFrames': 0 }, velocity);
    world.createCollider(obstacle);
    for (let step = 0; step < 90; step++) destruction.step();
    const rays = castAt(RAPIER, body, car, surface);
    const row = {
      shape,
      crash,
      'deepest, m': Math.max(...rays.map(({ depth }) => depth)),
      blocks: solidsOf(body).length,
      'all rays, %': 100 * shareWithin(rays),
      'at the dent, %':
        100 * shareWithin(rays.filter(({ normal, depth }) => depth > 0.02 && normal.dot({ x, y, z }) > 0.7)),
    };
    free();
    return row;
  });
});
printTable(accuracy);

const DOOR = { position: [0.2, -0.2, 0.9], direction: [0, 0, -1], deltaV: 5 };
const FRONT = { position: [2.25, 0, 0], direction: [-1, 0, 0], deltaV: 15, radius: 1 };
const CASES = {
  'a first local dent': [DOOR],
  'a local dent after a crash': [FRONT, DOOR],
  'a local dent in the crushed front': [FRONT, { ...DOOR, position: [2, 0, 0.4], direction: [-1, 0, 0] }],
  'a whole front': [FRONT],
};

/** The main thread's milliseconds in Spall and Rapier for the last hit's rebuild, with what it adds to the world's step. */
async function rebuild(shape, hits, deferFrames) {
  const settings = { 'collision.deferFrames': deferFrames, 'collision.rebuildInterval': 0 };
  const { world, destruction, car, free } = createCar(shape, settings);
  const read = () => {
    const { scopes, counters } = destruction.stats();
    const [start, clip, apply] = ['start', 'clip', 'apply'].map((name) => scopes[`collision.${name}`].totalMs);
    return { start, clip, apply, made: counters.collision.blocksMade, waits: counters.collision.waits };
  };
  let result;
  for (const hit of hits) {
    if (deferFrames > 0) await sleep(16);
    const before = read();
    car.hit(hit);
    if (deferFrames > 0) {
      destruction.step();
      await sleep(16);
    }
    destruction.beforeStep();
    const [step, nextStep] = [0, 1].map(() => timeBusy(() => world.step()));
    destruction.afterStep();
    result = Object.fromEntries(Object.entries(read()).map(([name, value]) => [name, value - before[name]]));
    Object.assign(result, { step, nextStep });
  }
  free();
  return result;
}

const reference = leastReferenceStep(RAPIER);
console.log(`Reference step: ${reference.toFixed(2)} ms\n`);
const costs = [];
for (const shape of ['box', 'hull']) {
  for (const [name, hits] of Object.entries(CASES)) {
    const [atOnce, deferred] = [[], []];
    for (let round = 0; round < 60; round++) atOnce.push(await rebuild(shape, hits, 0));
    for (let round = 0; round < 12; round++) deferred.push(await rebuild(shape, hits, 1));
    // Rounds do the same work, so each part counts by the least of three, as the reference's steps do.
    const share = (runs, key) => {
      const third = Math.floor(runs.length / 3);
      const thirds = [0, 1, 2].map((at) => runs.slice(at * third, (at + 1) * third));
      const least = (read) => median(leastOfEach(thirds.map((rounds) => rounds.map(read))));
      const time = key === 'step' ? least((run) => run.step) - least((run) => run.nextStep) : least((run) => run[key]);
      return (100 * time) / reference;
    };
    const total = (runs) => ['start', 'clip', 'apply', 'step'].reduce((sum, part) => sum + share(runs, part), 0);
    costs.push({
      shape,
      'rebuild after': name,
      'blocks made': atOnce[0].made,
      'clipping, %': share(atOnce, 'clip'),
      'swapping, %': share(atOnce, 'apply'),
      'in all, %': total(atOnce),
      'with a worker, %': total(deferred),
      'waits of 12': deferred.reduce((sum, { waits }) => sum + waits, 0),
    });
  }
}
printTable(costs);

const afterWall = accuracy.filter(({ crash }) => crash === 'wall').map((row) => row['all rays, %']);
checkGoal('Rays within the tolerance after 15 m/s into a wall, %', Math.min(...afterWall), { atLeast: 95 });
const local = costs.filter((row) => row['rebuild after'].includes('local'));
for (const [way, key] of Object.entries({ 'the worker': 'with a worker, %', 'no worker': 'in all, %' })) {
  const dearest = Math.max(...local.map((row) => row[key]));
  checkGoal(`The dearest rebuild after a local dent, with ${way}, % of a reference step`, dearest, { atMost: 15 });
}
