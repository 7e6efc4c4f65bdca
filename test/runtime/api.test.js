import { createDestruction, fracture } from 'spall';
import { describe, expect, test } from 'vitest';
import { sum } from '../support/measure.js';
import { createScene, failure, RAPIER } from '../support/scene.js';
import { box, torus } from '../support/shapes.js';

const BLOCK = fracture(box());
const SHATTER = { position: [0, 0, 0], radius: 5, energy: 1e9 };
const weightless = (settings) => createScene(RAPIER, { gravity: 0, settings });

describe('entities', () => {
  test('are found by ID, which cannot repeat until it is free again', () => {
    const { destruction } = weightless();
    const entity = destruction.spawn(BLOCK, { id: 'crate', userData: 7 });
    expect(destruction.get('crate')).toBe(entity);
    expect(entity).toMatchObject({ id: 'crate', kind: 'destructible', userData: 7 });
    expect(failure(() => destruction.spawn(BLOCK, { id: 'crate' }))).toMatch(/^entity\/duplicate-id/);
    entity.dispose();
    entity.dispose();
    expect(destruction.get('crate')).toBeUndefined();
    expect(failure(() => entity.state())).toMatch(/^use\/disposed/);
    expect(destruction.spawn(BLOCK, { id: 'crate' }).id).toBe('crate');
  });

  test('outlive their asset, which can no longer be spawned', () => {
    const { destruction, run } = weightless();
    const asset = fracture(torus());
    const [entity, count] = [destruction.spawn(asset), asset.leaves.length];
    asset.dispose();
    destruction.impact(SHATTER);
    run(1);
    expect(entity.state().bodies).toBe(count);
    expect(failure(() => destruction.spawn(asset))).toMatch(/^use\/disposed/);
  });

  test.each([
    ['glass', 2500],
    ['ceramic', 2400],
    ['wood', 600],
    ['brick', 1900],
    ['concrete', 2400],
    ['stone', 2700],
    ['ice', 917],
    ['metal', 7850],
    [{ density: 12 }, 12],
  ])('of %j weigh %i kg for a cubic meter', (substance, mass) => {
    const { destruction, run, massOf } = weightless();
    const entity = destruction.spawn(BLOCK, { substance });
    run(1);
    expect(massOf(entity) / mass).toBeCloseTo(1, 5);
  });

  test('of ice slide farther than those of brick', () => {
    const slide = (substance) => {
      const { destruction, run, bodiesOf } = createScene();
      const entity = destruction.spawn(BLOCK, { substance, position: [0, 0.5, 0] });
      run(5);
      bodiesOf(entity)[0].setLinvel({ x: 2, y: 0, z: 0 }, true);
      run(60);
      return bodiesOf(entity)[0].translation().x;
    };
    expect(slide('ice')).toBeGreaterThan(2 * slide('brick'));
  });
});

describe('impact', () => {
  test('is refused out of reach, and accepted where it breaks nothing', () => {
    const { destruction, run, record } = weightless();
    const [near, far] = [0, 10].map((x) => destruction.spawn(BLOCK, { position: [x, 0, 0] }));
    const [damage, breaks] = [record('damage'), record('break')];
    expect(destruction.impact({ position: [5, 0, 0], energy: 1e9 })).toMatchObject({
      accepted: false,
      reason: expect.any(String),
      affected: [],
    });
    expect(destruction.impact({ position: [0.9, 0, 0], energy: 1, instigator: 'me' })).toEqual({
      accepted: true,
      affected: [near],
    });
    run(1);
    expect(damage).toEqual([
      { entity: near, position: { x: 0.9, y: 0, z: 0 }, amount: expect.any(Number), instigator: 'me' },
    ]);
    expect([breaks, near.state().revision, far.state().revision]).toEqual([[], 1, 0]);
  });

  test('with a target spares the rest, and is refused once that is gone', () => {
    const { destruction, run } = weightless();
    const [target, other] = [0, 1.5].map((x) => destruction.spawn(BLOCK, { position: [x, 0, 0] }));
    destruction.impact({ ...SHATTER, target });
    run(1);
    expect([target.state().bodies, other.state().bodies]).toEqual([24, 1]);
    target.dispose();
    expect(destruction.impact({ ...SHATTER, target }).accepted).toBe(false);
  });

  test("breaks every bond with the substance's toughness times their area, and not with less", () => {
    const bodiesAfter = (share) => {
      const { destruction, run } = weightless();
      const asset = fracture(box(), {
        sites: [
          [-0.3, 0, 0],
          [0, 0, 0],
          [0.3, 0, 0],
        ],
      });
      const entity = destruction.spawn(asset, { substance: { toughness: 500 }, scale: [1, 2, 3] });
      destruction.impact({ ...SHATTER, energy: share * 500 * 2 * 6 });
      run(1);
      return entity.state().bodies;
    };
    expect([0.99, 1.01].map(bodiesAfter)).toEqual([1, 3]);
  });

  test('changes the hash, which poses do not', () => {
    const { destruction, run } = createScene();
    destruction.spawn(BLOCK, { position: [0, 9, 0] });
    run(1);
    const before = destruction.hash();
    destruction.impact({ position: [0, 9, 0], energy: 1 });
    expect(destruction.hash()).toBe(before);
    run(1);
    const after = destruction.hash();
    run(5);
    expect([after === before, destruction.hash() === after]).toEqual([false, true]);
  });
});

describe('listeners', () => {
  test('may call anything, and be removed', () => {
    const { destruction, run, world } = weightless();
    destruction.spawn(BLOCK);
    let calls = 0;
    const off = destruction.on('break', ({ entity }) => {
      calls++;
      off();
      entity.dispose();
      destruction.spawn(BLOCK, { id: 'next' });
      destruction.impact(SHATTER);
    });
    destruction.impact(SHATTER);
    run(3);
    expect([calls, destruction.get('next').state().bodies, world.bodies.len()]).toEqual([1, 24, 24]);
  });

  test('that throw do not silence the others, or stop the next step', () => {
    const { destruction, run, record } = weightless();
    destruction.spawn(BLOCK);
    destruction.on('damage', () => {
      throw new Error('mine');
    });
    const breaks = record('break');
    destruction.impact(SHATTER);
    expect(() => run(1)).toThrow('mine');
    run(1);
    expect(breaks).toHaveLength(1);
  });
});

describe('settings and stats', () => {
  test('debris.maxBodies crumbles the oldest first, and the mass is accounted for', () => {
    const { destruction, run, world, record, massOf } = weightless({ 'debris.maxBodies': 30 });
    const crumbled = record('crumble');
    const entities = [0, 20].map((x) => {
      const entity = destruction.spawn(BLOCK, { position: [x, 0, 0] });
      destruction.impact({ ...SHATTER, position: [x, 0, 0] });
      run(1);
      return entity;
    });
    expect([world.bodies.len(), ...entities.map((entity) => entity.state().bodies)]).toEqual([30, 6, 24]);
    expect(sum([...entities.map(massOf), ...crumbled.map((event) => event.mass)])).toBeCloseTo(4800, 1);
    destruction.settings.set('debris.maxBodies', 4);
    run(1);
    expect(world.bodies.len()).toBe(4);
  });

  test('the console overrides the game until it is reset', () => {
    const { destruction } = weightless();
    expect(destruction.settings.get('debris.maxBodies')).toBe(512);
    expect(destruction.command('set debris.maxBodies 64')).toBe('debris.maxBodies = 64 (console)');
    destruction.settings.set('debris.maxBodies', 100);
    expect(destruction.settings.get('debris.maxBodies')).toBe(64);
    expect(destruction.command('reset debris.maxBodies')).toBe('debris.maxBodies = 100 (game)');
    expect(destruction.command('set debris.maxBodies lots')).toMatch(/must be a whole number/);
    expect(destruction.command('stast')).toMatch(/Did you mean "stats?"/);
  });

  test('stats count what is there, and scopes are timed only when that is on', () => {
    const { destruction, run, world } = weightless();
    destruction.spawn(BLOCK);
    destruction.impact(SHATTER);
    run(3);
    destruction.settings.set('profiler.enabled', false);
    run(2);
    const stats = destruction.stats();
    expect(stats).toMatchObject({
      entities: 1,
      bodies: 24,
      colliders: world.colliders.len(),
      counters: { step: { steps: 5 }, debris: { bodies: 24 } },
    });
    expect(stats.scopes['step.world'].calls).toBe(3);
    expect(destruction.command('stat debris')).toMatch(/^debris: bodies 24/);
    expect(destruction.command('stats')).toMatch(/memory: \d/);
  });
});

test.each([
  [(d) => d.spawn(BLOCK, { substance: 'cermic' }), /Did you mean "ceramic"/],
  [(d) => d.spawn(BLOCK, { substance: { density: 0 } }), /substance.density/],
  [(d) => d.spawn(BLOCK, { postion: [0, 0, 0] }), /^options\/unknown.*Did you mean "position"/],
  [(d) => d.spawn(BLOCK, { position: [0, Number.NaN, 0] }), /position.y/],
  [(d) => d.spawn(BLOCK, { rotation: { x: 0, y: 0, z: 0, w: 0 } }), /rotation is all zeros/],
  [(d) => d.spawn(BLOCK, { scale: 0 }), /scale/],
  [(d) => d.spawn(BLOCK, { body: 'static' }), /body cannot be "static"/],
  [(d) => d.spawn(box()), /The asset must be/],
  [(d) => d.impact({ position: [0, 0, 0] }), /needs a positive energy/],
  [(d) => d.impact({ position: [0, 0, 0], energy: Number.NaN }), /energy must be/],
  [(d) => d.impact({ position: [0, 0, 0], energy: 1, radius: -1 }), /radius must be/],
  [(d) => d.step(1 / 60), /^options\/invalid.*EventQueue.*world.timestep/],
  [(d) => d.on('brake', () => {}), /Did you mean "break"/],
  [(d) => d.settings.set('debris.maxBodys', 1), /Did you mean "debris.maxBodies"/],
  [(d) => d.settings.set('debris.maxBodies', -1), /at least 0/],
  [() => createDestruction({ rapier: RAPIER }), /world must be/],
  [() => createDestruction({ world: {} }), /rapier must be/],
])('misuse %# is named, and leaves nothing behind', (call, message) => {
  const { destruction, run, world } = weightless();
  expect(failure(() => call(destruction))).toMatch(message);
  run(1);
  expect([destruction.stats().entities, world.bodies.len()]).toEqual([0, 0]);
});

test('a destruction cannot be used after it is disposed', () => {
  const { destruction, run, world } = weightless();
  const entity = destruction.spawn(BLOCK);
  run(1);
  destruction.dispose();
  expect(world.bodies.len()).toBe(0);
  const calls = [
    () => destruction.step(),
    () => destruction.spawn(BLOCK),
    () => destruction.impact(SHATTER),
    () => destruction.stats(),
    () => entity.state(),
  ];
  for (const call of calls) expect(failure(call)).toMatch(/^use\/disposed/);
});
