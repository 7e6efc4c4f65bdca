import { spawnVoxels } from 'spall/voxel';
import { describe, expect, test } from 'vitest';
import { createScene, momentumOf, RAPIERS } from '../support/scene.js';
import { blockOf, boxesOf, countsOf, stillScene } from './support.js';

const palette = { 1: { substance: 'wood' }, 2: { substance: 'metal' }, 3: { material: 'glass' } };
const NO_RUBBLE = { settings: { 'voxels.chunksPerHit': 0 } };

function holesIn(shape, z) {
  let count = 0;
  for (let x = 0; x < 60; x++) for (let y = 0; y < 60; y++) count += Number(shape.get(x, y, z) === 0);
  return count;
}

test('a blast goes through wood and stops at steel, which shields the wood behind it', () => {
  const blasted = (middle) => {
    const grid = boxesOf([60, 60, 9], [0, 0, 0, 59, 59, 8], [0, 0, 5, 59, 59, 5, middle]);
    const { shape, destruction, run } = stillScene(grid, { palette }, NO_RUBBLE);
    expect(destruction.impact({ position: [3, 3, 0], radius: 2, energy: 60_000 }).affected[0]).toBe(shape);
    run(1);
    return [0, 4, 5, 6, 8].map((z) => holesIn(shape, z));
  };
  for (const lost of blasted(1)) expect(lost).toBeGreaterThan(50);
  const [front, beforePlate, ...rest] = blasted(2);
  expect(Math.min(front, beforePlate)).toBeGreaterThan(200);
  expect(rest).toEqual([0, 0, 0]);
});

test.each([
  ['wood', 2500, 0.1],
  ['stone', 6000, 0.1],
  ['wood', 2500, 0.05],
])('a hole in %s reaches to where the energy is as dense as it is tough', (substance, toughness, voxelSize) => {
  const { shape, destruction, run } = stillScene(blockOf([60, 60, 1]), { substance, voxelSize }, NO_RUBBLE);
  destruction.impact({ position: [30 * voxelSize, 30 * voxelSize, 0], radius: 9, energy: 20_000 });
  run(1);
  const radius = voxelSize * Math.sqrt((3600 - shape.count) / Math.PI);
  const share = radius / Math.sqrt(20_000 / (2 * Math.PI * toughness));
  expect(share).toBeGreaterThan(0.85);
  expect(share).toBeLessThan(1);
});

test('a blast breaks no more than its joules pay for, over all shapes, and nothing beyond its radius', () => {
  const { destruction, run, record } = stillScene(blockOf([30, 60, 60]), { substance: 'wood' }, NO_RUBBLE);
  const other = spawnVoxels(destruction, blockOf([30, 60, 60]), { substance: 'wood', position: [3, 0, 0] });
  const damage = record('damage');
  const carved = () => destruction.stats().counters.voxels.carved;
  destruction.impact({ position: [3, 3, 3], radius: 9, energy: 100_010, instigator: 'bomb' });
  run(1);
  expect(carved()).toBe(100_000 / 25);
  expect(damage[0]).toMatchObject({ position: { x: 3, y: 3, z: 3 }, instigator: 'bomb' });
  expect(damage.map(({ amount }) => amount)).toEqual([2000, 2000]);
  destruction.impact({ position: [6, 1, 1], radius: 0.1, energy: 1e9, target: other });
  run(1);
  expect(carved()).toBe(4004);
});

test('a weak hit breaks the pane and leaves its frame', () => {
  const grid = boxesOf([20, 20, 1], [0, 0, 0, 19, 19, 0, 2], [2, 2, 0, 17, 17, 0, 3]);
  const { shape, destruction, run } = stillScene(grid, { palette }, NO_RUBBLE);
  destruction.impact({ position: [1, 1, 0], radius: 3, energy: 2000 });
  run(1);
  expect(countsOf(shape)).toEqual([400 - 256]);
});

test('a bomb leaves rubble, throws it with its impulse, and accounts for every voxel', () => {
  const { shape, destruction, run, world, record } = stillScene(blockOf([60, 60, 4]), { substance: 'brick' });
  const breaks = record('break');
  destruction.impact({ position: [3, 3, 0], radius: 1.5, energy: 80_000, impulse: 3000, direction: [0, 0, 1] });
  destruction.beforeStep();
  const [, ...rubble] = shape.pieces().map(({ body }) => world.getRigidBody(body));
  expect(rubble.length).toBeGreaterThanOrEqual(8);
  expect(momentumOf(rubble).z).toBeCloseTo(3000, -1);
  const { carved, crumbled } = destruction.stats().counters.voxels;
  expect(shape.count + carved + crumbled).toBe(14_400);
  world.step();
  destruction.afterStep();
  expect(breaks[0].parts).toHaveLength(rubble.length);
  run(120);
  expect(rubble.filter((chunk) => chunk.worldCom().z > 0.6).length).toBeGreaterThan(0.7 * rubble.length);
});

test('an impulse alone moves a dynamic shape, and breaks nothing', () => {
  const { shape, destruction, run, bodyOf } = stillScene(blockOf([10, 10, 10]), { body: 'dynamic' });
  destruction.impact({ position: [0, 0.9, 0.5], impulse: 1200, direction: [1, 0, 0] });
  run(1);
  expect(bodyOf(0).linvel().x).toBeCloseTo(0.5, 4);
  expect(bodyOf(0).angvel().z).toBeLessThan(-0.1);
  expect(shape.count).toBe(1000);
});

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  function shoot(options, speed) {
    const scene = createScene(rapier, { gravity: 0 });
    // Dimpled, so that its tiles are more than a few boxes.
    const grid = blockOf([40, 40, 2]);
    for (let x = 0; x < 40; x += 3) for (let y = 1; y < 40; y += 3) grid.set(x, y, 1, 0);
    const wall = spawnVoxels(scene.destruction, grid, { position: [5, 0, 0], ...options });
    const contacts = scene.record('contact');
    const ball = scene.ball({ position: [7.5, 2.5, -2], velocity: [0, 0, speed], radius: 0.25, mass: 100 });
    scene.run(90);
    return { lost: grid.count - countsOf(wall)[0], ball, contacts, wall };
  }

  test('a cannonball goes through wood, a little slower, and leaves a hole of about its size', () => {
    const { lost, ball, contacts, wall } = shoot({ substance: 'wood' }, 25);
    expect(ball.translation().z).toBeGreaterThan(5);
    expect(ball.linvel().z).toBeGreaterThan(10);
    expect(ball.linvel().z).toBeLessThan(24);
    expect(lost).toBeGreaterThan(2 * Math.PI * 2.5 ** 2);
    expect(lost).toBeLessThan(300);
    expect(wall.get(25, 25, 0)).toBe(0);
    expect(contacts[0].position).toMatchObject({ x: expect.closeTo(7.5, 0), y: expect.closeTo(2.5, 0) });
  });

  test.each([
    ['steel', { substance: 'metal' }, 14],
    ['wood, at under its safe speed', { substance: 'wood' }, 4],
    ['wood that takes no collision damage', { substance: 'wood', collisionDamage: false }, 14],
  ])('it is stopped by %s', (_, options, speed) => {
    const { lost, ball } = shoot(options, speed);
    expect([lost, ball.translation().z < 0]).toEqual([0, true]);
  });

  test('a block takes a short fall unharmed, and is crushed by a long one', () => {
    const lostFrom = (height) => {
      const { destruction, run } = createScene(rapier);
      const block = spawnVoxels(destruction, blockOf([8, 8, 8]), { body: 'dynamic', position: [0, height, 0] });
      run(150);
      return 512 - countsOf(block)[0];
    };
    expect(lostFrom(1.5)).toBe(0);
    expect(lostFrom(12)).toBeGreaterThan(50);
  });

  test.each([0.25, 0.5, 1])('a beam of %f m voxels outlasts its landing, and pays for its crater by volume', (size) => {
    const { destruction, run } = createScene(rapier, { floor: false });
    const spawn = (grid, position, body) =>
      spawnVoxels(destruction, grid, { voxelSize: size, position: position.map((at) => at * size), body });
    const ground = spawn(blockOf([48, 16, 32]), [0, -16, 0], 'fixed');
    const beam = spawn(blockOf([16, 4, 4]), [16, 20, 14], 'dynamic');
    run(200);
    expect(beam.count).toBeLessThan(256);
    expect(beam.count).toBeGreaterThan(128);
    // Half of the fall's energy, at concrete's toughness for each 0.1 m.
    const paidFor = (0.5 * 256 * 2400 * 9.81 * 20 * size) / (4000 / 0.1);
    expect(48 * 16 * 32 - countsOf(ground)[0]).toBeLessThan(1.2 * paidFor);
  });
});
