import { fracture } from 'spall';
import { ConeGeometry } from 'three';
import { expect, test } from 'vitest';
import '../support/scene.js';
import { box, fromGeometry } from '../support/shapes.js';
import { boxOf, expectWhole, sizeOf } from './checks.js';

const SEEDS = Array.from({ length: 60 }, (_, seed) => seed);
const rising = (values) => values.toSorted((a, b) => a - b);

test.each([[{ pattern: 'slices' }], [{ levels: [{}] }], [{ pattern: 'slices', levels: [{ slices: [1, 1, 1] }] }]])(
  '%j puts one plane through the middle of each axis',
  (options) => {
    const { chunks, bonds } = fracture(box(2, 4, 6), options);
    expect(chunks.map((chunk) => [chunk.depth, sizeOf(chunk).toArray()])).toEqual(new Array(8).fill([0, [1, 2, 3]]));
    expect(rising(bonds.map((bond) => Math.round(1e6 * bond.area) / 1e6))).toEqual([
      2, 2, 2, 2, 3, 3, 3, 3, 6, 6, 6, 6,
    ]);
  },
);

test.each([[[3, 0, 1]], [[0, 4, 0]], [[2, 2, 2]], [[0, 0, 0]]])('%j planes divide the bounds evenly', (slices) => {
  const { leaves } = fracture(box(4, 5, 6, [1, 2, 3]), { levels: [{ slices }] });
  expect(leaves).toHaveLength((slices[0] + 1) * (slices[1] + 1) * (slices[2] + 1));
  for (const leaf of leaves) {
    for (const [axis, length] of sizeOf(leaf).toArray().entries())
      expect(length).toBeCloseTo((4 + axis) / (slices[axis] + 1), 5);
  }
});

test.each([0.5, 1])(
  'linear noise of %f shifts a plane up to that much of the way to the edge of its share',
  (noise) => {
    const places = [[], [], []];
    for (const seed of SEEDS) {
      const { bonds } = fracture(box(1, 1, 1, [0.5, 0, 0]), {
        seed,
        levels: [{ slices: [3, 0, 0], linearNoise: noise }],
      });
      for (const bond of bonds) expect(Math.abs(bond.normal.x)).toBeCloseTo(1, 9);
      if (bonds.length === 3)
        for (const [plane, x] of rising(bonds.map((bond) => bond.centroid.x)).entries()) places[plane].push(x);
    }
    for (const [plane, xs] of places.entries()) {
      const even = (plane + 1) / 4;
      const [down, up] = [
        (even - Math.min(...xs)) / (even - plane / 3),
        (Math.max(...xs) - even) / ((plane + 1) / 3 - even),
      ];
      for (const share of [down, up]) {
        expect(share).toBeLessThanOrEqual(noise + 1e-5);
        expect(share).toBeGreaterThan(0.8 * noise);
      }
    }
  },
);

test('angular noise is the most that a normal tilts', () => {
  const bondOf = (seed) => fracture(box(1, 4, 1), { seed, slices: [0, 1, 0], angularNoise: 0.4 }).bonds[0];
  const tilts = SEEDS.map((seed) => Math.acos(Math.abs(bondOf(seed).normal.y)));
  expect(Math.max(...tilts)).toBeLessThanOrEqual(0.4 + 1e-6);
  expect(Math.max(...tilts)).toBeGreaterThan(0.37);
  expect(Math.min(...tilts)).toBeLessThan(0.15);
});

test('planes that cross each other give no more pieces than cells', () => {
  for (const seed of SEEDS.slice(0, 10)) {
    const asset = fracture(box(), { seed, slices: [4, 2, 0], linearNoise: 1, angularNoise: 1.5 });
    expect(asset.leaves.length).toBeLessThanOrEqual(5 * 3);
    for (const leaf of asset.leaves) expect(leaf.volume).toBeGreaterThan(0.05 / 15);
    expectWhole(asset, box());
  }
});

test('a cut that would leave a tiny piece is not made', () => {
  // The top tenth of a cone holds a thousandth of it, and the top fifth 8 in a thousand. The bar is 5.
  const cone = fromGeometry(new ConeGeometry(0.5, 1, 16).translate(0, 0.5, 0));
  const asset = fracture(cone, { slices: [0, 9, 0] });
  expect(asset.leaves.map((leaf) => Math.round(10 * boxOf(leaf).max.y))).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 10]);
  expectWhole(asset, cone);
});
