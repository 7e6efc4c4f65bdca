// What whole cars cost Spall in a frame, with the view's update: 32 that drive, and 100 that are parked.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import { crashable } from 'spall/three/vehicle';
import { setSurface } from 'spall/vehicle';
import { PerspectiveCamera, Scene } from 'three';
import { checkGoal, leastOfEach, leastReferenceStep, printTable, timeBusy } from './harness.mjs';
import { createSedan } from './sedan.mjs';

const [WARM_UP, STEPS, RUNS] = [150, 90, 3];

await Promise.all([init(), RAPIER.init()]);

/** The camera is 6 m behind the first car, which is the player's, and the others stand around it in rows. */
function measure({ count, speed = 0, surface, canSleep = false, isWorn = false }) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const ground = world.createCollider(RAPIER.ColliderDesc.cuboid(500, 0.5, 500).setTranslation(0, -0.5, 0));
  world.step();
  const destruction = createDestruction({ rapier: RAPIER, world });
  const [view, camera] = [new DestructionView(destruction), new PerspectiveCamera(60, 16 / 9)];
  const scene = new Scene().add(view);
  if (surface) setSurface(destruction, ground, surface);
  const cars = Array.from({ length: count }, (_, index) => {
    const lane = index % 8;
    const car = createSedan(
      RAPIER,
      world,
      7 * (index >> 3),
      3.5 * (lane % 2 ? (lane + 1) / 2 : -lane / 2),
      0,
      canSleep,
    );
    scene.add(car.model);
    const { body, controller } = car;
    return { ...car, entity: crashable(view, car.model, { body, controller, animate: true, player: index === 0 }) };
  });
  // It is heard, though nothing plays.
  destruction.on('sound', () => {});

  function frame(speed) {
    for (const { body, controller } of cars) {
      if (body.isSleeping()) continue;
      if (speed !== undefined) body.setLinvel({ x: speed, y: body.linvel().y, z: 0 }, false);
      controller.updateVehicle(world.timestep);
    }
    const before = timeBusy(() => destruction.beforeStep());
    world.step();
    const step = before + timeBusy(() => destruction.afterStep());
    for (const { body, model } of cars) {
      model.position.copy(body.translation());
      model.quaternion.copy(body.rotation());
    }
    camera.position.copy(cars[0].model.position).add({ x: -6, y: 2.5, z: 0 });
    camera.lookAt(camera.position.x + 10, 1, 0);
    return [step, timeBusy(() => view.update(camera))];
  }

  if (isWorn) {
    for (const { entity, model } of cars) {
      entity.hit({ position: model.position.clone().setY(1.4), direction: [0, -1, 0], deltaV: 3 });
    }
    for (let step = 0; step < 20; step++) frame(8);
  }
  for (let step = 0; step < WARM_UP; step++) frame(speed);
  const { rays } = destruction.stats().counters.tires;
  const times = Array.from({ length: STEPS }, () => frame(speed));
  const { counters } = destruction.stats();
  const asleep = cars.filter(({ body }) => body.isSleeping()).length;
  view.dispose();
  destruction.dispose();
  world.free();
  return { times, asleep, rays: (counters.tires.rays - rays) / STEPS, dirty: counters.dirt.grids };
}

/** The mean over the steps of each one's least time in equal runs, which leaves out what else the machine did. */
function cost(name, options) {
  const runs = Array.from({ length: RUNS }, () => measure(options));
  const [step, view] = [0, 1].map(
    (part) =>
      leastOfEach(runs.map(({ times }) => times.map((both) => both[part]))).reduce((sum, time) => sum + time) / STEPS,
  );
  const { times, ...counts } = runs[0];
  return { cars: name, ...counts, 'step, ms': step, 'view, ms': view, '%': (100 * (step + view)) / reference };
}

const reference = leastReferenceStep(RAPIER);
console.log(`Reference step: ${reference.toFixed(2)} ms\n`);
const driving = ['road', 'mud'].map((surface) => cost(`32 driving on ${surface}`, { count: 32, speed: 15, surface }));
const parked = [
  cost('100 parked, asleep', { count: 100, canSleep: true }),
  cost('100 parked, kept awake', { count: 100 }),
  cost('100 parked, asleep, dented and muddy', { count: 100, canSleep: true, surface: 'mud', isWorn: true }),
];
printTable([...driving, ...parked]);
for (const row of driving) checkGoal(`${row.cars}, in % of a reference step`, row['%'], { atMost: 20 });
for (const row of parked) checkGoal(`${row.cars}, in % of a reference step`, row['%'], { atMost: 2 });
