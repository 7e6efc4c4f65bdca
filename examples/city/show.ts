// A minute of demolition, by the clock. The seed moves each hit a little.
import { Vector3 } from 'three';
import { hash } from '../stage/noise.js';
import { drive } from './cars.js';
import type { City } from './city.js';
import type { Point } from './mesher.js';
import { MONUMENTS } from './monuments.js';
import { SITE } from './plan.js';

export const SHOW_STEPS = 3600;

type Cue = [seconds: number, act: () => void];

function cuesOf({ level, arsenal, crane, cars }: City, seed: number): Cue[] {
  let draws = 0;
  const near = (point: Point): Vector3 =>
    new Vector3(...point.map((value) => value + 0.4 * (hash(draws++, 0, seed) - 0.5)));
  const swing = (seconds: number, point: Point): Cue => [seconds, () => arsenal.swing(near(point))];
  const blast = (seconds: number, point: Point, size = 1): Cue => [seconds, () => arsenal.blast(near(point), size)];
  const shoot = (seconds: number, point: Point): Cue => [
    seconds,
    () => arsenal.shoot(new Vector3(4, 9, 46), near(point)),
  ];
  const send = (seconds: number, car: number, point: Point): Cue => [
    seconds,
    () => drive(level, cars[car], near(point), 20, 4),
  ];
  const { mill, tower, chimney } = SITE;
  const [wallX, , wallZ] = MONUMENTS.wall;
  return [
    [0, () => crane.hurl(new Vector3(mill.x - 15, 13.5, mill.z + 4), near([mill.x + 2, 11.9, mill.z + 5.8]))],
    ...[3.9, 1.3, -1.3].flatMap((z, at) => [
      blast(2 + 0.3 * at, [tower.x + 4.6, 1.8, tower.z + z - 1.3], 0.6),
      blast(2.15 + 0.3 * at, [tower.x + 0.6, 1.8, tower.z + 1.4 * z - 1.8], 0.6),
    ]),
    swing(3.5, [mill.x - 5, 9, mill.z + 5]),
    swing(9, [mill.x - 2, 14, mill.z + 16]),
    send(11, 1, [4, 0, 18]),
    swing(12, [mill.x, 6, mill.z + 2]),
    shoot(15, [wallX - 1.5, 2.4, wallZ]),
    shoot(16, [wallX + 1.8, 1.8, wallZ]),
    blast(19, [chimney.x - 1.2, 1.6, chimney.z + 1], 0.5),
    shoot(27, [MONUMENTS.obelisk[0], 3, MONUMENTS.obelisk[2]]),
    send(29, 0, [-14, 0, 11]),
    swing(32, [-4, 22, -12]),
    swing(35, [-13, 10, -29]),
    swing(39, [-6, 12, -18]),
    swing(42, [1, 13, -29]),
    shoot(46, [37, 11, 11]),
    shoot(47, [41, 8, 11]),
    blast(50, [mill.x - 6, 2, mill.z + 4]),
    blast(50.4, [mill.x, 2, mill.z + 4]),
    blast(50.8, [mill.x + 6, 2, mill.z + 4]),
    swing(55, [0, 18, 14]),
  ];
}

/** Plays from the next step on. Returns a function that stops it. */
export function playShow(city: City, seed = 0): () => void {
  const cues = cuesOf(city, seed).sort(([a], [b]) => a - b);
  const { actions } = city.level;
  let step = 0;
  const play = (): void => {
    while (cues.length > 0 && 60 * cues[0][0] <= step) cues.shift()?.[1]();
    if (++step === SHOW_STEPS) actions.delete(play);
  };
  actions.add(play);
  return () => actions.delete(play);
}
