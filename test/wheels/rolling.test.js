import { feedback } from 'spall';
import { defineSurface, setSurface } from 'spall/vehicle';
import { expect, test } from 'vitest';
import { COLOR } from '../../ts/debris/particles/pool.ts';
import { ParticleSystem } from '../../ts/debris/particles/system.ts';
import { Runtime } from '../../ts/runtime/runtime.ts';
import { createTrack, wheeledModel } from './track.js';

function roll(surface, speed, { rows, ...options } = {}) {
  const track = createTrack({ surface, ...options });
  feedback(track.destruction, { rows });
  const sounds = track.record('sound');
  const car = track.car({ speed, sprung: false });
  track.drive(1);
  const told = (action) => sounds.filter((sound) => sound.action === action);
  return { track, car, told, ...track.counters('debris') };
}

test('each surface has its own particles and one looped sound for the car', () => {
  const found = ['road', 'mud', 'dust', 'snow', 'water'].map((surface) => {
    const { told, chips, dust, car } = roll(surface, 12);
    expect(told('start')).toMatchObject([{ name: `${surface}-roll`, isLoop: true, entity: car.entity }]);
    expect(told('stop')).toEqual([]);
    return [chips > 0, dust > 0];
  });
  expect(found).toEqual([
    [false, false],
    [true, false],
    [false, true],
    [true, true],
    [true, true],
  ]);
});

test("a row's count is for each wheel and second, at its full strength", () => {
  const rows = [{ event: 'roll', substance: 'mud', sound: 'squelch', fullStrength: 10, effect: { count: 100 } }];
  const [slow, fast] = [5, 10].map((speed) => roll('mud', speed, { rows }));
  expect([slow.particlesEmitted, fast.particlesEmitted]).toEqual([expect.closeTo(200, -1), expect.closeTo(400, -1)]);
  expect([slow, fast].map(({ told }) => told('start')[0].volume)).toEqual([expect.closeTo(0.5), expect.closeTo(1)]);
});

test('twice as far away as 12 m, a wheel throws a quarter as much', () => {
  const track = createTrack({ surface: 'mud' });
  feedback(track.destruction, { rows: [{ event: 'roll', effect: { count: 400 } }] });
  track.destruction.setViewers([[0, 24, 0]]);
  track.car({ speed: 1, sprung: false });
  track.drive(1);
  expect(track.counters('debris').particlesEmitted).toBeCloseTo(400, -1.5);
});

test('below feedback.rollingSleepSpeed there is nothing, and the sound stops', () => {
  const starts = (speed, settings) => roll('mud', speed, { settings }).told('start').length;
  expect([starts(0.27), starts(0.29)]).toEqual([0, 1]);
  expect(starts(0.02, { 'feedback.rollingSleepSpeed': 0.01 })).toBe(1);
  const { track, told, particlesEmitted } = roll('mud', 8);
  track.destruction.settings.set('feedback.rollingSleepSpeed', 9);
  track.drive(0.3);
  expect([told('stop').length, track.counters('debris').particlesEmitted]).toEqual([1, particlesEmitted]);
});

test('a car that straddles two surfaces has the sound of each', () => {
  const { told } = roll(({ z }) => (z > 0 ? 'snow' : 'road'), 8);
  expect(
    told('start')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['road-roll', 'snow-roll']);
});

test("a game's surface with no row is like the nearest built-in one, in its own color", () => {
  const { track, told } = roll('road', 12);
  defineSurface(track.destruction, 'ash', { deposit: 0.1, clumping: 0, color: 0x303030 });
  setSurface(track.destruction, track.ground, 'ash');
  track.drive(0.5);
  expect(told('start').at(-1)).toMatchObject({ name: 'dust-roll', substance: 'ash' });
  expect(Runtime.of(track.destruction).system(ParticleSystem).pools.dust.rows[COLOR]).toBe(0x303030);
});

test('a view turns the particles on, and a process with none throws none', () => {
  const emitted = [undefined, wheeledModel()].map((model) => {
    const track = createTrack({ surface: 'mud' });
    track.car({ speed: 8, model });
    track.drive(0.5);
    return track.counters('debris').particlesEmitted > 0;
  });
  expect(emitted).toEqual([false, true]);
});
