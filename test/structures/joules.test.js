import { fracture } from 'spall';
import { Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { range, seeded } from '../support/random.js';
import { failure, momentumOf, RAPIER, RAPIERS } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { brick, CALM, createYard, cubes, healthOf, ON_GROUND, partsOf, sum, wall } from './yard.js';

const PAIR = cubes({ left: [-0.5, 0], right: [0.5, 0] });
const JOINT = [0, 0.5, 0];
const WEIGHTLESS = { gravity: 0 };

describe('energy', () => {
  const healthLost = (asset, options, energy = 400) => {
    const { destruction, place, run } = createYard(RAPIER, WEIGHTLESS);
    const entity = place(asset, options);
    const before = healthOf(entity);
    destruction.impact({ position: JOINT, energy });
    run(1);
    return before - healthOf(entity);
  };

  test.each([
    ['by default', {}, 0.4],
    ['with only a density', { substance: { density: 90_000 } }, 0.4],
    ['with its own rate', { energyPerHealth: 800, substance: 'metal' }, 0.5],
    ['with a substance', { substance: 'concrete' }, 400 / 4000],
    ['with a toughness', { substance: { toughness: 2000 } }, 0.2],
    ['with more health', { bondHealth: 7 }, 0.4],
  ])('turns into the health of an authored bond %s', (_, options, lost) => {
    expect(healthLost(PAIR, options)).toBeCloseTo(lost, 9);
  });

  test('costs a cut asset its toughness for each square meter', () => {
    const halves = fracture(box(2, 2, 3, JOINT), { slices: [1, 0, 0] });
    expect(healthLost(halves, { substance: 'wood' })).toBeCloseTo(400 / (2500 * 6), 7);
  });

  test("a part's density changes its mass and not its bonds", () => {
    const uneven = cubes({ left: [-0.5, 0], right: [0.5, 0] }, { left: { density: 9000 } });
    expect(healthLost(uneven, {})).toBeCloseTo(0.4, 9);
    const { place, bodyOf, knockOut } = createYard(RAPIER, WEIGHTLESS);
    const entity = place(uneven, { substance: { density: 1000 } });
    expect(bodyOf(entity, 'left').worldCom().x).toBeCloseTo(-0.4, 5);
    knockOut(entity, 'left');
    expect([bodyOf(entity, 'left').mass(), bodyOf(entity, 'right').mass()].map(Math.round)).toEqual([9000, 1000]);
  });

  test('is shared over all assemblies in reach, unless there is a target', () => {
    const { destruction, place, run } = createYard(RAPIER, WEIGHTLESS);
    const pairs = [-1, 1].map((z) => place(PAIR, { position: [0, 0, z] }));
    expect(destruction.impact({ position: JOINT, radius: 1.2, energy: 600 })).toEqual({
      accepted: true,
      affected: pairs,
    });
    run(1);
    expect(pairs.map(healthOf)).toEqual([expect.closeTo(0.7, 9), expect.closeTo(0.7, 9)]);
    expect(destruction.impact({ position: JOINT, radius: 1.2, energy: 600, target: pairs[1] }).affected).toEqual([
      pairs[1],
    ]);
    run(1);
    expect(pairs.map(healthOf)).toEqual([expect.closeTo(0.7, 9), expect.closeTo(0.1, 9)]);
  });

  test('reaches half a meter by default', () => {
    const { destruction, place } = createYard(RAPIER, WEIGHTLESS);
    place(PAIR);
    expect(destruction.impact({ position: [0, 0.5, 0.99], energy: 1 }).accepted).toBe(true);
    expect(destruction.impact({ position: [0, 0.5, 1.01], energy: 1 })).toMatchObject({
      accepted: false,
      affected: [],
    });
  });

  test.each(['fixed', 'dynamic'])('reaches each corner of a whole %s wall that is turned and stretched', (body) => {
    const { destruction, place } = createYard(RAPIER, WEIGHTLESS);
    const matrix = new Matrix4()
      .makeRotationY(1)
      .scale(new Vector3(2, 1, 3))
      .setPosition(40, 10, -7);
    const rotation = { x: 0, y: Math.sin(0.5), z: 0, w: Math.cos(0.5) };
    place(wall(40, 30), { body, position: [40, 10, -7], rotation, scale: [2, 1, 3] });
    for (const corner of [-7.5, 7.5].flatMap((x) => [0, 10].map((y) => new Vector3(x, y, 0.125)))) {
      const reaches = (away) => {
        const position = corner.clone().setX(corner.x + (Math.sign(corner.x) * away) / 2);
        return destruction.impact({ position: position.applyMatrix4(matrix), radius: 1, energy: 1 }).accepted;
      };
      expect([reaches(0.98), reaches(1.02)]).toEqual([true, false]);
    }
  });

  test('adds up over accepted hits that break nothing', () => {
    const { destruction, place, run, record } = createYard(RAPIER, WEIGHTLESS);
    const [entity, breaks] = [place(PAIR), record('break')];
    for (const hit of range(10)) {
      expect(entity.state()).toMatchObject({ bodies: 1, revision: hit });
      expect(destruction.impact({ position: JOINT, energy: 100 }).accepted).toBe(true);
      run(1);
    }
    expect([entity.state().bodies, breaks.length]).toEqual([2, 1]);
  });

  test('is all spent, however many bonds share it', () => {
    const { destruction, place, run, record } = createYard(RAPIER);
    const [entity, damage] = [place(wall(20, 20), ON_GROUND), record('damage')];
    const before = healthOf(entity);
    destruction.impact({ position: [0, 2, 3], radius: 20, energy: 45_000, instigator: 'me' });
    run(1);
    expect(before - healthOf(entity)).toBeCloseTo(45, 8);
    expect(damage).toMatchObject([{ amount: expect.closeTo(45, 8), instigator: 'me' }]);
  });

  test.each([{}, { energy: 0 }, { energy: -1 }, { impulse: Number.NaN }, { energy: 1, radius: 0 }, { hitPoints: -1 }])(
    'a hit of %o is misuse',
    (hit) => {
      const { destruction } = createYard(RAPIER);
      expect(failure(() => destruction.impact({ position: JOINT, ...hit }))).toMatch(/^options\/invalid/);
    },
  );
});

describe('damagePart', () => {
  test('takes health from each bond of the part and from its anchor, and from no other', () => {
    const { place, run, loose } = createYard(RAPIER);
    const entity = place(wall(2, 3), { ...ON_GROUND, bondHealth: 10 });
    expect(entity.damagePart(brick(0, 1), 4)).toEqual({ accepted: true });
    run(1);
    const hurt = entity.bonds().filter(({ health, fullHealth }) => health < fullHealth);
    expect(hurt.map(({ a, b, health }) => [[a, b].find((id) => id !== brick(0, 1)), health]).sort()).toEqual(
      [null, brick(0, 0), brick(0, 2), brick(1, 1)].map((id) => [id, 6]),
    );
    entity.damagePart(brick(0, 1), 6);
    run(1);
    expect(loose(entity)).toEqual([brick(0, 1)]);
  });

  test('throws at a part that never was, and refuses one that is gone', () => {
    const { place, run, knockOut } = createYard(RAPIER);
    const entity = place(wall(2, 3), ON_GROUND);
    expect(failure(() => entity.damagePart('door', 1))).toMatch(/^entity\/unknown-part.*"door"/);
    expect(failure(() => entity.damagePart(brick(0, 0), 0))).toMatch(/^options\/invalid/);
    knockOut(entity, brick(1, 0));
    entity.retireDebris();
    run(1);
    expect(entity.damagePart(brick(1, 0), 1)).toEqual({ accepted: false, reason: expect.stringContaining('gone') });
  });
});

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test('an impulse alone is shared by loose things, and harms no bond', () => {
    const { destruction, place, run, bodiesOf } = createYard(rapier, WEIGHTLESS);
    const pairs = [-1, 1].map((z) => place(PAIR, { ...CALM, position: [0, 0, z] }));
    destruction.impact({ position: JOINT, radius: 3, impulse: 500, direction: [0, 5, 0] });
    run(1);
    expect(momentumOf(pairs.flatMap(bodiesOf)).distanceTo({ x: 0, y: 500, z: 0 })).toBeLessThan(0.1);
    expect(pairs.map(healthOf)).toEqual([1, 1]);
  });

  test('past maxBodies the smallest islands crumble, and without it none do', () => {
    const shatter = (maxBodies, columns) => {
      const { place, knockOut, record } = createYard(rapier, WEIGHTLESS);
      const entity = place(wall(1, 100), { ...CALM, anchor: { parts: [brick(0, 0)] }, maxBodies });
      const crumbs = record('crumble');
      knockOut(entity, ...columns.map((column) => brick(0, column)));
      return { bodies: entity.state().bodies, crumbled: crumbs.flatMap(({ parts }) => parts).sort() };
    };
    // One brick stands, and the loose islands have 1, 3, 1, 2, 1 and 91.
    expect(shatter(3, [1, 5, 8])).toEqual({ bodies: 3, crumbled: [1, 5, 6, 7, 8].map((column) => brick(0, column)) });
    expect(shatter(undefined, range(100))).toEqual({ bodies: 100, crumbled: [] });
  });

  test('a small wall stands as one body, and the tiles of a large one take up to half of maxBodies', () => {
    const bodiesOf = (rows, maxBodies) => {
      const { place, knockOut, loose } = createYard(rapier, WEIGHTLESS);
      const entity = place(wall(rows, 32), { ...ON_GROUND, maxBodies });
      const fixed = entity.state().bodies;
      knockOut(entity, ...range(32).map((column) => brick(rows - 1, column)));
      return { fixed, loose: loose(entity).length };
    };
    expect(bodiesOf(8, 20)).toEqual({ fixed: 1, loose: 19 });
    expect(bodiesOf(16, 20)).toEqual({ fixed: 8, loose: 12 });
    expect(bodiesOf(16, 6)).toEqual({ fixed: 8, loose: 3 });
  });

  test('retireDebris removes what is loose, in the order of the calls', () => {
    const { world, place, run, knockOut, loose, record } = createYard(rapier);
    const [entity, crumbs] = [place(wall(3, 3), ON_GROUND), record('crumble')];
    const bodies = world.bodies.len();
    knockOut(entity, brick(2, 0));
    entity.damagePart(brick(2, 1), 1);
    expect(entity.retireDebris()).toEqual({ accepted: true });
    run(1);
    expect([partsOf(entity).length, loose(entity), world.bodies.len()]).toEqual([7, [], bodies]);
    expect(crumbs.map(({ cause }) => cause)).toEqual(['retired', 'retired']);
    entity.retireDebris();
    knockOut(entity, brick(2, 2));
    expect(loose(entity)).toEqual([brick(2, 2)]);
  });

  test('retireDebris leaves an unbroken object, and takes all of a broken one', () => {
    const { place, run, knockOut } = createYard(rapier);
    const entity = place(PAIR, CALM);
    entity.retireDebris();
    run(1);
    expect(partsOf(entity)).toEqual(['left', 'right']);
    knockOut(entity, 'left');
    entity.retireDebris();
    run(1);
    expect(entity.state()).toMatchObject({ bodies: 0, parts: {} });
  });

  test.each(range(3))('mass is kept, counting what crumbled or was retired (seed %i)', (seed) => {
    const { destruction, run, record, massOf } = createYard(rapier, { settings: { 'debris.maxBodies': 25 } });
    const [random, crumbs] = [seeded(seed), record('crumble')];
    const asset = wall(8, 10, { staggered: true });
    const entities = [0, 2].map((y) =>
      destruction.spawn(asset, { anchor: 'world', position: [0, y, 0], maxBodies: 20 }),
    );
    for (const round of range(30)) {
      const position = [5 * random() - 2.5, 4 * random(), 0];
      destruction.impact(round % 4 === 3 ? { position, hitPoints: 150 } : { position, energy: 25_000, impulse: 200 });
      if (round % 9 === 8) entities[round % 2].retireDebris();
      run(3);
      const bodies = new Set(entities.flatMap((entity) => Object.values(entity.state().parts)));
      const present = massOf({ state: () => ({ parts: [...bodies] }) });
      expect((present + sum(crumbs.map(({ mass }) => mass))) / (2 * 5 * 2 * 0.25 * 2400)).toBeCloseTo(1, 4);
    }
    expect(new Set(crumbs.map(({ cause }) => cause))).toEqual(new Set(['budget', 'damage', 'retired']));
  });
});
