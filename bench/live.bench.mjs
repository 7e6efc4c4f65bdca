// What a live hit costs, from the call to Rapier's bodies and the view's buffers.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, fracture, init } from 'spall';
import { DestructionView } from 'spall/three';
import * as THREE from 'three';
import { range, seeded } from '../test/support/random.js';
import { fromGeometry } from '../test/support/shapes.js';
import { checkGoal, median, printTable, referenceStep, timeOnce } from './harness.mjs';

await Promise.all([init(), RAPIER.init()]);
const camera = new THREE.PerspectiveCamera();
const onBall = (random) => new THREE.Vector3(random() - 0.5, random() - 0.5, random() - 0.5).normalize();
const CASES = {
  'ball, 5,120 triangles': [new THREE.IcosahedronGeometry(1, 15), onBall, 0.8],
  'ball, 100,820 triangles': [new THREE.IcosahedronGeometry(1, 70), onBall, 0.6],
  'wall, 12 triangles': [new THREE.BoxGeometry(6, 3, 0.3), (random) => [random(), random(), 0.15], 0.6],
};

/** The milliseconds of each step until the pieces are there. */
function hit(geometry, asset, position, radius) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world });
  const view = new DestructionView(destruction);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial());
  new THREE.Scene().add(mesh, view);
  const entity = view.breakable(mesh, { fracture: asset, live: true, body: 'fixed' });
  destruction.step();
  view.update(camera);
  const times = [];
  do {
    const before = timeOnce(() => {
      if (times.length === 0) destruction.impact({ position, radius, energy: 1e5 });
      destruction.beforeStep();
    });
    world.step();
    const after = timeOnce(() => {
      destruction.afterStep();
      view.update(camera);
    });
    times.push(before + after);
  } while (entity.state().status === 'queued');
  const pieces = Object.keys(entity.state().parts).length - 1;
  view.dispose();
  destruction.dispose();
  world.free();
  return { times, pieces };
}

const reference = referenceStep(RAPIER);
console.log(`Reference step: ${reference.toFixed(2)} ms\n`);
const rows = Object.entries(CASES).map(([name, [geometry, place, radius]]) => {
  const [asset, random] = [fracture(fromGeometry(geometry), { pieces: 1 }), seeded(1)];
  const count = geometry.attributes.position.count > 1e5 ? 12 : 60;
  // The first third only warms up.
  const runs = range(count)
    .map(() => hit(geometry, asset, place(random), radius))
    .slice(count / 3);
  return {
    mesh: name,
    radius,
    pieces: median(runs.map(({ pieces }) => pieces)),
    'most steps': Math.max(...runs.map(({ times }) => times.length)),
    'in all, reference steps': median(runs.map(({ times }) => times.reduce((a, b) => a + b))) / reference,
    'worst step': median(runs.map(({ times }) => Math.max(...times))) / reference,
  };
});
printTable(rows);
checkGoal('A hit on 5,000 triangles, in reference steps', rows[0]['in all, reference steps'], { atMost: 0.5 });
checkGoal('The worst step of a hit on 100,000', rows[1]['worst step'], { atMost: 0.5 });
checkGoal('Steps until its pieces appear', rows[1]['most steps'], { atMost: 5 });
