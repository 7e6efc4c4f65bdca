import { assemble, fracture, loadAsset, masonry } from 'spall';
import { describe, expect, test } from 'vitest';
import { sum } from '../support/measure.js';
import { loadMesh, MODELS } from '../support/models.js';
import { createScene, failure } from '../support/scene.js';
import { box, knot, vase } from '../support/shapes.js';
import { contentsOf } from './support/contents.js';

const wall = () => masonry({ rows: 6, columns: 5, size: [2, 1, 0.2], staggered: true });

describe('a round trip changes nothing', () => {
  test.each([
    ['a knot', () => fracture(knot(), { pieces: 30 })],
    ['a mesh with positions alone', () => fracture({ positions: box().positions, indices: box().indices })],
    ['a box 3 km out', () => fracture(box(1, 1, 1, [3000, 0, 0]))],
    ['a box of a tenth of a millimeter', () => fracture(box(1e-3 / 10))],
    ['a wall', wall],
    ['a tree with rough faces', () => fracture(box(), { pieces: 3, roughness: 0.5, levels: [{ pieces: 3 }] })],
    ['parts with colliders', () => assemble([{ id: 'é', mesh: knot(), collider: box(2), density: 5 }])],
  ])('%s', (_, make) => {
    const asset = make();
    const bytes = asset.toBytes();
    const loaded = loadAsset(bytes);
    expect(contentsOf(loaded)).toEqual(contentsOf(asset));
    expect(Buffer.from(loaded.toBytes()).equals(bytes)).toBe(true);
  });

  test('attributes of any name and size', () => {
    const mesh = box();
    mesh.attributes['重さ\0'] = { array: Float32Array.from({ length: 24 * 7 }, (_, at) => -at), itemSize: 7 };
    const asset = fracture(mesh);
    expect(contentsOf(loadAsset(asset.toBytes()))).toEqual(contentsOf(asset));
  });

  test('a loaded asset breaks and falls exactly as the first did', () => {
    const outcomeOf = (asset) => {
      const { destruction, run, bodiesOf } = createScene();
      const entity = destruction.spawn(asset, { position: [0, 0.5, 0] });
      run(2);
      destruction.impact({ position: [0.1, 0.7, 0], energy: 500, impulse: 2 });
      run(30);
      return bodiesOf(entity).map((body) => [body.mass(), { ...body.translation() }]);
    };
    const asset = fracture(vase());
    const expected = outcomeOf(asset);
    expect(expected.length).toBeGreaterThan(5);
    expect(outcomeOf(loadAsset(asset.toBytes()))).toEqual(expected);
  });
});

test.each(MODELS)('%s has the same hash after a round trip', async (name) => {
  const asset = fracture(await loadMesh(name));
  const loaded = loadAsset(asset.toBytes());
  expect(loaded.hash).toBe(asset.hash);
  for (const each of [asset, loaded]) each.dispose();
});

test('a file with hulls and bonds is smaller than the meshes alone', () => {
  const asset = fracture(knot(), { pieces: 30 });
  const arrays = asset.chunks.flatMap(({ mesh }) => [
    mesh.positions,
    mesh.indices,
    ...Object.values(mesh.attributes).map(({ array }) => array),
  ]);
  expect(asset.toBytes().length).toBeLessThan(0.9 * sum(arrays.map((array) => array.byteLength)));
});

test('the bytes may be an ArrayBuffer, or lie anywhere in a larger one, and are not kept', () => {
  const asset = wall();
  const bytes = asset.toBytes();
  expect(loadAsset(bytes.buffer).hash).toBe(asset.hash);
  const padded = Buffer.concat([Buffer.alloc(3), bytes, Buffer.alloc(2)]);
  const loaded = loadAsset(padded.subarray(3, -2));
  padded.fill(0);
  expect(loaded.hash).toBe(asset.hash);
});

test('a cut-off, damaged, newer or foreign file has an error of its own', () => {
  const bytes = wall().toBytes();
  const refusal = (file) => failure(() => loadAsset(file));
  expect(refusal(bytes.subarray(0, 500))).toBe(
    `file/cut-off: The asset is cut off: it has 500 bytes, and needs ${bytes.length}.`,
  );
  expect(refusal(new Uint8Array())).toMatch(/^file\/cut-off/);
  expect(refusal(bytes.with(700, bytes[700] ^ 4))).toMatch(/^file\/damaged/);
  expect(refusal(bytes.with(4, 2))).toMatch(/^file\/newer: .*version 2.*Update Spall/);
  expect(refusal(Buffer.from('<!doctype html><h1>Not found</h1>'))).toMatch(/^file\/unrecognized/);
  expect(refusal('wall.spall')).toMatch(/^options\/invalid: .*Uint8Array/);
  expect(refusal(undefined)).toMatch(/^options\/invalid/);
});

test('a disposed asset cannot be written', () => {
  const asset = wall();
  asset.dispose();
  expect(failure(() => asset.toBytes())).toMatch(/^use\/disposed/);
});
