import { createDestruction, fracture, loadRecipe, masonry } from 'spall';
import { describe, expect, test } from 'vitest';
import { BUDGETS } from '../../ts/settings/profiles.ts';
import { createScene, failure, RAPIER } from '../support/scene.js';
import { boxMesh, crateAsset, debrisOf, kept } from './crates.js';

const weightless = (settings) => createScene(RAPIER, { gravity: 0, settings });

/** A standing wall whose top left brick has just come off. */
function chippedWall({ destruction, run }, options = {}) {
  const asset = kept(masonry({ rows: 3, columns: 3, size: [3, 1.5, 0.3] }));
  const wall = destruction.spawn(asset, { anchor: { below: 0 }, ...options });
  const part = asset.leaves.at(-1).id;
  wall.damagePart(part, 100);
  run(1);
  return { wall, part, bricks: asset.leaves.length };
}

/** The steps until `isDone`, or Infinity. */
function stepsUntil({ run }, isDone) {
  for (let steps = 0; steps < 150; steps++, run(1)) if (isDone()) return steps;
  return Infinity;
}

describe('caps', () => {
  test.each([
    ['debris.maxBodies', true],
    ['debris.maxLive', true],
    ['debris.maxPersistent', { persistent: true }],
  ])('%s holds after every step, oldest out first, and when it is lowered', (name, prop) => {
    const { destruction, run, world, record } = weightless({ [name]: 20 });
    const [asset, crumbles] = [crateAsset(), record('crumble')];
    const crates = [0, 1, 2, 3].map((at) => {
      const crate = destruction.spawn(asset, { prop, position: [3 * at, 0, 0] });
      crate.damage(10);
      run(1);
      expect(world.bodies.len()).toBe(Math.min(20, 8 * at + 8));
      return crate;
    });
    expect(crates.map((crate) => crate.state().bodies)).toEqual([0, 4, 8, 8]);
    expect(crumbles.map(({ cause }) => cause)).toEqual(new Array(12).fill('budget'));
    destruction.settings.set(name, 3);
    run(1);
    expect(crates.map((crate) => crate.state().bodies)).toEqual([0, 0, 0, 3]);
  });

  test("the props' cap leaves other debris alone", () => {
    const scene = weightless({ 'debris.maxLive': 1 });
    const { wall, part } = chippedWall(scene);
    scene.destruction.spawn(crateAsset(), { prop: true, position: [9, 0, 0] }).damage(10);
    scene.run(1);
    expect(debrisOf(scene.destruction)).toMatchObject({ bodies: 2, live: 1 });
    expect(wall.state().parts).toHaveProperty([part]);
  });
});

describe('lifetimes', () => {
  test.each([
    ['never, by default', {}, undefined, Infinity],
    ["after the world's lifetime", { 'debris.lifetime': 0.5 }, undefined, 30],
    ["after its object's", { 'debris.lifetime': 0.5 }, { lifetime: 1 }, 60],
    ["never, if its object's is 0", { 'debris.lifetime': 0.5 }, { lifetime: 0 }, Infinity],
  ])('a loose piece goes %s, and supported chunks stay', (_, settings, debris, steps) => {
    const scene = weightless(settings);
    const crumbles = scene.record('crumble');
    const { wall, part, bricks } = chippedWall(scene, { debris });
    expect(stepsUntil(scene, () => !(part in wall.state().parts))).toBe(steps);
    scene.run(90);
    expect(Object.keys(wall.state().parts)).toHaveLength(steps === Infinity ? bricks : bricks - 1);
    expect(crumbles).toMatchObject(steps === Infinity ? [] : [{ parts: [part], cause: 'lifetime' }]);
  });

  test('a lifetime that is set later holds for what already lies there', () => {
    const scene = weightless();
    const { wall, part } = chippedWall(scene);
    scene.run(20);
    scene.destruction.settings.set('debris.lifetime', 0.5);
    expect(stepsUntil(scene, () => !(part in wall.state().parts))).toBe(10);
  });

  test("a recipe's source comes before its root, and the instance before both", () => {
    const block = (id, x, debris) => ({ id, rows: 1, columns: 1, size: [1, 1, 1], position: [x, 0, 0], debris });
    const sources = [block('a', 0, { lifetime: 0.2, fadeTime: 0.1 }), block('b', 1)];
    const asset = kept(loadRecipe({ root: { debris: { lifetime: 0.5, fadeTime: 0.3 } }, sources }));
    const stepsOf = (debris) => {
      const scene = weightless();
      const pair = scene.destruction.spawn(asset, { debris });
      pair.damagePart(asset.leaves[0].id, 100);
      scene.run(1);
      const counts = () => debrisOf(scene.destruction);
      const stages = [() => counts().bodies < 2, () => counts().fading === 0, () => counts().bodies === 0];
      return [...stages, stages[1]].map((stage) => stepsUntil(scene, stage));
    };
    expect(stepsOf(undefined)).toEqual([12, 5, 13, 17]);
    expect(stepsOf({ lifetime: 1 })).toEqual([60, 17, 0, 0]);
  });

  test('a depth can be exempt from the lifetime, but not from the cap', () => {
    const { destruction, run } = weightless({ 'debris.lifetime': 0.1 });
    const asset = kept(fracture(boxMesh([1, 1, 1]), { levels: [{ pieces: 3 }, { pieces: 2 }] }));
    const block = destruction.spawn(asset, { debris: { exemptDepths: [0] } });
    const [first, ...others] = asset.chunks.filter(({ depth }) => depth === 0);
    for (const { id } of [first, ...others]) block.damagePart(id, 1e6);
    run(20);
    expect(block.state().bodies).toBe(3);
    block.damagePart(asset.leaves.find(({ parent }) => parent === first.id).id, 1e6);
    run(20);
    expect(block.state().bodies).toBe(2);
    destruction.settings.set('debris.maxBodies', 1);
    run(1);
    expect(block.state().bodies).toBe(1);
  });
});

describe('fading', () => {
  test.each([
    [{}, undefined, 59],
    [{ 'debris.fadeTime': 0.25 }, undefined, 14],
    [{ 'debris.fadeTime': 0.25 }, { fadeTime: 0.5 }, 29],
    [{ 'debris.fadeTime': 0 }, undefined, 0],
    [{ 'debris.maxFading': 0 }, undefined, 0],
  ])('with %j and %j, it goes on for %d more steps', (settings, debris, steps) => {
    const scene = weightless(settings);
    chippedWall(scene, { debris }).wall.retireDebris();
    scene.run(1);
    expect(stepsUntil(scene, () => debrisOf(scene.destruction).fading === 0)).toBe(steps);
  });

  test('its cap holds when it is lowered, and disposal ends the rest', () => {
    const { destruction, run } = weightless({ 'debris.lifetime': 0.05 });
    const crate = destruction.spawn(crateAsset(), { prop: true });
    crate.damage(10);
    const seen = [() => run(5), () => destruction.settings.set('debris.maxFading', 3), () => crate.dispose()].map(
      (act) => {
        act();
        run(1);
        return debrisOf(destruction).fading;
      },
    );
    expect(seen).toEqual([8, 3, 0]);
  });

  test('a fading piece no longer collides', () => {
    const { destruction, run, ball, world } = weightless({ 'debris.lifetime': 0.05 });
    destruction.spawn(crateAsset(), { prop: true }).damage(10);
    run(5);
    const shot = ball({ position: [-1, 0, 0], velocity: [8, 0, 0] });
    run(20);
    expect([debrisOf(destruction).fading, shot.linvel().x, world.colliders.len()]).toEqual([8, 8, 1]);
  });

  test('far from the viewer nothing fades, and neither the hash nor a save can tell', () => {
    const asset = crateAsset();
    const play = (distance, settings) => {
      const { destruction, run } = createScene(RAPIER, { settings: { 'debris.maxLive': 10, ...settings } });
      destruction.setViewers([[distance, 0, 0]]);
      for (const at of [0, 1])
        destruction.spawn(asset, { id: `${at}`, prop: true, position: [0, 0.5, 2 * at] }).damage(10);
      run(20);
      return { fading: debrisOf(destruction).fading, state: [destruction.hash(), destruction.save()] };
    };
    const [near, far, farSighted] = [play(5), play(150), play(150, { 'debris.maxSpawnDistance': 200 })];
    expect([near.fading, far.fading, farSighted.fading]).toEqual([6, 0, 6]);
    expect(far.state).toEqual(near.state);
  });
});

describe('device profiles', () => {
  test('one overrides the game, and the console overrides it', () => {
    const { destruction } = weightless({ 'debris.maxLive': 7, 'debris.lifetime': 3 });
    const { settings } = destruction;
    const seen = [];
    const look = () => seen.push(settings.get('debris.maxLive'));
    settings.setProfile('low');
    settings.set('debris.maxLive', 8);
    look();
    expect(destruction.command('get debris.maxLive')).toMatch('32 (profile)');
    destruction.command('set debris.maxLive 9');
    expect(destruction.command('profile high')).toBe('profile = high');
    look();
    destruction.command('reset debris.maxLive');
    look();
    destruction.command('profile none');
    look();
    expect([...seen, settings.get('debris.lifetime')]).toEqual([32, 9, 256, 8, 3]);
    expect(failure(() => settings.setProfile('hihg'))).toMatch('Did you mean "high"');
  });

  test.each([
    ['low', 32],
    ['medium', 96],
    ['high', 256],
  ])('"%s" keeps %d fragments', (profile, count) => {
    const { world } = weightless();
    const [destruction, asset] = [createDestruction({ rapier: RAPIER, world, profile }), crateAsset()];
    for (let at = 0; at < 40; at++) destruction.spawn(asset, { prop: true, position: [2 * at, 0, 0] }).damage(10);
    destruction.step();
    expect(world.bodies.len()).toBe(count);
    destruction.dispose();
  });

  test('every budget of a medium device lies between those of the others', () => {
    const { settings } = weightless().destruction;
    for (const [name, [low, high]] of Object.entries(BUDGETS)) {
      expect((settings.get(name) - low) * (high - settings.get(name)), name).toBeGreaterThanOrEqual(0);
    }
  });
});
