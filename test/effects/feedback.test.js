import { feedback, fracture, glassPane, masonry } from 'spall';
import { deformable } from 'spall/vehicle';
import { describe, expect, test } from 'vitest';
import { defaultRows } from '../../ts/feedback/default-rows.ts';
import { soundNames } from '../../ts/three/audio/synthesis.ts';
import { createScene, failure, RAPIER } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { particlesOf } from './support.js';

function studio(options, settings) {
  const scene = createScene(RAPIER, { settings });
  const effects = feedback(scene.destruction, options);
  const sounds = scene.record('sound');
  const only = (action) => sounds.filter((sound) => sound.action === action);
  return {
    ...scene,
    sounds,
    started: () => only('start'),
    stopped: () => only('stop'),
    names: () => only('start').map(({ name }) => name),
    cue: (cue) => effects.cue({ event: 'hit', substance: 'wood', strength: 100, position: [0, 1, 0], ...cue }),
    dust: () => particlesOf(scene.destruction, 'dust'),
  };
}

const KNOCK = { event: 'hit', sound: 'knock' };

describe('the table', () => {
  test('picks by event, then substance, then strength, and the game’s rows before the defaults', () => {
    const rows = [
      { event: 'hit', substance: 'wood', minStrength: 50, sound: 'thump' },
      { event: 'hit', minStrength: 500, sound: 'boom' },
      { event: 'hit', substance: 'wood', minStrength: 10, sound: 'tap' },
    ];
    const { cue, run, names } = studio({ rows });
    for (const one of [
      { strength: 20 },
      { strength: 50 },
      { strength: 900 },
      { strength: 900, substance: 'ice' },
      { strength: 5 },
      { event: 'break' },
      { event: 'other' },
    ]) {
      cue(one);
      run(1);
    }
    expect(names()).toEqual(['tap', 'thump', 'thump', 'boom', 'wood-hit', 'wood-break']);
  });

  test('has no default rows if they are turned off, and keeps options that a later call leaves out', () => {
    const { destruction, cue, run, names } = studio({ defaults: false, rows: [KNOCK] });
    feedback(destruction);
    cue({ event: 'break' });
    cue();
    run(1);
    expect(names()).toEqual(['knock']);
  });

  test('has a synthesized sound for each default row, and a row for each sound', () => {
    expect([...new Set(defaultRows().map(({ sound }) => sound))].sort()).toEqual(soundNames().sort());
  });

  test('makes a weak hit quieter, with fewer particles', () => {
    const row = { ...KNOCK, volume: 0.8, pitch: 2, fullStrength: 800, effect: { kind: 'dust', count: 10 } };
    const { cue, run, started, dust } = studio({ rows: [row] });
    cue({ strength: 100 });
    expect(dust()).toHaveLength(5);
    cue({ strength: 5000 });
    run(1);
    expect(dust()).toHaveLength(15);
    expect(started()).toMatchObject([
      { volume: 0.8, pitch: 2 },
      { volume: 0.4, pitch: 2 },
    ]);
  });

  test('answers the hit, the break and the crumbling of a real wall, by its substance', () => {
    const { destruction, run, names, dust } = studio({}, { 'debris.maxBodies': 0 });
    destruction.spawn(masonry({ rows: 4, columns: 4, size: [2, 2, 0.2] }), {
      body: 'fixed',
      substance: 'brick',
      crumbleParticles: true,
    });
    run(1);
    destruction.impact({ position: [0, 1.8, 0], energy: 5000 });
    run(10);
    expect(new Set(names())).toEqual(new Set(['brick-hit', 'brick-break', 'brick-crumble']));
    expect(dust().length).toBeGreaterThan(10);
  });

  test('tells a crack in glass from a break', () => {
    const { destruction, run, names } = studio();
    const pane = glassPane(destruction, { type: 'laminated' });
    for (const energy of [5, 100, 900]) {
      pane.hit({ position: [0, 0, 1], energy });
      run(1);
    }
    expect(names()).toEqual(['glass-hit', 'glass-crack', 'glass-break']);
  });

  test.each([
    [{}, {}, [0, 1]],
    [{ depths: [true, false] }, {}, [0]],
    [{}, { depths: [false] }, [1]],
  ])('with the switches %j and on the row %j, breaks are heard at depths %j', (options, own, heard) => {
    const { destruction, run, sounds } = studio({
      ...options,
      defaults: false,
      rows: [{ event: 'break', sound: 'crash', ...own }],
    });
    const asset = fracture(box(), { levels: [{ slices: [1, 0, 0] }, { slices: [0, 1, 0] }] });
    const depths = [0, 1].filter((depth) => {
      const block = destruction.spawn(asset, { position: [9 * depth, 50, 0], hitPoints: { crumbleLeaves: false } });
      run(1);
      sounds.length = 0;
      block.damagePart(asset.chunks.find((chunk) => chunk.depth === depth).id, 1e3);
      run(1);
      return sounds.length > 0;
    });
    expect(depths).toEqual(heard);
  });

  test.each([
    [true, ['wood-hit']],
    [false, []],
  ])('with contacts %s, a crate that lands unharmed sounds %j', (contacts, expected) => {
    const { destruction, run, names } = studio({ contacts });
    destruction.spawn(fracture(box(0.5), { pieces: 2 }), { position: [0, 0.5, 0], substance: 'wood' });
    run(18);
    expect(names()).toEqual(expected);
  });

  test('a car that slides along a wall scrapes in one loop', () => {
    const { destruction, world, run, started } = studio();
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 0.5, 0).setLinvel(15, 0, 0));
    world.createCollider(RAPIER.ColliderDesc.cuboid(2, 0.5, 1).setMass(1200), body);
    world.createCollider(RAPIER.ColliderDesc.cuboid(50, 3, 0.5).setTranslation(0, 0, 1.5));
    body.addForce({ x: 0, y: 0, z: 12_000 }, true);
    deformable(destruction, { body });
    run(60);
    expect(started().filter(({ isLoop }) => isLoop)).toMatchObject([{ name: 'metal-scrape' }]);
  });

  test('a collision that does damage is heard once', () => {
    const { destruction, run, names, ball } = studio();
    glassPane(destruction, { type: 'laminated', position: [0, 5, 0] });
    ball({ position: [0, 5, 0.3], velocity: [0, 0, -8] });
    run(10);
    expect(names()).toEqual(['glass-crack']);
  });

  test.each([
    [{}, 50, 1, 16],
    [{}, 70, 0, 16],
    [{}, 90, 0, 0],
    [{ 'feedback.maxAudibleDistance': 75, 'feedback.maxEffectDistance': 65 }, 70, 1, 0],
  ])('with %j, a hit %s m away has %s sounds and %s puffs', (settings, distance, sounds, puffs) => {
    const { destruction, cue, run, started, dust } = studio(
      { rows: [{ ...KNOCK, effect: { kind: 'dust' } }] },
      settings,
    );
    destruction.setViewers([[distance, 1, 0]]);
    cue();
    run(1);
    expect([started().length, dust().length]).toEqual([sounds, puffs]);
  });

  test('names what is wrong with a row', () => {
    const { destruction, cue } = studio();
    expect(failure(() => feedback(destruction, { rows: [KNOCK, { ...KNOCK, voice: 2 }] }))).toMatch(
      /rows\[1\] has no option "voice". Did you mean "voices"/,
    );
    expect(failure(() => feedback(destruction, { rows: [{ ...KNOCK, effect: { count: -1 } }] }))).toMatch(
      /rows\[0\].effect.count/,
    );
    expect(failure(() => cue({ strength: Number.NaN }))).toMatch(/strength must be/);
  });
});

describe('the scheduler', () => {
  test.each([
    [undefined, [[50, 40], [30, 20], [10]]],
    [1, [[50], [40], [30]]],
    [0, [[50, 40, 30, 20, 10], [], []]],
  ])('with %s sounds a step, starts the strongest first', (limit, expected) => {
    const { cue, run, sounds } = studio({ rows: [{ ...KNOCK, voices: 9 }] }, { 'feedback.maxSoundsPerFrame': limit });
    for (const strength of [20, 50, 10, 40, 30]) cue({ strength });
    const steps = expected.map(() => {
      run(1);
      return sounds.splice(0).map(({ strength }) => strength);
    });
    expect(steps).toEqual(expected);
  });

  test.each([
    [undefined, 20],
    [0.05, 8],
    [0, 2],
  ])('drops what has waited over %s s', (seconds, count) => {
    const { destruction, cue, run, started } = studio(
      { rows: [{ ...KNOCK, voices: 99 }] },
      { 'feedback.soundQueueSeconds': seconds },
    );
    for (let index = 0; index < 1000; index++) cue({ strength: index });
    run(60);
    expect(started().map(({ strength }) => strength)).toEqual(Array.from({ length: count }, (_, index) => 999 - index));
    expect(destruction.stats().counters.feedback).toMatchObject({ queuedSounds: 0, soundsDropped: 1000 - count });
  });

  test.each([
    [undefined, 4],
    [2, 2],
  ])('a row with %s voices plays %s at once, whatever other rows do', (voices, most) => {
    const { cue, run, sounds } = studio({ rows: [{ ...KNOCK, voices }] }, { 'feedback.maxSoundsPerFrame': 0 });
    for (let step = 0; step < 30; step++) {
      for (const event of ['hit', 'hit', 'break']) cue({ event });
      run(1);
    }
    const [playing, peaks] = [
      { knock: 0, 'wood-break': 0 },
      { knock: 0, 'wood-break': 0 },
    ];
    for (const { name, action } of sounds) {
      playing[name] += action === 'start' ? 1 : -1;
      peaks[name] = Math.max(peaks[name], playing[name]);
    }
    expect(peaks).toEqual({ knock: most, 'wood-break': 4 });
  });

  test('a loud sound takes a voice, and a faint one does not', () => {
    const { cue, run, sounds } = studio({ rows: [{ ...KNOCK, voices: 1, fullStrength: 1000 }] });
    for (const strength of [100, 1, 900]) {
      cue({ strength });
      run(20);
    }
    expect(sounds.map(({ action, strength }) => `${action} ${strength}`)).toEqual([
      'start 100',
      'stop 100',
      'start 900',
    ]);
  });

  test.each([
    [undefined, undefined, 3],
    [1, undefined, 1],
    [1, 9, 1],
    [undefined, 0.5, 0.5],
  ])('with a limit of %s s, a sound of %s s holds its voice for %s', (limit, seconds, held) => {
    const { cue, run, stopped } = studio({ rows: [{ ...KNOCK, seconds }] }, { 'feedback.maxVoiceSeconds': limit });
    cue();
    run(60 * held);
    expect(stopped()).toEqual([]);
    run(1);
    expect(stopped()).toHaveLength(1);
  });

  test('a cue with a key loops while it is renewed, throws particles by the second, and follows its surface', () => {
    const { cue, run, sounds, dust } = studio({
      rows: [{ event: 'roll', substance: 'ash', sound: 'hush', effect: { kind: 'dust', count: 30, lifetime: 99 } }],
    });
    for (let tick = 0; tick < 50; tick++) {
      cue({
        event: 'roll',
        substance: tick < 40 ? 'ash' : 'mud',
        strength: 9,
        key: 'wheel',
        seconds: 0.1,
        position: [tick, 0, 0],
      });
      run(6);
    }
    expect(dust()).toHaveLength(120);
    expect(sounds.filter(({ action }) => action === 'update').at(-1)).toMatchObject({
      isLoop: true,
      position: { x: 49 },
    });
    run(6);
    const changes = sounds.filter(({ action }) => action !== 'update').map(({ action, name }) => `${action} ${name}`);
    expect(changes).toEqual(['start hush', 'stop hush', 'start mud-roll', 'stop mud-roll']);
  });
});
