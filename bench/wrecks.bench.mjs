// The worst step as 32 whole cars pile up: they dent, lose their parts, break their windows and throw mud.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import { crashable } from 'spall/three/vehicle';
import { setSurface } from 'spall/vehicle';
import { PerspectiveCamera, Scene } from 'three';
import { seeded } from '../test/support/random.js';
import { besideReference, checkGoal, leastOfEach, median, printTable, timeBusy } from './harness.mjs';
import { createSedan } from './sedan.mjs';

const [STEPS, RUNS, SEEDS] = [180, 4, [1, 2]];

await Promise.all([init(), RAPIER.init()]);

/** Two rings of cars drive into the middle at 14 to 22 m/s, and keep pushing. */
async function pileUp(seed) {
  const random = seeded(seed);
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const ground = world.createCollider(RAPIER.ColliderDesc.cuboid(200, 0.5, 200).setTranslation(0, -0.5, 0));
  world.step();
  const destruction = createDestruction({ rapier: RAPIER, world });
  const [view, camera] = [new DestructionView(destruction), new PerspectiveCamera(60, 16 / 9)];
  const scene = new Scene().add(view);
  camera.position.set(0, 8, 18);
  camera.lookAt(0, 0, 0);
  setSurface(destruction, ground, 'mud');
  const cars = Array.from({ length: 32 }, (_, index) => {
    const angle = (index * Math.PI) / 8 + 0.1 * random();
    const [x, z] = [Math.cos(angle), Math.sin(angle)];
    const [distance, speed] = [(index < 16 ? 14 : 28) + 8 * random(), 14 + 8 * random()];
    const { model, body, controller } = createSedan(RAPIER, world, -x * distance, -z * distance, -angle, false);
    scene.add(model);
    body.setLinvel({ x: x * speed, y: 0, z: z * speed }, true);
    for (const wheel of [2, 3]) controller.setWheelEngineForce(wheel, 1200);
    const car = crashable(view, model, { body, controller, animate: true, player: index === 0 });
    return { model, body, controller, car };
  });

  const times = [];
  for (let step = 0; step < STEPS; step++) {
    const frameEnd = performance.now() + 1000 / 60;
    for (const { controller } of cars) controller.updateVehicle(world.timestep, RAPIER.QueryFilterFlags.ONLY_FIXED);
    const before = timeBusy(() => destruction.beforeStep());
    const rapier = timeBusy(() => world.step());
    const after = timeBusy(() => destruction.afterStep());
    for (const { body, model } of cars) {
      model.position.copy(body.translation());
      model.quaternion.copy(body.rotation());
    }
    times.push({ step: before + after, view: timeBusy(() => view.update(camera)), rapier });
    // The rest of the frame, in which the worker's answers arrive.
    await new Promise((resolve) => setTimeout(resolve, Math.max(4, frameEnd - performance.now())));
  }
  const { collision, glass } = destruction.stats().counters;
  const counts = {
    torn: collision.partsTorn,
    hinges: collision.hinges,
    windows: glass.broken,
    builds: collision.builds,
    waits: collision.waits,
  };
  view.dispose();
  destruction.dispose();
  world.free();
  return { times, counts };
}

function summarize(runs, index) {
  const least = (read) => leastOfEach(runs.map(({ times }) => times.map(read)));
  const worst = (read) => Math.max(...least(read));
  return {
    'pile-up': SEEDS[index],
    ...runs.at(-1).counts,
    'median step, ms': median(least(({ step }) => step)),
    'worst step, ms': worst(({ step }) => step),
    'worst with the view, ms': worst(({ step, view }) => step + view),
    "Rapier's worst, ms": worst(({ rapier }) => rapier),
  };
}

const pileUps = SEEDS.map((seed) => () => pileUp(seed));
const { reference, results } = await besideReference(RAPIER, pileUps, RUNS);
console.log(`Reference step: ${reference.toFixed(2)} ms\n`);
const rows = results.map(summarize);
printTable(rows);
const cold = Math.max(...results[0][0].times.map(({ step }) => step));
console.log(`The worst step of the first run, whose code is cold: ${(cold / reference).toFixed(2)} reference steps`);
const worst = Math.max(...rows.map((row) => row['worst step, ms']));
checkGoal("Spall's worst step in a pile-up of whole cars, in reference steps", worst / reference, { atMost: 0.75 });
