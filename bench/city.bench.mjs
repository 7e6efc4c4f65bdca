// The playground's city block: its scripted minute, its cost at rest, and ten times its buildings.
import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import RAPIER from '@dimforge/rapier3d-compat';
import { PerspectiveCamera } from 'three';
import { bundleForNode } from '../scripts/bundle.mjs';
import { besideReference, checkGoal, leastOfEach, printTable, timeBusy, timeOnce } from './harness.mjs';

const bundle = await bundleForNode('bench', 'city-scene.mjs');
const { buildCity, init, Level, playShow, SHOW_STEPS } = await import(pathToFileURL(bundle));
rmSync(bundle);
await Promise.all([init(), RAPIER.init()]);

const SEEDS = [0, 1, 2];
const ROUNDS = 3;
const camera = new PerspectiveCamera();
camera.position.set(15, 14, 50);

let [time, rapierMs] = [timeBusy, 0];
const stepWorld = RAPIER.World.prototype.step;
RAPIER.World.prototype.step = function (queue, hooks) {
  rapierMs = time(() => stepWorld.call(this, queue, hooks));
};

/** Spall's part is all that is not Rapier's step: the script's calls, the rest of the step, and the view. */
function frame({ actions, destruction, view }, timer = timeBusy) {
  time = timer;
  const both = time(() => {
    for (const action of actions) action();
    destruction.step();
    view.update(camera);
  });
  return { spall: both - rapierMs, both };
}

/** With nothing culled, and with the sun's shadow pass. */
function drawCalls(level) {
  let calls = 0;
  level.traverseVisible(({ geometry, material, count, castShadow, isInstancedMesh }) => {
    if (!geometry || geometry.drawRange.count === 0 || (isInstancedMesh && count === 0)) return;
    calls += (Array.isArray(material) ? geometry.groups.length : 1) * (castShadow ? 2 : 1);
  });
  return calls;
}

function open(scale) {
  const city = buildCity(new Level(), { scale });
  for (let step = 0; step < 300; step++) frame(city.level);
  return city;
}

/** The median frames of levels that take turns. They are too short for `timeBusy`, which would weigh more. */
function atRest(...levels) {
  const frames = levels.map(() => []);
  for (let turn = 0; turn < 10; turn++) {
    for (const [at, level] of levels.entries())
      for (let step = 0; step < 60; step++) frames[at].push(frame(level, timeOnce));
  }
  return frames.map((list) => ({ spall: share(list, 'spall', 0.5), both: share(list, 'both', 0.5) }));
}

const share = (frames, part, rank) =>
  frames.map((one) => one[part]).sort((a, b) => a - b)[Math.ceil(rank * frames.length) - 1];

function playMinute(seed) {
  const city = open(1);
  const { level } = city;
  playShow(city, seed);
  let [calls, broken] = [0, 0];
  level.destruction.on('break', ({ parts }) => {
    broken += parts.length;
  });
  const frames = Array.from({ length: SHOW_STEPS }, (_, step) => {
    const times = frame(level);
    for (const drawing of level.drawings) drawing();
    if (step % 5 === 0) calls = Math.max(calls, drawCalls(level));
    return times;
  });
  for (let step = 0; step < 900; step++) frame(level);
  const [ruins] = atRest(level);
  level.dispose();
  return { frames, calls, broken, ruins };
}

const { reference: unit, results } = await besideReference(
  RAPIER,
  SEEDS.map((seed) => () => playMinute(seed)),
  ROUNDS,
);
const minutes = results.map((runs) => {
  if (runs.some(({ broken }) => broken !== runs[0].broken)) throw new Error('Two runs of one seed differ.');
  const [spall, both] = ['spall', 'both'].map((part) =>
    leastOfEach(runs.map(({ frames }) => frames.map((one) => one[part]))),
  );
  return {
    ...runs.at(-1),
    frames: spall.map((time, step) => ({ spall: time, both: both[step] })),
    one: runs.at(-1).frames,
  };
});
const cities = [open(1), open(10)];
const [small, large] = atRest(...cities.map(({ level }) => level));

console.log(`The reference step is ${unit.toFixed(1)} ms, and times are shares of it.\n`);
const rows = minutes.map(({ frames, one, calls, broken }, at) => ({
  seed: SEEDS[at],
  'chunks broken off': broken,
  'Spall, median': share(frames, 'spall', 0.5) / unit,
  'Spall, p99': share(frames, 'spall', 0.99) / unit,
  'in one run': share(one, 'spall', 0.99) / unit,
  'Spall, worst': share(frames, 'spall', 1) / unit,
  'with Rapier, median': share(frames, 'both', 0.5) / unit,
  'with Rapier, p99': share(frames, 'both', 0.99) / unit,
  'draw calls': calls,
}));
printTable(rows);
const ruins = minutes.map((minute) => minute.ruins).sort((a, b) => b.spall - a.spall)[0];
const nameOf = ({ buildings, chunks }) => `${buildings.length} buildings, ${chunks} chunks`;
printTable(
  [
    [nameOf(cities[0]), small],
    [nameOf(cities[1]), large],
    ['15 s after the minute', ruins],
  ].map(([name, { spall, both }]) => ({ 'at rest': name, Spall: spall / unit, 'with Rapier': both / unit })),
);

const worst = (column) => Math.max(...rows.map((row) => row[column]));
checkGoal("Spall's 99th percentile", worst('Spall, p99'), { atMost: 0.5 });
checkGoal('The same with Rapier', worst('with Rapier, p99'), { atMost: 1.5 });
checkGoal('Draw calls', worst('draw calls'), { atMost: 149 });
checkGoal('Spall at rest, whole or in ruins', Math.max(small.spall, ruins.spall) / unit, { atMost: 0.03 });
checkGoal('At rest and whole, with Rapier', small.both / unit, { atMost: 0.03 });
checkGoal("Ten times the buildings, Spall's time", large.spall / small.spall, { atMost: 2 });
checkGoal('The same with Rapier', large.both / small.both, { atMost: 2 });
