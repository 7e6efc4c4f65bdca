import { fracture, fractureAsync, init, SpallError } from 'spall';
import { TorusKnotGeometry, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { range } from '../support/random.js';
import { box, fromGeometry, knot } from '../support/shapes.js';
import { contentsOf } from './support/contents.js';

const heavy = () => fromGeometry(new TorusKnotGeometry(0.5, 0.12, 400, 24));
const refusalOf = (promise) =>
  promise.then(
    () => 'no error',
    (error) => (error instanceof SpallError ? `${error.code}: ${error.message}` : error),
  );

beforeAll(() => init());

test('the asset is the same as fracture() gives, hulls and all', async () => {
  const options = { pieces: 20, seed: 7 };
  expect(contentsOf(await fractureAsync(knot(), options))).toEqual(contentsOf(fracture(knot(), options)));
});

test('options may be vectors and proxies', async () => {
  const sites = [new Vector3(-0.2, 0, 0), [0.2, 0.1, 0], { x: 0, y: 0.3, z: 0.1 }];
  const asset = await fractureAsync(box(), new Proxy({ sites: new Proxy(sites, {}) }, {}));
  expect(asset.hash).toBe(fracture(box(), { sites }).hash);
});

test("the caller's arrays are neither taken nor read after the call", async () => {
  const mesh = knot();
  const [expected, before] = [fracture(mesh).hash, structuredClone(mesh)];
  const pending = fractureAsync(mesh);
  await fractureAsync(mesh);
  expect(mesh).toEqual(before);
  const late = fractureAsync(mesh);
  mesh.positions.fill(Number.NaN);
  expect([(await pending).hash, (await late).hash]).toEqual([expected, expected]);
});

test('more jobs than workers each get their own result', async () => {
  const assets = await Promise.all(range(9).map((seed) => fractureAsync(box(), { seed })));
  expect(assets.map(({ hash }) => hash)).toEqual(range(9).map((seed) => fracture(box(), { seed }).hash));
});

test('progress rises from 0 to 1 in many steps, while the main thread runs', async () => {
  const shares = [];
  const turns = new Set();
  let turn = 0;
  const timer = setInterval(() => turn++, 0);
  const onProgress = (share) => turns.add(turn) && shares.push(share);
  await fractureAsync(heavy(), { pieces: 200, onProgress });
  clearInterval(timer);
  expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
  expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b));
  expect(shares.length).toBeGreaterThan(20);
  expect(turns.size).toBeGreaterThan(1);
});

test('aborting stops a running job, and those behind it still run', async () => {
  const controller = new AbortController();
  const shares = [];
  const onProgress = (share) => shares.push(share) && controller.abort();
  const { signal } = controller;
  const aborted = range(5).map(() => refusalOf(fractureAsync(heavy(), { pieces: 1000, signal, onProgress })));
  expect((await fractureAsync(box())).hash).toBe(fracture(box()).hash);
  expect((await Promise.all(aborted)).map(({ name }) => name)).toEqual(range(5).map(() => 'AbortError'));
  expect(shares).toEqual([0]);
});

test('a signal that is already aborted rejects with its reason', async () => {
  expect(await refusalOf(fractureAsync(box(), { signal: AbortSignal.abort('too late') }))).toBe('too late');
});

test('what onProgress throws stops the job', async () => {
  const onProgress = () => {
    throw new RangeError('from the game');
  };
  await expect(fractureAsync(box(), { onProgress })).rejects.toThrow(RangeError);
});

test('errors arrive as SpallError, and the worker goes on', async () => {
  const broken = { ...box(), indices: Uint32Array.of(0, 1, 900) };
  expect(await refusalOf(fractureAsync(broken))).toMatch(/^mesh\/index-out-of-range: indices\[2\] is 900/);
  expect(await refusalOf(fractureAsync(box(), { peices: 3 }))).toMatch(/^options\/unknown: .*Did you mean "pieces"/);
  expect(await refusalOf(fractureAsync(box(), { seed: () => 1 }))).toMatch(/^options\/invalid: options.seed/);
  expect(await refusalOf(fractureAsync(box(), { signal: new AbortController() }))).toMatch(/AbortSignal/);
  expect(await refusalOf(fractureAsync(box(), null))).toMatch(/^options\/invalid/);
  expect(await refusalOf(fractureAsync({ positions: [0, 0, 0] }))).toMatch(/^mesh\/malformed/);
  expect((await fractureAsync(box())).hash).toBe(fracture(box()).hash);
});
