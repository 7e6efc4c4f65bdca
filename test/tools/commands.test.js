import { createDestruction, fracture, masonry } from 'spall';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SETTING_NAMES } from '../../ts/settings/definitions.ts';
import { createGarage } from '../dents/garage.js';
import { range } from '../support/random.js';
import { createScene, failure, RAPIER } from '../support/scene.js';
import { STAT_GROUPS } from './groups.js';

const WALL = masonry({ rows: 2, columns: 2, size: [1, 1, 0.2] });

function createConsole(options) {
  const destruction = createDestruction({ rapier: RAPIER, world: createScene().world, ...options });
  onTestFinished(destruction.dispose);
  return destruction.command;
}

test('help tells of each command that completion offers', () => {
  const command = createConsole();
  const names = command('complete').split('\n');
  expect(names).toEqual(expect.arrayContaining(['stats', 'stat', 'get', 'set', 'reset', 'show', 'trace', 'bookmark']));
  expect(command('help')).toBe(names.map((name) => command(`help ${name}`)).join('\n'));
  expect(command('help trcae')).toMatch('Did you mean "trace"?');
});

test.each([
  ['st', ['stats', 'stat']],
  ['stat d', ['stat debris', 'stat dents', 'stat dirt']],
  ['set debris.maxb', ['set debris.maxBodies']],
  ['set tires.enabled ', ['set tires.enabled true', 'set tires.enabled false']],
  ['show tire', ['show tire rays']],
  ['show hulls o', ['show hulls on', 'show hulls off']],
  ['trace st', ['trace start', 'trace stop']],
  ['constructor ', ['']],
])('"%s" completes', (text, lines) => {
  expect(createConsole()(`complete ${text}`).split('\n')).toEqual(lines);
});

test("a bookmark for the browser's panel needs no console.timeStamp, which this runner's console lacks", () => {
  const command = createConsole();
  command('set profiler.performancePanel on');
  expect([console.timeStamp, command('bookmark here')]).toEqual([undefined, 'Bookmarked: here']);
});

test('every group answers before its feature is used, and a wrong one gets a hint', () => {
  const command = createConsole();
  for (const group of STAT_GROUPS) {
    expect(command(`stat ${group}`)).toMatch(new RegExp(`^${group}: `));
    expect(command('stat')).toContain(group);
  }
  expect(command('stat glas')).toMatch('Did you mean "glass"?');
});

test('stats have the atlas, each body, the budgets and the memory', () => {
  const { destruction, run, car, world } = createGarage(RAPIER, { settings: { 'debris.maxBodies': 77 } });
  destruction.spawn(WALL, { id: 'old  wall', position: [0, 9, 0] });
  run(1);
  expect(destruction.command('stat body old  wall')).toBe(`body old  wall: colliders ${world.colliders.len()}`);
  car({ id: 'red' });
  const stats = destruction.command('stats');
  for (const line of [/^dents: no atlas$/m, /^body old {2}wall: /m, /^body red: generation/m, /^memory: \d+\.\d MB$/m])
    expect(stats).toMatch(line);
  expect(stats).toMatch(/^budgets: debris.maxBodies 0\/77, /m);
  for (const at of range(250)) destruction.spawn(WALL, { position: [2 * at, 20, 0] });
  expect(destruction.command('stats')).toContain('\nand 52 more bodies\n');
});

test('stat fracture has the time of cutting an asset', () => {
  const command = createConsole();
  fracture(WALL.leaves[0].mesh, { pieces: 4 }).dispose();
  expect(command('stat fracture')).toMatch(/^fracture.asset: calls 1, total (?!0.000)/m);
});

test('stat reset starts the times again', () => {
  const { destruction, run } = createScene();
  run(3);
  destruction.command('stat reset');
  run(2);
  expect(destruction.command('stat step')).toMatch(/^step.world: calls 2, total /m);
});

test('every setting can be read, set and reset, and says where its value came from', () => {
  const { destruction } = createScene();
  const { command, settings } = destruction;
  for (const name of SETTING_NAMES) {
    expect(command(`get ${name}`)).toMatch(`${name} = ${settings.get(name)} `);
    expect(command(`set ${name} ${settings.get(name)}`)).toMatch(/\(console\)$/);
    expect(command(`reset ${name}`)).toMatch(/\(default\)$/);
  }
  expect(command('set tires.enabled off')).toBe('tires.enabled = false (console)');
  expect(command('set debris.lifetime = 2.5')).toBe('debris.lifetime = 2.5 s (console)');
  for (const value of ['', '1 2', 'true', '-1']) expect(command(`set debris.lifetime ${value}`)).toMatch('must be');
  expect(command('get glass').split('\n')).toHaveLength(SETTING_NAMES.filter((name) => /^glass/.test(name)).length);
  expect(command('reset')).toBe('debris.lifetime = 0 s (default)\ntires.enabled = true (default)');
});

describe('overrides', () => {
  const QUERY = '?level=2&spall.debris.maxBodies=64&spall.profile=low';
  test.each([
    [QUERY, 'URL'],
    [QUERY.slice(1), 'URL'],
    [`https://example.com/play${QUERY}#spall.debris.maxBodies=1`, 'URL'],
    [new URL(`https://example.com/${QUERY}`), 'URL'],
    [new URLSearchParams(QUERY), 'URL'],
    [['node', 'server.js', '--port', '80', '--spall.debris.maxBodies=64', '--spall.profile', 'low'], 'command line'],
  ])('%s lies between the profile and the console', (overrides, source) => {
    const command = createConsole({ overrides, settings: { 'debris.maxBodies': 300 } });
    expect(command('get debris.maxBodies')).toMatch(`= 64 (${source})`);
    expect(command('set debris.maxBodies 5')).toMatch('= 5 (console)');
    expect(command('reset debris.maxBodies')).toMatch('= 128 (profile)');
  });

  test.each([
    ['?spall.debris.maxBodys=1', /^options\/unknown: .*Did you mean "debris.maxBodies"/],
    ['?spall.debris.maxBodies', /^options\/invalid: debris.maxBodies must be a whole number/],
    [['--spall.profile=potato'], /The choices are low, medium, high/],
    [null, /^options\/invalid: overrides must be/],
  ])('%s is refused', (overrides, error) => {
    expect(failure(() => createConsole({ overrides }))).toMatch(error);
  });
});

test('show switches each drawing, with nothing to draw it', () => {
  const command = createConsole();
  for (const name of ['support', 'stress', 'hulls', 'lattices', 'blocks', 'tire rays']) {
    const answers = ['', '', ' on', ' on'].map((rest) => command(`show ${name}${rest}`));
    expect(answers).toEqual(['on', 'off', 'on', 'on'].map((state) => `${name}: ${state}`));
  }
  expect(command('show tires off')).toBe('tire rays: off');
  expect(command('show').match(/: on/g)).toHaveLength(5);
  expect(command('show none')).not.toMatch(': on');
  expect(command('show hull')).toMatch('Did you mean "hulls"?');
});
