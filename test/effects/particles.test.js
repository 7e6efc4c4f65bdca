import { emitParticles, fracture, masonry } from 'spall';
import { BoxGeometry, SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { createScene, failure, RAPIER, RAPIERS } from '../support/scene.js';
import { particlesOf } from './support.js';

const meshOf = (geometry) => ({ positions: geometry.attributes.position.array, indices: geometry.index.array });
const wallAsset = masonry({ rows: 4, columns: 4, size: [2, 2, 0.2] });
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function wallScene(settings, options) {
  const scene = createScene(RAPIER, { settings });
  const wall = scene.destruction.spawn(wallAsset, { id: 'wall', body: 'fixed', ...options });
  scene.run(1);
  const tap = (position = [0, 1, 0.1]) => scene.destruction.impact({ position, energy: 1, direction: [0, 0, -1] });
  return { ...scene, wall, tap, chips: () => particlesOf(scene.destruction, 'chip') };
}

describe('chips', () => {
  test('16 fly off the face that was hit, with no bodies, and a refused hit throws none', () => {
    const { tap, run, chips, world } = wallScene();
    const bodies = world.bodies.len();
    expect(tap([0, 1, 9]).accepted).toBe(false);
    run(1);
    expect(chips()).toEqual([]);
    tap();
    run(1);
    expect(chips()).toHaveLength(16);
    for (const chip of chips()) expect(chip.vz).toBeGreaterThan(0);
    expect(world.bodies.len()).toBe(bodies);
  });

  test.each([
    ['the defaults', {}, undefined, 16, 3, 1],
    [
      'settings',
      { 'particles.chipCount': 5, 'particles.chipLifetime': 1, 'particles.chipFadeTime': 0.5 },
      undefined,
      5,
      1,
      0.5,
    ],
    ["an object's own options", {}, { count: 7, lifetime: 2, fadeTime: 0.2 }, 7, 2, 0.2],
  ])('count, lifetime and fade follow %s', (_, settings, options, count, lifetime, fade) => {
    const { tap, run, chips } = wallScene(settings, { chips: options });
    tap();
    run(Math.round(60 * (lifetime - fade)) - 1);
    expect(chips().map((chip) => chip.presence)).toEqual(new Array(count).fill(1));
    run(30 * fade + 1);
    expect(chips()[0].presence).toBeCloseTo(0.5, 2);
    run(30 * fade + 1);
    expect(chips()).toEqual([]);
  });

  test('an object can have none', () => {
    const { tap, run, chips } = wallScene({}, { chips: false });
    tap();
    run(1);
    expect(chips()).toEqual([]);
  });

  test('a collision that does damage throws them', () => {
    const { ball, run, chips } = wallScene();
    ball({ position: [0, 1, 0.5], velocity: [0, 0, -20] });
    run(4);
    expect(chips().length).toBeGreaterThanOrEqual(16);
  });

  test('distance culls them, and leaves the hash and the save alone', () => {
    const outcomes = [100, 20].map((limit) => {
      const { destruction, tap, run, chips } = wallScene({ 'debris.maxSpawnDistance': limit });
      destruction.setViewers([[0, 1, 30]]);
      tap();
      run(2);
      return { count: chips().length, hash: destruction.hash(), save: destruction.save() };
    });
    expect(outcomes[0].count).toBe(16);
    expect(outcomes[1]).toEqual({ ...outcomes[0], count: 0 });
  });
});

test.each([
  ['chip', 'particles.maxChips'],
  ['crumb', 'particles.maxCrumbs'],
  ['dust', 'particles.maxDust'],
])('at the cap on %s the oldest go first, and one burst is trimmed', (kind, setting) => {
  const { destruction, run } = createScene(RAPIER, { settings: { [setting]: 50 } });
  const colors = () => particlesOf(destruction, kind).map((particle) => particle.color);
  for (let color = 1; color <= 20; color++) {
    emitParticles(destruction, { kind, position: [0, 1, 0], count: 20, color });
    run(1);
  }
  expect(colors()).toEqual([...Array(10).fill(18), ...Array(20).fill(19), ...Array(20).fill(20)]);
  emitParticles(destruction, { kind, position: [0, 1, 0], count: 999, color: 21 });
  expect(colors()).toEqual(Array(50).fill(21));
  destruction.settings.set(setting, 3);
  run(1);
  expect(colors()).toHaveLength(3);
});

describe('crumbling', () => {
  function crumble(geometry, crumbleParticles, settings) {
    const scene = createScene(RAPIER, { gravity: 0, settings: { 'debris.maxBodies': 0, ...settings } });
    const asset = fracture(meshOf(geometry), { pieces: 6 });
    scene.destruction.spawn(asset, { position: [0, 5, 0], crumbleParticles });
    scene.run(1);
    scene.destruction.impact({ position: [0, 5, 0], radius: 5, energy: 1e7 });
    scene.destruction.beforeStep();
    return particlesOf(scene.destruction, 'crumb');
  }

  test.each([0.05, 0.1])("fills a chunk's volume at a spacing of %s", (spacing) => {
    const crumbs = crumble(new SphereGeometry(0.5, 24, 16), { spacing });
    expect(crumbs.length / ((4 / 3) * Math.PI * (0.5 / spacing) ** 3)).toBeCloseTo(1, 0.6);
    for (const { x, y, z } of crumbs) expect(Math.hypot(x, y - 5, z)).toBeLessThan(0.52);
  });

  test('crumbs have the color and lifetime that their object gives, and a blast blows them away', () => {
    const { destruction, run } = wallScene(
      { 'debris.maxBodies': 0 },
      { crumbleParticles: { color: 0x123456, lifetime: 0.5, fadeTime: 0.2 } },
    );
    destruction.impact({ position: [0, 1.5, -0.2], energy: 1e5 });
    run(24);
    const crumbs = particlesOf(destruction, 'crumb');
    expect(crumbs[0]).toMatchObject({ color: 0x123456, presence: expect.closeTo(0.5) });
    expect(mean(crumbs.map(({ z }) => z))).toBeGreaterThan(0.3);
    run(7);
    expect(particlesOf(destruction, 'crumb')).toEqual([]);
  });

  test('an object with no crumble particles makes none', () => {
    expect(crumble(new BoxGeometry(), undefined)).toEqual([]);
  });

  test('a spacing far too fine makes no more than the cap', () => {
    const { length } = crumble(new BoxGeometry(), { spacing: 0.001 }, { 'particles.maxCrumbs': 500 });
    expect(length).toBeGreaterThan(200);
    expect(length).toBeLessThanOrEqual(500);
  });
});

describe.each(RAPIERS)('on Rapier %s, particles', (_, rapier) => {
  function room(settings) {
    const scene = createScene(rapier, { settings });
    const box = (half, at) => scene.world.createCollider(rapier.ColliderDesc.cuboid(...half).setTranslation(...at));
    const emit = (options) => emitParticles(scene.destruction, { kind: 'crumb', lifetime: 20, speed: 0, ...options });
    return { ...scene, box, emit, crumbs: () => particlesOf(scene.destruction, 'crumb') };
  }

  test.each([0.35, 0.7])('bounce back with %s of their speed, and come to rest on the ground', (bounce) => {
    const { emit, run, crumbs } = room({ 'particles.bounce': bounce });
    emit({ position: [0, 2, 0], count: 1, size: 0.001 });
    do run(1);
    while (crumbs()[0].vy < 0);
    expect(crumbs()[0].vy / Math.sqrt(2 * 9.81 * 2)).toBeCloseTo(bounce, 1.5);
    run(400);
    expect(crumbs()[0]).toMatchObject({ rests: true, y: expect.closeTo(0, 2) });
  });

  test.each([
    [48, 0],
    [0, 2000],
  ])('with %s rays a step, %s of 2,000 get through a thin wall, and none through the ground', (rays, through) => {
    const { box, emit, run, crumbs, destruction } = room({ 'particles.raysPerStep': rays });
    box([0.01, 5, 9], [2, 5, 0]);
    emit({ position: [0, 1.5, 0], count: 2000, radius: 0.4, speed: 1, velocity: [9, 0, 0] });
    run(150);
    expect(crumbs().filter(({ x }) => x > 2)).toHaveLength(through);
    expect(crumbs().filter(({ y, rests }) => y < 0 || !rests)).toEqual([]);
    expect(destruction.stats().counters.debris.particleRays).toBeLessThanOrEqual(150 * (rays + 1));
  });

  test('lie on a table or beside it, never in the air, and fall when it goes', () => {
    const { box, emit, run, crumbs, world } = room();
    const table = box([0.4, 0.02, 0.4], [0, 0.98, 0]);
    emit({ position: [0, 1.6, 0], count: 200, speed: 2, size: 0.01 });
    run(300);
    const high = crumbs().filter(({ y }) => y > 0.05);
    expect(high.length).toBeGreaterThan(20);
    for (const { x, y, z } of high)
      expect([Math.max(Math.abs(x), Math.abs(z)) < 0.42, y]).toEqual([true, expect.closeTo(1, 1)]);
    world.removeCollider(table, true);
    run(120);
    expect(crumbs().filter(({ y }) => y > 0.05)).toEqual([]);
  });

  test('stay in a closed room, however they are thrown', () => {
    const { box, emit, run, crumbs } = room();
    box([2, 0.05, 2], [0, 2.05, 0]);
    for (const side of [-1.55, 1.55]) {
      box([0.05, 1, 2], [side, 1, 0]);
      box([2, 1, 0.05], [0, 1, side]);
    }
    emit({ position: [0, 1, 0], count: 500, speed: 9 });
    run(200);
    expect(
      crumbs().filter(({ x, y, z }) => Math.max(Math.abs(x), Math.abs(z)) > 1.5 || Math.abs(y) > 0.05).length,
    ).toBe(0);
  });

  test('slide down a steep triangle mesh', () => {
    const { emit, run, crumbs, world } = room();
    const corners = new Float32Array([0, 4, -9, 0, 4, 9, 4, 0, 9, 4, 0, -9]);
    world.createCollider(rapier.ColliderDesc.trimesh(corners, new Uint32Array([0, 1, 2, 0, 2, 3])));
    emit({ position: [1, 4, 0], count: 100, radius: 0.3 });
    run(360);
    expect(Math.min(...crumbs().map(({ x }) => x))).toBeGreaterThan(3.9);
    expect(Math.min(...crumbs().map(({ y }) => y))).toBeGreaterThan(-0.01);
  });
});

test('dust slows, and does not fall', () => {
  const { destruction, run } = createScene();
  emitParticles(destruction, { kind: 'dust', position: [0, 1, 0], velocity: [5, 0, 0], speed: 0 });
  run(120);
  const dust = particlesOf(destruction, 'dust');
  expect(mean(dust.map(({ vx }) => vx))).toBeLessThan(0.1);
  expect(mean(dust.map(({ y }) => y))).toBeGreaterThan(1);
});

test('bad options are named', () => {
  const { destruction } = createScene();
  expect(failure(() => emitParticles(destruction, { position: [0, 0, 0], kind: 'dusk' }))).toMatch(
    /Did you mean "dust"/,
  );
  expect(failure(() => emitParticles(destruction))).toMatch(/position must be/);
  expect(failure(() => destruction.spawn(wallAsset, { chips: { cont: 3 } }))).toMatch(/Did you mean "count"/);
  expect(failure(() => destruction.spawn(wallAsset, { crumbleParticles: { spacing: 0 } }))).toMatch(/spacing must be/);
});
