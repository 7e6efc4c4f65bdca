import { masonry } from 'spall';
import { describe, expect, test } from 'vitest';
import { collidersOf } from '../../ts/physics/extent.ts';
import { nearestOf, nearPairs } from '../../ts/physics/pairs.ts';
import { Runtime } from '../../ts/runtime/runtime.ts';
import { seeded } from '../support/random.js';
import { RAPIER, RAPIERS } from '../support/scene.js';
import { createGarage, frontDent, HALF } from './garage.js';

test.each([1, 2, 3, 4])('of two wrecks’ many pairs, the nearest include one that touches (seed %i)', (seed) => {
  const random = seeded(seed);
  const garage = createGarage(RAPIER, { settings: { 'collision.deferFrames': 0 } });
  const { world } = garage;
  const cars = [0, 5].map((x) => garage.car({ position: [x, 0, 0] }));
  cars[0].car.hit({ position: [2.2, 0, 0.3], direction: [-1, 0, 0], deltaV: 15 });
  cars[1].car.hit({ position: [2.8, 0, -0.3], direction: [1, 0, 0], deltaV: 15 });
  garage.run(2);
  for (const [index, { chassis }] of cars.entries()) {
    const turn = 0.3 + 0.15 * random();
    chassis.setRotation({ x: 0, y: Math.sin(turn), z: 0, w: Math.cos(turn) }, true);
    chassis.setTranslation({ x: 5 * index * Math.cos(2 * turn), y: 0, z: -5 * index * Math.sin(2 * turn) }, true);
    chassis.addForce(
      { x: (index ? -3000 : 3000) * Math.cos(2 * turn), y: 0, z: (index ? 3000 : -3000) * Math.sin(2 * turn) },
      true,
    );
  }
  const touches = ([own, other]) => {
    let least = Infinity;
    world.contactPair(own, other, (manifold) => {
      for (let at = 0; at < manifold.numContacts(); at++) least = Math.min(least, manifold.contactDist(at));
    });
    return least < 0.002;
  };
  let checked = 0;
  for (let step = 0; step < 90; step++) {
    garage.run(1);
    const [pairs = []] = nearPairs(world, collidersOf(cars[0].chassis));
    if (pairs.length <= 40 || !pairs.some(touches)) continue;
    const nearest = nearestOf(Runtime.of(garage.destruction).physics, pairs, 40, 0.1);
    expect(nearest.length).toBeLessThan(pairs.length);
    expect(nearest.some(touches)).toBe(true);
    checked++;
  }
  expect(checked).toBeGreaterThan(5);
});

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  test('dents.pairsPerStep makes bodies take turns, and each still has its scrape', () => {
    const scrapesByStep = (cap) => {
      const garage = createGarage(rapier, { settings: { 'dents.pairsPerStep': cap, 'dents.scrapeInterval': 0 } });
      garage.body('fixed', rapier.ColliderDesc.cuboid(100, 5, 1), [0, 0, HALF[2] + 1]);
      for (const x of [-20, -10, 0, 10]) garage.car({ position: [x, 0, 0], velocity: [5, 0, 0.1] });
      const scrapes = garage.record('scrape');
      garage.run(2);
      return Array.from({ length: 4 }, () => {
        scrapes.length = 0;
        garage.run(1);
        return scrapes.map(({ entity }) => entity.id);
      });
    };
    expect(scrapesByStep(0).map((ids) => ids.length)).toEqual([4, 4, 4, 4]);
    expect(scrapesByStep(1).map((ids) => ids.length)).toEqual([1, 1, 1, 1]);
    expect(new Set(scrapesByStep(1).flat()).size).toBe(4);
  });

  test.each([false, true])(
    'contacts.pairsPerStep drops light jolts, and no hard one (contacts heard: %s)',
    (isHeard) => {
      const dented = (cap) => {
        const garage = createGarage(rapier, { settings: { 'contacts.pairsPerStep': cap } });
        if (isHeard) garage.record('contact');
        garage.body('fixed', rapier.ColliderDesc.cuboid(1, 5, 100), [HALF[0] + 1.001, 0, 0]);
        const cars = [2.5, 9, 12, 10].map((speed, at) =>
          garage.car({ position: [0, 0, 5 * at], velocity: [speed, 0, 0] }),
        );
        garage.run(6);
        return cars.map(({ car }) => frontDent(car) > 0);
      };
      expect([dented(0), dented(150), dented(1)]).toEqual([
        [true, true, true, true],
        [true, true, true, true],
        [false, true, true, true],
      ]);
    },
  );

  test.each([false, true])('dents.crowd spreads rebuilds out as many bodies crash (contacts heard: %s)', (isHeard) => {
    const buildsByStep = (crowd) => {
      const garage = createGarage(rapier, { settings: { 'dents.crowd': crowd, 'collision.deferFrames': 0 } });
      if (isHeard) garage.record('contact');
      garage.body('fixed', rapier.ColliderDesc.cuboid(1, 5, 100), [HALF[0] + 1.1, 0, 0]);
      for (const z of [-20, -10, 0, 10]) garage.car({ position: [0, 0, z], velocity: [12, 0, 0] });
      const builds = Array.from({ length: 10 }, () => {
        garage.run(1);
        return garage.destruction.stats().counters.collision.builds;
      });
      return builds.filter((count) => count > 0);
    };
    expect(buildsByStep(0).slice(0, 2)).toEqual([2, 4]);
    expect(buildsByStep(5).slice(0, 2)).toEqual([2, 4]);
    const crowded = buildsByStep(4);
    expect(crowded.slice(0, 7)).toEqual([1, 1, 2, 2, 3, 3, 4]);
  });

  test('the line that a crowd leaves is worked off at one rebuild a step', () => {
    const garage = createGarage(rapier, { settings: { 'collision.deferFrames': 0 } });
    garage.body('fixed', rapier.ColliderDesc.cuboid(1, 5, 100), [HALF[0] + 1.1, 0, 0]);
    for (let z = -60; z < 60; z += 10) garage.car({ position: [0, 0, z], velocity: [12, 0, 0] });
    const builds = Array.from({ length: 22 }, () => {
      garage.run(1);
      return garage.destruction.stats().counters.collision.builds;
    });
    expect(builds.filter((count) => count > 6).slice(0, 6)).toEqual([7, 8, 9, 10, 11, 12]);
  });
});

test('a bump too light to dent is told to a listener, and does to a wall what it does unheard', () => {
  const [heard, unheard] = [true, false].map((isHeard) => {
    const { car, destruction, record, run } = createGarage(RAPIER);
    const contacts = isHeard ? record('contact') : [];
    const position = [0, -2, HALF[2] + 0.2];
    destruction.spawn(masonry({ rows: 20, columns: 2, size: [0.8, 4, 0.2] }), {
      position,
      body: 'fixed',
      stress: true,
    });
    car({ position: [0, 0, 0], velocity: [0, 0, 0.4] });
    run(40);
    return { contacts, hash: destruction.hash(), answers: destruction.stats().counters.stress.answers };
  });
  expect(heard.contacts).not.toEqual([]);
  expect({ ...heard, contacts: [] }).toEqual(unheard);
});
