import { assemble, fracture, loadAsset } from 'spall';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { deepestOverlap, fitOf, isGoodFit } from '../support/hulls.js';
import { loadMesh, MODELS } from '../support/models.js';
import { range, seeded } from '../support/random.js';
import '../support/scene.js';
import { box, fromGeometry, knot, sphere, together, torus, vase } from '../support/shapes.js';

const goodShare = (chunks, lines) => chunks.filter((chunk) => isGoodFit(fitOf(chunk, lines))).length / chunks.length;
const whole = (mesh) => assemble([{ id: 'whole', mesh }]).leaves[0];

/** Sticks at all angles, through each other. */
function heap(count, seed) {
  const random = seeded(seed);
  const stick = () => {
    const geometry = new THREE.BoxGeometry(0.8, 0.06, 0.1).rotateY(7 * random()).rotateZ(7 * random());
    return fromGeometry(geometry.translate(0.6 * random(), 0.6 * random(), 0.6 * random()));
  };
  return range(count).map(stick);
}

describe('fit', () => {
  test.each([
    ['sphere', sphere],
    ['torus', torus],
    ['knot', knot],
    ['vase', vase],
    ['vase with a 2 mm wall', () => vase(0.002)],
    ['heap of sticks', () => together(...heap(30, 1))],
  ])('the hulls of a %s hold its chunks, with little air', (_, shape) => {
    const { leaves } = fracture(shape(), { pieces: 24 });
    expect(goodShare(leaves)).toBeGreaterThanOrEqual(0.9);
    expect(deepestOverlap(leaves)).toBeLessThan(1e-4);
  });

  test('a convex chunk has one hull, which is the chunk', () => {
    for (const chunk of fracture(box(), { pieces: 24 }).leaves) {
      expect(chunk.hulls).toHaveLength(1);
      expect(fitOf(chunk).growth).toBeCloseTo(1, 3);
    }
  });

  test('an L takes two hulls, and a table about one for its top and each leg', () => {
    const outline = new THREE.Shape(
      [0, 0, 1, 0, 1, 0.1, 0.1, 0.1, 0.1, 1, 0, 1].flatMap((x, at, all) =>
        at % 2 ? [] : new THREE.Vector2(x, all[at + 1]),
      ),
    );
    expect(whole(fromGeometry(new THREE.ExtrudeGeometry(outline, { bevelEnabled: false }))).hulls).toHaveLength(2);
    const legs = range(4).map((leg) => box(0.08, 0.7, 0.08, [(leg % 2) - 0.5, -0.37, (leg >> 1) - 0.5]));
    const table = whole(together(box(1.2, 0.05, 1.2), ...legs));
    expect(table.hulls.length).toBeLessThanOrEqual(6);
    expect(fitOf(table)).toMatchObject({ held: expect.closeTo(1, 2), growth: expect.closeTo(1, 1) });
  });

  test.each([0, 0.6])('parents have hulls too, with a roughness of %f', (roughness) => {
    const levels = [{ slices: [1, 1, 1] }, { slices: [1, 1, 0] }];
    const { chunks, leaves } = fracture(torus(), { pattern: 'slices', levels, roughness });
    const parents = chunks.filter((chunk) => !leaves.includes(chunk));
    expect(parents.length).toBeGreaterThan(4);
    for (const parent of parents) expect(fitOf(parent)).toSatisfy(({ held, growth }) => held > 0.9 && growth <= 1.5);
    const [first, ...others] = parents;
    const broken = leaves.filter((leaf) => leaf.parent === first.id);
    expect(deepestOverlap([...others, ...broken])).toBeLessThan(1e-4);
  });

  test('the order in which chunks are asked for changes nothing, and nor does a file', () => {
    const make = () => assemble(heap(12, 2).map((mesh, index) => ({ id: String(index), mesh })));
    const forward = make().leaves.map((chunk) => chunk.hulls);
    const backward = make()
      .leaves.toReversed()
      .map((chunk) => chunk.hulls);
    expect(backward.reverse()).toEqual(forward);
    expect(loadAsset(make().toBytes()).leaves.map((chunk) => chunk.hulls)).toEqual(forward);
  });
});

describe('overlaps', () => {
  test('a peg through a wall takes only its own room from the wall', () => {
    const parts = [
      { id: 'wall', mesh: box(2, 2, 0.2) },
      { id: 'peg', mesh: box(0.1, 0.1, 1, [0.2, 0.1, 0]) },
    ];
    const { leaves } = assemble(parts);
    expect(deepestOverlap(leaves)).toBeLessThan(1e-5);
    expect(fitOf(leaves[0], 2000).held).toBeGreaterThan(0.95);
    expect(fitOf(leaves[1], 2000).held).toBeGreaterThan(0.75);
  });

  test.each(range(4))('sticks through each other all keep a hull, clear of the rest (seed %i)', (seed) => {
    const { leaves } = assemble(heap(15, seed).map((mesh, index) => ({ id: String(index), mesh })));
    expect(deepestOverlap(leaves)).toBeLessThan(1e-4);
    for (const chunk of leaves) expect(fitOf(chunk).held).toBeGreaterThan(0.6);
  });

  test('rough faces give hulls that do not overlap', () => {
    const { leaves } = fracture(box(), { pieces: 12, roughness: 0.6 });
    expect(deepestOverlap(leaves)).toBeLessThan(1e-4);
    // The tips of the bumps are trimmed off.
    for (const chunk of leaves) expect(fitOf(chunk).held).toBeGreaterThan(0.9);
  });

  test('two copies of one part share its room', () => {
    const { leaves } = assemble(['a', 'b'].map((id) => ({ id, mesh: box() })));
    expect(deepestOverlap(leaves)).toBeLessThan(1e-5);
    for (const chunk of leaves) expect(fitOf(chunk).growth).toBeCloseTo(0.5, 0.5);
  });
});

test.skipIf(MODELS.length === 0)(
  'nine chunks in ten of the real models are fitted well',
  { timeout: 300_000 },
  async () => {
    const fits = [];
    for (const name of MODELS) {
      const asset = fracture(await loadMesh(name), { pieces: 24 });
      expect(
        asset.leaves.every((chunk) => chunk.hulls.length > 0),
        name,
      ).toBe(true);
      fits.push(...asset.leaves.filter((_, index) => index % 4 === 0).map((chunk) => fitOf(chunk, 40)));
      asset.dispose();
    }
    const solid = fits.filter((fit) => !fit.isSheet);
    expect(solid.filter(isGoodFit).length / solid.length).toBeGreaterThanOrEqual(0.9);
  },
);

test("moving one chunk's arrays to another thread leaves every other chunk's as they were", () => {
  const [asset, twin] = [0, 1].map(() => fracture(sphere(), { pieces: 80 }));
  const arraysOf = ({ mesh, hulls }) => [mesh.positions, ...hulls];
  for (const [index, chunk] of asset.leaves.entries()) {
    expect(arraysOf(chunk)).toEqual(arraysOf(twin.leaves[index]));
    expect(chunk.hulls[0].length).toBeGreaterThanOrEqual(12);
    const transfer = arraysOf(chunk).map(({ buffer }) => buffer);
    arraysOf(asset.leaves[index + 1] ?? twin.leaves[0]);
    structuredClone(transfer, { transfer });
  }
});
