import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { RAPIER, RAPIERS } from '../support/scene.js';
import { solidsOf } from './rays.js';
import { bytesOf, createCar, NOSE, TAIL } from './scene.js';

const DEFERRED = { 'collision.deferFrames': 1, 'collision.rebuildInterval': 0 };

// The workers are real. These only watch them.
const workers = [];
let unanswered = 0;
process.on('worker', (worker) => workers.push(worker));
const { prototype } = process.getBuiltinModule('worker_threads').Worker;
const { postMessage } = prototype;
vi.spyOn(prototype, 'postMessage').mockImplementation(function (...message) {
  unanswered++;
  this.once('message', () => unanswered--);
  postMessage.apply(this, message);
});
const answered = () => vi.waitUntil(() => workers.length > 0 && unanswered === 0, { timeout: 60_000, interval: 5 });

// These two come first, while the process has no worker.
test.each([
  ['collision.deform', false],
  ['collision.deferFrames', 0],
])('with %s %s, no worker starts', async (name, value) => {
  const { destruction, body, car, run } = createCar(RAPIER, { settings: { ...DEFERRED, [name]: value } });
  car.hit(NOSE);
  run(3);
  await sleep(500);
  expect(workers).toHaveLength(0);
  if (name !== 'collision.deform') return;
  const scopes = Object.entries(destruction.stats().scopes).filter(([scope]) => scope.startsWith('collision.'));
  expect([body.numColliders(), scopes.map(([, { calls }]) => calls)]).toEqual([1, [0, 0, 0, 0, 0]]);
});

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  test('a worker, a wait and a build at once give the same bytes', async () => {
    const results = [];
    for (const way of ['worker', 'late', 'at once']) {
      const settings = { ...DEFERRED, 'collision.deferFrames': way === 'at once' ? 0 : 1 };
      const { destruction, car, run, blocks, counters } = createCar(rapier, { settings });
      const bytes = [];
      for (const hit of [NOSE, TAIL, NOSE]) {
        await answered();
        car.hit(hit);
        run(1);
        expect(counters().builds).toBe(bytes.length + (way === 'at once' ? 1 : 0));
        if (way === 'worker') await answered();
        destruction.beforeStep();
        bytes.push(bytesOf(blocks()).toString('hex'));
        destruction.afterStep();
      }
      const { scopes } = destruction.stats();
      const calls = ['start', 'clip', 'wait', 'apply'].map((name) => scopes[`collision.${name}`].calls);
      results.push({ bytes, waits: counters().waits, calls });
    }
    expect(results.map(({ waits }) => waits)).toEqual([0, 3, 0]);
    expect(results.map(({ calls }) => calls.join())).toEqual(['3,0,0,3', '3,3,3,3', '3,3,0,3']);
    expect(new Set(results[0].bytes).size).toBe(3);
    for (const { bytes } of results) expect(bytes).toEqual(results[0].bytes);
    // A late worker is left running, or it would never get warm.
    expect(workers).toHaveLength(1);
  });

  test('a build works on the lattice as it was at the start', async () => {
    const atOnce = createCar(rapier);
    atOnce.car.hit(NOSE);
    atOnce.run(1);
    for (const isLate of [false, true]) {
      const { car, run, blocks } = createCar(rapier, { settings: DEFERRED });
      car.hit(NOSE);
      run(1);
      car.hit(TAIL);
      if (!isLate) await answered();
      run(1);
      expect(bytesOf(blocks()).equals(bytesOf(atOnce.blocks()))).toBe(true);
    }
  });

  test.each([
    ['repair', true],
    ['repair', false],
    ['dispose', true],
    ['dispose', false],
  ])('%s drops a running build (answered: %s)', async (how, isAnswered) => {
    const { body, own, car, run, counters } = createCar(rapier, { settings: DEFERRED });
    car.hit(NOSE);
    run(1);
    if (isAnswered) await answered();
    car[how]();
    run(1);
    await answered();
    run(2);
    expect([solidsOf(body), body.numColliders()]).toEqual([own, 1]);
    expect(counters()).toMatchObject({ builds: 0, waits: 0 });
  });
});

test('the worker stays ready while there is a body, and is let go after the last', async () => {
  const { car, run } = createCar(RAPIER, { settings: DEFERRED });
  run(1);
  await answered();
  await sleep(5300);
  expect(workers.map(({ threadId }) => threadId > 0)).toEqual([true]);
  car.dispose();
  await vi.waitUntil(() => workers[0].threadId < 0, { timeout: 20_000 });
});

test('where workers are forbidden, each build is a wait', async () => {
  const attempts = vi.fn();
  vi.stubGlobal(
    'Worker',
    class {
      constructor() {
        attempts();
        throw new Error('Refused by the page.');
      }
    },
  );
  const { car, run, blocks, counters } = createCar(RAPIER, { settings: DEFERRED });
  for (const hit of [NOSE, TAIL]) {
    car.hit(hit);
    run(1);
    await sleep(20);
    run(1);
  }
  vi.unstubAllGlobals();
  expect([counters().waits, attempts.mock.calls.length, blocks().length > 1]).toEqual([2, 1, true]);
});
