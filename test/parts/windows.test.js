import { addWindows } from 'spall/vehicle';
import { expect, test } from 'vitest';
import { failure, RAPIER } from '../support/scene.js';
import { createWorkshop, WINDOWS } from './workshop.js';

function glazed(options, carOptions) {
  const shop = createWorkshop(RAPIER, options);
  const built = shop.build({ id: 'car', ...carOptions });
  const [side, screen] = addWindows(built.car, WINDOWS);
  return { ...shop, ...built, side, screen };
}

test('a hit on a window breaks it into shards, and a light one on the sill does not', () => {
  const { car, side, screen, run, record, destruction } = glazed();
  const breaks = record('break');
  car.hit({ position: [0.25, -0.6, 0.9], direction: [0, 0, -1], deltaV: 2.5, radius: 0.1 });
  run(1);
  expect(side.state).toBe('intact');
  car.hit({ position: [0.25, 0.5, 0.9], direction: [0, 0, -1], deltaV: 2.5, radius: 0.1 });
  run(2);
  expect([side.state, screen.state, breaks.map(({ entity }) => entity)]).toEqual(['broken', 'intact', [side]]);
  expect(destruction.stats().counters.glass.shards).toBeGreaterThan(10);
  expect(destruction.get('car/side')).toBe(side);
});

test('a stone too light to dent the car breaks the window that it hits, and no other', () => {
  const { car, side, screen, run, ball, destruction } = glazed();
  ball({ position: [0.25, 0.5, 2], velocity: [0, 0, -20], mass: 0.5 });
  for (let step = 0; step < 8; step++) {
    run(1);
    destruction.save();
  }
  expect([side.state, screen.state, car.displacementAt([0.25, 0.5, 0.9]).z]).toEqual(['broken', 'intact', 0]);
});

test.each([
  [0.05, 'broken'],
  [0.5, 'intact'],
])('with parts.windowDent at %d, a dent in the door below leaves its window %s', (limit, state) => {
  const { car, side, run } = glazed({ settings: { 'parts.windowDent': limit } });
  car.hit({ position: [0.25, 0, 0.9], direction: [0, 0, -1], deltaV: 9, radius: 0.17 });
  run(1);
  expect(-car.displacementAt([0.25, 0.32, 0.88]).z).toBeGreaterThan(0.05);
  expect(side.state).toBe(state);
});

test('a windshield cracks as its frame is dented, and gives only when that goes much farther', () => {
  const { car, screen, run } = glazed();
  const states = new Set();
  for (let count = 0; count < 30; count++) {
    car.hit({ position: [1.1, 0.5, 0.9], direction: [0, 0, -1], deltaV: 3, radius: 0.05 });
    run(1);
    states.add(screen.state);
  }
  expect([...states]).toEqual(['intact', 'cracked', 'broken']);
});

test('a window goes with its door, and is gone when that is', () => {
  const { side, left, run, bodyOf, destruction, world } = glazed();
  left.tear();
  run(1);
  bodyOf(left).setTranslation({ x: 0, y: 0, z: 10 }, true);
  run(1);
  const reaches = (z) =>
    destruction.impact({ position: [0.25, 0.5, z], radius: 0.1, energy: 1, target: side }).accepted;
  expect([reaches(0.88), reaches(10.88), side.state]).toEqual([false, true, 'intact']);
  world.removeRigidBody(bodyOf(left));
  run(1);
  expect(side.state).toBe('broken');
});

test('windows are in saves, come back with a repair, and go with their car', () => {
  const first = glazed();
  first.side.shatter();
  first.run(1);
  const { car, side, screen, run, destruction } = glazed();
  const whole = destruction.hash();
  screen.shatter();
  run(1);
  destruction.restore(first.destruction.save());
  run(1);
  expect([side.state, screen.state, destruction.hash()]).toEqual(['broken', 'intact', first.destruction.hash()]);
  car.repair();
  run(1);
  expect([side.state, destruction.hash()]).toEqual(['intact', whole]);
  car.dispose();
  expect(destruction.get('car/side')).toBeUndefined();
});

test('a bad window is refused by name, and leaves none behind', () => {
  const { build, destruction } = createWorkshop(RAPIER);
  const { car } = build();
  expect(failure(() => addWindows(car, [WINDOWS[1], { ...WINDOWS[0], part: 'lefr' }]))).toMatch(
    /windows\[1\].part.*"left"/,
  );
  expect([destruction.stats().counters.glass.panes, car.windows]).toEqual([0, []]);
});
