// A minute of demolition, by the clock. The seed moves each hit a little.
import { Vector3 } from 'three';
import { hash } from '../stage/noise.js';
import { drive } from './cars.js';
import type { City } from './city.js';
import type { Point } from './mesher.js';
import { letterAt } from './monuments.js';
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
    () => arsenal.shoot(new Vector3(6, 8, 36), near(point)),
  ];
  const send = (seconds: number, car: number, point: Point): Cue => [
    seconds,
    () => drive(level, cars[car], near(point), 20, 4),
  ];
  const { mill, tower, chimney } = SITE;
  return [
    [0, () => crane.hurl(new Vector3(mill.x - 14, 13.3, mill.z + 4.2), near([mill.x + 2, 11.9, mill.z + 5.8]))],
    blast(0, [mill.x + 3.2, 17.6, mill.z - 0.5], 0.2),
    // Two rows of charges take the tower's eastern legs, and stress does the rest.
    ...[5, 0.6].flatMap((x, row) =>
      [3.2, -3.2].map((z, at) => blast(1.7 + 0.5 * row + 0.2 * at, [tower.x + x, 2, tower.z + z], 0.7)),
    ),
    swing(10, [mill.x + 12, 9, mill.z + 9]),
    swing(12, [mill.x - 3, 6.2, mill.z + 5.4]),
    shoot(17, letterAt(3)),
    shoot(18.2, letterAt(0)),
    send(19, 1, [11, 0, 18]),
    blast(23, [chimney.x - 1.6, 1.6, chimney.z + 0.8], 0.4),
    // Blown clear at its foot, it might stand on the rubble.
    [
      23.3,
      () =>
        level.destruction.impact({
          position: [chimney.x, 28, chimney.z],
          radius: 2,
          impulse: 300_000,
          direction: [-1, 0, 0.5],
        }),
    ],
    swing(29, [-6, 27, -8]),
    swing(32, [-21, 12, -21]),
    swing(35, [-9, 9, -27.4]),
    swing(39, [6, 12.5, -27.4]),
    shoot(44, [-42, 11, 12]),
    shoot(45, [-40, 7, 12]),
    send(46, 4, letterAt(2)),
    ...[-4.5, 0, 4.5].map((x, at) => blast(50 + 0.3 * at, [mill.x + x, 2, mill.z + 3])),
    swing(55, [0, 20, 6]),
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
