// Rigid transforms. `out` may be one of the arguments.
import { type Quat, set, subtract, times, type Vec3, vec } from './vector.js';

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

// These spell out their sums, since a break calls them thousands of times before the engine has inlined anything.
export function copyPose({ position: p, rotation: q }: Pose, out?: Pose): Pose {
  if (!out) return { position: { x: p.x, y: p.y, z: p.z }, rotation: { x: q.x, y: q.y, z: q.z, w: q.w } };
  const { position, rotation } = out;
  position.x = p.x;
  position.y = p.y;
  position.z = p.z;
  rotation.x = q.x;
  rotation.y = q.y;
  rotation.z = q.z;
  rotation.w = q.w;
  return out;
}

/** Turns `v` by `q`, or back if `sign` is -1, and adds `shift`. */
function turn(q: Quat, sign: number, v: Vec3, shift: Vec3 | undefined, out: Vec3): Vec3 {
  const { x: qx, y: qy, z: qz } = q;
  const { x: vx, y: vy, z: vz } = v;
  const w = sign * q.w;
  const x = 2 * (qy * vz - qz * vy);
  const y = 2 * (qz * vx - qx * vz);
  const z = 2 * (qx * vy - qy * vx);
  out.x = vx + w * x + qy * z - qz * y + (shift ? shift.x : 0);
  out.y = vy + w * y + qz * x - qx * z + (shift ? shift.y : 0);
  out.z = vz + w * z + qx * y - qy * x + (shift ? shift.z : 0);
  return out;
}

export function rotate(rotation: Quat, v: Vec3, out = vec()): Vec3 {
  return turn(rotation, 1, v, undefined, out);
}

export function unrotate(rotation: Quat, v: Vec3, out = vec()): Vec3 {
  return turn(rotation, -1, v, undefined, out);
}

export function toWorld(pose: Pose, point: Vec3, out = vec()): Vec3 {
  return turn(pose.rotation, 1, point, pose.position, out);
}

export function toLocal(pose: Pose, point: Vec3, out = vec()): Vec3 {
  return turn(pose.rotation, -1, subtract(point, pose.position, out), undefined, out);
}

/** The pose that applies `inner` and then `outer`. */
export function compose(outer: Pose, inner: Pose, out = identityPose()): Pose {
  const { rotation: a } = outer;
  const { rotation: b } = inner;
  turn(a, 1, inner.position, outer.position, out.position);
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
