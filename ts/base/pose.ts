// Rigid transforms. `out` may be one of the arguments.
import { add, copy, type Quat, set, subtract, times, type Vec3, vec } from './vector.js';

export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
}

export function identityPose(): Pose {
  return { position: vec(), rotation: { x: 0, y: 0, z: 0, w: 1 } };
}

export function unturnedAt(position: Vec3): Pose {
  return { position, rotation: { x: 0, y: 0, z: 0, w: 1 } };
}

function setQuat(out: Quat, x: number, y: number, z: number, w: number): void {
  out.x = x;
  out.y = y;
  out.z = z;
  out.w = w;
}

export function copyPose({ position, rotation }: Pose, out = identityPose()): Pose {
  copy(position, out.position);
  setQuat(out.rotation, rotation.x, rotation.y, rotation.z, rotation.w);
  return out;
}

function turn(q: Quat, w: number, v: Vec3, out: Vec3): Vec3 {
  const x = 2 * (q.y * v.z - q.z * v.y);
  const y = 2 * (q.z * v.x - q.x * v.z);
  const z = 2 * (q.x * v.y - q.y * v.x);
  return set(out, v.x + w * x + q.y * z - q.z * y, v.y + w * y + q.z * x - q.x * z, v.z + w * z + q.x * y - q.y * x);
}

export function rotate(rotation: Quat, v: Vec3, out = vec()): Vec3 {
  return turn(rotation, rotation.w, v, out);
}

export function unrotate(rotation: Quat, v: Vec3, out = vec()): Vec3 {
  return turn(rotation, -rotation.w, v, out);
}

export function toWorld(pose: Pose, point: Vec3, out = vec()): Vec3 {
  return add(rotate(pose.rotation, point, out), pose.position, out);
}

export function toLocal(pose: Pose, point: Vec3, out = vec()): Vec3 {
  return turn(pose.rotation, -pose.rotation.w, subtract(point, pose.position, out), out);
}

const scratch = vec();

/** The pose that applies `inner` and then `outer`. */
export function compose(outer: Pose, inner: Pose, out = identityPose()): Pose {
  const { rotation: a } = outer;
  const { rotation: b } = inner;
  copy(toWorld(outer, inner.position, scratch), out.position);
  setQuat(
    out.rotation,
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
    a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  );
  return out;
}

export function invert({ position, rotation: { x, y, z, w } }: Pose): Pose {
  const rotation = { x: -x, y: -y, z: -z, w };
  return { position: rotate(rotation, times(position, -1)), rotation };
}

/** Between two poses one step apart, where a normalized straight line is as good as an arc. */
export function blend(from: Pose, to: Pose, share: number, out: Pose): Pose {
  const { position: p, rotation: a } = from;
  const { position: q, rotation: b } = to;
  set(out.position, p.x + (q.x - p.x) * share, p.y + (q.y - p.y) * share, p.z + (q.z - p.z) * share);
  const rest = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? share - 1 : 1 - share;
  const x = a.x * rest + b.x * share;
  const y = a.y * rest + b.y * share;
  const z = a.z * rest + b.z * share;
  const w = a.w * rest + b.w * share;
  const shrink = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  setQuat(out.rotation, x * shrink, y * shrink, z * shrink, w * shrink);
  return out;
}
