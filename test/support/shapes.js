// Closed test meshes, with normals and UVs.
import * as THREE from 'three';

/** Seams in three.js's round shapes differ in their last bits. Snapping closes them exactly. */
export function fromGeometry(geometry, { groups = false } = {}) {
  const { position, normal, uv } = geometry.attributes;
  const firstAt = new Map();
  const positions = Float32Array.from(position.array);
  for (let at = 0; at < positions.length; at += 3) {
    const point = positions.subarray(at, at + 3);
    const key = Array.from(point, (value) => Math.round(value * 99_991 + 0.137)).join();
    if (firstAt.has(key)) point.set(firstAt.get(key));
    else firstAt.set(key, point);
  }
  return {
    positions,
    indices: geometry.index?.array,
    attributes: { normal: { array: normal.array, itemSize: 3 }, uv: { array: uv.array, itemSize: 2 } },
    groups: groups ? geometry.groups : undefined,
  };
}

/** 40 cm tall, standing on the origin, and open at the top. */
export function vaseGeometry(wall = 0.006, segments = 32) {
  const radius = (y) => 0.085 + 0.045 * Math.sin(y * 14 + 0.1);
  const heights = Array.from({ length: 17 }, (_, step) => step * 0.025);
  const outer = heights.map((y) => new THREE.Vector2(radius(y), y));
  const inner = heights.map((y) => new THREE.Vector2(radius(y) - wall, Math.max(y, wall))).reverse();
  return new THREE.LatheGeometry([new THREE.Vector2(0, 0), ...outer, ...inner, new THREE.Vector2(0, wall)], segments);
}

export const box = (x = 1, y = x, z = x, at = [0, 0, 0]) =>
  fromGeometry(new THREE.BoxGeometry(x, y, z).translate(...at));
export const sphere = (radius = 0.5) => fromGeometry(new THREE.SphereGeometry(radius, 24, 16));
export const torus = () => fromGeometry(new THREE.TorusGeometry(0.5, 0.2, 12, 32));
export const knot = () => fromGeometry(new THREE.TorusKnotGeometry(0.5, 0.12, 96, 10));
export const vase = (wall) => fromGeometry(vaseGeometry(wall));

export const indicesOf = (mesh) =>
  mesh.indices ?? Uint32Array.from({ length: mesh.positions.length / 3 }, (_, at) => at);

/** Several meshes as the shells of one, with positions only. */
export function together(...meshes) {
  const [positions, indices] = [[], []];
  for (const mesh of meshes) {
    const first = positions.length / 3;
    for (const index of indicesOf(mesh)) indices.push(first + index);
    for (const value of mesh.positions) positions.push(value);
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

export const insideOut = (mesh) => ({ ...mesh, groups: undefined, indices: indicesOf(mesh).slice().reverse() });
