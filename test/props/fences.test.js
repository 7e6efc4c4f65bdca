import { readFileSync } from 'node:fs';
import { COLLISION_GROUPS, fence, fracture } from 'spall';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Runtime } from '../../ts/runtime/runtime.js';
import { seeded } from '../support/random.js';
import { createScene, failure, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { boxMesh, debrisOf, kept } from './crates.js';

/** Two meters long and one high, standing on its origin. */
const panel = (pieces = 4) => kept(fracture(boxMesh([2, 1, 0.1], [0, 0.5, 0]), { pieces }));
/** Unit `n` spans x from 2n - 10 to 2n - 8. */
const LINE = {
  path: [
    [-10, 0, 0],
    [10, 0, 0],
  ],
};

function line(options = {}, rapier = RAPIER, settings = {}) {
  const scene = createScene(rapier, { gravity: 0, settings });
  const row = fence(scene.destruction, panel(), { ...LINE, ...options });
  const car = ({ position, velocity, type = 'dynamic' }) => {
    const desc = rapier.RigidBodyDesc[type]()
      .setTranslation(...position)
      .setLinvel(...velocity);
    const body = scene.world.createRigidBody(desc);
    const shape = rapier.ColliderDesc.cuboid(0.8, 0.4, 2).setMass(1200).setCollisionGroups(COLLISION_GROUPS.player);
    scene.world.createCollider(shape, body);
    return body;
  };
  return { ...scene, row, car };
}

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test('10,000 units have no body and few colliders, and a ray finds each', () => {
    const { destruction, world, run } = createScene(rapier, { gravity: 0 });
    const units = Array.from({ length: 10_000 }, (_, at) => ({
      position: [3 * (at % 100), 0, 3 * Math.floor(at / 100)],
    }));
    const row = fence(destruction, panel(), { units });
    run(1);
    expect([row.count, world.bodies.len(), world.colliders.len()]).toEqual([10_000, 0, Math.ceil(10_000 / 64)]);
    const pickAbove = (unit) => {
      const [x, , z] = units[unit].position;
      const ray = new rapier.Ray({ x: x + 0.9, y: 5, z }, { x: 0, y: -1, z: 0 });
      const hit = world.castRay(ray, 10, true);
      return hit && { ...destruction.pick(hit.collider, ray.pointAt(hit.timeOfImpact)), depth: hit.timeOfImpact };
    };
    for (const unit of [0, 4321, 9999]) {
      expect(pickAbove(unit)).toEqual({ entity: row, part: `${unit}`, depth: expect.closeTo(4, 3) });
    }
    destruction.settings.set('debris.maxLive', 0);
    row.damage(4321, 10);
    run(1);
    expect([pickAbove(4321), pickAbove(4322).part]).toEqual([null, '4322']);
    expect(destruction.stats().counters.fences.tilesBuilt).toBe(158);
    row.dispose();
    run(1);
    expect([world.colliders.len(), destruction.stats().counters.structure.destructibles]).toEqual([0, 0]);
  });

  test.each([
    [10, []],
    [10.1, [5]],
  ])('a car at %d m/s breaks the units %j', (speed, broken) => {
    const { row, car, run } = line({}, rapier);
    const body = car({ position: [1, 0.5, -3], velocity: [0, 0, speed] });
    run(30);
    expect(row.brokenUnits()).toEqual(broken);
    // A break costs it 10 points of health, at 100 J each.
    if (broken.length > 0) expect(body.linvel().z).toBeCloseTo(Math.sqrt(speed ** 2 - 2000 / 1200), 0);
    else expect(body.linvel().z).toBeLessThan(1);
  });

  test.each([4, 15, 60])('with breakOnApproach, a car at %d m/s goes through and never feels it', (speed) => {
    const { row, car, run, record } = line({ breakOnApproach: true }, rapier);
    const body = car({ position: [0, 0.5, -2 - speed / 2], velocity: [0, 0, speed] });
    const breaks = record('break');
    while (breaks.length === 0 && body.translation().z < 5) run(1);
    // Not before it is nearly there.
    expect(-2 - body.translation().z).toBeLessThan(0.16 + (2 * speed) / 60);
    run(30);
    expect([row.brokenUnits(), body.linvel().z]).toEqual([[4, 5], speed]);
  });
});

describe('breaking on approach', () => {
  test.each([
    ['too slow', true, [0, 0.5, -3], [0, 0, 2.9], 0],
    ['fast enough for a lower speed', { speed: 1 }, [0, 0.5, -3], [0, 0, 2.9], 2],
    ['passing by', true, [-6, 0.5, -2.5], [20, 0, 0], 0],
    ['passing within a greater distance', { distance: 0.6 }, [-12, 0.5, -2.5], [24, 0, 0], 10],
    ['flying over', true, [0, 1.6, -6], [0, 0, 20], 0],
  ])('a body that is %s', (_, breakOnApproach, position, velocity, count) => {
    const { row, car, run } = line({ breakOnApproach });
    car({ position, velocity });
    run(60);
    expect(row.brokenUnits()).toHaveLength(count);
  });

  test('a kinematic body breaks units too, and their fragments do not break the rest', () => {
    const { row, car, run, destruction } = line({ breakOnApproach: true, burst: 8 });
    car({ position: [1, 0.5, -5], velocity: [0, 0, 8], type: 'kinematicVelocityBased' });
    run(60);
    expect([row.brokenUnits(), debrisOf(destruction).live]).toEqual([[5], 4]);
  });

  test.each([
    [0.1, 10, [5]],
    [2, 1, []],
  ])('at a fence.checkInterval of %d there are %d checks in a second', (interval, checks, broken) => {
    const { row, car, run, destruction } = line({ breakOnApproach: true }, RAPIER, { 'fence.checkInterval': interval });
    run(2);
    car({ position: [1, 0.5, -4], velocity: [0, 0, 5] });
    run(58);
    expect([destruction.stats().counters.fences.checks, row.brokenUnits()]).toEqual([checks, broken]);
  });
});

test('units follow a path end to end, upright, around corners and uphill', () => {
  const { destruction } = createScene();
  const corners = [
    [0, 0, 0],
    [4, 0, 0],
    [4, 0, 4],
    [4, 0, 4],
    [0.8, 2.4, 4],
  ];
  const asset = kept(fracture(boxMesh([2, 1, 0.1], [1, 0.5, 0]), { pieces: 2 }));
  const row = fence(destruction, asset, { path: corners });
  const posts = [0, 0, 0, 2, 0, 0, 4, 0, 0, 4, 0, 2, 4, 0, 4, 2.4, 1.2, 4, 0.8, 2.4, 4];
  expect(row.count).toBe(6);
  for (let unit = 0; unit < 6; unit++) {
    const { position, rotation } = row.poseOf(unit);
    const turned = (...axis) => new Vector3(...axis).applyQuaternion(new Quaternion().copy(rotation));
    expect(vector(position).distanceTo(new Vector3().fromArray(posts, 3 * unit))).toBeLessThan(1e-5);
    expect(
      turned(2, 0, 0)
        .add(position)
        .distanceTo(new Vector3().fromArray(posts, 3 * unit + 3)),
    ).toBeLessThan(1e-5);
    expect([turned(0, 0, 1).y, turned(0, 1, 0).y > 0]).toEqual([expect.closeTo(0, 6), true]);
  }
  expect(fence(destruction, asset, { path: corners, spacing: 4 }).count).toBe(3);
});

test('each unit has its own health, and its events name the fence', () => {
  const { row, run, destruction, record, world } = line({ health: 20 });
  const [breaks, damages] = [record('break'), record('damage')];
  row.damage(2, 15);
  const { affected } = destruction.impact({ position: [-6, 0.5, 0], energy: 800, instigator: 'bomb' });
  run(1);
  expect(affected).toEqual([row]);
  expect([1, 2, 3].map((unit) => row.healthOf(unit))).toEqual([12, 0, 20]);
  expect(damages.map(({ entity, amount }) => entity === row && amount)).toEqual([15, 8, 5]);
  expect(breaks).toMatchObject([{ entity: row, parts: ['2'], instigator: 'bomb' }]);
  expect(world.bodies.getAll().map((body) => body.mass())).toEqual(new Array(4).fill(expect.closeTo(5, 4)));
  expect([row.damage(2, 1).accepted, destruction.stats().entities]).toEqual([false, 1]);
});

test('an impulse throws the fragments, and `box` sets what collides', () => {
  const { row, run, destruction, world } = line({
    mass: 8,
    box: { min: [-0.1, 0, -0.1], max: [0.1, 1, 0.1] },
    spacing: 2,
  });
  const hit = { energy: 1000, impulse: 40, direction: [0, 0, 1], radius: 0.2 };
  expect(destruction.impact({ ...hit, position: [1.6, 0.5, 0] }).accepted).toBe(false);
  destruction.impact({ ...hit, position: [1, 0.5, 0] });
  run(1);
  expect(row.brokenUnits()).toEqual([5]);
  expect(world.bodies.getAll().map((body) => body.linvel().z)).toEqual(new Array(4).fill(expect.closeTo(5, 4)));
});

test('units respawn by time and by call, and take their fragments along', () => {
  const { row, run, record, world } = line({ respawn: 0.5 });
  const respawns = record('respawn');
  row.damage(1, 10);
  run(20);
  row.damage(2, 10);
  row.damage(3, 4);
  run(11);
  expect([row.brokenUnits(), world.bodies.len()]).toEqual([[2], 4]);
  row.respawn();
  run(1);
  expect([row.brokenUnits(), row.healthOf(3), world.bodies.len()]).toEqual([[], 10, 0]);
  expect(respawns.map(({ parts }) => parts)).toEqual([['1'], ['2']]);
});

test('one blast through 2,000 units makes no more fragments than could stay', () => {
  const { destruction, run, world } = createScene(RAPIER, { gravity: 0 });
  const row = fence(destruction, panel(), { path: [LINE.path[0], [3990, 0, 0]] });
  destruction.impact({ position: [0, 0, 0], radius: 5000, hitPoints: 10 });
  run(1);
  expect([row.brokenUnits().length, world.bodies.len(), world.colliders.len()]).toEqual([2000, 96, 96]);
  expect(destruction.stats().counters.structure.destructibles).toBeLessThan(100);
});

describe('saves', () => {
  const damaged = () => {
    const scene = line({ id: 'yard' });
    for (const [unit, amount] of Object.entries({ 0: 10, 3: 2.5, 9: 10 })) scene.row.damage(Number(unit), amount);
    return scene;
  };

  test('the stored one opens, with no events and no fragments, and gives the same hash', () => {
    const before = damaged();
    expect(failure(() => before.destruction.save())).toMatch('save/commands-queued');
    before.run(1);
    const file = new URL('./stored/fence-v1.save', import.meta.url);
    for (const save of [readFileSync(file), before.destruction.save()]) {
      const { destruction, row, run, record, world } = line({ id: 'yard' });
      const breaks = record('break');
      row.damage(5, 10);
      run(1);
      expect(destruction.hash()).not.toBe(before.destruction.hash());
      expect(destruction.restore(save)).toEqual({ accepted: true });
      run(1);
      expect([row.brokenUnits(), row.healthOf(3), breaks.length, world.bodies.len()]).toEqual([[0, 9], 7.5, 1, 0]);
      expect(destruction.hash()).toBe(before.destruction.hash());
    }
    const shorter = line({ id: 'yard', spacing: 4 });
    expect(shorter.destruction.restore(before.destruction.save()).reason).toMatch('saved with 10 units, but it has 5');
  });

  test('mangled state is refused or read, and never throws anything else', () => {
    const { destruction, row, run } = damaged();
    run(1);
    const records = Runtime.of(destruction).savers.find(({ feature }) => feature === 'fence');
    const [sound, random] = [records.write(row), seeded(1)];
    const outcomes = Array.from({ length: 500 }, () => {
      const bytes = sound.slice(0, sound.length - (random() < 0.2 ? 1 + 8 * random() : 0));
      bytes[Math.floor(random() * bytes.length)] = 256 * random();
      return failure(() => records.prepare('yard', bytes)).split(':')[0];
    });
    expect(new Set(outcomes)).toEqual(new Set(['no error', 'save/refused']));
  });
});

test.each([
  [{}, 'needs either "path"'],
  [{ ...LINE, units: [{ position: [0, 0, 0] }] }, 'needs either "path"'],
  [{ path: [[0, 0, 0]] }, 'at least two points'],
  [{ units: [{ positon: [0, 0, 0] }] }, 'Did you mean "position"'],
  [{ ...LINE, spacing: 1e-5 }, 'The limit is 200000'],
  [{ ...LINE, breakOnApproach: { speed: -1 } }, 'breakOnApproach.speed must be'],
  [{ ...LINE, helth: 1 }, 'Did you mean "health"'],
])('%j is refused', (options, message) => {
  const { destruction } = createScene();
  expect(failure(() => fence(destruction, panel(), options))).toMatch(message);
  expect(destruction.stats().entities).toBe(0);
});
