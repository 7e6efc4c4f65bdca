import { assemble, fracture } from 'spall';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { isClosed, sum } from '../support/measure.js';
import { failure, vector } from '../support/scene.js';
import { box, fromGeometry, insideOut, knot, sphere, vase } from '../support/shapes.js';

const named = (meshes) => meshes.map((mesh, index) => ({ id: String(index), mesh }));
const bondsOf = (meshes, options) => assemble(named(meshes), options).bonds;
const closeTo = ([x, y, z], digits = 4) => ({
  x: expect.closeTo(x, digits),
  y: expect.closeTo(y, digits),
  z: expect.closeTo(z, digits),
});

describe('bonds', () => {
  test.each([0, 0.004, -0.004])('faces %f apart give the area that they share', (gap) => {
    const [bond, ...rest] = bondsOf([box(), box(1, 1, 1, [1 + gap, 0.25, 0.5])]);
    expect(rest).toEqual([]);
    expect(bond).toMatchObject({ a: '0', b: '1', normal: closeTo([1, 0, 0]) });
    expect(bond.area).toBeCloseTo(0.75 * 0.5, 5);
    expect(bond.centroid).toEqual(closeTo([0.5 + gap / 2, 0.125, 0.25]));
  });

  test('the gap decides how far apart faces may be', () => {
    const apart = [box(), box(1, 1, 1, [1.05, 0, 0])];
    expect(bondsOf(apart)).toEqual([]);
    expect(bondsOf(apart, { gap: 0.06 })[0].area).toBeCloseTo(1, 5);
    expect(bondsOf([box(), box(1, 1, 1, [1.001, 0, 0])], { gap: 0 })).toEqual([]);
  });

  test.each([1, 0.999, 1.001])('an edge or a corner at %f is no bond', (at) => {
    expect(bondsOf([box(), box(1, 1, 1, [at, at, 0])])).toEqual([]);
    expect(bondsOf([box(), box(1, 1, 1, [at, at, at])])).toEqual([]);
    const onEdge = new THREE.BoxGeometry().rotateZ(Math.PI / 4).translate(0, at - 0.5 + Math.SQRT1_2, 0);
    expect(bondsOf([box(), fromGeometry(onEdge)])).toEqual([]);
  });

  test('plates thinner than the gap count their shared face once', () => {
    const [bond] = bondsOf([box(1, 0.002, 1), box(1, 0.002, 1, [0, 0.002, 0])]);
    expect(bond).toMatchObject({ area: expect.closeTo(1, 5), normal: closeTo([0, 1, 0]) });
  });

  test('parts that sink into each other are bonded by the section between them', () => {
    const [deep] = bondsOf([box(), box(1, 1, 1, [0.7, 0, 0])]);
    expect(deep).toMatchObject({ area: expect.closeTo(1, 4), normal: closeTo([1, 0, 0]) });
    expect(deep.centroid).toEqual(closeTo([0.35, 0, 0]));

    const wedge = new THREE.BoxGeometry().rotateZ(Math.PI / 4).translate(0, 0.4 + Math.SQRT1_2, 0);
    const [slanted] = bondsOf([box(4, 1, 4), fromGeometry(wedge)]);
    expect(slanted.area / 0.2).toBeCloseTo(1, 0.5);
    expect(slanted.normal).toEqual(closeTo([0, 1, 0], 1));

    const [through] = bondsOf([box(2, 2, 0.2), box(0.3, 0.3, 3)]);
    expect(through.area).toBeCloseTo(0.09, 4);
    expect(bondsOf([box(2), sphere(0.2)])).toHaveLength(1);
  });

  test('a part in the hollow of another is not bonded to it', () => {
    expect(bondsOf([vase(), box(0.02, 0.02, 0.02, [0, 0.1, 0])])).toEqual([]);
  });

  test.each([
    ['cube', box],
    ['vase', vase],
    ['knot', knot],
  ])('the pieces of a %s get the bonds that the cut gave them', (_, shape) => {
    const cut = fracture(shape(), { pieces: 30, seed: 2 });
    const parts = cut.leaves.map(({ id, mesh }) => ({ id, mesh }));
    const found = new Map(assemble(parts, { gap: 0 }).bonds.map((bond) => [`${bond.a} ${bond.b}`, bond]));
    const mean = sum(cut.bonds.map((bond) => bond.area)) / cut.bonds.length;
    for (const bond of cut.bonds.filter(({ area }) => area > 1e-3 * mean)) {
      const match = found.get(`${bond.a} ${bond.b}`);
      expect(match.area / bond.area).toBeCloseTo(1, 2);
      expect(vector(match.centroid).distanceTo(bond.centroid)).toBeLessThan(1e-3);
      expect(vector(match.normal).dot(bond.normal)).toBeGreaterThan(0.999);
    }
    expect(found.size).toBeLessThanOrEqual(cut.bonds.length);
  });

  test('a block of 10,000 bricks has a bond for each inner face', () => {
    const [bricks, { positions, indices }] = [[], box()];
    for (let index = 0; index < 10_000; index++) {
      const at = [index % 25, Math.floor(index / 25) % 20, Math.floor(index / 500)];
      bricks.push({ indices, positions: positions.map((value, slot) => (value + at[slot % 3]) * 0.1) });
    }
    expect(bondsOf(bricks)).toHaveLength(24 * 20 * 20 + 2 * 25 * 19 * 20);
  }, 60_000);
});

describe('parts', () => {
  test('IDs are kept as given', () => {
    const ids = ['__proto__', 'constructor', 'étage 2 🧱', '0'];
    const asset = assemble(ids.map((id, index) => ({ id, mesh: box(1, 1, 1, [index, 0, 0]) })));
    expect(asset.leaves.map((leaf) => leaf.id)).toEqual(ids);
    expect(asset.bonds.map(({ a, b }) => [a, b])).toEqual(ids.slice(1).map((id, index) => [ids[index], id]));
  });

  test('each part gets the attributes that any has', () => {
    const colored = box();
    colored.attributes.color = { array: new Float32Array(24 * 4).fill(0.5), itemSize: 4 };
    const { positions, indices } = box(1, 1, 1, [1, 0, 0]);
    const [first, bare] = assemble(named([colored, { positions, indices }])).leaves.map((leaf) => leaf.mesh);
    expect(Object.keys(bare.attributes)).toEqual(['color', 'normal', 'uv']);
    expect(new Set(first.attributes.color.array)).toEqual(new Set([0.5]));
    expect(new Set(bare.attributes.color.array)).toEqual(new Set([1]));
    const outward = bare.attributes.normal.array.map((n, at) => n * (bare.positions[at] - (at % 3 === 0 ? 1 : 0)));
    expect(sum(outward)).toBeCloseTo((0.5 * outward.length) / 3, 5);
    expect(isClosed(bare)).toBe(true);
  });

  test('an inside-out part is turned, and the interior comes after every material', () => {
    const sided = fromGeometry(new THREE.BoxGeometry().translate(1, 0, 0), { groups: true });
    const asset = assemble(named([insideOut(box()), sided]));
    expect(asset.leaves[0].volume).toBeCloseTo(1, 6);
    expect(asset.bonds).toHaveLength(1);
    expect(asset.interiorMaterialIndex).toBe(6);
  });

  test('a part may bring its own collider', () => {
    const collider = [box(0.5), box(0.25, 0.25, 0.25, [0, 0.375, 0]).positions];
    const { hulls } = assemble([{ id: 'ball', mesh: sphere(), collider }]).leaves[0];
    expect(hulls.map((points) => [points.length / 3, Math.max(...points)])).toEqual([
      [8, 0.25],
      [8, 0.5],
    ]);
  });

  const part = (more) => ({ id: 'a', mesh: box(), ...more });
  test.each([
    [[], /options\/invalid: parts must be/],
    [[null], /options\/invalid: .*parts\[0\]/],
    [[part(), part()], /part\/duplicate-id: parts\[1\] has the ID "a"/],
    [[part({ id: '' })], /options\/invalid: parts\[0\]\.id/],
    [[part({ id: 'a\0b' })], /options\/invalid: parts\[0\]\.id/],
    [[part({ id: '\ud800' })], /options\/invalid: parts\[0\]\.id/],
    [[part({ id: 3 })], /options\/invalid: parts\[0\]\.id/],
    [[part({ densty: 3 })], /options\/unknown: .*"density"/],
    [[part({ density: 0 })], /options\/invalid: Part "a": density/],
    [[part({ collider: 'box' })], /options\/invalid: Part "a": collider/],
    [[part({ collider: new Float32Array(12) })], /options\/invalid: Part "a": "collider"/],
    [[part({ collider: box().positions.fill(Number.NaN, 3, 4) })], /options\/invalid: Part "a": "collider"/],
    [[part(), { id: 'b', mesh: { positions: new Float32Array(9).fill(Number.NaN) } }], /mesh\/not-finite: Part "b"/],
    [[part(), { id: 'b', mesh: { positions: box().positions, indices: Uint32Array.of(0, 1, 99) } }], /out-of-range/],
  ])('bad parts are refused by name (%#)', (parts, message) => {
    expect(failure(() => assemble(parts))).toMatch(message);
    expect(assemble([part()]).leaves).toHaveLength(1);
  });
});
