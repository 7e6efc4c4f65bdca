import { fracture, init, slice } from 'spall';
import { Box3, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { areaOf, backwardArea, isClosed, shellCount, sum, trianglesOf, volumeOf } from '../support/measure.js';
import { range, seeded } from '../support/random.js';
import { box, insideOut, knot, sphere, together, torus, vase } from '../support/shapes.js';

await init();

const SHAPES = { cube: box(), sphere: sphere(), torus: torus(), knot: knot(), 'thin vase': vase(0.002) };

/** The guarantee: closed pieces of positive volume, which add up to the whole and lose none of its surface. */
function expectPartition(whole, pieces, { connected = true, interior = 1 } = {}) {
  for (const piece of pieces) {
    expect(isClosed(piece)).toBe(true);
    expect(volumeOf(piece)).toBeGreaterThan(0);
    if (connected) expect(shellCount(piece)).toBe(1);
  }
  expect(sum(pieces.map(volumeOf)) / Math.abs(volumeOf(whole))).toBeCloseTo(1, 4);
  const area = areaOf(whole);
  expect(sum(pieces.map((piece) => areaOf(piece, (material) => material < interior))) / area).toBeCloseTo(1, 4);
  if (whole.attributes?.normal)
    expect(sum(pieces.map((piece) => backwardArea(piece, interior))) / area).toBeLessThan(1e-5);
}

function piecesOf(mesh, options) {
  const asset = fracture(mesh, options);
  const pieces = asset.leaves.map((leaf) => leaf.mesh);
  asset.dispose();
  return pieces;
}

const bothSides = (mesh, plane) => Object.values(slice(mesh, plane)).flat();
const interiorOf = (mesh) => 1 + Math.max(0, ...(mesh.groups ?? []).map((group) => group.materialIndex));
const vertexAt = (mesh, share) =>
  new Vector3().fromArray(mesh.positions, 3 * Math.floor((share * mesh.positions.length) / 3));

function gridSites(mesh, counts) {
  const { min, max } = new Box3().setFromArray(mesh.positions);
  const along = (axis, count) => range(count).map((k) => min[axis] + ((k + 0.5) / count) * (max[axis] - min[axis]));
  return along('x', counts[0]).flatMap((x) =>
    along('y', counts[1]).flatMap((y) => along('z', counts[2]).map((z) => [x, y, z])),
  );
}

describe.each(Object.entries(SHAPES))('a %s', (_, mesh) => {
  test.each(range(8))('fractures into closed, connected pieces (seed %i)', (seed) => {
    expectPartition(mesh, piecesOf(mesh, { pieces: 2 + 9 * seed, seed }));
  });

  test.each([
    [2, 1, 1],
    [2, 2, 1],
    [2, 2, 2],
    [4, 4, 4],
    [1, 8, 1],
    [3, 1, 3],
  ])('fractures by sites on a %i × %i × %i grid', (...counts) => {
    expectPartition(mesh, piecesOf(mesh, { sites: gridSites(mesh, counts) }));
  });

  test.each(range(4))('fractures by sites on its own vertices, some of them twice (seed %i)', (seed) => {
    const random = seeded(seed);
    const sites = range(12).map(() => vertexAt(mesh, random()));
    expectPartition(mesh, piecesOf(mesh, { sites: [...sites, ...sites.slice(0, 4)], seed }));
  });

  test.each(range(6))('is sliced through three of its vertices (seed %i)', (seed) => {
    const random = seeded(seed);
    const [a, b, c] = range(3).map(() => vertexAt(mesh, random()));
    const normal = b.sub(a).cross(c.sub(a));
    expectPartition(mesh, bothSides(mesh, { normal: normal.length() > 0 ? normal : [1, 1, 0], point: a }));
  });

  test.each(range(9))('is sliced along an axis through a vertex (seed %i)', (seed) => {
    const normal = range(3).map((axis) => Number(axis === seed % 3));
    expectPartition(mesh, bothSides(mesh, { normal, point: seed < 3 ? [0, 0, 0] : vertexAt(mesh, seeded(seed)()) }));
  });

  test.each(range(3))('can be cut again and again, by the same cuts too (seed %i)', (seed) => {
    const random = seeded(seed);
    const sites = gridSites(mesh, [2, 2, 2]);
    let piece = mesh;
    for (const round of range(10)) {
      const plane = {
        normal: range(3).map(() => Math.round(2 * random() - 1) + 0.5),
        point: vertexAt(piece, random()),
      };
      const cuts = [
        () => piecesOf(piece, { sites }),
        () => bothSides(piece, plane),
        () => piecesOf(piece, { pieces: 3, seed }),
      ];
      const cut = cuts[Math.floor(round / 2) % 3];
      const pieces = cut();
      expectPartition(piece, pieces, { interior: interiorOf(piece) });
      piece = pieces.reduce((a, b) => (volumeOf(a) > volumeOf(b) ? a : b));
    }
  });
});

describe('shells', () => {
  const hollow = together(box(), insideOut(box(0.5)));

  test.each(range(6))('a hollow box stays hollow (seed %i)', (seed) => {
    expectPartition(hollow, piecesOf(hollow, { pieces: 1 + 5 * seed, seed }), { connected: false });
  });

  test('a cavity that no cut reaches stays in its piece', () => {
    const { front, back } = slice(hollow, { normal: [1, 0, 0], point: [0.375, 0, 0] });
    expect([front.map(volumeOf), back.map(volumeOf)]).toEqual([[expect.closeTo(0.125, 6)], [expect.closeTo(0.75, 6)]]);
  });

  test('shells that are apart become pieces that are apart', () => {
    const pair = together(box(), box(1, 1, 1, [2, 0, 0]));
    const { front, back } = slice(pair, { normal: [0, 1, 0], point: [0, 0, 0] });
    expect([front.length, back.length]).toEqual([2, 2]);
    expectPartition(pair, piecesOf(pair, { pieces: 10 }));
  });

  test('a mesh that is inside out is turned around', () => {
    expectPartition(insideOut(hollow), piecesOf(insideOut(hollow), { pieces: 8 }), { connected: false });
  });

  test.each(range(60))('boxes on a tiny grid, touching and overlapping, give closed pieces (seed %i)', (seed) => {
    const random = seeded(seed);
    const step = (count) => Math.floor(random() * count);
    const boxes = range(2 + step(5)).map(() =>
      box(
        1 + step(2),
        1 + step(2),
        1 + step(2),
        range(3).map(() => step(4) / 2),
      ),
    );
    const mesh = together(...boxes);
    const sites = range(1 + step(20)).map(() => range(3).map(() => step(5) / 2));
    expectPartition(mesh, piecesOf(mesh, { sites, seed }), { connected: false });
    expectPartition(mesh, bothSides(mesh, { normal: [step(2), step(2), 1], point: sites[0] }), { connected: false });
  });
});

test('a slice along a face leaves the solid whole, on its own side', () => {
  expect(slice(box(), { normal: [0, 1, 0], point: [0, 0.5, 0] })).toMatchObject({ front: [], back: [{}] });
  expect(slice(box(), { normal: [0, 1, 0], point: [0, -0.5, 0] })).toMatchObject({ front: [{}], back: [] });
});

test('a slice gives one mesh for each connected piece, on the side that it is on', () => {
  const { front, back } = slice(torus(), { normal: [0, 0, 1], point: [0, 0, 0.05] });
  expect([front.length, back.length]).toEqual([1, 1]);
  expect(Math.min(...trianglesOf(front[0]).flatMap(({ corners }) => corners.map(({ z }) => z)))).toBeCloseTo(0.05, 6);
  const [half] = slice(torus(), { normal: [1, 0, 0], point: [0, 0, 0] }).front;
  expect(slice(half, { normal: [-1, 0, 0], point: [0.1, 0, 0] }).front).toHaveLength(2);
});

test.each([
  [1e-4, 0],
  [1e4, 0],
  [1, 1000],
])('a torus scaled by %f and moved by %f is cut as well', (scale, shift) => {
  const mesh = { ...torus(), attributes: {} };
  mesh.positions = mesh.positions.map((value) => value * scale + shift);
  expectPartition(mesh, piecesOf(mesh, { pieces: 30 }));
});
