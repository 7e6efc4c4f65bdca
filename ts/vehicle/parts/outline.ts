// A part's undented shape, as a few corners.
import { type Box, boxOfPoints, centerOf, sizeOf, thinnestOf } from '../../base/box.js';
import { AXIS_NAMES, type Axis } from '../../base/vector.js';

/** Rapier's time to make a hull grows with its corners. */
const MOST_CORNERS = 32;
/** The cosines of sixteenths of a turn, up to a quarter. A save must not depend on `Math.cos`. */
const QUARTER = [1, Math.sqrt(2 + Math.SQRT2) / 2, Math.SQRT1_2, Math.sqrt(2 - Math.SQRT2) / 2, 0];

/** The points that reach farthest in 26 directions, or all if they are few. */
export function extremesOf(points: ArrayLike<number>): Float32Array {
  if (points.length <= 3 * MOST_CORNERS) return Float32Array.from(points);
  const size = sizeOf(boxOfPoints(points));
  const chosen = new Set<number>();
  for (let code = 0; code < 27; code++) {
    const [x, y, z] = AXIS_NAMES.map((axis, at) => ((Math.floor(code / [1, 3, 9][at]) % 3) - 1) / (size[axis] || 1));
    let [best, most] = [0, -Infinity];
    for (let at = 0; at < points.length; at += 3) {
      const reach = x * points[at] + y * points[at + 1] + z * points[at + 2];
      if (reach > most) [best, most] = [at, reach];
    }
    chosen.add(best);
  }
  return Float32Array.from([...chosen].flatMap((at) => [points[at], points[at + 1], points[at + 2]]));
}

/** Sixteen points on the unit circle. */
export function ring(): [number, number][] {
  return [0, 1, 2, 3].flatMap((at): [number, number][] => {
    const [cos, sin] = [QUARTER[at], QUARTER[4 - at]];
    return [
      [cos, sin],
      [-sin, cos],
      [-cos, -sin],
      [sin, -cos],
    ];
  });
}

/** The wheel that fills a box. */
export function discIn(box: Box): Float32Array {
  const [axle, center, size] = [thinnestOf(box), centerOf(box), sizeOf(box)];
  const [u, v] = AXIS_NAMES.filter((axis) => axis !== axle);
  const points = ring().flatMap(([cos, sin]) =>
    [box.min, box.max].map((side) => ({
      [axle]: side[axle],
      [u]: center[u] + (cos * size[u]) / 2,
      [v]: center[v] + (sin * size[v]) / 2,
    })),
  );
  return Float32Array.from(points.flatMap(({ x, y, z }) => [x, y, z]));
}

/** The points, and a copy of them that is `depth` along an axis. A sheet makes no hull. */
export function thickened(points: Float32Array, axis: Axis, depth: number): Float32Array {
  return Float32Array.of(
    ...points,
    ...points.map((value, at) => (AXIS_NAMES[at % 3] === axis ? value + depth : value)),
  );
}
