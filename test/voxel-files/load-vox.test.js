import { readFileSync } from 'node:fs';
import { loadVox } from 'spall/voxel';
import { Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { memoryBytes } from '../../ts/kernel/instance.ts';
import { range, seeded } from '../support/random.js';
import { failure } from '../support/scene.js';
import { ASSETS } from '../support/shared-assets.js';
import {
  chunk,
  file,
  group,
  ints,
  layer,
  material,
  model,
  ROTATIONS,
  shape,
  transform,
  voxelsOf,
} from './write-vox.js';

const DOT = model([1, 1, 1]);
const CORNER = [
  [0, 0, 0, 1],
  [2, 0, 0, 2],
  [0, 3, 0, 3],
  [0, 0, 4, 4],
];

/** The centers of an instance's voxels in the scene, by palette index. */
function centers({ models, instances }, index = 0) {
  const matrix = new Matrix4().fromArray(instances[index].transform);
  const center = (voxel) => new Vector3(...voxel).addScalar(0.5).applyMatrix4(matrix).toArray();
  return Object.fromEntries(voxelsOf(models[instances[index].model]).map((voxel) => [voxel[3], center(voxel)]));
}

describe.skipIf(!ASSETS)('real files', () => {
  const facts = ASSETS ? JSON.parse(readFileSync(`${ASSETS}/facts.json`, 'utf8')).vox : {};
  test.each(Object.entries(facts))('%s has its known counts', (name, known) => {
    const { models, instances } = loadVox(readFileSync(`${ASSETS}/vox/${name}`));
    const placed = (list) => list.reduce((sum, { model }) => sum + models[model].count, 0);
    expect(known).toMatchObject({
      sizes: models.map(({ size }) => [size.x, size.z, size.y]),
      voxelsPerModel: models.map(({ count }) => count),
      instances: instances.length,
      totalVoxelsPlaced: placed(instances),
      visibleVoxelsPlaced: placed(instances.filter(({ hidden }) => !hidden)),
      rotatedInstances: instances.filter(({ transform: t }) => t[0] + t[5] + t[10] !== 3).length,
    });
  });
});

test('Z up becomes Y up by a turn, and a lone model stands on the origin', () => {
  const scene = loadVox(file([model([3, 4, 5], CORNER)]));
  expect(scene.models[0].size).toEqual({ x: 3, y: 5, z: 4 });
  const { 1: origin, 2: right, 3: back, 4: up } = centers(scene);
  const arm = (point) => new Vector3(...point).sub(new Vector3(...origin));
  expect(arm(right).cross(arm(back)).dot(arm(up))).toBe(2 * 3 * 4);
  expect([origin, up]).toEqual([
    [-0.5, 0.5, 1.5],
    [-0.5, 4.5, 1.5],
  ]);
});

test('all 48 turns and mirrors, nested in groups, act about the pivot', () => {
  const apply = ({ rows }, point, shift) =>
    rows.map((row, i) => row.reduce((sum, m, j) => sum + m * point[j], shift[i]));
  expect(ROTATIONS).toHaveLength(48);
  for (const [index, inner] of ROTATIONS.entries()) {
    const outer = ROTATIONS[(7 * index + 5) % 48];
    const nodes = [
      transform(0, 1, { frames: [{ _r: outer._r, _t: '10 -20 30' }] }),
      group(1, [2]),
      transform(2, 3, { frames: [{ _r: inner._r, _t: '-1 2 7' }] }),
      shape(3, 0),
    ];
    const found = centers(loadVox(file([model([3, 4, 5], CORNER), ...nodes.reverse()], 200)));
    for (const [a, b, c, color] of CORNER) {
      const [x, y, z] = apply(outer, apply(inner, [a - 0.5, b - 1.5, c - 1.5], [-1, 2, 7]), [10, -20, 30]);
      expect(found[color]).toEqual([x, z, -y]);
    }
  }
});

test('nodes, groups and layers hide, and names come from the nearest node', () => {
  const { instances } = loadVox(
    file([
      ...[DOT, transform(0, 1), group(1, [2, 3, 4, 5, 6]), shape(9, 0), group(7, [2])],
      transform(2, 9, { layer: 0 }),
      transform(3, 9, { attributes: { _hidden: '1', _name: 'tür' } }),
      transform(4, 9, { layer: 1 }),
      transform(5, 7, { attributes: { _hidden: '1', _name: 'shed' } }),
      transform(6, 7, { layer: 1 }),
      ...[layer(0, { _hidden: '0' }), layer(1, { _hidden: '1' })],
    ]),
  );
  expect(instances.map(({ hidden, name }) => `${hidden} ${name}`)).toEqual([
    'false ',
    'true tür',
    'true ',
    'true shed',
    'true ',
  ]);
});

test('an animation gives its earliest frame', () => {
  const frames = [
    { _f: '9', _t: '50 0 0' },
    { _f: '2', _t: '3 0 0' },
  ];
  const scene = loadVox(
    file([DOT, DOT, transform(0, 1, { frames }), shape(1, [0, { _f: '4' }], [1, { _f: '0' }])], 200),
  );
  expect(scene.instances).toMatchObject([{ model: 1 }]);
  expect(centers(scene)[1][0]).toBe(3.5);
});

test("colors start at index 1, and a file with none has the format's own", () => {
  const colors = Buffer.from(range(1024).map((at) => at % 251));
  const given = loadVox(file([DOT, chunk('RGBA', colors)]));
  expect([...given.palette]).toEqual([0, 0, 0, 0, ...colors.subarray(0, 1020)]);
  expect(given.models[0].palette[2]).toEqual({ color: 0x040506 });
  const usual = new Uint32Array(loadVox(file([DOT])).palette.buffer);
  expect([0, 1, 2, 7, 37, 215, 216, 225, 226, 236, 246, 255].map((index) => usual[index])).toEqual([
    0, 0xffffffff, 0xffccffff, 0xffffccff, 0xffffffcc, 0xff330000, 0xff0000ee, 0xff000011, 0xff00ee00, 0xffee0000,
    0xffeeeeee, 0xff111111,
  ]);
});

test('materials of all three generations are read', () => {
  const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
  const { palette } = loadVox(
    file([
      DOT,
      material(1, { _type: '_metal', _metal: '0.8', _rough: '0.3' }),
      material(2, { _type: '_glass', _weight: '0.5' }),
      material(3, { _type: '_emit', _emit: '0.5', _flux: '2', _metal: '1' }),
      material(4, { _type: '_diffuse', _alpha: '1' }),
      material(5, { _type: '_metal', _metal: 'nan', _rough: '7' }),
      chunk('MATT', Buffer.concat([ints(6, 1), floats(0.75), ints(3), floats(1, 0.25)])),
      material(256, { _type: '_glass' }),
    ]),
  ).models[0];
  expect(range(6).map((index) => ({ ...palette[index + 1], color: undefined }))).toEqual([
    { material: 'metal', metalness: 0.8, roughness: 0.3 },
    { material: 'glass', opacity: 0.5, roughness: 0.1 },
    { material: 'glow', glow: 1.5 },
    {},
    { material: 'matte', metalness: 0, roughness: 1 },
    { material: 'metal', metalness: 0.75, roughness: 0.25 },
  ]);
});

test("other exporters' habits are taken in stride", () => {
  const unsized = file([DOT]);
  unsized.writeInt32LE(0, 16);
  const files = [
    file([chunk('ZZZZ', ints(1, 2), chunk('SIZE', ints(-1))), DOT, chunk('META')]),
    unsized,
    Buffer.concat([file([DOT]), Buffer.alloc(15)]),
    Buffer.concat([Buffer.alloc(3), file([DOT])]).subarray(3),
    Uint8Array.from(file([DOT])).buffer,
    file([model([2, 1, 1], [CORNER[0], CORNER[0], [1, 0, 0, 0]]), model([0, 0, 0], [])]),
  ];
  for (const bytes of files) expect(voxelsOf(loadVox(bytes).models[0])).toEqual([[0, 0, 0, 1]]);
});

test('a stated size over 256 still places the pivot', () => {
  const placed = (size) => loadVox(file([model(size, CORNER), transform(0, 1), shape(1, 0)]));
  for (const [stated, grid] of [
    [[3, 4, 2000], { x: 3, y: 256, z: 4 }],
    [[257, 1000, 5], { x: 256, y: 5, z: 256 }],
  ]) {
    const scene = placed(stated);
    expect(scene.models[0].size).toEqual(grid);
    for (const voxel of CORNER) {
      const [x, y, z] = stated.map((side, axis) => voxel[axis] + 0.5 - Math.floor(side / 2));
      expect(centers(scene)[voxel[3]]).toEqual([x, z, -y]);
    }
  }
});

test("a short palette goes over the format's own", () => {
  const { palette } = loadVox(file([DOT, chunk('RGBA', Buffer.from([1, 2, 3, 255, 4, 5, 6, 255]))])).models[0];
  expect([1, 2, 3].map((index) => palette[index].color)).toEqual([0x010203, 0x040506, 0xffff99]);
});

const RICH = file([
  ...[chunk('PACK', ints(2)), model([3, 4, 5], CORNER), DOT, transform(0, 1), group(1, [2, 4])],
  ...[transform(2, 3, { attributes: { _name: 'a' }, layer: 0, frames: [{ _r: '40', _t: '1 2 3' }] }), shape(3, 0)],
  ...[transform(4, 5), shape(5, 1), layer(0, { _hidden: '1' }), material(1, { _type: '_glass', _alpha: '0.5' })],
]);

test('a file that is cut off anywhere says so', () => {
  for (const length of range(RICH.length))
    expect(failure(() => loadVox(RICH.subarray(0, length)))).toMatch(/^file\/cut-off/);
});

test('a lying file is refused, by name, before the module allocates', () => {
  const doubling = range(40).map((id) => group(id, [id + 1, id + 1]));
  const scattered = range(4096).map((at) => [(at & 15) << 4, at & 0xf0, (at >> 8) << 4, 1]);
  const lies = [
    [Buffer.from('glTF and so on, and on'), /^file\/unrecognized.*"glTF"/],
    ['castle.vox', /^options\/invalid/],
    [file([]), /of 0 models/],
    [file([chunk('PACK', ints(2e9)), DOT]), /should have 2000000000/],
    [file([model([2e9, 2e9, 2e9])]), /from 0 to 2000/],
    [file([model([-1, 1, 1])]), /-1 × 1 × 1/],
    [file([chunk('SIZE', ints(1, 1, 1)), chunk('XYZI', ints(2e9))]), /claims 2000000000 voxels, but has room for 0/],
    [file([chunk('XYZI', ints(0))]), /no SIZE chunk/],
    [file([model([2, 2, 2], [[0, 2, 0, 1]])]), /\(0, 2, 0\), outside/],
    [file([DOT, chunk('LAYR', ints(1))]), /LAYR chunk at byte 64 is too short/],
    [file([DOT, chunk('nGRP', ints(0, 1, 2e9, 0))]), /bytes of text/],
    [file([DOT, transform(0, 1), group(1, [0])]), /contains itself/],
    [file([DOT, transform(0, 7)]), /names node 7/],
    [file([DOT, transform(0, 1), shape(1, 1)]), /names model 1/],
    [file([DOT, shape(0, 0), shape(0, 0)]), /second node/],
    [file([DOT, transform(0, 1, { frames: [{ _r: '0' }] })]), /no rotation/],
    [file([DOT, transform(0, 1, { frames: [{ _t: '1 x 3' }] })]), /not three numbers/],
    [file([DOT, ...doubling, shape(40, 0)]), /^limit\/exceeded.*instances/],
    [file([DOT, ...doubling, group(40, [])]), /^limit\/exceeded.*nodes/],
    [file([DOT, ...range(20_000).map((id) => transform(id, id + 1))]), /^limit\/exceeded.*levels/],
    [file(range(2000).map(() => model([256, 256, 256]))), /^limit\/exceeded.*sizes/],
    [file(new Array(17).fill(model([256, 256, 256], scattered))), /^limit\/exceeded.*hold voxels/],
  ];
  loadVox(RICH);
  const before = memoryBytes();
  for (const [bytes, message] of lies) expect(failure(() => loadVox(bytes))).toMatch(message);
  expect(memoryBytes()).toBe(before);
});

test('damaged files load or are refused, and the module lives on (seed 8)', () => {
  const random = seeded(8);
  const below = (limit) => Math.floor(random() * limit);
  const outcomes = new Set();
  for (let round = 0; round < Number(process.env.SPALL_FUZZ_ROUNDS ?? 5000); round++) {
    const bytes = Buffer.from(RICH);
    for (let count = 1 + below(3); count > 0; count--) {
      const [at, kind] = [below(bytes.length - 4), below(3)];
      if (kind === 0) bytes[at] = below(256);
      else if (kind === 1) bytes.writeInt32LE([0, 1, 2, 5, -1, 256, 2 ** 31 - 1, -(2 ** 31)][below(8)], at);
      else bytes.copy(bytes, at, below(bytes.length));
    }
    const outcome = failure(() => {
      const { models, instances } = loadVox(bytes);
      const isSound = instances.every(({ model, transform }) => models[model] && transform.every(Number.isInteger));
      for (const grid of models) grid.dispose();
      if (!isSound) throw new Error(`Round ${round} gave a broken instance.`);
    });
    outcomes.add(outcome.startsWith('not a') ? outcome : outcome.split(':')[0]);
  }
  expect([...outcomes].sort()).toEqual(['file/cut-off', 'file/malformed', 'file/unrecognized', 'no error']);
});
