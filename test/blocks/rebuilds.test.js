import { deformable } from 'spall/vehicle';
import { describe, expect, test } from 'vitest';
import { RAPIERS } from '../support/scene.js';
import { createBody, SHAPES, weighted } from './crashes.js';
import { castAt, shareWithin, solidsOf, surfaceOf } from './rays.js';
import { bytesOf, createCar, NOSE, TAIL } from './scene.js';

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  test('a dent under the threshold builds nothing, until more of them add up past it', () => {
    const settings = { 'collision.rebuildThreshold': 0.1, 'collision.rebuildInterval': 0 };
    const { car, run, blocks, own, counters } = createCar(rapier, { settings });
    const depth = () => -car.displacementAt(NOSE.position).x;
    for (let hits = 0; hits < 100 && depth() < 0.06; hits++) {
      car.hit({ ...NOSE, deltaV: 2 });
      run(1);
    }
    expect([depth() >= 0.06, blocks().length, own[0].isEnabled()]).toEqual([true, 0, true]);
    for (let hits = 0; hits < 100 && depth() <= 0.1; hits++) {
      car.hit({ ...NOSE, deltaV: 2.5 });
      run(1);
    }
    expect([counters().builds, own[0].isEnabled()]).toEqual([1, false]);
  });

  test('a lower threshold takes effect with no new dent', () => {
    const { destruction, car, run, counters } = createCar(rapier, { settings: { 'collision.rebuildThreshold': 1 } });
    car.hit(NOSE);
    run(2);
    expect(counters().builds).toBe(0);
    destruction.settings.set('collision.rebuildThreshold', 0.02);
    run(1);
    expect(counters().builds).toBe(1);
  });

  test.each([
    [0.5, 30],
    [0.1, 6],
    [0, 1],
  ])('with an interval of %f s, the next rebuild comes %i steps later', (interval, steps) => {
    const { car, run, counters } = createCar(rapier, { settings: { 'collision.rebuildInterval': interval } });
    car.hit(NOSE);
    run(1);
    car.hit(TAIL);
    run(steps - 1);
    expect(counters().builds).toBe(1);
    run(1);
    expect(counters().builds).toBe(2);
    run(100);
    expect(counters().builds).toBe(2);
  });

  test('a rebuild replaces only the blocks that moved', () => {
    const { car, run, blocks } = createCar(rapier, { settings: { 'collision.maxBlocks': 500 } });
    car.hit(NOSE);
    run(30);
    const before = blocks();
    car.hit(TAIL);
    run(1);
    expect(before.length).toBeGreaterThan(5);
    // All but the one that was the undented rear.
    expect(before.filter((block) => !block.isValid())).toHaveLength(1);
    expect(blocks().length).toBeGreaterThan(before.length);
  });

  test.each([
    [0, 2],
    [1, 2],
    [2, 2],
    [3, 3],
    [7, 7],
  ])('a cap of %i leaves %i blocks for two shapes', (cap, count) => {
    const descs = weighted(SHAPES['body and cabin'](rapier));
    const { car, run, blocks } = createCar(rapier, { descs, settings: { 'collision.maxBlocks': cap } });
    car.hit({ ...NOSE, deltaV: 12 });
    run(1);
    expect(blocks()).toHaveLength(count);
  });

  test('a new dent takes blocks from an old one when the cap is reached', () => {
    const { body, car, run, blocks } = createCar(rapier, { settings: { 'collision.maxBlocks': 12 } });
    car.hit(NOSE);
    run(30);
    expect(blocks()).toHaveLength(12);
    car.hit({ ...TAIL, deltaV: 12 });
    run(1);
    expect(blocks()).toHaveLength(12);
    const rays = castAt(rapier, body, car, surfaceOf(rapier, SHAPES.box(rapier), 1500));
    const deepest = rays.filter(({ rest }) => rest.x < 0).reduce((a, b) => (b.depth > a.depth ? b : a));
    expect(deepest.error).toBeLessThan(deepest.depth / 2);
  });

  test('only so many bodies start a rebuild in one step, in the order that they came', () => {
    const { world, destruction, car, run, counters } = createCar(rapier);
    const others = [1, 2, 3, 4].map((at) => {
      const desc = rapier.RigidBodyDesc.dynamic().setTranslation(0, 5 * at, 0);
      return deformable(destruction, { body: createBody(rapier, world, weighted(SHAPES.box(rapier)), desc) });
    });
    const hitAll = () => [car, ...others].map((one, at) => one.hit({ ...NOSE, position: [2.25, 5 * at, 0] }));
    hitAll();
    const builds = [1, 2, 3].map(() => run(1) ?? counters().builds);
    expect(builds).toEqual([2, 4, 5]);
    destruction.settings.set('collision.buildsPerStep', 0);
    run(30);
    hitAll();
    run(1);
    expect(counters().builds).toBe(10);
  });

  test('collision.deform can be turned off and on again', () => {
    const { destruction, body, own, car, run, blocks } = createCar(rapier);
    car.hit(NOSE);
    run(1);
    const before = bytesOf(blocks());
    destruction.settings.set('collision.deform', false);
    run(1);
    expect([solidsOf(body), body.numColliders()]).toEqual([own, 1]);
    destruction.settings.set('collision.deform', true);
    run(1);
    expect(bytesOf(blocks()).equals(before)).toBe(true);
  });

  test('a restored save has its blocks in the step that restores it', () => {
    const first = createCar(rapier, { id: 'car' });
    const whole = first.destruction.save();
    first.car.hit(NOSE);
    first.run(1);
    const dented = first.destruction.save();

    const { destruction, body, own, car, run, blocks } = createCar(rapier, {
      id: 'car',
      settings: { 'collision.deferFrames': 1 },
    });
    car.hit(TAIL);
    run(3);
    expect(destruction.restore(dented).accepted).toBe(true);
    run(1);
    expect(bytesOf(blocks()).equals(bytesOf(first.blocks()))).toBe(true);
    expect(shareWithin(castAt(rapier, body, car, surfaceOf(rapier, SHAPES.box(rapier), 500)))).toBeGreaterThan(0.95);
    destruction.restore(whole);
    run(1);
    expect(solidsOf(body)).toEqual(own);
  });
});
