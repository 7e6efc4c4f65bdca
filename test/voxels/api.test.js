import { masonry } from 'spall';
import { spawnVoxels, VoxelGrid } from 'spall/voxel';
import { expect, test } from 'vitest';
import { createScene, failure, RAPIER } from '../support/scene.js';
import { blockOf, boxesOf, countsOf, gallows, stillScene } from './support.js';

const slice = (shape, ...heights) => heights.map((y) => shape.cut({ point: [0, y, 0], normal: [0, 1, 0] }));

test('a grid counts what is set, and a shape is a copy of it', () => {
  const grid = new VoxelGrid({ x: 40, y: 3, z: 17 });
  grid.set(39, 2, 16, 255);
  grid.set(39, 2, 16, 7);
  grid.fill([-5, 0, 0], [1, 0, 0], 3);
  expect([grid.count, grid.get(39, 2, 16), grid.get(1, 0, 0), grid.get(40, 2, 16)]).toEqual([3, 7, 3, 0]);
  const { shape } = stillScene(grid);
  grid.set(39, 2, 16, 0);
  expect([grid.count, shape.count, shape.kind]).toEqual([2, 3, 'voxels']);
  grid.dispose();
  grid.dispose();
  expect(shape.get(39, 2, 16)).toBe(7);
  expect(failure(() => grid.count)).toMatch(/^use\/disposed/);
});

test('countOf follows one palette index through edits, down to none', () => {
  const grid = new VoxelGrid([20, 4, 4]);
  grid.fill([0, 0, 0], [19, 3, 3], 1);
  grid.fill([14, 0, 0], [17, 1, 1], 2);
  const { shape, destruction } = stillScene(grid, { voxelSize: 1 });
  const carve = (size) => {
    shape.carve({ position: [16, 0, 0], size });
    destruction.step();
    return [1, 2, 3].map((index) => shape.countOf(index));
  };
  expect(carve([2, 2, 2])).toEqual([304, 14, 0]);
  expect(carve([99, 99, 99])).toEqual([0, 0, 0]);
  expect(failure(() => shape.countOf(0))).toMatch(/^options\/invalid/);
});

test('a large, sparse grid takes memory only for what it holds', () => {
  const { destruction } = stillScene(gallows());
  const before = destruction.stats().memoryBytes;
  spawnVoxels(destruction, boxesOf([1024, 256, 1024], [0, 0, 0, 15, 15, 15], [1000, 0, 1000, 1023, 255, 1023]));
  expect(destruction.stats().memoryBytes - before).toBeLessThan(4e6);
});

test.each([
  [() => new VoxelGrid([0, 1, 1]), /^options\/invalid: size.x must be a whole number, at least 1/],
  [() => new VoxelGrid([4096, 4096, 4096]), /^limit\/exceeded: .*spans/],
  [() => blockOf([1000, 1000, 1000]), /^limit\/exceeded: .*fills/],
  [({ grid }) => grid.set(4, 0, 0, 1), /^voxels\/out-of-range: The voxel \(4, 0, 0\) is outside the grid of 4 × 4 × 4/],
  [({ grid }) => grid.set(0.5, 0, 0, 1), /^options\/invalid: The voxel.x/],
  [({ grid }) => grid.set(0, 0, 0, 256), /^options\/invalid: paletteIndex/],
  [({ spawn }) => spawn({ voxelsize: 1 }), /^options\/unknown: .*"voxelSize"/],
  [({ spawn }) => spawn({ voxelSize: 0 }), /^options\/invalid: voxelSize/],
  [({ spawn }) => spawn({ id: 'taken' }), /^entity\/duplicate-id/],
  [({ spawn }) => spawn({ localPosition: [0, 0, 0] }), /^options\/invalid: localPosition/],
  [({ spawn }) => spawn({ palette: { 1: { substance: 'wod' } } }), /"wood"/],
  [({ spawn }) => spawn({ palette: { 256: 0 } }), /^options\/invalid: A palette's key/],
  [({ spawn }) => spawn({ body: { handle: 5 } }), /^physics\/unknown-body/],
  [({ destruction }) => spawnVoxels(destruction, {}), /^options\/invalid: The grid must be a VoxelGrid/],
  [({ shape }) => shape.carve({ position: [0, Number.NaN, 0], radius: 1 }), /^options\/invalid: position.y/],
  [({ shape }) => shape.carve({ position: [0, 0, 0], radius: -1 }), /^options\/invalid: radius/],
  [({ shape }) => shape.carve({ position: [0, 0, 0], radius: 1, size: [1, 1, 1] }), /^options\/unknown/],
  [({ shape }) => shape.paint({ position: [0, 0, 0], radius: 1 }, 0), /^options\/invalid: paletteIndex/],
  [({ shape }) => shape.cut({ point: [0, 0, 0], normal: [0, 0, 0] }), /^options\/invalid: normal is all zeros/],
  [({ shape }) => shape.disconnect(0, 0, 0, 'up'), /^options\/invalid: face cannot be "up"/],
  [({ shape }) => shape.disconnect(0, 9, 0, '+y'), /^voxels\/out-of-range/],
])('misuse %# is named, and changes nothing', (misuse, message) => {
  const grid = blockOf([4, 4, 4]);
  const { destruction, shape, run, world } = stillScene(grid, { id: 'taken' });
  const hash = destruction.hash();
  const spawn = (options) => spawnVoxels(destruction, grid, options);
  expect(failure(() => misuse({ grid, shape, spawn, destruction }))).toMatch(message);
  run(1);
  expect([destruction.hash(), world.bodies.len()]).toEqual([hash, 1]);
});

test.each(['fixed', 'dynamic'])('a %s shape can be empty, or be carved or blasted away at once', (body) => {
  const { destruction, shape, run, world } = stillScene(blockOf([20, 20, 20]), { body });
  const blasted = spawnVoxels(destruction, blockOf([5, 5, 5]), { body, position: [9, 0, 0] });
  const empty = spawnVoxels(destruction, new VoxelGrid([5, 5, 5]), { body });
  shape.carve({ position: [1e9, 0, 0], radius: 1e15 });
  destruction.settings.set('voxels.chunksPerHit', 0);
  destruction.impact({ position: [9, 0, 0], radius: 1e300, energy: 1e300, target: blasted });
  run(3);
  expect([shape.pieces(), blasted.pieces(), empty.pieces(), world.colliders.len()]).toEqual([[], [], [], 0]);
});

test('voxel pieces and bricks share one cap, and the oldest crumble', () => {
  const settings = { 'debris.maxBodies': 3 };
  const { destruction, shape, run, record } = stillScene(blockOf([2, 40, 2]), {}, { settings });
  const crumbles = record('crumble');
  for (const height of [3.5, 2.5, 1]) {
    slice(shape, height);
    run(1);
  }
  expect(countsOf(shape)).toEqual([40, 20, 40, 60]);
  const bricks = masonry({ rows: 2, columns: 1, size: [1, 1, 0.2] });
  const wall = destruction.spawn(bricks, { position: [9, 0, 0], anchor: { below: 0.1 } });
  wall.damagePart(bricks.leaves.at(-1).id, 1e9);
  run(2);
  expect(destruction.stats().counters.debris.bodies).toBe(3);
  expect(countsOf(shape).slice(0, 2)).not.toEqual([40, 20]);
  expect(crumbles[0]).toMatchObject({ cause: 'budget', voxels: 20 });
});

test('a loose piece ends with its lifetime, and the dynamic shape that it left does not', () => {
  const settings = { 'debris.lifetime': 0.5 };
  const { shape, run, world } = stillScene(blockOf([2, 40, 2]), { body: 'dynamic' }, { settings });
  slice(shape, 1);
  run(25);
  expect(countsOf(shape)).toEqual([120, 40]);
  run(10);
  expect([countsOf(shape), world.bodies.len()]).toEqual([[120], 1]);
});

test('pieces take their collision groups, and the friction of their substance', () => {
  const options = { collisionGroups: 0x10001, debrisCollisionGroups: 0x20002, substance: 'ice' };
  const { shape, run, bodyOf } = stillScene(blockOf([2, 40, 2]), options);
  slice(shape, 1);
  run(1);
  expect([0, 1].map((index) => bodyOf(index).collider(0).collisionGroups())).toEqual([0x10001, 0x20002]);
  expect(bodyOf(1).collider(0).friction()).toBeCloseTo(0.05);
});

test('an edit rebuilds only the colliders that it touched, and a quiet step or a coat of paint none', () => {
  const { shape, run, world } = stillScene(blockOf([120, 20, 120]));
  const handles = () => world.colliders.getAll().map(({ handle }) => handle);
  const before = handles();
  shape.paint({ position: [10, 2, 10], radius: 1 }, 2);
  run(3);
  expect(handles()).toEqual(before);
  shape.carve({ position: [0.8, 2, 0.8], radius: 0.3 });
  run(1);
  expect(before.filter((handle) => !handles().includes(handle))).toHaveLength(1);
});

test('a piece whose body the game removes is gone, with the edits that were queued for it', () => {
  const { shape, run, world, bodyOf, destruction } = stillScene(gallows());
  shape.cut({ point: [0.4, 0, 0], normal: [1, 0, 0] });
  run(1);
  shape.carve({ position: [1.5, 2.2, 0.2], radius: 0.4 });
  world.removeRigidBody(bodyOf(1));
  expect(countsOf(shape)).toEqual([384]);
  run(1);
  expect([shape.count, destruction.stats().counters.debris.bodies]).toEqual([384, 0]);
});

test('disposing leaves nothing in the world or in the module', () => {
  const { destruction, world, run } = createScene(RAPIER, { gravity: 0 });
  const cycle = () => {
    const grid = blockOf([70, 40, 20]);
    const shape = spawnVoxels(destruction, grid, { id: 'wall' });
    grid.dispose();
    slice(shape, 2, 3);
    run(1);
    shape.carve({ position: [1, 1, 1], radius: 1 });
    destruction.impact({ position: [1, 1, 1], energy: 1e4, impulse: 10 });
    shape.dispose();
    shape.dispose();
    run(1);
    expect(failure(() => shape.pieces())).toMatch(/^use\/disposed/);
    return destruction.stats().memoryBytes;
  };
  const sizes = Array.from({ length: 60 }, cycle);
  expect(sizes.at(-1)).toBe(sizes[2]);
  const { entities, bodies, colliders } = destruction.stats();
  expect([world.bodies.len(), world.colliders.len(), entities, bodies, colliders]).toEqual([0, 0, 0, 0, 0]);
});

test('the game may free the world first', () => {
  const { destruction, shape, world, run } = stillScene(gallows());
  slice(shape, 1);
  run(1);
  slice(shape, 0.5);
  world.free();
  expect(failure(() => destruction.step())).toMatch(/^physics\/world-freed/);
  expect(failure(() => destruction.dispose())).toBe('no error');
});
