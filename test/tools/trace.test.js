import { setTimeout as sleep } from 'node:timers/promises';
import { feedback, fractureAsync } from 'spall';
import { toMeshData } from 'spall/three';
import { addWindows } from 'spall/vehicle';
import { BoxGeometry, Mesh } from 'three';
import { expect, test, vi } from 'vitest';
import { MAX_TRACE_EVENTS, Trace } from '../../ts/diagnostics/trace.ts';
import { createWorkshop, hitDoor, WINDOWS } from '../parts/workshop.js';
import { range } from '../support/random.js';
import { createScene, RAPIER } from '../support/scene.js';

/** Each stage of a crash, and a scope that it must lie in. */
const STAGES = {
  'contacts.read': 'step.after',
  'dents.reports': 'step.before',
  'dents.lattice': 'dents.reports',
  'collision.start': 'step.before',
  'collision.cut': 'step.before',
  'collision.wait': 'step.before',
  'collision.clip': 'step.before',
  'collision.apply': 'step.before',
  'collision.hinges': 'collision.parts',
  'collision.distance': 'collision.parts',
  'glass.shards': 'step.after',
  'feedback.schedule': 'step.after',
};

const stop = (destruction) => JSON.parse(destruction.command('trace stop')).traceEvents;
const trackOf = (events, { tid }) =>
  events.find((event) => event.name === 'thread_name' && event.tid === tid).args.name;

/** Gives each slice the names of those around it, and fails if two on one track only partly overlap. */
function nest(events) {
  const stacks = {};
  return events
    .filter(({ ph }) => ph === 'X')
    .map((slice) => {
      const end = slice.ts + slice.dur;
      const stack = (stacks[slice.tid] ?? []).filter((outer) => outer.ts + outer.dur > slice.ts);
      if (stack.some((outer) => outer.ts > slice.ts || outer.ts + outer.dur < end))
        expect.fail(`${slice.name} sticks out.`);
      stacks[slice.tid] = [...stack, slice];
      return { ...slice, within: stack.map(({ name }) => name) };
    });
}

test('a trace of a pile-up has each stage, properly nested, and its totals agree with stat', async () => {
  const settings = { 'collision.deferFrames': 1, 'collision.rebuildInterval': 0.05, 'profiler.enabled': false };
  const { destruction, build, run, body } = createWorkshop(RAPIER, { settings });
  feedback(destruction);
  destruction.command('trace start');
  body('fixed', RAPIER.ColliderDesc.cuboid(1, 5, 10), [4, 0, 0]);
  const cars = range(5).map((at) => build({ position: [-5.5 * at, 0, 0.2 * at], velocity: [18 + 3 * at, 0, 0] }));
  for (const { car } of cars) addWindows(car, WINDOWS);
  hitDoor(cars[0].car, 5);
  // In a loop that never yields, no answer can come, and each build is a wait.
  run(20);
  destruction.command('bookmark "half" <way>');
  await vi.waitUntil(() => destruction.stats().scopes['collision.worker'], { timeout: 60_000 });
  for (const step of range(60)) {
    if (step % 10 === 0) hitDoor(cars[step % 4].car, 25);
    run(1);
    await sleep(2);
  }
  const events = stop(destruction);
  const slices = nest(events);

  for (const [stage, outer] of Object.entries(STAGES)) {
    const found = slices.filter(({ name }) => name === stage);
    expect(found.length, stage).toBeGreaterThan(0);
    expect(
      found.filter(({ within }) => !within.includes(outer)),
      stage,
    ).toEqual([]);
  }
  // The game's own calls come between steps.
  const hits = slices.filter(({ name }) => name === 'dents.hit').map(({ within }) => within.at(-1));
  expect(new Set(hits)).toEqual(new Set([undefined, 'contacts.read']));
  for (const slice of slices)
    expect(trackOf(events, slice)).toMatch(/worker/.test(slice.name) ? /^Worker \d$/ : 'Main');
  expect(events.filter(({ ph }) => ph === 'i')).toMatchObject([{ name: '"half" <way>', s: 'g' }]);

  const answers = [...new Set(slices.map(({ cat }) => cat))].map((group) => destruction.command(`stat ${group}`));
  const stated = [...answers.join('\n').matchAll(/^(\S+): calls ([1-9]\d*), total (\S+) ms/gm)];
  expect(stated.map(([, name]) => name).sort()).toEqual([...new Set(slices.map(({ name }) => name))].sort());
  for (const [, name, calls, total] of stated) {
    const own = slices.filter((slice) => slice.name === name);
    expect(own.length, name).toBe(Number(calls));
    // Each end of a slice is rounded to an eighth of a microsecond, and the total to a whole one.
    expect(Math.abs(own.reduce((sum, { dur }) => sum + dur, 0) - 1000 * total), name).toBeLessThan(0.51 + calls / 8);
  }
});

test("a worker's cut lies between the call and its answer, on a track of its own", async () => {
  const { destruction } = createScene();
  destruction.command('trace start');
  destruction.command('trace bookmark asked');
  await fractureAsync(toMeshData(new Mesh(new BoxGeometry())).mesh, { pieces: 4 }).then((asset) => asset.dispose());
  destruction.command('bookmark answered');
  const events = stop(destruction);
  const named = events.filter(({ ph, name }) => ph !== 'M' && name !== 'collision.worker');
  expect(named.map(({ name }) => name)).toEqual(['asked', 'fracture.worker', 'answered']);
  expect(named[1].ts + named[1].dur).toBeLessThanOrEqual(named[2].ts);
  expect(trackOf(events, named[1])).toMatch(/^Worker/);
});

test('a trace holds only what happened while it ran, and a second start loses nothing', () => {
  const { destruction, run } = createScene();
  for (const line of ['trace stop', 'bookmark x', 'trace']) expect(destruction.command(line)).toMatch(/^No trace/);
  run(2);
  for (const _ of range(2)) {
    destruction.command('trace start');
    run(3);
  }
  expect(stop(destruction).filter(({ name }) => name === 'step.world')).toHaveLength(6);
  expect(destruction.command('trace stop')).toMatch(/^No trace/);
});

test('a full trace keeps its newest events, and a coarse clock leaves the outer scope first', () => {
  const trace = new Trace(4);
  for (const at of range(5)) trace.add([`old.${at}`, 0, at, at + 1]);
  for (const name of ['new.inner', 'new.outer']) trace.add([name, 0, 9, 9.1]);
  const { traceEvents, otherData } = JSON.parse(trace.write());
  expect(nest(traceEvents).map(({ name }) => name)).toEqual(['old.3', 'old.4', 'new.outer', 'new.inner']);
  expect(otherData.droppedEvents).toBe(3);
  expect(createScene().destruction.command('trace start')).toContain(`${MAX_TRACE_EVENTS}`);
});

test('scopes become measures only when asked, and those do not pile up', () => {
  const { destruction, run } = createScene();
  const measures = () => performance.getEntriesByName('step.world');
  run(2);
  expect(measures()).toEqual([]);
  destruction.command('set profiler.performancePanel on');
  run(2);
  expect(measures().map(({ detail }) => detail.devtools.trackGroup)).toEqual(['Spall', 'Spall']);
  expect(measures()[1].duration).toBeCloseTo(destruction.stats().scopes['step.world'].lastMs, 6);
  run(1100);
  expect(measures().length).toBeLessThan(1000);
});
