import { fracture, masonry } from 'spall';
import { expect, test } from 'vitest';
import { isClosed } from '../support/measure.js';
import { createScene, RAPIER } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { ball, chunksOf, DENSITY, whole } from './range.js';

const FIXED = { anchor: { below: 0.01 }, collisionDamage: false };
const pillar = () => box(1, 4, 1, [0, 2, 0]);
const looseMass = (scene, entity) =>
  scene.bodiesOf(entity).reduce((sum, body) => sum + (body.isDynamic() ? body.mass() : 0), 0);
/** A level sweep at `y`, from x = -1 to `reach`. */
const level = (y, reach) => ({
  sweep: [
    [-1, y, -1],
    [reach, y, -1],
    [reach, y, 1],
    [-1, y, 1],
  ],
});

test.each([
  ['one chunk', () => whole(pillar())],
  ['cooked chunks', () => fracture(pillar(), { pieces: 20 })],
  ['masonry, through its bricks', () => masonry({ rows: 3, columns: 2, size: [1, 4, 1] })],
  ['masonry, along a joint', () => masonry({ rows: 4, columns: 2, size: [1, 4, 1] })],
])('a plane takes the top off %s, as one body', (_, make) => {
  const scene = createScene();
  const entity = scene.destruction.spawn(make(), { ...FIXED, position: [5, 0, 0] });
  const breaks = scene.record('break');
  expect(entity.cut({ point: [5, 3, 0], normal: [0, 2, 0], instigator: 'sword' })).toEqual({ accepted: true });
  scene.run(1);
  expect(entity.state().bodies).toBe(2);
  expect(looseMass(scene, entity) / DENSITY).toBeCloseTo(1, 3);
  expect(breaks).toMatchObject([{ first: true, instigator: 'sword' }]);
  expect(
    chunksOf(entity)
      .flatMap(({ meshes }) => meshes)
      .every(isClosed),
  ).toBe(true);
});

test('a slanted plane halves a turned and stretched body, and each half can be halved', () => {
  const scene = createScene(RAPIER, { gravity: 0 });
  const rotation = { x: 0, y: Math.sin(0.4), z: 0, w: Math.cos(0.4) };
  const entity = scene.destruction.spawn(whole(ball(15)), { live: true, rotation, scale: [1, 2, 0.5] });
  scene.run(1);
  const mass = scene.massOf(entity);
  entity.cut({ point: [0, 0, 0], normal: [1, 2, 3] });
  scene.run(2);
  expect(scene.bodiesOf(entity).map((body) => body.mass() / mass)).toEqual(
    [0.5, 0.5].map((half) => expect.closeTo(half, 3)),
  );
  entity.cut({ point: [0, 0, 0], normal: [1, 0, 0] });
  scene.run(2);
  expect(entity.state().bodies).toBe(4);
  expect(Object.keys(entity.state().parts)).toHaveLength(4);
});

test('a sweep that stops short wears the section by what it went through, and one that misses is refused', () => {
  const scene = createScene();
  const entity = scene.destruction.spawn(whole(pillar()), FIXED);
  expect(entity.cut(level(3, -0.6))).toMatchObject({ accepted: false });
  expect(entity.cut(level(5, 1))).toMatchObject({ accepted: false });
  entity.cut(level(3, -0.2));
  scene.run(1);
  expect(entity.state().bodies).toBe(1);
  expect(entity.bonds().filter(({ b }) => b !== null)).toMatchObject([{ health: expect.closeTo(0.7, 4) }]);
  entity.cut({ sweep: level(3, 1).sweep.toReversed() });
  scene.run(1);
  expect(looseMass(scene, entity) / DENSITY).toBeCloseTo(1, 3);
});

test.each([
  [{ point: [0, 0, 0], normal: [0, 0, 0] }, /normal is zero/],
  [{ point: [0, 0, 0] }, /normal/],
  [{ sweep: [[0, 0, 0]] }, /3 to 6 points/],
  [
    {
      sweep: [
        [0, 0, 0],
        [1, 0, 0],
        [Number.NaN, 0, 0],
      ],
    },
    /sweep\[2\]/,
  ],
  [{ pont: [0, 0, 0] }, /Did you mean "point"/],
])('the blade %j is refused by name', (blade, message) => {
  const entity = createScene().destruction.spawn(whole(pillar()));
  expect(() => entity.cut(blade)).toThrow(message);
});
