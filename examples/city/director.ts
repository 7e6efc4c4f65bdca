// Where the camera is during the show.
import { MathUtils, Vector3 } from 'three';
import type { Point } from './mesher.js';

const SHOTS: [seconds: number, eye: Point, target: Point][] = [
  [0, [8, 10, 39], [-2, 12.5, 0]],
  [3, [6, 11, 46], [3, 13, 0]],
  [8, [10, 15, 47], [6, 9, 0]],
  [11, [6, 9, 39], [0, 5, 8]],
  [17, [9, 7, 34], [3, 4, 8]],
  [20, [-4, 14, 48], [-12, 12, -2]],
  [26, [-12, 15, 54], [-14, 7, 4]],
  [30, [6, 13, 50], [-2, 5, 14]],
  [35, [18, 24, 24], [-5, 10, -24]],
  [43, [14, 22, 20], [-2, 10, -26]],
  [46, [8, 14, 40], [32, 9, 8]],
  [50, [8, 16, 44], [-6, 7, 0]],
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
