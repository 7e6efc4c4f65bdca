// What a live hit costs, from the call to Rapier's bodies and the view's buffers.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, fracture, init } from 'spall';
import { DestructionView } from 'spall/three';
import * as THREE from 'three';
import { range, seeded } from '../test/support/random.js';
import { fromGeometry } from '../test/support/shapes.js';
import { besideReference, checkGoal, leastOfEach, median, printTable, timeBusy } from './harness.mjs';

await Promise.all([init(), RAPIER.init()]);
const camera = new THREE.PerspectiveCamera();
const onBall = (random) => new THREE.Vector3(random() - 0.5, random() - 0.5, random() - 0.5).normalize();
const CASES = {
  'ball, 5,120 triangles': [new THREE.IcosahedronGeometry(1, 15), onBall, 0.8],
  'ball, 100,820 triangles': [new THREE.IcosahedronGeometry(1, 70), onBall, 0.6],
  'wall, 12 triangles': [new THREE.BoxGeometry(6, 3, 0.3), (random) => [random(), random(), 0.15], 0.6],
};

const ROUNDS = 5;

/** The milliseconds of each step until the pieces are there. Each hit is the first on a new object. */
function hit({ world, destruction, view, mesh }, asset, position, radius) {
  const entity = view.breakable(mesh, { fracture: asset, live: true, body: 'fixed' });
  destruction.step();
  view.update(camera);
  const times = [];
  do {
    const before = timeBusy(() => {
      if (times.length === 0) destruction.impact({ position, radius, energy: 1e5 });
      destruction.beforeStep();
    });
    world.step();
    const after = timeBusy(() => {
      destruction.afterStep();
      view.update(camera);
    });
    times.push(before + after);
  } while (entity.state().status === 'queued');
  const pieces = Object.keys(entity.state().parts).length - 1;
  entity.dispose();
  // Its chips are no part of the next hit.
  while (destruction.stats().counters.debris.chips > 0) for (let step = 0; step < 60; step++) destruction.step();
  return { times, pieces };
}

function play(geometry, asset, place, radius) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world });
  const [view, mesh] = [new DestructionView(destruction), new THREE.Mesh(geometry, new THREE.MeshStandardMaterial())];
  new THREE.Scene().add(mesh, view);
  const random = seeded(1);
  const count = geometry.attributes.position.count > 1e5 ? 11 : 31;
  const hits = range(count).map(() => hit({ world, destruction, view, mesh }, asset, place(random), radius));
  view.dispose();
  destruction.dispose();
  world.free();
  return hits;
}

const jobs = Object.values(CASES).map(([geometry, place, radius]) => {
  const asset = fracture(fromGeometry(geometry), { pieces: 1 });
  return () => play(geometry, asset, place, radius);
});
const { reference, results } = await besideReference(RAPIER, jobs, ROUNDS);
const cost = (times) => times.reduce((a, b) => a + b) / reference;
console.log(`Reference step: ${reference.toFixed(2)} ms\n`);
const rows = Object.entries(CASES).map(([name, [, , radius]], at) => {
  const [first] = results[at];
  const hits = first.map((_, index) => leastOfEach(results[at].map((round) => round[index].times)));
  return {
    mesh: name,
    radius,
    pieces: median(first.map(({ pieces }) => pieces)),
    'most steps': Math.max(...hits.map((times) => times.length)),
    'in all, reference steps': median(hits.map(cost)),
    'worst step': median(hits.map((times) => Math.max(...times))) / reference,
    'of any hit': Math.max(...hits.flat()) / reference,
    'in all, first round': median(first.map(({ times }) => cost(times))),
  };
});
printTable(rows);
checkGoal('A hit on 5,000 triangles, in reference steps', rows[0]['in all, reference steps'], { atMost: 0.5 });
checkGoal('The worst step of a hit on 100,000', rows[1]['of any hit'], { atMost: 0.5 });
checkGoal('Steps until its pieces appear', rows[1]['most steps'], { atMost: 5 });
