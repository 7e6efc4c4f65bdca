// Where the camera is during the show.
import { MathUtils, Vector3 } from 'three';
import type { Point } from './mesher.js';

const SHOTS: [seconds: number, eye: Point, target: Point][] = [
  [0, [7, 9, 39], [-3, 11.5, 0]],
  [2.5, [9, 10, 44], [2, 12, 0]],
  [7.5, [12, 13, 50], [12, 9, 0]],
  [11, [6, 11, 42], [-2, 8, 2]],
  [16, [5, 6, 33], [-1, 4.5, 12]],
  [21, [7, 8, 37], [2, 4, 12]],
  [23.5, [-6, 14, 48], [-18, 13, -4]],
  [29, [-10, 17, 48], [-20, 8, -2]],
  [34, [12, 20, 8], [-10, 9, -28]],
  [41, [16, 19, 8], [0, 9, -28]],
  [43.5, [-14, 12, 40], [-40, 8, 10]],
  [46, [-10, 11, 42], [-32, 7, 10]],
  [48, [4, 11, 42], [-4, 6, 4]],
  [54, [8, 14, 44], [-5, 6, 0]],
  [60, [16, 24, 56], [0, 9, -4]],
];

export function shotAt(seconds: number): { eye: Vector3; target: Vector3 } {
  const next = SHOTS.findIndex(([time]) => time > seconds);
  const [from, to] = next < 0 ? [SHOTS.length - 2, SHOTS.length - 1] : [next - 1, next];
  const share = MathUtils.smoothstep(seconds, SHOTS[from][0], SHOTS[to][0]);
  const between = (part: 1 | 2): Vector3 =>
    new Vector3(...SHOTS[from][part]).lerp(new Vector3(...SHOTS[to][part]), share);
  return { eye: between(1), target: between(2) };
}
