import { spawnVoxels, VoxelGrid } from 'spall/voxel';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { createScene, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { PlainGrid } from './plain-grid.js';
import { blockOf, boxesOf, countsOf, gallows, stillScene } from './support.js';

const SIZE = [35, 20, 19];
const FACES = ['+x', '-x', '+y', '-y', '+z', '-z'];
const ascending = (numbers) => numbers.toSorted((a, b) => a - b);

/** A thicket of thin beams that cross the borders of tiles. Each but the last few starts on an earlier one. */
function scaffold(below) {
  const [grid, plain] = [new VoxelGrid(SIZE), new PlainGrid(SIZE)];
  const starts = [
    [3, 0, 3],
    [30, 0, 15],
    [16, 0, 9],
  ];
  for (let beam = 0; beam < 220; beam++) {
    const long = beam < 3 ? 1 : below(3);
    const from = beam < 215 ? starts[beam < 3 ? beam : below(starts.length)] : SIZE.map(below);
    const reach = (axis) => (axis !== long ? Number(below(4) === 0) : beam < 3 ? 17 : below(25) - 12);
    const to = from.map((place, axis) => Math.max(axis === 1 ? 1 : 0, Math.min(SIZE[axis] - 1, place + reach(axis))));
    const [min, max] = [Math.min, Math.max].map((pick) => from.map((place, axis) => pick(place, to[axis])));
    grid.fill(min, max, 1 + below(255));
    starts.push(to);
  }
  plain.visit((x, y, z, index) => {
    plain.cells[index] = grid.get(x, y, z);
  });
  return { grid, plain };
}

/** Does one edit to both. Returns whether the shape must look for regions. */
function editBoth(shape, plain, random) {
  const below = (count) => Math.floor(random() * count);
  let index = below(plain.cells.length);
  for (let tries = 0; plain.cells[index] === 0 && tries < 500; tries++) index = below(plain.cells.length);
  const voxel = plain.voxelAt(index);
  const position = voxel.map((place) => place + random());
  const radius = 0.9 + 1.6 * random();
  const isInside = (x, y, z) =>
    Math.hypot(x + 0.5 - position[0], y + 0.5 - position[1], z + 0.5 - position[2]) < radius;
  const kind = below(10);
  let hasChanged = false;
  if (kind < 5) {
    const isAdding = kind === 0;
    if (isAdding) shape.add({ position, radius }, 7);
    else shape.carve({ position, radius });
    plain.visit(
      (x, y, z, at) => {
        if ((plain.cells[at] === 0) !== isAdding || !isInside(x, y, z)) return;
        hasChanged = true;
        if (isAdding) plain.cells[at] = 7;
        else plain.clear(x, y, z);
      },
      voxel,
      4,
    );
    return hasChanged;
  }
  // A patch of faces, since one alone seldom parts anything.
  const [side, isJoined] = [below(6), kind === 9];
  const axis = side >> 1;
  plain.visit(
    (x, y, z, at) => {
      const place = [x, y, z];
      if (place[axis] !== voxel[axis]) return;
      shape[isJoined ? 'connect' : 'disconnect'](x, y, z, FACES[side]);
      const [low, next] = side & 1 ? [at - plain.strides[axis], place[axis] - 1] : [at, place[axis] + 1];
      if (next < 0 || next >= SIZE[axis] || !plain.cells[low] || !plain.cells[low + plain.strides[axis]]) return;
      hasChanged ||= !isJoined && (plain.cuts[low] & (1 << axis)) === 0;
      plain.cuts[low] = isJoined ? plain.cuts[low] & ~(1 << axis) : plain.cuts[low] | (1 << axis);
    },
    voxel,
    1,
  );
  return hasChanged;
}

describe.each(['fixed', 'dynamic'])('a %s shape', (body) => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])('has the regions of a plain flood fill, seed %i', (seed) => {
    const random = seeded(seed);
    const { grid, plain } = scaffold((count) => Math.floor(random() * count));
    const least = seed % 2 === 0 ? 0 : 5;
    const settings = { 'voxels.minPieceVoxels': least, 'particles.maxCrumbs': 0 };
    const options = { body, voxelSize: 1, collisionGroups: 0 };
    const { shape, destruction, run } = stillScene(grid, options, { settings });
    let parted = 0;
    for (let round = 0; round < 60 && shape.count > 0; round++) {
      // One to three edits in a step.
      const changes = Array.from({ length: 1 + (round % 3) }, () => editBoth(shape, plain, random));
      run(1);
      const regions = changes.includes(true) ? plain.regions() : [];
      const [kept, ...loose] = shape.pieces();
      const most = Math.max(...regions.map(({ count }) => count));
      const holdsMain = (label) => shape.live.get(0).grid.get(...plain.voxelAt(plain.labels.indexOf(label)));
      const stays = ({ isGrounded, count, label }) =>
        body === 'fixed' ? isGrounded : count === most && holdsMain(label);
      const gone = regions.filter((region) => !stays(region));
      const bodies = gone.map(({ count }) => count).filter((count) => count >= least);
      const labels = new Set(gone.map(({ label }) => label));
      if (gone.length > 0) plain.visit((x, y, z, at) => labels.has(plain.labels[at]) && plain.clear(x, y, z));
      const left = plain.cells.reduce((sum, cell) => sum + Number(cell > 0), 0);
      if (left === 0) break;
      expect([kept.count, ascending(loose.map(({ count }) => count))]).toEqual([left, ascending(bodies)]);
      parted += gone.length;

      shape.retireDebris();
      run(1);
      const { carved, added, crumbled } = destruction.stats().counters.voxels;
      expect(shape.count + carved + crumbled - added).toBe(grid.count);
    }
    let wrong = 0;
    plain.visit((x, y, z, at) => {
      wrong += Number(shape.get(x, y, z) !== plain.cells[at]);
    });
    expect(wrong).toBe(0);
    expect(parted).toBeGreaterThan(20);
  });
});

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test('a severed arm falls to the floor, and the post stays', () => {
    const { destruction, world, run, record } = createScene(rapier);
    const shape = spawnVoxels(destruction, gallows(), { position: [1, 0, 2], collisionDamage: false });
    const breaks = record('break');
    run(1);
    shape.carve({ position: [1.5, 2.2, 2.2], size: [0.2, 1, 1] });
    expect(countsOf(shape)).toEqual([24 * 16 + 20 * 16]);
    run(1);
    expect(countsOf(shape)).toEqual([24 * 16, 18 * 16]);
    const [post, arm] = shape.pieces().map(({ body }) => world.getRigidBody(body));
    expect([post.isFixed(), arm.isDynamic()]).toEqual([true, true]);
    expect(vector(arm.worldCom()).distanceTo({ x: 2.5, y: 2.2, z: 2.2 })).toBeLessThan(0.01);
    run(240);
    expect(arm.worldCom().y).toBeCloseTo(0.2, 1);
    expect(arm.isSleeping()).toBe(true);
    expect(breaks).toMatchObject([{ entity: shape, first: true, parts: [expect.stringMatching(/^\d+,2\d,\d$/)] }]);
  });

  test('the halves of a spinning bar move as they did, and break again', () => {
    const { shape, bodyOf, run } = stillScene(blockOf([30, 2, 2]), { body: 'dynamic' }, { rapier });
    const bar = bodyOf(0);
    bar.setLinvel({ x: 1, y: 0, z: 2 }, true);
    bar.setAngvel({ x: 0, y: 0.5, z: 0 }, true);
    const center = vector(bar.worldCom());
    shape.carve({ position: [1, 0.1, 0.1], size: [0.2, 1, 1] });
    const scene = shape.runtime;
    scene.beforeStep();
    expect(countsOf(shape)).toEqual([19 * 4, 9 * 4]);
    expect(bodyOf(0)).toBe(bar);
    for (const half of [bar, bodyOf(1)]) {
      const arm = half.worldCom().x - center.x;
      expect(vector(half.linvel()).distanceTo({ x: 1, y: 0, z: 2 - 0.5 * arm })).toBeLessThan(1e-4);
      expect(half.angvel().y).toBeCloseTo(0.5, 5);
    }
    scene.afterStep();
    run(10);
    shape.cut({ point: bodyOf(1).worldCom(), normal: [1, 0, 0], radius: 0.3 });
    run(1);
    expect(shape.pieces()).toHaveLength(3);
    expect(shape.count).toBe(28 * 4);
  });
});

test("disconnecting the top faces of a wall's middle row cuts it in two at the next step", () => {
  const { shape, run, bodyOf } = stillScene(blockOf([20, 9, 2]));
  for (let x = 0; x < 20; x++) for (const z of [0, 1]) shape.disconnect(x, 4, z, '+y');
  expect(countsOf(shape)).toEqual([360]);
  run(1);
  expect(countsOf(shape)).toEqual([200, 160]);
  expect([bodyOf(0).isFixed(), bodyOf(1).isDynamic()]).toEqual([true, true]);
});

test('a face that is joined again holds', () => {
  const { shape, run } = stillScene(blockOf([2, 9, 1]));
  shape.disconnect(0, 4, 0, '+y');
  run(1);
  shape.connect(0, 5, 0, '-y');
  shape.disconnect(1, 5, 0, '-y');
  run(1);
  expect(countsOf(shape)).toEqual([18]);
  shape.disconnect(0, 5, 0, '-y');
  run(1);
  expect(countsOf(shape)).toEqual([10, 8]);
});

test('a piece keeps the faces that were disconnected in it', () => {
  const { shape, run } = stillScene(blockOf([2, 20, 1]));
  shape.disconnect(0, 15, 0, '+y');
  shape.cut({ point: [0, 0.5, 0], normal: [0, 1, 0] });
  run(1);
  shape.disconnect(1, 15, 0, '+y');
  run(1);
  expect(countsOf(shape)).toEqual([10, 22, 8]);
});

test('with no support, nothing comes away', () => {
  const { shape, run } = stillScene(gallows(), { support: false });
  shape.carve({ position: [0.5, 2.2, 0.2], size: [0.2, 1, 1] });
  run(1);
  expect(countsOf(shape)).toEqual([42 * 16]);
});

test('what was apart from the start hangs until the first edit', () => {
  const { shape, run } = stillScene(boxesOf([60, 20, 4], [0, 0, 0, 3, 3, 3], [50, 10, 0, 52, 12, 2]));
  expect(countsOf(shape)).toEqual([64 + 27]);
  shape.carve({ position: [0.05, 0.35, 0.05], radius: 0.05 });
  run(1);
  expect(countsOf(shape)).toEqual([63, 27]);
});

test('a region under the setting becomes particles', () => {
  const settings = { 'voxels.minPieceVoxels': 400 };
  const { shape, run, record, destruction } = stillScene(gallows(), { substance: 'wood' }, { settings });
  const crumbles = record('crumble');
  shape.cut({ point: [0.4, 0, 0], normal: [1, 0, 0] });
  run(1);
  expect(countsOf(shape)).toEqual([384]);
  expect(crumbles).toMatchObject([{ entity: shape, cause: 'damage', voxels: 320, mass: expect.closeTo(192, 6) }]);
  expect(destruction.stats().counters.debris.crumbs).toBeGreaterThan(50);
});

test("what a kinematic shape drops has that shape's velocity", () => {
  const { shape, run, bodyOf } = stillScene(gallows(), { body: 'kinematic' });
  const lift = bodyOf(0);
  for (const x of [0.05, 0.1]) {
    lift.setNextKinematicTranslation({ x, y: 0, z: 0 });
    run(1);
  }
  shape.carve({ position: [0.6, 2.2, 0.2], size: [0.2, 1, 1] });
  lift.setNextKinematicTranslation({ x: 0.15, y: 0, z: 0 });
  run(1);
  expect(countsOf(shape)).toEqual([384, 288]);
  expect(lift.isKinematic()).toBe(true);
  expect(bodyOf(1).linvel().x).toBeCloseTo(3, 3);
});

test('the search costs what the edit touched, however large the grid', () => {
  const work = (side) => {
    const grid = boxesOf([side, side, side], [0, 0, 0, side, 39, side], [30, 40, 30, 33, 60, 33]);
    const { shape, run, destruction } = stillScene(grid, {}, { rapier: RAPIER });
    shape.carve({ position: [3.2, 4.6, 3.2], radius: 0.4 });
    run(1);
    expect(shape.pieces()).toHaveLength(2);
    return destruction.stats().counters.voxels.patchesSearched;
  };
  const small = work(128);
  expect(small).toBeLessThan(64);
  expect(work(256)).toBe(small);
});
