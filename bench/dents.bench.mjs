// What dents cost: one hit, the same hit on a mesh's vertices, and a pile-up of 32 cars.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { deformable } from 'spall/vehicle';
import { BufferAttribute, BufferGeometry } from 'three';
import { loadMesh, MODELS } from '../test/support/models.js';
import { seeded } from '../test/support/random.js';
import { checkGoal, leastOfEach, leastReferenceStep, median, printTable, race, timeBusy } from './harness.mjs';

const BIG_CAR = 'vehicles/concept-car-draco.glb';
const HITS = {
  'front, 15 m/s': { position: [2.2, 0, 0], direction: [-1, 0, 0], deltaV: 15, radius: 1 },
  'pole, 10 m/s': { position: [0, 0, 0.9], direction: [0, 0, -1], deltaV: 10, radius: 0.15 },
  'whole roof, 10 m/s': { position: [0, 0.7, 0], direction: [0, -1, 0], deltaV: 10, radius: 3 },
};

await Promise.all([init(), RAPIER.init()]);

function addCar(world, destruction, desc) {
  const body = world.createRigidBody(desc);
  world.createCollider(RAPIER.ColliderDesc.cuboid(2.2, 0.7, 0.9).setMass(1200).setFriction(0.1), body);
  return { body, car: deformable(destruction, { body }) };
}

/** From the call to the end of its commit. With `earlier` hits on the same spot, the cells are nearly flat. */
function timeHit(hit, earlier) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const settings = { 'collision.deform': false, 'dents.maxReportsPerSecond': 1e6 };
  const destruction = createDestruction({ rapier: RAPIER, world, settings });
  const { car } = addCar(world, destruction, RAPIER.RigidBodyDesc.dynamic());
  const times = Array.from({ length: 600 }, () => {
    car.repair();
    for (let count = 0; count < earlier; count++) car.hit(hit);
    destruction.step();
    const time = timeBusy(() => {
      car.hit(hit);
      destruction.beforeStep();
    });
    world.step();
    destruction.afterStep();
    return time;
  });
  destruction.dispose();
  world.free();
  return median(times.slice(300));
}

/** A plain dent: vertices near the hit move with a smooth falloff, and three.js recomputes the normals. */
async function timeVertices() {
  const { positions, indices } = await loadMesh(BIG_CAR);
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices, 1));
  const [x, y, z] = positions;
  const dent = () => {
    for (let at = 0; at < positions.length; at += 3) {
      const squared = (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2;
      if (squared < 1) positions[at] -= 0.001 * (1 - squared) ** 2;
    }
    geometry.computeVertexNormals();
  };
  return { triangles: indices.length / 3, time: race([dent])[0] };
}

/** Spall's time in each step, as 32 cars drive into the middle of a ring and keep pushing. */
async function pileUp(seed) {
  const random = seeded(seed);
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(200, 0.5, 200).setTranslation(0, -0.5, 0));
  const destruction = createDestruction({ rapier: RAPIER, world });
  for (let index = 0; index < 32; index++) {
    const angle = (index * Math.PI) / 8 + 0.1 * random();
    const [x, z, distance, speed] = [
      Math.cos(angle),
      Math.sin(angle),
      (index < 16 ? 14 : 28) + 8 * random(),
      14 + 8 * random(),
    ];
    const desc = RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(-x * distance, 0.7, -z * distance)
      .setRotation({ x: 0, y: -Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) })
      .setLinvel(x * speed, 0, z * speed);
    addCar(world, destruction, desc).body.addForce({ x: 2400 * x, y: 0, z: 2400 * z }, true);
  }
  const times = [];
  for (let step = 0; step < 300; step++) {
    const frameEnd = performance.now() + 1000 / 60;
    const before = timeBusy(() => destruction.beforeStep());
    world.step();
    times.push(before + timeBusy(() => destruction.afterStep()));
    // The rest of the frame, in which the worker's answers arrive.
    await new Promise((resolve) => setTimeout(resolve, Math.max(1, frameEnd - performance.now())));
  }
  const bodies = Object.entries(destruction.stats().counters).filter(([group]) => group.startsWith('body '));
  const [hits, builds, waits] = ['hits', 'builds', 'waits'].map((name) =>
    bodies.reduce((sum, [, own]) => sum + own[name], 0),
  );
  destruction.dispose();
  world.free();
  return { times, counts: { hits, builds, waits } };
}

async function measure(seed) {
  const runs = [await pileUp(seed), await pileUp(seed), await pileUp(seed)];
  const times = leastOfEach(runs.map((run) => run.times)).sort((a, b) => a - b);
  return {
    'pile-up': seed,
    ...runs.at(-1).counts,
    'median, ms': median(times),
    '99th, ms': times[Math.ceil(0.99 * times.length) - 1],
    'worst, ms': times.at(-1),
  };
}

const reference = leastReferenceStep(RAPIER);
console.log(`Reference step: ${reference.toFixed(2)} ms\n`);
const hits = Object.entries(HITS).map(([name, hit]) => ({
  hit: name,
  'first, ms': timeHit(hit, 0),
  'fourth, ms': timeHit(hit, 3),
}));
printTable(hits);
const slowest = Math.max(...hits.flatMap((row) => [row['first, ms'], row['fourth, ms']]));
checkGoal('The slowest hit, in % of a reference step', (100 * slowest) / reference, { atMost: 2 });
if (MODELS.includes(BIG_CAR)) {
  const { triangles, time } = await timeVertices();
  checkGoal(`Moving the vertices of ${triangles} triangles, over the slowest hit`, time / slowest, { atLeast: 50 });
}

const piles = [await measure(1), await measure(2)];
console.log();
printTable(piles);
const tail = Math.max(...piles.map((pile) => pile['99th, ms']));
checkGoal("Spall's 99th percentile in a pile-up, in reference steps", tail / reference, { atMost: 0.5 });
