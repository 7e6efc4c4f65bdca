import { fracture, SpallError, slice } from 'spall';
import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { failure } from '../support/scene.js';
import { box } from '../support/shapes.js';

const PLANE = { normal: [0, 1, 0], point: [0, 0, 0] };
const HASH = fracture(box()).hash;

const changed = (change) => {
  const mesh = box();
  change(mesh);
  return mesh;
};

test.each(
  [
    [changed((mesh) => mesh.positions.fill(Number.NaN, 7, 8)), 'mesh/not-finite: positions[7] is NaN'],
    [changed((mesh) => mesh.positions.fill(-Infinity, 2, 3)), 'mesh/not-finite: positions[2]'],
    [changed((mesh) => mesh.positions.fill(1e20, 2, 3)), 'limit/exceeded: Past the limit for a coordinate'],
    [changed((mesh) => mesh.attributes.uv.array.fill(Number.NaN, 5, 6)), 'mesh/not-finite: attributes.uv[5]'],
    [
      changed((mesh) => mesh.indices.fill(900, 4, 5)),
      'mesh/index-out-of-range: indices[4] is 900, but the mesh has 24 vertices.',
    ],
    [
      { ...box(), attributes: { uv: { array: new Float32Array(10), itemSize: 2 } } },
      'mesh/attribute-length: The attribute "uv" has 10 numbers',
    ],
    [
      { ...box(), attributes: { uv: { array: [0, 0], itemSize: 2 } } },
      'mesh/malformed: attributes.uv.array must be a Float32Array',
    ],
    [
      { ...box(), attributes: { uv: { array: new Float32Array(0), itemSize: 0 } } },
      'options/invalid: attributes.uv.itemSize',
    ],
    [{ ...box(), groups: [{ start: 30, count: 9, materialIndex: 0 }] }, 'mesh/group-out-of-range: groups[0]'],
    [
      { ...box(), groups: [{ start: 1, count: 3, materialIndex: 0 }] },
      'mesh/malformed: groups[0] starts or ends inside',
    ],
    [
      { ...box(), groups: [{ start: 0, count: 3, materialIndex: 1e6 }] },
      'limit/exceeded: Past the limit for a material index',
    ],
    [{ ...box(), groups: [null] }, 'options/invalid: groups[0].start'],
    [{ positions: new Float32Array(0) }, 'mesh/empty'],
    [{ positions: new Float32Array(9) }, 'mesh/empty'],
    [{ positions: Float32Array.of(0, 0, 0, 1, 0, 0, 2, 0, 0) }, 'mesh/no-volume'],
    [{ positions: new Float32Array(10) }, 'mesh/malformed: positions has 10 numbers'],
    [{ positions: new Float32Array(12) }, 'mesh/malformed: The mesh has no indices'],
    [{ positions: [0, 0, 0] }, 'mesh/malformed: positions must be a Float32Array'],
    [{ ...box(), indices: new Uint16Array(3 * 4_000_001) }, 'limit/exceeded: The mesh has 4000001 triangles'],
    [new BoxGeometry(), 'mesh/malformed: This is a three.js object'],
    [undefined, 'mesh/malformed: A mesh must be an object'],
  ].map(([mesh, message]) => [message, mesh]),
)('a bad mesh gets "%s", and the module keeps working', (message, mesh) => {
  expect(failure(() => fracture(mesh))).toContain(message);
  expect(failure(() => slice(mesh, PLANE))).toContain(message);
  expect(fracture(box()).hash).toBe(HASH);
});

test.each([
  [{ pieces: 0 }, /options\/invalid: pieces .* at least 1 .* it is 0/],
  [{ pieces: 1e9 }, /pieces .* at most 20000/],
  [{ pieces: 2.5 }, /pieces must be a whole number/],
  [{ pieces: '8' }, /it is "8"/],
  [{ peices: 8 }, /options\/unknown: fracture\(\) has no option "peices". Did you mean "pieces"\?/],
  [{ seed: Number.NaN }, /seed must be a finite number/],
  [{ sites: [] }, /sites must be/],
  [{ sites: [[0, Number.NaN, 0]] }, /sites\[0\].y must be a finite number/],
  [{ sites: [[0, 0]] }, /sites\[0\] must be/],
  [{ pattern: 'vornoi' }, /Did you mean "voronoi"/],
  [{ repair: { open: 'filled' } }, /Did you mean "fill"/],
  [{ repair: { thickness: 0 } }, /repair.thickness/],
  [null, /options of fracture\(\) must be an object/],
])('the options %j are refused', (options, message) => {
  expect(failure(() => fracture(box(), options))).toMatch(message);
});

test('a plane needs a normal and a point', () => {
  expect(failure(() => slice(box(), { ...PLANE, normal: [0, 0, 0] }))).toMatch(/"normal" must be finite and not zero/);
  expect(failure(() => slice(box(), { normal: [0, 1, 0] }))).toMatch(/plane.point must be/);
});

test('sites far outside the mesh are harmless', () => {
  expect(
    fracture(box(), {
      sites: [
        [1e8, 0, 0],
        [0.2, 0, 0],
        [-0.2, 0, 0],
      ],
    }).leaves,
  ).toHaveLength(2);
  expect(
    fracture(box(), {
      sites: [
        [1e4, 0, 0],
        [-1e4, 0, 0],
      ],
    }).leaves.map((leaf) => leaf.volume),
  ).toEqual([expect.closeTo(0.5, 4), expect.closeTo(0.5, 4)]);
});

test('an asset cannot be used after it is disposed, and may be disposed twice', () => {
  const asset = fracture(box());
  const [chunk] = asset.chunks;
  asset.dispose();
  asset.dispose();
  for (const read of [() => asset.chunks, () => asset.bonds, () => asset.hash, () => chunk.mesh, () => chunk.hulls]) {
    expect(failure(read)).toBe('use/disposed: This asset has been disposed.');
  }
});

test('an error prints with its code', () => {
  const error = new SpallError('mesh/empty', 'Nothing there.');
  expect(String(error)).toBe('SpallError [mesh/empty]: Nothing there.');
  expect(error.stack).toMatch(/^SpallError \[mesh\/empty\]: Nothing there./);
});
