// One beam, 2.5 by 0.4 by 0.5, as each format's exporters write it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readModel } from '../../ts/cli/models/read-model.ts';
import { areaOf, volumeOf } from '../support/measure.js';
import { range, seeded } from '../support/random.js';
import { scratchFolder } from './support/command.js';

const OBJ = readFileSync(new URL('stored/beam.obj', import.meta.url), 'utf8');
const rowsOf = (letter) =>
  OBJ.match(new RegExp(`^${letter} .*`, 'gm')).map((row) => row.split(' ').slice(1).map(Number));
const points = rowsOf('v');
const quads = rowsOf('f').map((face) => face.map((index) => index - 1));
const triangles = quads.flatMap(([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
]);
const bytesOf = (Type, values) => Buffer.from(Type.from(values).buffer);

const facet = (corners) =>
  `facet normal 0 0 0\n outer loop\n${corners.map((at) => `  vertex ${points[at].join(' ')}\n`).join('')} endloop\nendfacet\n`;
const STL = `solid beam\n${triangles.map(facet).join('')}endsolid beam\n`;
const BINARY_STL = Buffer.concat([
  Buffer.from('solid, says the exporter'.padEnd(80)),
  bytesOf(Uint32Array, [12]),
  ...triangles.flatMap((corners) => [
    bytesOf(Float32Array, [0, 0, 0, ...corners.flatMap((at) => points[at])]),
    Buffer.alloc(2),
  ]),
]);

// The first face has a fifth corner, in the middle of an edge.
const [plyPoints, plyFaces] = [[...points, [0, 0, -0.25]], quads.with(0, [...quads[0], 8])];
const plyHeader = (format) =>
  `ply\nformat ${format} 1.0\ncomment é\nelement vertex 9\nproperty float x\nproperty float y\nproperty float z\n` +
  'element face 6\nproperty list uchar int vertex_indices\nend_header\n';
const PLY = `${plyHeader('ascii')}${[...plyPoints, ...plyFaces.map((face) => [face.length, ...face])].map((row) => `${row.join(' ')}\n`).join('')}`;
const BINARY_PLY = Buffer.concat([
  Buffer.from(plyHeader('binary_little_endian')),
  bytesOf(Float32Array, plyPoints.flat()),
  ...plyFaces.flatMap((face) => [Buffer.of(face.length), bytesOf(Int32Array, face)]),
]);

const BIN = bytesOf(
  Float32Array,
  triangles.flat().flatMap((at) => points[at]),
);
const gltf = (uri) =>
  JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { children: [1], scale: [-1, 1, 1] },
      { mesh: 0, weights: [0.5] },
    ],
    // The morph doubles each coordinate, and half of it undoes the rest of the scale.
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, targets: [{ POSITION: 0 }] }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 36, type: 'VEC3', min: points[0], max: points[6] }],
    bufferViews: [{ buffer: 0, byteLength: BIN.length }],
    buffers: [{ uri, byteLength: BIN.length }],
  }).replace('[-1,1,1]', `[${[-1, 1, 1].map((factor) => factor / 1.5)}]`);

const read = (name, content) => readModel(scratchFolder({ [name]: content, 'my beam.bin': BIN })(name));
const onWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

const FILES = [
  ['plain.obj', OBJ],
  ['WINDOWS.OBJ', onWindows(OBJ)],
  ['utf-16.obj', Buffer.from(onWindows(OBJ), 'utf16le')],
  ['loose-edge.obj', `mtllib lost.mtl\n${OBJ}l 1 7\n`],
  ['comments.obj', OBJ.replaceAll('\n', ' # note, more\n')],
  ['text.stl', STL],
  ['capitals.stl', onWindows(STL.toUpperCase())],
  ['binary.stl', BINARY_STL],
  ['padded.stl', Buffer.concat([BINARY_STL, Buffer.from('\r\n')])],
  ['text.ply', PLY],
  ['windows.ply', onWindows(PLY)],
  ['binary.ply', BINARY_PLY],
  ['beside.gltf', onWindows(gltf('my%20beam.bin'))],
  ['embedded.gltf', gltf(`data:application/octet-stream;base64,${BIN.toString('base64')}`)],
];

test.each(FILES)('%s is the beam', async (name, content) => {
  const { mesh } = await read(name, content);
  expect([volumeOf(mesh), areaOf(mesh)]).toEqual([expect.closeTo(0.5, 5), expect.closeTo(4.9, 5)]);
});

test.each([
  ['empty.obj', '', /it is empty/],
  ['commas.obj', OBJ.replaceAll('0.25', '0,25'), /line 3 has a comma/],
  ['far-index.obj', `${OBJ}f 1 2 99\n`, /a vertex that is missing/],
  ['commas.stl', STL.replaceAll('0.25', '0,25'), /line 4 has a comma/],
  ['cut.stl', STL.slice(0, 900), /cut off/],
  ['cut-binary.stl', BINARY_STL.subarray(0, -9), /cut off/],
  ['cut.ply', PLY.slice(0, -9), /cut off/],
  ['cut-binary.ply', BINARY_PLY.subarray(0, -9), /cut off/],
  ['commas.ply', PLY.replaceAll('0.25', '0,25'), /"-0,25" is not a number/],
  ['cloud.ply', PLY.replace('face 6', 'face 0'), /points but no faces/],
  ['lost.gltf', gltf('lost.bin'), /lost\.bin: there is no such file/],
  ['remote.gltf', gltf('https://spall.invalid/beam.bin'), /not a file beside it/],
  ['cut.glb', Buffer.concat([Buffer.from('glTF'), bytesOf(Uint32Array, [2, 500])]), /cut off/],
])('%s is refused, with the cause', async (name, content, message) => {
  await expect(read(name, content)).rejects.toMatchObject({
    code: 'model/malformed',
    message: expect.stringMatching(message),
  });
});

test.each(
  [OBJ, STL, BINARY_STL, PLY, BINARY_PLY].map((content, at) => [['obj', 'stl', 'stl', 'ply', 'ply'][at], content]),
)('a mangled %s file is read or refused', async (format, content) => {
  for (const seed of range(100)) {
    const [bytes, random] = [Buffer.from(content), seeded(seed)];
    for (const _ of range(3)) bytes[Math.floor(random() * bytes.length)] = random() < 0.5 ? 57 : random() * 256;
    const isSound = await read(`mangled.${format}`, bytes).then(
      ({ mesh }) => Number.isFinite(areaOf(mesh)),
      ({ code }) => code === 'model/malformed',
    );
    expect(isSound, `seed ${seed}`).toBe(true);
  }
});
