import { fracture, loadAsset } from 'spall';
import { describe, expect, test } from 'vitest';
import { failure, RAPIER, RAPIERS } from '../support/scene.js';
import { box, sphere } from '../support/shapes.js';
import { bar, CALM, createYard, groupsOf, healthOf } from './yard.js';

const BAR = bar();
/** The bar's bounds are 3 m wide on average, so 100 points reach 3 mm. */
const NARROW = { damageToRadius: 0.001, falloff: 'none' };

/** The bar's islands from left to right, each as its leaves' count, with a dot for each leaf that is gone. */
function sketch(entity) {
  const { parts } = entity.state();
  const handles = BAR.leaves.toSorted((a, b) => a.centroid.x - b.centroid.x).map(({ id }) => parts[id]);
  const runs = [];
  for (const [at, handle] of handles.entries()) {
    if (handle === undefined) runs.push('.');
    else if (handle === handles[at - 1]) runs[runs.length - 1]++;
    else runs.push(1);
  }
  return runs.join(' ');
}

/** Hits the middle of the first leaf's top, once a step. */
function strike(hitPoints, hits, options, asset = BAR) {
  const yard = createYard(RAPIER, { gravity: 0 });
  const entity = yard.place(asset, { ...CALM, hitPoints, ...options });
  const hit = (points) => {
    yard.destruction.impact({ position: [0.25, 0.25, 0], hitPoints: points });
    yard.run(1);
    return sketch(entity);
  };
  return { ...yard, entity, hit, result: hits.map(hit).at(-1) };
}

test.each([
  [[99], '16'],
  [[100], '4 12'],
  [[199], '4 12'],
  [[200], '2 2 12'],
  [[299], '2 2 12'],
  [[300], '. 1 2 12'],
  [[60, 40], '4 12'],
  [[150, 50], '2 2 12'],
  [[100, 100, 100], '. 1 2 12'],
])('hits of %j free a chunk at each threshold, pass the rest down, and crumble a leaf', (hits, expected) => {
  expect(strike(NARROW, hits).result).toBe(expected);
});

test.each([
  [{ accumulate: false }, [60, 60, 99], '16'],
  [{ accumulate: false }, [150, 50, 99], '4 12'],
  [{ accumulate: false }, [60, 100, 100], '2 2 12'],
  [{ cap: 60 }, [1e6], '16'],
  [{ cap: 60 }, [1e6, 1e6], '4 12'],
  [{ cap: 0 }, [300], '. 1 2 12'],
  [{ threshold: 10 }, [20], '2 2 12'],
  [{ crumbleLeaves: false }, [300, 300], '1 1 2 12'],
])('with %j, hits of %j leave %s', (rule, hits, expected) => {
  expect(strike({ ...NARROW, ...rule }, hits).result).toBe(expected);
});

test('the radius is points / threshold × damageToRadius × the mean width', () => {
  // The second fragment starts 1.75 m from the hit, and 150 points reach 4.5 m × damageToRadius.
  const withReach = (meters) => strike({ damageToRadius: meters / 4.5, falloff: 'none' }, [150]).result;
  expect([withReach(1.74), withReach(1.76), withReach(3.76)]).toEqual(['4 12', '4 4 8', '4 4 4 4']);
});

test('with a linear falloff, pieces are fine near the hit and coarse far from it', () => {
  // The radius is 6 m, so chunks that start 0.25, 0.75, 1.25, 1.75, 2.75 and 3.75 m away get 383, 350, 317, 283, 217, 150.
  expect(strike({ damageToRadius: 0.5 }, [400]).result).toBe('. . . . 2 2 4 4');
  expect(strike({ damageToRadius: 0.5, falloff: 'none' }, [400]).result).toBe('. . . . . . . . . . . . . 1 2');
});

test('above the support depth a chunk breaks open but stays, so less comes away', () => {
  const held = { anchor: { below: 0 } };
  const looseAfter = (supportDepth, points) => {
    const { entity, loose } = strike(NARROW, [points], { ...held, supportDepth });
    return loose(entity).length;
  };
  expect([looseAfter(0, 100), looseAfter(1, 100), looseAfter(0, 200), looseAfter(1, 200)]).toEqual([4, 0, 4, 2]);
});

test('hit points end as damage to bonds, with the usual events', () => {
  const { entity, hit, record, destruction } = strike(NARROW, []);
  const [damage, breaks, crumbs, hash] = [record('damage'), record('break'), record('crumble'), destruction.hash()];
  hit(50);
  expect(destruction.hash()).not.toBe(hash);
  hit(250);
  expect(healthOf(entity)).toBe(12);
  expect(damage).toMatchObject([
    { amount: 0, hitPoints: 50 },
    { amount: 3, hitPoints: 250 },
  ]);
  expect(breaks).toMatchObject([{ first: true, parts: { length: 4 } }]);
  expect(crumbs).toMatchObject([{ cause: 'damage', mass: expect.closeTo(0.125 * 2400, 2) }]);
});

test('damagePart on a parent frees it whole', () => {
  const { entity, knockOut } = strike({}, []);
  knockOut(entity, BAR.chunks.find(({ depth, centroid }) => depth === 0 && Math.round(centroid.x) === 3).id);
  expect(sketch(entity)).toBe('4 4 8');
});

describe('the template', () => {
  test('reaches live instances, except where they override it', () => {
    const asset = bar();
    asset.setHitPoints(NARROW);
    const [follower, rebel] = [{ cap: 90 }, { threshold: 100 }].map((own) => strike(own, [], {}, asset));
    asset.setHitPoints({ threshold: 40 });
    expect(follower.entity.hitPoints).toMatchObject({ threshold: 40, cap: 90, falloff: 'none', accumulate: true });
    expect([follower.hit(40), rebel.hit(39)]).toEqual(['4 12', '16']);
    rebel.entity.setHitPoints({ threshold: undefined });
    expect(rebel.hit(1)).toBe('4 12');
  });

  test('is stored with the asset, and is no part of its hash', () => {
    const asset = bar();
    asset.setHitPoints({ threshold: 7, collisionDepths: [true, false] });
    const loaded = loadAsset(asset.toBytes());
    expect([loaded.hitPoints, loaded.hash]).toEqual([asset.hitPoints, BAR.hash]);
    expect(loaded.hitPoints.threshold).toBe(7);
  });

  test.each([
    [{ threshold: 0 }, /options\/invalid: hitPoints.threshold/],
    [{ cap: 5, treshold: 1 }, /options\/unknown.*Did you mean "threshold"/],
    [{ cap: 5, falloff: 'square' }, /options\/invalid: hitPoints.falloff/],
    [{ collisionDepths: [1] }, /options\/invalid: hitPoints.collisionDepths\[0\]/],
  ])('refuses %j, and stays as it was', (changes, message) => {
    const before = BAR.hitPoints;
    expect(failure(() => BAR.setHitPoints(changes))).toMatch(message);
    expect(BAR.hitPoints).toEqual(before);
  });
});

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test('an unbroken parent is one body, with its own hulls', () => {
    const { place, knockOut, bodyOf } = createYard(rapier, { gravity: 0 });
    const asset = fracture(sphere(), { levels: [{ pieces: 4 }, { pieces: 80 }] });
    const [entity, parent] = [place(asset), asset.chunks[0]];
    knockOut(entity, parent.id);
    const leaves = asset.leaves.filter((leaf) => leaf.parent === parent.id).map(({ id }) => id);
    expect(groupsOf(entity)).toContainEqual(leaves.sort());
    const body = bodyOf(entity, leaves[0]);
    expect(body.collider(0).shape.positions?.length ?? body.numColliders()).toBe(parent.hulls.length);
  });

  describe('a ball of 6 kg at 10 m/s', () => {
    /** It is stopped within one step of 1/60 s, by 3,600 N. */
    const shoot = (options, asset = BAR) => {
      const { destruction, run, ball, record } = createYard(rapier, { gravity: 0 });
      const substance = { base: 'glass', restitution: 0 };
      const entity = destruction.spawn(asset, { anchor: { below: 0 }, substance, hitPoints: NARROW, ...options });
      const damage = record('damage');
      ball({ position: [0.25, 0, -0.8], velocity: [0, 0, 10], mass: 6 });
      for (let steps = 0; steps < 10 && damage.length === 0; steps++) run(1);
      return { damage, result: sketch(entity) };
    };

    test('does its force × forceToDamage in hit points, and nothing by its energy', () => {
      const { damage, result } = shoot({ collisionDamage: { forceToDamage: 0.01 } });
      expect(damage).toMatchObject([{ amount: 0, hitPoints: expect.closeTo(36, 0) }]);
      expect([result, shoot({ collisionDamage: { forceToDamage: 0.07 } }).result]).toEqual(['16', '2 2 12']);
    });

    test('does no hit points under the default rule, and nothing with no rule', () => {
      const [event] = shoot({}).damage;
      expect([event.amount > 0, event.hitPoints]).toEqual([true, undefined]);
      expect(shoot({ collisionDamage: false, hitPoints: { forceToDamage: 1 } }).damage).toEqual([]);
    });

    test.each([
      [[false], '16'],
      [[true, false], '4 12'],
      [[true, true, false], '2 2 12'],
      [[true], '. 1 2 12'],
    ])('hurts only the depths that are on in %j', (depths, expected) => {
      expect(shoot({ collisionDamage: { forceToDamage: 1, depths } }).result).toBe(expected);
    });

    test("follows the template's forceToDamage", () => {
      const asset = bar();
      asset.setHitPoints({ forceToDamage: 0.03 });
      expect(shoot({}, asset).result).toBe('4 12');
    });
  });

  test('a dropped block takes hit points from the floor, and none at rest', () => {
    const { destruction, run, record } = createYard(rapier);
    const [asset, damage] = [fracture(box(0.2), { pieces: 8 }), record('damage')];
    const options = { collisionDamage: { forceToDamage: 0.02 } };
    const [dropped] = [2, 0.1].map((y) => destruction.spawn(asset, { ...options, position: [y, y, 0] }));
    run(120);
    expect(new Set(damage.map(({ entity }) => entity.id))).toEqual(new Set([dropped.id]));
  });
});
