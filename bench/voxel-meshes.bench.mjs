// From a .vox file's bytes to meshes, against three.js's VOXLoader, which merges faces too but has no shade.
import { readdirSync, readFileSync } from 'node:fs';
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import { drawVoxels } from 'spall/three/voxel';
import { loadVox, spawnVoxels } from 'spall/voxel';
import { PerspectiveCamera } from 'three';
import { buildMesh, VOXLoader } from 'three/addons/loaders/VOXLoader.js';
import { ASSETS } from '../test/support/shared-assets.js';
import { geometricMean, printTable, race } from './harness.mjs';

await Promise.all([init(), RAPIER.init()]);
const camera = new PerspectiveCamera();

function measure(name) {
  const bytes = Uint8Array.from(readFileSync(`${ASSETS}/vox/${name}`)).buffer;
  const { models } = loadVox(bytes);
  if (models.length > 1 || models[0].count < 10_000) return [];
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world });
  spawnVoxels(destruction, models[0]);
  destruction.step();
  let quads = 0;
  const ours = () => {
    loadVox(bytes).models[0].dispose();
    const view = new DestructionView(destruction);
    drawVoxels(view);
    view.update(camera);
    quads ||= destruction.stats().counters.voxels.quads;
    view.dispose();
  };
  const [spall, three] = race([ours, () => buildMesh(new VOXLoader().parse(bytes).chunks[0])]);
  destruction.dispose();
  world.free();
  return {
    file: name,
    voxels: models[0].count,
    quads,
    'Spall, ms': spall,
    'VOXLoader, ms': three,
    ratio: three / spall,
  };
}

if (ASSETS) {
  const rows = readdirSync(`${ASSETS}/vox`).flatMap(measure);
  printTable(rows);
  console.log(`Times as fast, by the geometric mean: ${geometricMean(rows.map(({ ratio }) => ratio)).toFixed(1)}`);
}
