import { fracture, init, slice } from 'spall';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { areaOf, areaVector, backwardArea, isClosed, sum, trianglesOf, volumeOf } from '../support/measure.js';
import { range, seeded } from '../support/random.js';
import { box, fromGeometry, indicesOf, insideOut, sphere, together } from '../support/shapes.js';

await init();

/** Fractures, checks the guarantee, and returns what the pieces add up to. */
function broken(mesh, options) {
  const asset = fracture(mesh, { pieces: 12, ...options });
  const pieces = asset.leaves.map((leaf) => leaf.mesh);
  for (const piece of pieces) expect([isClosed(piece), volumeOf(piece) > 0]).toEqual([true, true]);
  expect(
    sum(pieces.map((piece) => areaOf(piece, (material) => material < asset.interiorMaterialIndex))),
  ).toBeGreaterThan(0.9999 * areaOf(mesh));
  return { pieces, volume: sum(pieces.map(volumeOf)), repairs: asset.repairs, bonds: asset.bonds };
}

/** The mesh with each triangle replaced by those that `change` returns for it. */
function edited(mesh, change) {
  const triangles = trianglesOf(mesh).flatMap(({ vertices, corners }, index) => change(vertices, index, corners));
  return { ...mesh, indices: Uint32Array.from(triangles.flat()) };
}

const without = (mesh, isDropped) =>
  edited(mesh, (vertices, index, corners) => (isDropped(index, corners) ? [] : [vertices]));
const twoSided = (mesh) => edited(mesh, (vertices) => [vertices, vertices.toReversed()]);
const sheet = (at = [0, 0, 0]) => fromGeometry(new THREE.PlaneGeometry(2, 1, 3, 2).translate(...at));
const asExported = (geometry) => ({ positions: geometry.attributes.position.array, indices: geometry.index.array });

/** The material of the first face that a ray meets from its front, and how far that is. */
function look(meshes, from, direction) {
  const ray = new THREE.Ray(new THREE.Vector3(...from), new THREE.Vector3(...direction));
  const hits = meshes.flatMap(trianglesOf).map(({ corners, material }) => {
    return {
      material,
      distance: ray.intersectTriangle(...corners, true, new THREE.Vector3())?.distanceTo(ray.origin) ?? Infinity,
    };
  });
  return hits.reduce((a, b) => (b.distance < a.distance ? b : a));
}

test('a solid needs no repair', () => {
  const none = { seamsWelded: 0, doubledFaces: 0, facesFlipped: 0, holesFilled: 0, sheetsThickened: 0, shells: 1 };
  expect(broken(box()).repairs).toEqual(none);
});

describe('holes', () => {
  test.each(range(6))('a box without side %i is filled to its volume', (side) => {
    expect(broken(without(box(), (index) => index >> 1 === side))).toMatchObject({
      volume: expect.closeTo(1, 5),
      repairs: { holesFilled: 1 },
    });
  });

  test('a box with no bottom and no back gets its corner back', () => {
    expect(broken(without(box(), (index) => [3, 5].includes(index >> 1))).volume).toBeCloseTo(1, 5);
  });

  test.each(range(5))('a sphere that lost one triangle in ten is still a ball (seed %i)', (seed) => {
    const random = seeded(seed);
    expect(
      broken(
        without(sphere(), () => random() < 0.1),
        { seed },
      ).volume / volumeOf(sphere()),
    ).toBeCloseTo(1, 1);
  });

  test('the open end of a thick pipe gets a ring, and the bore stays open', () => {
    const profile = [
      [0.5, 0],
      [0.5, 1],
      [0.3, 1],
      [0.3, 0],
    ].map((point) => new THREE.Vector2(...point));
    const { volume, pieces } = broken(fromGeometry(new THREE.LatheGeometry(profile, 32)));
    expect(volume).toBeCloseTo(16 * Math.sin(Math.PI / 16) * (0.5 ** 2 - 0.3 ** 2), 4);
    expect(look(pieces, [0.01, -1, 0.02], [0, 1, 0]).distance).toBe(Infinity);
  });

  test('seams that miss by rounding are welded, not filled', () => {
    const { volume, repairs } = broken(asExported(new THREE.SphereGeometry(0.5, 24, 16)));
    expect(volume).toBeCloseTo(volumeOf(sphere()), 5);
    expect(repairs).toMatchObject({ holesFilled: 0, sheetsThickened: 0 });
    expect(repairs.seamsWelded).toBeGreaterThan(0);
  });

  test('faces that meet in T-junctions still enclose their box', () => {
    const faces = [
      [0, 0],
      [0, 1],
      [0, 2],
      [0, 3],
      [1, 0],
      [3, 0],
    ].map(([x, y], index) => {
      const face = new THREE.PlaneGeometry(1, 1, 1 + index, 2 + index).translate(0, 0, 0.5);
      return asExported(face.rotateX((x * Math.PI) / 2).rotateY((y * Math.PI) / 2));
    });
    expect(broken(together(...faces)).volume).toBeCloseTo(1, 4);
  });

  test('a fill does not hide a lid that is sunk below the rim', () => {
    const tub = without(box(), (index) => index >> 1 === 2);
    const lid = fromGeometry(new THREE.PlaneGeometry(1, 1).rotateX(-Math.PI / 2).translate(0, 0.4, 0));
    expect(look(broken(together(tub, lid), { pieces: 1 }).pieces, [0.1, 1, 0.2], [0, -1, 0])).toEqual({
      material: 0,
      distance: expect.closeTo(0.6, 5),
    });
  });

  test('a fill keeps clear of a lid that lies in the opening', () => {
    const tub = without(box(), (index) => index >> 1 === 2);
    const lid = fromGeometry(new THREE.PlaneGeometry(1.1, 1.1).rotateX(-Math.PI / 2).translate(0, 0.5, 0));
    const { pieces, volume } = broken(together(tub, lid), { pieces: 1 });
    const fill = trianglesOf(pieces[0]).filter(
      ({ material, corners }) => material === 1 && areaVector(corners).y > 0.1,
    );
    expect(Math.max(...fill.flatMap(({ corners }) => corners.map(({ y }) => y)))).toBeLessThan(0.499);
    expect(volume).toBeCloseTo(1, 1);
  });
});

describe('winding', () => {
  test.each(range(5))('faces wound both ways are made to agree (seed %i)', (seed) => {
    const random = seeded(seed);
    const { volume, pieces } = broken(
      edited(sphere(), (vertices) => [random() < 0.5 ? vertices : vertices.toReversed()]),
    );
    expect(volume).toBeCloseTo(volumeOf(sphere()), 5);
    expect(sum(pieces.map((piece) => backwardArea(piece, 0) + backwardArea(piece, 1)))).toBeLessThan(1e-6);
  });

  test('an open box that is inside out is turned and filled', () => {
    expect(broken(insideOut(without(box(), (index) => index < 2)))).toMatchObject({
      volume: expect.closeTo(1, 5),
      repairs: { facesFlipped: 10 },
    });
  });

  test('normals that looked inward with their faces are turned with them', () => {
    const mesh = insideOut(box());
    mesh.attributes.normal.array = mesh.attributes.normal.array.map((value) => -value);
    expect(sum(broken(mesh).pieces.map((piece) => backwardArea(piece, 0)))).toBe(0);
  });
});

describe('doubled faces', () => {
  test.each([
    ['every face twice', edited(box(), (vertices) => [vertices, vertices])],
    [
      'one face three times',
      edited(box(), (vertices, index) => (index === 4 ? [vertices, vertices, vertices] : [vertices])),
    ],
    ['every face from both sides', twoSided(box())],
    [
      'one face from both sides',
      edited(box(), (vertices, index) => (index < 2 ? [vertices.toReversed(), vertices] : [vertices])),
    ],
  ])('a box with %s has its true volume, and one layer of cut faces', (_, mesh) => {
    const { volume, repairs } = broken(mesh);
    expect(volume).toBeCloseTo(1, 5);
    expect(repairs.doubledFaces).toBe(indicesOf(mesh).length / 3 - 12);
    const { bonds } = broken(mesh, {
      sites: [
        [-0.3, -0.2, 0],
        [0.3, -0.2, 0],
        [0, 0.3, 0.1],
      ],
      pieces: undefined,
    });
    const plain = broken(box(), {
      sites: [
        [-0.3, -0.2, 0],
        [0.3, -0.2, 0],
        [0, 0.3, 0.1],
      ],
      pieces: undefined,
    }).bonds;
    expect(sum(bonds.map((bond) => bond.area))).toBeCloseTo(sum(plain.map((bond) => bond.area)), 5);
  });

  test('boxes welded face to face keep the walls between them, at no volume', () => {
    const boxes = range(8).map((corner) => box(1, 1, 1, [corner & 1, (corner >> 1) & 1, corner >> 2]));
    expect(broken(together(...boxes)).volume).toBeCloseTo(8, 4);
  });
});

describe('sheets', () => {
  test.each([
    ['a sheet', sheet()],
    ['a sheet with two sides', twoSided(sheet())],
  ])('%s is thickened behind its front', (_, mesh) => {
    const { volume, pieces, repairs } = broken(mesh, { repair: { thickness: 0.01 } });
    expect(volume / 0.02).toBeCloseTo(1, 2);
    expect(repairs.sheetsThickened).toBe(1);
    expect(pieces).toHaveLength(12);
    expect(sum(pieces.map((piece) => areaOf(piece, (material) => material === 0)))).toBeLessThan(4.1);
    expect(Math.abs(look(pieces, [0.1, 0.1, 1], [0, 0, -1]).distance - 1.005)).toBeCloseTo(0.005, 5);
  });

  test('a single triangle breaks', () => {
    expect(broken({ positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0) }).pieces.length).toBeGreaterThan(6);
  });

  test('a sheet does not come through another that is close behind it', () => {
    const { pieces } = broken(together(sheet(), insideOut(sheet([0, 0, -0.008]))), { pieces: 1 });
    expect(look(pieces, [0.1, 0.1, -1], [0, 0, 1]).distance).toBeCloseTo(0.992, 5);
  });

  test('a fin on a box leaves the box solid', () => {
    const fin = fromGeometry(new THREE.PlaneGeometry(1, 1).translate(0, 1, 0.5));
    expect(broken(together(box(), fin))).toMatchObject({
      volume: expect.closeTo(1.014, 2),
      repairs: { sheetsThickened: 1 },
    });
  });

  const profile = [
    [0, 0],
    [0.04, 0],
    [0.04, 0.18],
    [0.012, 0.24],
    [0.012, 0.3],
  ].map((point) => new THREE.Vector2(...point));
  const bottle = asExported(new THREE.LatheGeometry(profile, 24));

  test('a bottle of one sheet stays hollow', () => {
    const { pieces } = broken(bottle, { pieces: 1 });
    expect(look(pieces, [0.001, 1, 0.002], [0, -1, 0]).distance).toBeGreaterThan(0.99);
  });

  test('the options overrule the choice', () => {
    expect(
      look(broken(bottle, { pieces: 1, repair: { open: 'fill' } }).pieces, [0.001, 1, 0.002], [0, -1, 0]).distance,
    ).toBeCloseTo(0.7, 5);
    const crate = without(box(), (index) => index >> 1 === 3);
    const repair = { open: 'thicken', thickness: 0.01 };
    expect(broken(crate, { repair }).volume).toBeCloseTo(1 - 0.98 * 0.98 * 0.99, 2);
    expect(
      sum(
        Object.values(slice(crate, { normal: [1, 0, 0], point: [0, 0, 0] }, { repair }))
          .flat()
          .map(volumeOf),
      ),
    ).toBeLessThan(0.06);
  });
});

describe('many shells', () => {
  const bolts = range(400).map((index) =>
    box(0.02, 0.02, 0.02, [
      0.045 * (index % 20) - 0.43,
      0.045 * Math.floor(index / 20) - 0.43,
      0.505 + 0.008 * (index % 2),
    ]),
  );

  test('bolts stay with the piece that they sit on, or hover over', () => {
    const { pieces, repairs } = broken(together(box(), ...bolts));
    expect([pieces.length, repairs.shells]).toEqual([12, 401]);
    for (const piece of pieces)
      expect(new THREE.Box3().setFromArray(piece.positions).getSize(new THREE.Vector3()).length()).toBeLessThan(1.5);
  });

  test('a cloud of loose shells gives at most four times the pieces asked for', () => {
    expect(broken(together(...bolts), { pieces: 5 }).pieces.length).toBeLessThanOrEqual(20);
  });

  test('shells that overlap are merged, unless told not to', () => {
    const cross = together(box(2, 0.5, 0.5), box(0.4, 2, 0.4));
    const sites = [
      [0, 0, -1],
      [0, 0, 1],
    ];
    expect(broken(cross, { sites, pieces: undefined }).pieces).toHaveLength(2);
    expect(broken(cross, { sites, pieces: undefined, repair: { merge: false } }).pieces).toHaveLength(4);
  });
});

test.each([1e-3, 1e3])('a broken mesh scaled by %f is repaired as at full size', (scale) => {
  const mesh = together(
    without(box(), (index) => index < 2),
    sheet([0, 0, 1]),
  );
  const scaled = broken({ ...mesh, positions: mesh.positions.map((value) => value * scale) });
  expect(scaled.volume / scale ** 3).toBeCloseTo(broken(mesh).volume, 4);
});
