// What a carve costs in a large voxel shape, and the memory that the shape takes.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import { drawVoxels } from 'spall/three/voxel';
import { spawnVoxels, VoxelGrid } from 'spall/voxel';
import { PerspectiveCamera } from 'three';
import { PlainGrid } from '../test/voxels/plain-grid.js';
import { checkGoal, median, printTable, referenceStep, timeOnce } from './harness.mjs';

await Promise.all([init(), RAPIER.init()]);

const ROUNDS = 5;
/** Where the overhangs start, off the tiles' borders by different amounts. */
const SPOTS = [5, 46, 87].flatMap((x) => [6, 29, 52, 75, 98].map((z) => [x, z]));

/** Rolling hills in three substances, up to half the height. On them stand posts, each with a block on a thin arm. */
function landscape(side, fill) {
  const level = side / 2;
  for (let z = 0; z < side; z++) {
    for (let x = 0; x < side; x++) {
      const top = Math.round(level - 1 + 4 * Math.sin(x / 9) + 4 * Math.cos(z / 13));
      fill([x, 0, z], [x, top - 6, z], 1);
      fill([x, top - 5, z], [x, top - 1, z], 2);
      fill([x, top, z], [x, top, z], 3);
    }
  }
  return SPOTS.map(([x, z]) => {
    const y = level + 20;
    fill([x, level - 10, z + 2], [x + 5, y + 5, z + 7], 1);
    fill([x + 6, y, z + 3], [x + 13, y + 3, z + 6], 2);
    fill([x + 14, y - 3, z], [x + 23, y + 6, z + 9], 2);
    return { position: [0.1 * (x + 10), 0.1 * (y + 2), 0.1 * (z + 5)], radius: 0.4 };
  });
}

function createWorld() {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world });
  const view = new DestructionView(destruction);
  drawVoxels(view);
  return { world, destruction, view };
}

function measure(side) {
  const { world, destruction, view } = createWorld();
  const camera = new PerspectiveCamera();
  const frame = () => {
    destruction.step();
    view.update(camera);
  };
  const stat = () => destruction.stats();
  const before = stat().memoryBytes;
  const grid = new VoxelGrid([side, side, side]);
  const cuts = landscape(side, (min, max, index) => grid.fill(min, max, index));
  const samples = [];
  let shape;
  const spawnMs = timeOnce(() => {
    shape = spawnVoxels(destruction, grid, { id: 'land' });
    destruction.step();
  });
  const whole = destruction.save();

  for (let round = 0; round < ROUNDS; round++) {
    destruction.restore(whole);
    frame();
    while (stat().counters.voxels.tilesWaiting > 0) frame();
    for (const cut of cuts) {
      const quiet = timeOnce(frame);
      const step = timeOnce(() => {
        shape.carve(cut);
        destruction.step();
      });
      const meshes = timeOnce(() => view.update(camera));
      const { scopes, counters } = stat();
      if (shape.pieces()[1].count < 1000 || counters.voxels.tilesWaiting > 0) throw new Error('The carve is not done.');
      const stage = (name) => scopes[name].lastMs;
      const stages = ['voxels.edits', 'voxels.regions', 'voxels.colliders', 'step.world'].map(stage);
      // The first round only warms up.
      if (round > 0) samples.push([step + meshes - quiet, ...stages, meshes, quiet]);
      shape.retireDebris();
      frame();
      // The crumbs of one carve must not slow the next.
      destruction.settings.set('particles.maxCrumbs', 0);
      frame();
      destruction.settings.set('particles.maxCrumbs', 10_000);
    }
  }
  const names = ['all', 'edit', 'regions', 'colliders', 'Rapier', 'meshes', 'quiet frame'];
  const row = Object.fromEntries(names.map((name, at) => [name, median(samples.map((sample) => sample[at]))]));
  const megabytes = (stat().memoryBytes - before) / 1e6;
  const share = grid.count / side ** 3;
  destruction.dispose();
  grid.dispose();
  world.free();
  return { side, 'share full': share, ...row, spawn: spawnMs, MB: megabytes };
}

function floodFillMs(side) {
  const plain = new PlainGrid([side, side, side]);
  landscape(side, ([left, bottom, back], [right, top, front], index) => {
    for (let z = back; z <= front; z++) {
      for (let y = bottom; y <= top; y++)
        plain.cells.fill(index, plain.indexOf(left, y, z), plain.indexOf(right, y, z) + 1);
    }
  });
  return median(Array.from({ length: 7 }, () => timeOnce(() => plain.regions())));
}

// The large one goes first: the module's memory never shrinks, so only its first growth tells what a shape takes.
const [large, small] = [measure(256), measure(128)];
const [reference, flood] = [referenceStep(RAPIER), floodFillMs(128)];
console.log('Milliseconds for a carve of radius 4 that severs 1,000 voxels:\n');
printTable([small, large].map(({ MB, ...row }) => row));
console.log(`Reference step: ${reference.toFixed(2)} ms. Flood fill of 128³: ${flood.toFixed(1)} ms.\n`);
checkGoal('A carve in 128³, in reference steps', small.all / reference, { atMost: 0.25 });
checkGoal('A carve in 256³, against one in 128³', large.all / small.all, { atMost: 2 });
checkGoal('Regions, times as fast as a flood fill', flood / small.regions, { atLeast: 20 });
checkGoal('A half-full 256³ shape, in MB', large.MB, { atMost: 32 });
