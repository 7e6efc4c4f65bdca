// Slow and plain measurements of a mesh, which share no code with the kernel.
import { Vector3 } from 'three';
import { indicesOf } from './shapes.js';

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Each with its corners, vertices and material. */
export function trianglesOf(mesh) {
  const indices = indicesOf(mesh);
  const materials = new Array(indices.length / 3).fill(0);
  for (const { start, count, materialIndex } of mesh.groups ?? [])
    materials.fill(materialIndex, start / 3, (start + count) / 3);
  return materials.map((material, triangle) => {
    const vertices = [...indices.subarray(3 * triangle, 3 * triangle + 3)];
    return {
      material,
      vertices,
      corners: vertices.map((vertex) => new Vector3().fromArray(mesh.positions, 3 * vertex)),
    };
  });
}

export const areaVector = ([a, b, c]) => b.clone().sub(a).cross(c.clone().sub(a)).multiplyScalar(0.5);

export function volumeOf(mesh) {
  const origin = new Vector3().fromArray(mesh.positions);
  return sum(trianglesOf(mesh).map(({ corners }) => areaVector(corners).dot(corners[0].sub(origin)) / 3));
}

export function areaOf(mesh, wanted = () => true) {
  return sum(trianglesOf(mesh).map(({ corners, material }) => (wanted(material) ? areaVector(corners).length() : 0)));
}

/** Indices after welding by exact position. */
function welded(mesh) {
  const points = new Map();
  const { positions } = mesh;
  const pointOf = Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const key = `${positions[3 * vertex]} ${positions[3 * vertex + 1]} ${positions[3 * vertex + 2]}`;
    if (!points.has(key)) points.set(key, points.size);
    return points.get(key);
  });
  return Array.from(indicesOf(mesh), (vertex) => pointOf[vertex]);
}

/** Each directed edge has as many opposite edges as copies of itself. */
export function isClosed(mesh) {
  const [indices, balance] = [welded(mesh), new Map()];
  for (const [at, from] of indices.entries()) {
    const to = indices[at % 3 === 2 ? at - 2 : at + 1];
    const key = Math.min(from, to) * indices.length * 4 + Math.max(from, to);
    balance.set(key, (balance.get(key) ?? 0) + Math.sign(to - from));
  }
  return indices.length > 0 && [...balance.values()].every((excess) => excess === 0);
}

export function shellCount(mesh) {
  const [indices, parent] = [welded(mesh), []];
  const root = (point) => {
    while (parent[point] !== undefined) point = parent[point];
    return point;
  };
  for (const [at, point] of indices.entries()) {
    const [a, b] = [root(point), root(indices[at - (at % 3)])];
    if (a !== b) parent[Math.max(a, b)] = Math.min(a, b);
  }
  return new Set(indices.map(root)).size;
}

/** The area of cut faces that look into their piece instead of along their stated normal. */
export function backwardArea(mesh, interiorMaterial) {
  const cut = trianglesOf(mesh).filter(({ material }) => material === interiorMaterial);
  const normalAt = (vertex) => new Vector3().fromArray(mesh.attributes.normal.array, 3 * vertex);
  return sum(cut.map(({ corners, vertices }) => Math.max(0, -areaVector(corners).dot(normalAt(vertices[0])))));
}
