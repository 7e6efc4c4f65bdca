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
  [28, [-8, 20, 40], [-20, 10, -8]],
  [30, [-14, 20, 16], [-38, 15, -33]],
  [36, [-6, 22, 14], [-22, 10, -32]],
  [41, [36, 40, -12], [16, 14, -46]],
  [48, [34, 34, -14], [20, 8, -46]],
  [51, [-30, 40, -12], [-16, 14, -46]],
  [57, [-30, 34, -12], [-22, 8, -46]],
  [60, [16, 30, 56], [0, 6, -10]],
];

export function shotAt(seconds: number): { eye: Vector3; target: Vector3 } {
  const next = SHOTS.findIndex(([time]) => time > seconds);
  const [from, to] = next < 0 ? [SHOTS.length - 2, SHOTS.length - 1] : [next - 1, next];
  const share = MathUtils.smoothstep(seconds, SHOTS[from][0], SHOTS[to][0]);
  const between = (part: 1 | 2): Vector3 =>
    new Vector3(...SHOTS[from][part]).lerp(new Vector3(...SHOTS[to][part]), share);
  return { eye: between(1), target: between(2) };
}
