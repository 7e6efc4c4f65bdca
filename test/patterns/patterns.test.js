import { fracture } from 'spall';
import { BoxGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { areaVector, sum, trianglesOf } from '../support/measure.js';
import { failure, vector } from '../support/scene.js';
import { box, fromGeometry } from '../support/shapes.js';
import { expectBondsCoverCuts, expectWhole, SHAPES, sizeOf } from './checks.js';

const PATTERNS = [
  ['even', {}],
  ['clustered', { center: [0.1, 0.1, 0] }],
  ['splinters', { pattern: 'splinters' }],
  ['radial', { pattern: 'radial' }],
  ['slices', { pattern: 'slices' }],
  ['noisy slices', { pattern: 'slices', linearNoise: 0.6, angularNoise: 0.3 }],
];
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const partsOf = (asset) => asset.chunks.map(({ id, centroid }) => [id, centroid]);

describe.each(PATTERNS)('%s', (_, options) => {
  test.each(SHAPES)('cuts a %s into closed, bonded pieces that add up', (_, mesh) => {
    const asset = fracture(mesh, { ...options, pieces: 24, seed: 3 });
    expect(asset.leaves.length).toBeGreaterThanOrEqual(15);
    expect(asset.leaves.length).toBeLessThanOrEqual(4 * 24);
    expectWhole(asset, mesh);
    expectBondsCoverCuts(asset);
  });

  test.each([2, 3, 7, 24, 100, 500])('gives a box about %i pieces when asked to', (pieces) => {
    const { leaves } = fracture(box(2, 1, 0.5), { ...options, pieces });
    // Tilted planes that cross leave out the cells between them.
    expect(Math.abs(leaves.length - pieces)).toBeLessThanOrEqual(
      Math.round((options.angularNoise ? 0.3 : 0.1) * pieces),
    );
  });

  test.each(SHAPES)('leaves a %s as one chunk for pieces: 1', (_, mesh) => {
    const asset = fracture(mesh, { ...options, pieces: 1 });
    expect([asset.chunks.length, asset.bonds.length]).toEqual([1, 0]);
    expectWhole(asset, mesh);
  });

  test('gives the same parts for one seed', () => {
    const [first, again] = [5, 5].map((seed) => fracture(box(), { ...options, pieces: 12, seed }));
    expect([again.hash, partsOf(again)]).toEqual([first.hash, partsOf(first)]);
  });
});

test.each(PATTERNS.filter(([name]) => name !== 'slices'))('%s gives other parts for another seed', (_, options) => {
  expect(fracture(box(), { ...options, seed: 1 }).hash).not.toBe(fracture(box(), { ...options, seed: 2 }).hash);
});

describe('clustered cells', () => {
  const [wall, center] = [box(4, 3, 0.2), new Vector3(1, 0.5, 0.1)];

  test('grow with their distance from the center', () => {
    const leaves = fracture(wall, { pieces: 90, center }).leaves.toSorted(
      (a, b) => center.distanceTo(a.centroid) - center.distanceTo(b.centroid),
    );
    const [near, middle, far] = [0, 30, 60].map((at) => median(leaves.slice(at, at + 30).map((leaf) => leaf.volume)));
    expect(middle).toBeGreaterThan(1.5 * near);
    expect(far).toBeGreaterThan(1.5 * middle);
  });

  test.each([0.25, 0.5, 1])('are half within a radius of %f', (radius) => {
    const { leaves } = fracture(wall, { pieces: 100, center, radius });
    expect(median(leaves.map((leaf) => center.distanceTo(leaf.centroid))) / radius).toBeCloseTo(1.05, 0.4);
  });
});

describe('splinters', () => {
  /** How many times as long along `axis` as across it the middle piece is. */
  const slenderness = (asset, axis) =>
    median(asset.leaves.map((leaf) => sizeOf(leaf)[axis] / Math.sqrt(leaf.volume / sizeOf(leaf)[axis])));

  test.each([
    ['x', [2, 0.5, 0.5]],
    ['y', [0.5, 2, 0.5]],
    ['z', [0.5, 0.5, 2]],
  ])('run along %s where that is longest', (axis, size) => {
    expect(slenderness(fracture(box(...size), { pattern: 'splinters', pieces: 60 }), axis)).toBeGreaterThan(6);
  });

  test('follow the grain and the stretch that are given', () => {
    const cut = (stretch) => fracture(box(1.2, 1, 1), { pattern: 'splinters', pieces: 300, grain: [0, 0, 9], stretch });
    expect(slenderness(cut(5), 'z') / slenderness(cut(1), 'z')).toBeCloseTo(4.5, -0.5);
  });

  test('run along a plank that lies at a slant', () => {
    const plank = fromGeometry(new BoxGeometry(2, 0.2, 0.2).rotateZ(Math.PI / 4));
    const { bonds } = fracture(plank, { pattern: 'splinters' });
    const grain = new Vector3(1, 1, 0).normalize();
    const across = sum(bonds.map((bond) => bond.area * Math.abs(grain.dot(bond.normal))));
    expect(across / sum(bonds.map((bond) => bond.area))).toBeLessThan(0.15);
  });
});

describe('radial cracks', () => {
  test.each([
    ['x', [0.01, 1, 1]],
    ['y', [1, 0.01, 1]],
    ['z', [1, 1, 0.01]],
  ])('go straight through %s where that is thinnest', (axis, size) => {
    const asset = fracture(box(...size), { pattern: 'radial', pieces: 60 });
    for (const bond of asset.bonds) expect(Math.abs(bond.normal[axis])).toBeLessThan(1e-2);
  });

  test.each([[undefined], [[0.3, -0.2, 0]]])('are spokes and rings about the center %j', (given) => {
    const center = new Vector3(...(given ?? []));
    const { leaves, bonds } = fracture(box(2, 2, 0.01), { pattern: 'radial', spokes: 12, rings: 2, center: given });
    expect(leaves).toHaveLength(12 * 3);
    const outward = (bond) => Math.abs(vector(bond.centroid).sub(center).normalize().dot(bond.normal));
    const long = bonds.filter((bond) => bond.area > 1e-3 * 0.01);
    expect(long.filter((bond) => outward(bond) > 0.8)).toHaveLength(12 * 2);
    expect(long.filter((bond) => outward(bond) > 0.05 && outward(bond) <= 0.8)).toEqual([]);
    const touching = leaves.filter((leaf) =>
      trianglesOf(leaf.mesh).some(({ corners }) => corners[0].setZ(0).distanceTo(center) < 0.005),
    );
    expect(touching).toHaveLength(12);
    expect(Math.max(...touching.map((leaf) => leaf.volume))).toBeLessThan(0.04 / 36 / 5);
  });

  test('go along the axis that is given', () => {
    const asset = fracture(box(1, 1, 0.2), { pattern: 'radial', axis: [0, 2, 0] });
    const cuts = asset.leaves.flatMap((leaf) => trianglesOf(leaf.mesh).filter(({ material }) => material === 1));
    expect(sum(cuts.map(({ corners }) => Math.abs(areaVector(corners).y)))).toBeLessThan(1e-3);
  });

  test.each([[[0.5, 0.5, 0]], [[9, 0, 0]]])('honor pieces when the blow lands at %j', (center) => {
    const mesh = box(1, 1, 0.01);
    const asset = fracture(mesh, { pattern: 'radial', center, pieces: 30 });
    expect(asset.leaves).toHaveLength(30);
    expectWhole(asset, mesh);
  });
});

test.each([
  [{ pattern: 'radail' }, /options\/invalid.*Did you mean "radial"/],
  [{ grain: [1, 0, 0] }, /grain is for the pattern "splinters", not "voronoi"/],
  [{ pattern: 'radial', sites: [[0, 0, 0]] }, /sites is for the pattern "voronoi"/],
  [{ pattern: 'splinters', grain: [0, 0, 0] }, /"grain" must be finite and not zero/],
  [{ pattern: 'radial', axis: [0, 0, 0] }, /"axis" must be finite and not zero/],
  [{ pattern: 'radial', spokes: 2 }, /spokes must be/],
  [{ pattern: 'radial', spokes: 1e4, rings: 1e9 }, /limit\/exceeded/],
  [{ center: [1e12, 0, 0] }, /"center" must be within/],
  [{ radius: 1 }, /center must be given with radius/],
  [{ roughness: 2 }, /roughness must be/],
  [{ slices: [1, -1, 0] }, /slices.y must be/],
  [{ slices: [1, 1, 0.5] }, /slices.z must be a whole number/],
  [{ angularNoise: 30 }, /angularNoise must be/],
  [{ levels: {} }, /levels must be an array/],
  [{ levels: [{}, { linearNoise: 2 }] }, /levels\[1\].linearNoise must be/],
  [{ levels: [{ slice: [1, 1, 1] }] }, /options\/unknown: levels\[0\].*"slices"/],
  [{ levels: new Array(9).fill({ pieces: 1 }) }, /limit\/exceeded.*9 levels/],
])('fracture refuses %j', (options, message) => {
  expect(failure(() => fracture(box(), options))).toMatch(message);
});
