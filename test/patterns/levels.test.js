import { assemble, fracture } from 'spall';
import { Vector3 } from 'three';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sum } from '../support/measure.js';
import { createScene, failure } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { boxOf, expectBondsCoverCuts, expectWhole, SHAPES } from './checks.js';

const countsByDepth = ({ chunks }) => {
  const counts = [];
  for (const { depth } of chunks) counts[depth] = (counts[depth] ?? 0) + 1;
  return counts;
};
const noisy = { slices: [1, 1, 1], linearNoise: 0.5, angularNoise: 0.3 };

test.each([
  [{ levels: [{ slices: [1, 1, 1] }, { slices: [2, 0, 0] }, { slices: [0, 0, 1] }] }, [8, 24, 48]],
  [{ pieces: 5, levels: [{ slices: [1, 0, 0] }] }, [5, 10]],
  [{ pieces: 1, levels: [{ pieces: 4 }] }, [1, 4]],
  [
    {
      sites: [
        [-0.2, 0, 0],
        [0.2, 0, 0],
      ],
      levels: [{ slices: [0, 1, 1] }],
    },
    [2, 8],
  ],
  [
    {
      slices: [1, 0, 0],
      levels: [
        { pattern: 'radial', pieces: 9 },
        { pattern: 'splinters', pieces: 2 },
      ],
    },
    [2, 18, 36],
  ],
  [{ levels: [{ slices: [1, 0, 0] }, { slices: [0, 0, 0] }, { slices: [0, 1, 0] }] }, [2, 4]],
  [{ pieces: 3, levels: [] }, [3]],
])('%j makes a tree of %j chunks', (options, counts) => {
  const asset = fracture(box(), options);
  expect(countsByDepth(asset)).toEqual(counts);
  expect(asset.leaves).toHaveLength(counts.at(-1));
  const seen = new Map([[null, -1]]);
  for (const { id, parent, depth } of asset.chunks) {
    expect(depth).toBe(seen.get(parent) + 1);
    expect(id).toMatch(parent === null ? /^\d+$/ : new RegExp(`^${parent}/\\d+$`));
    seen.set(id, depth);
  }
  expect(seen.size).toBe(sum(counts) + 1);
  expectWhole(asset, box());
  expectBondsCoverCuts(asset);
});

describe.each(SHAPES)('on a %s', (_, mesh) => {
  test.each([
    ['noisy slices twice', { levels: [noisy, noisy] }],
    ['Voronoi three times', { pieces: 4, levels: [{ pieces: 3 }, { pieces: 3 }] }],
  ])('%s add up, with bonds across parents', (_, options) => {
    const asset = fracture(mesh, { ...options, seed: 1 });
    expectWhole(asset, mesh);
    expectBondsCoverCuts(asset);
  });
});

test('bonds are the faces that boxes share, whoever their parents are', () => {
  const level = { slices: [1, 1, 1], linearNoise: 0.7 };
  const { leaves, bonds } = fracture(box(), { levels: [level, level] });
  const expected = [];
  for (const [index, a] of leaves.entries()) {
    for (const b of leaves.slice(index + 1)) {
      const joint = boxOf(a).intersect(boxOf(b));
      const [, width, height] = joint
        .getSize(new Vector3())
        .toArray()
        .sort((a, b) => a - b);
      if (width > 0) expected.push({ a: a.id, b: b.id, area: expect.closeTo(width * height, 6) });
    }
  }
  expect(bonds.map(({ a, b, area }) => ({ a, b, area }))).toEqual(expected);
});

test('a level changes nothing above it', () => {
  const roots = (options) => fracture(box(), { pieces: 6, seed: 4, ...options }).chunks.slice(0, 6);
  expect(roots({ levels: [noisy] }).map((chunk) => chunk.mesh)).toEqual(roots({}).map((chunk) => chunk.mesh));
});

describe("after an artist's parts", () => {
  const parts = [
    { id: 'left', mesh: box(1, 1, 1, [-0.5, 0, 0]), density: 100 },
    { id: 'right', mesh: box(1, 1, 1, [0.5, 0, 0]), density: 300 },
  ];
  const levels = [{ slices: [0, 1, 0] }];

  test('levels cut each part, and bond the leaves', () => {
    const { chunks, bonds } = assemble(parts, { levels });
    expect(chunks.map((chunk) => chunk.id)).toEqual(['left', 'right', 'left/0', 'left/1', 'right/0', 'right/1']);
    expect(bonds.map(({ a, b, area }) => [a, b, area])).toEqual([
      ['left/0', 'left/1', expect.closeTo(1)],
      ['left/0', 'right/0', expect.closeTo(0.5)],
      ['left/1', 'right/1', expect.closeTo(0.5)],
      ['right/0', 'right/1', expect.closeTo(1)],
    ]);
  });

  test("leaves keep their part's density", () => {
    const scene = createScene(undefined, { gravity: 0 });
    const entity = scene.destruction.spawn(assemble(parts, { levels }));
    scene.run(1);
    expect(scene.massOf(entity)).toBeCloseTo(400, 2);
  });

  test("a part may not have a child's ID", () => {
    const clash = [parts[0], { ...parts[1], id: 'left/1' }];
    expect(failure(() => assemble(clash, { levels }))).toMatch(/part\/duplicate.*"left\/1"/);
  });
});

describe('many chunks', () => {
  function warnings() {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    return warn.mock.calls;
  }

  test('past 1,000 there is one warning, with an estimate', () => {
    const calls = warnings();
    fracture(box(), { slices: [9, 9, 9] });
    expect(calls).toEqual([]);
    const asset = fracture(box(), { levels: [{}, {}, {}, { slices: [1, 0, 0] }] });
    expect(asset.chunks).toHaveLength(8 + 64 + 512 + 1024);
    expect(calls).toEqual([[expect.stringContaining('about 1608 chunks')]]);
  });

  test('past the limit there is an error, before the mesh is even read', () => {
    const calls = warnings();
    expect(failure(() => fracture(null, { levels: [{}, {}, {}, {}, {}] }))).toMatch(/limit\/exceeded.*32768.*20000/);
    expect(calls).toEqual([]);
  });
});
