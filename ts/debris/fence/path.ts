import { compose, type Pose, rotate } from '../../base/pose.js';
import { add, addScaled, distance, length, type Quat, subtract, times, type Vec3, vec } from '../../base/vector.js';

/**
 * As many units as come nearest to filling the path, and at least one. Each spans `spacing` of it, upright, with the
 * point `middle` of its x axis halfway.
 */
export function placeAlong(
  points: Vec3[],
  spacing: number,
  middle: number,
  checkCount: (count: number) => void,
): Pose[] {
  const legs = points.slice(1).map((to, at) => ({ from: points[at], to, length: distance(points[at], to) }));
  const walk = legs.filter((leg) => leg.length > 0);
  const count = Math.max(1, Math.round(walk.reduce((sum, leg) => sum + leg.length, 0) / spacing));
  checkCount(count);
  let [at, passed] = [0, 0];
  const posts = Array.from({ length: count + 1 }, (_, post) => {
    while (at < walk.length - 1 && passed + walk[at].length < post * spacing) passed += walk[at++].length;
    const leg = walk[at];
    return leg ? addScaled(leg.from, subtract(leg.to, leg.from), (post * spacing - passed) / leg.length) : points[0];
  });
  return posts.slice(1).map((to, unit) => {
    const rotation = facing(subtract(to, posts[unit]));
    return { position: subtract(times(add(posts[unit], to), 0.5), rotate(rotation, vec(middle, 0, 0))), rotation };
  });
}

/** Turns the x axis toward `way`: about the vertical, and then up or down. */
function facing(way: Vec3): Quat {
  const level = length(vec(way.x, 0, way.z));
  const [yawCos, yawSin] = halfAngle(way.x, -way.z);
  const [pitchCos, pitchSin] = halfAngle(level, way.y);
  const yaw = { position: vec(), rotation: { x: 0, y: yawSin, z: 0, w: yawCos } };
  return compose(yaw, { position: vec(), rotation: { x: 0, y: 0, z: pitchSin, w: pitchCos } }).rotation;
}

/** The cosine and sine of half the angle of (x, y). Square roots are the same in every browser, and sines are not. */
function halfAngle(x: number, y: number): [number, number] {
  const cos = x === 0 && y === 0 ? 1 : Math.max(-1, Math.min(1, x / Math.sqrt(x * x + y * y)));
  return [Math.sqrt((1 + cos) / 2), (y < 0 ? -1 : 1) * Math.sqrt((1 - cos) / 2)];
}
