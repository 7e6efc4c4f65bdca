import { assemble, masonry } from 'spall';
import { describe, expect, test } from 'vitest';
import { range } from '../support/random.js';
import { RAPIER, RAPIERS, vector } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { arch, baseForce, beam, blocks, bondOf, createSite, expectWithin, G, UNBREAKABLE } from './works.js';

const HELD = { anchor: { parts: ['b0'] } };
const ON_GROUND = { anchor: { below: 0.01 } };
/** At the root of `cantilever`. */
const ROOT_STRESS = (3 * 2400 * G * 4 ** 2) / 0.2;
const cantilever = () => beam(11, [0.4, 0.2, 0.3]);

/** A shaft on four legs, two cubes high, at its corners. */
const tower = (height = 14) =>
  blocks([5, height, 5], (x, y, z) => (y < 2 ? x % 4 === 0 && z % 4 === 0 : x % 4 === 0 || z % 4 === 0));
const WEAK = { ...ON_GROUND, substance: { tension: 1e6 } };
const cutEast = (entity) => ['4,0,0', '4,1,0', '4,0,4', '4,1,4'].map((part) => entity.damagePart(part, 1e9));

function stepsUntilLoose(site, entity) {
  return range(600).findIndex(() => {
    site.run(1);
    return site.loose(entity).length > 0;
  });
}

describe('an overloaded bond', () => {
  test('groans before it goes, and goes sooner the greater the excess', () => {
    const steps = [1.1, 1.5, 4].map((excess) => {
      const site = createSite(RAPIER, { floor: false });
      const [strains, breaks] = [site.record('strain'), site.record('break')];
      const entity = site.build(cantilever(), { ...HELD, substance: { tension: ROOT_STRESS / excess } });
      const count = stepsUntilLoose(site, entity);
      expect(strains.length).toBe(count);
      expect(strains[0]).toMatchObject({ entity, part: 'b0', cracked: 0, broken: 0 });
      expectWithin(strains[0].usage, excess, 1e-3);
      expect(vector(strains[0].position).distanceTo({ x: 0, y: 5, z: 0 })).toBeLessThan(1e-4);
      expect(strains.at(-1)).toMatchObject({ cracked: 1, broken: 1 });
      expect(breaks.length).toBe(1);
      return count;
    });
    expect(steps[0]).toBeGreaterThan(2 * steps[1]);
    expect(steps[1]).toBeGreaterThan(2 * steps[2]);
  });

  test('is not touched before the answer has converged', () => {
    const site = createSite(RAPIER, { floor: false, settings: { 'stress.budget': 500 } });
    const entity = site.build(beam(41, [0.1, 0.2, 0.3]), { ...HELD, substance: { tension: 1000 } });
    const [whole, waited] = [site.destruction.hash(), []];
    do {
      site.run(1);
      waited.push(site.destruction.hash());
    } while (!entity.loads().converged);
    expect(waited.length).toBeGreaterThan(10);
    expect(new Set(waited)).toEqual(new Set([whole]));
    site.run(1);
    expect(site.loose(entity).length).toBeGreaterThan(0);
  });

  test('holds for good with a wear rate of 0, or without stress', () => {
    for (const [stress, rate] of [
      [true, 0],
      [false, 2],
    ]) {
      const site = createSite(RAPIER, { settings: { 'stress.wearRate': rate } });
      const entity = site.build(cantilever(), { ...HELD, stress, substance: { tension: 1000 } });
      expect(stepsUntilLoose(site, entity)).toBe(-1);
    }
  });

  test('is weaker for a hit that did not break it', () => {
    const site = createSite(RAPIER, { floor: false });
    const entity = site.build(cantilever(), { ...HELD, substance: { tension: 1.5 * ROOT_STRESS } });
    site.run(30);
    entity.damagePart('b1', 0.5);
    expect(stepsUntilLoose(site, entity)).toBeGreaterThan(3);
  });
});

test('the load of a lost support moves to its neighbors', () => {
  const site = createSite(RAPIER);
  const entity = site.build(
    blocks([7, 3, 1], (x, y) => y === 2 || x % 3 === 0),
    { ...ON_GROUND, substance: UNBREAKABLE },
  );
  const cube = 2400 * G;
  expect(bondOf(site.settle(entity), '0,0,0', null).force.y).toBeLessThan(4.5 * cube);
  site.knockOut(entity, '3,1,0');
  entity.retireDebris();
  site.run(8);
  expectWithin(bondOf(site.settle(entity), '0,0,0', null).force.y, 5.5 * cube, 1e-3);
});

test('a tower topples toward the side where its legs were cut', () => {
  const site = createSite(RAPIER);
  const entity = site.build(tower(), WEAK);
  site.run(60);
  expect(site.loose(entity)).toEqual([]);
  cutEast(entity);
  entity.retireDebris();
  site.run(30);
  expect(site.loose(entity)).toContain('2,13,0');
  site.run(120);
  const bodies = site.bodiesOf(entity).filter((body) => body.isDynamic());
  const east =
    bodies.reduce((total, body) => total + body.mass() * body.worldCom().x, 0) / (2400 * site.loose(entity).length);
  expect(east).toBeGreaterThan(4);
});

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  const span = (site, substance) =>
    site.build(beam(22, [0.4, 0.2, 1]), { anchor: { parts: ['b0', 'b21'] }, substance, collisionDamage: false });

  test('a stack weighs on a beam, until it is taken away', () => {
    const site = createSite(rapier);
    const entity = span(site, UNBREAKABLE);
    const own = baseForce(site.settle(entity));
    const crates = range(3).map((at) => site.crate([4, 5.3 + 0.4 * at, 0], 100));
    site.run(200);
    expectWithin(baseForce(site.settle(entity)) - own, 300 * G, 0.01);
    for (const crate of crates) site.world.removeRigidBody(crate);
    site.run(8);
    expectWithin(baseForce(site.settle(entity)), own, 1e-5);
  });

  test('a car on ray wheels weighs on a beam', () => {
    const site = createSite(rapier);
    const entity = span(site, UNBREAKABLE);
    const own = baseForce(site.settle(entity));
    const car = site.world.createVehicleController(site.crate([4, 5.7, 0], 1000, 0.3));
    for (const wheel of range(4)) {
      car.addWheel(
        { x: wheel & 1 ? 0.4 : -0.4, y: -0.2, z: wheel & 2 ? 0.3 : -0.3 },
        { x: 0, y: -1, z: 0 },
        { x: 0, y: 0, z: 1 },
        0.3,
        0.15,
      );
      car.setWheelSuspensionStiffness(wheel, 40);
    }
    for (const _ of range(60)) {
      car.updateVehicle(site.world.timestep);
      site.run(1);
    }
    expectWithin(baseForce(entity.loads().bonds) - own, 1000 * G, 0.02);
  });

  test('a weight that a beam bears at rest breaks it when dropped', () => {
    const falls = [0, 3].map((height) => {
      const site = createSite(rapier);
      const entity = span(site, { tension: 8e6 });
      site.crate([4, 5.3 + height, 0], 1500);
      site.run(120);
      return site.loose(entity).length > 0;
    });
    expect(falls).toEqual([false, true]);
  });

  test('a loose slab bends on what it lies on, and breaks when it lands there', () => {
    const drop = (height) => {
      const site = createSite(rapier);
      for (const x of [-0.3, 3.5])
        site.world.createCollider(rapier.ColliderDesc.cuboid(0.1, 2.45, 1).setTranslation(x, 2.45, 0));
      const entity = site.build(beam(10, [0.4, 0.2, 1]), { position: [0, height, 0], collisionDamage: false });
      site.run(90);
      return entity;
    };
    const lying = drop(0);
    expect(lying.state().bodies).toBe(1);
    // W (2 s - L) / 8 for a length L on supports that are s apart.
    expectWithin(Math.abs(bondOf(lying.loads().bonds, 'b4', 'b5').moment.z), (2400 * G * 0.8 * (2 * 3.8 - 4)) / 8, 0.1);
    expect(drop(3).state().bodies).toBeGreaterThan(1);
  });
});

test('a spinning bar is pulled by ρ ω² L² / 8 at its middle, and flies apart', () => {
  const site = createSite(RAPIER, { gravity: 0 });
  const pull = (2400 * 10 ** 2 * 4 ** 2) / 8;
  const [strong, weak] = [2, 0.5].map((share, at) =>
    site.build(beam(10, [0.4, 0.2, 0.2]), { position: [0, at, 0], substance: { tension: share * pull } }),
  );
  site.run(1);
  for (const entity of [strong, weak]) site.bodiesOf(entity)[0].setAngvel({ x: 0, y: 10, z: 0 }, true);
  site.run(40);
  expectWithin(bondOf(strong.loads().bonds, 'b4', 'b5').tension, pull, 0.01);
  expect([strong.state().bodies, weak.state().bodies > 1]).toEqual([1, true]);
});

test('the impulse of impact() loads a structure, and a kinematic one feels which way is down', () => {
  const site = createSite(RAPIER, { floor: false });
  const entity = site.build(cantilever(), { ...HELD, body: 'kinematic', substance: { tension: 2 * ROOT_STRESS } });
  site.run(2);
  site.bodiesOf(entity)[0].setNextKinematicRotation({ x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 });
  site.run(2);
  expectWithin(bondOf(site.settle(entity), 'b0', 'b1').compression, 2400 * G * 4, 1e-3);
  site.destruction.impact({ position: [-5, 3.8, 0], impulse: 1000, direction: [1, 0, 0] });
  expect(stepsUntilLoose(site, entity)).toBe(1);
});

test('parts that no bond joins, and a lone chunk, do no harm', () => {
  const site = createSite(RAPIER);
  const parts = [
    [0, 0.5, 0],
    [0, 1.5, 0],
    [5, 0.5, 0],
    [5, 1.5, 0],
    [9, 7, 0],
  ];
  const entity = site.build(assemble(parts.map((at, id) => ({ id: `${id}`, mesh: box(1, 1, 1, at) }))), ON_GROUND);
  const lone = site.build(assemble([{ id: 'one', mesh: box(1, 1, 1, [0, 0.5, 9]) }]), ON_GROUND);
  expectWithin(baseForce(site.settle(entity)), 4 * 2400 * G, 1e-4);
  expectWithin(baseForce(site.settle(lone)), 2400 * G, 1e-4);
});

test('ten seconds of collapse give the same hash twice', () => {
  const [first, second] = range(2).map(() => {
    const site = createSite(RAPIER);
    const entity = site.build(tower(9), WEAK);
    cutEast(entity);
    entity.retireDebris();
    site.run(600);
    return { hash: site.destruction.hash(), ...site.destruction.stats().counters.stress };
  });
  expect(first.bondsBroken).toBeGreaterThan(20);
  expect(second).toEqual(first);
});

describe('after a save and restore', () => {
  test.each([
    [
      'a wall with a hole',
      () => masonry({ rows: 30, columns: 30, size: [12, 6, 0.2] }),
      ON_GROUND,
      ['brick-3-9', 'brick-3-10'],
    ],
    ['a cracked arch', () => arch(21, 4, 0.44), { anchor: { parts: ['v0', 'v20'] }, substance: { tension: 0 } }, []],
  ])('the loads of %s are the same', (_, make, options, lost) => {
    const [asset, before, after] = [make(), createSite(RAPIER), createSite(RAPIER)];
    const [original, copy] = [before, after].map((site) => site.build(asset, { ...options, id: 'it' }));
    before.run(30);
    before.knockOut(original, ...lost);
    original.retireDebris();
    before.run(120);
    after.run(1);
    expect(after.destruction.restore(before.destruction.save()).accepted).toBe(true);
    const [expected, actual] = [before.settle(original), after.settle(copy)];
    expect(after.destruction.hash()).toBe(before.destruction.hash());
    expect(actual.map(({ a, b, cracked }) => [a, b, cracked])).toEqual(
      expected.map(({ a, b, cracked }) => [a, b, cracked]),
    );
    const worst = Math.max(...actual.map(({ force }, at) => vector(force).distanceTo(expected[at].force)));
    expect(worst).toBeLessThan(1e-5 * baseForce(expected));
  });

  test('an answer from before it breaks nothing', () => {
    const [asset, site] = [cantilever(), createSite(RAPIER, { floor: false })];
    const options = { ...HELD, substance: { tension: ROOT_STRESS / 50 } };
    const stub = site.build(asset, { ...options, stress: false });
    site.knockOut(stub, 'b2');
    stub.retireDebris();
    site.run(1);
    const bytes = stub.checkpoint();
    stub.dispose();
    const entity = site.build(asset, options);
    site.run(1);
    expect(entity.restore(bytes).accepted).toBe(true);
    site.run(30);
    expect(site.standing(entity)).toEqual(['b0', 'b1']);
  });
});
