// A minute of demolition, by the clock. The seed moves each hit a little.
import { Vector3 } from 'three';
import { hash } from '../stage/noise.js';
import { drive } from './cars.js';
import type { City } from './city.js';
import { shotAt } from './director.js';
import type { Point } from './mesher.js';
import { letterAt } from './monuments.js';
import { OFFICES, type Place, SITE } from './plan.js';

export const SHOW_STEPS = 3600;

const SHOVE = { radius: 2, impulse: 300_000, direction: [-1, 0, 0.5] } as const;

type Cue = [seconds: number, act: () => void];

function cuesOf({ level, arsenal, buildings, crane, cars }: City, seed: number): Cue[] {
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
  /** Charges take a wedge from one side of the lowest stories, and stress does the rest. */
  const fell = (seconds: number, { x, z }: Place, [east, south]: number[], size: number): Cue[] => {
    const floors =
      buildings.find(([{ original }]) => Math.hypot(original.position.x - x, original.position.z - z) < 1) ?? [];
    const clear = (): void => {
      for (const { entity } of floors.slice(0, 2)) entity.retireDebris();
    };
    return [blast(seconds, [x + east, 1.5, z + south], size), [seconds + 0.6, clear]];
  };
  const { mill, tower, chimney } = SITE;
  return [
    [0, () => crane.hurl(new Vector3(mill.x - 14, 13.3, mill.z + 4.2), near([mill.x + 2, 11.9, mill.z + 5.8]))],
    blast(0, [mill.x + 3.2, 17.6, mill.z - 0.5], 0.2),
    ...fell(1.6, tower, [4, 0], 12),
    swing(9, [mill.x + 2, 12, mill.z + 14]),
    swing(11, [mill.x - 3, 6.2, mill.z + 3]),
    ...fell(13.5, mill, [0, 3.5], 20),
    shoot(19.5, letterAt(3)),
    shoot(20.5, letterAt(0)),
    send(19, 1, [11, 0, 18]),
    blast(23, [chimney.x - 1.6, 1.6, chimney.z + 0.8], 0.4),
    // Blown clear at its foot, it might stand on the rubble.
    [23.3, () => level.destruction.impact({ position: [chimney.x, 28, chimney.z], ...SHOVE })],
    swing(26, [0, 27, -12]),
    ...fell(30, OFFICES[0], [4.5, 0], 22),
    swing(35, [1, 12, -27.4]),
    swing(38, [12, 9, -27.4]),
    ...fell(41, OFFICES[1], [4.5, 0], 22),
    swing(47, [14, 14, -30]),
    ...fell(51, OFFICES[2], [-4.5, 0], 22),
  ];
}

/** Plays from the next step on. Returns a function that stops it. */
export function playShow(city: City, seed = 0): () => void {
  const cues = cuesOf(city, seed).sort(([a], [b]) => a - b);
  const { actions, destruction } = city.level;
  let step = 0;
  const play = (): void => {
    destruction.setViewers([shotAt(step / 60).eye]);
    while (cues.length > 0 && 60 * cues[0][0] <= step) cues.shift()?.[1]();
    if (++step === SHOW_STEPS) actions.delete(play);
  };
  actions.add(play);
  return () => actions.delete(play);
}
