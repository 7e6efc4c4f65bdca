// Vectors as plain objects, the form that both Rapier and three.js accept.
// A function with an `out` writes there, so that loops that run every step need not allocate.

export type Vec3 = { x: number; y: number; z: number };
export type Vec3Like = Vec3 | readonly [number, number, number];
export type Quat = { x: number; y: number; z: number; w: number };
export type Axis = 'x' | 'y' | 'z';

export const AXIS_NAMES = ['x', 'y', 'z'] as const;
export const AXES: readonly Readonly<Vec3>[] = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 1, z: 0 },
  { x: 0, y: 0, z: 1 },
];
export const ZERO: Readonly<Vec3> = Object.freeze({ x: 0, y: 0, z: 0 });

export function vec(x = 0, y = 0, z = 0): Vec3 {
  return { x, y, z };
}

export function vecAt(values: ArrayLike<number>, offset: number): Vec3 {
  return { x: values[offset], y: values[offset + 1], z: values[offset + 2] };
}

/** The normal of the triangle whose indices begin at `at`, as long as twice its area. */
export function faceNormal(points: Float32Array, indices: Uint32Array, at: number, out: Vec3): Vec3 {
  const a = 3 * indices[at];
  const b = 3 * indices[at + 1];
  const c = 3 * indices[at + 2];
  const ux = points[b] - points[a];
  const uy = points[b + 1] - points[a + 1];
  const uz = points[b + 2] - points[a + 2];
  const vx = points[c] - points[a];
  const vy = points[c + 1] - points[a + 1];
  const vz = points[c + 2] - points[a + 2];
  return set(out, uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx);
}

export function set(out: Vec3, x: number, y: number, z: number): Vec3 {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function copy(v: Vec3, out = vec()): Vec3 {
  return set(out, v.x, v.y, v.z);
}

/** `a + b * factor`. */
export function addScaled(a: Vec3, b: Vec3, factor: number, out = vec()): Vec3 {
  return set(out, a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

export function add(a: Vec3, b: Vec3, out = vec()): Vec3 {
  return addScaled(a, b, 1, out);
}

export function subtract(a: Vec3, b: Vec3, out = vec()): Vec3 {
  return addScaled(a, b, -1, out);
}

export function times(v: Vec3, factor: number, out = vec()): Vec3 {
  return set(out, v.x * factor, v.y * factor, v.z * factor);
}

export function multiply(a: Vec3, b: Vec3, out = vec()): Vec3 {
  return set(out, a.x * b.x, a.y * b.y, a.z * b.z);
}

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: Vec3, b: Vec3, out = vec()): Vec3 {
  return set(out, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

export function length(v: Vec3): number {
  return Math.sqrt(dot(v, v));
}

export function distance(a: Vec3, b: Vec3): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

/** A zero vector stays zero. */
export function normalize(v: Vec3, out = vec()): Vec3 {
  return times(v, 1 / (length(v) || 1), out);
}
