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

/** Calls `visit` with each triangle's first corner, area vector and material, without making objects. */
function forEachTriangle(mesh, visit) {
  const [indices, { positions }] = [indicesOf(mesh), mesh];
  const materials = new Uint32Array(indices.length / 3);
  for (const { start, count, materialIndex } of mesh.groups ?? [])
    materials.fill(materialIndex, start / 3, (start + count) / 3);
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  for (let at = 0; at < indices.length; at += 3) {
    a.fromArray(positions, 3 * indices[at]);
    c.fromArray(positions, 3 * indices[at + 2]).sub(a);
    visit(
      a,
      b
        .fromArray(positions, 3 * indices[at + 1])
        .sub(a)
        .cross(c)
        .multiplyScalar(0.5),
      materials[at / 3],
    );
  }
}

export function volumeOf(mesh) {
  const origin = new Vector3().fromArray(mesh.positions);
  let volume = 0;
  forEachTriangle(mesh, (corner, area) => {
    volume += area.dot(corner.sub(origin)) / 3;
  });
  return volume;
}

export function areasByMaterial(meshes) {
  const areas = new Map();
  for (const mesh of meshes)
    forEachTriangle(mesh, (_, area, material) => areas.set(material, (areas.get(material) ?? 0) + area.length()));
  return areas;
}

export const areaOf = (mesh, wanted = () => true) =>
  sum([...areasByMaterial([mesh])].map(([material, area]) => (wanted(material) ? area : 0)));

/** Indices after welding by exact position. */
function welded(mesh) {
  const { positions } = mesh;
  const compare = (a, b) =>
    positions[3 * a] - positions[3 * b] ||
    positions[3 * a + 1] - positions[3 * b + 1] ||
    positions[3 * a + 2] - positions[3 * b + 2];
  const order = new Uint32Array(positions.length / 3).map((_, vertex) => vertex).sort(compare);
  const pointOf = new Uint32Array(order.length);
  for (let rank = 1; rank < order.length; rank++) {
    pointOf[order[rank]] = pointOf[order[rank - 1]] + (compare(order[rank], order[rank - 1]) === 0 ? 0 : 1);
  }
  return Uint32Array.from(indicesOf(mesh), (vertex) => pointOf[vertex]);
}

/** Each directed edge has as many opposite edges as copies of itself. */
export function isClosed(mesh) {
  const indices = welded(mesh);
  const [edges, opposites] = [new Float64Array(indices.length), new Float64Array(indices.length)];
  for (let at = 0; at < indices.length; at++) {
    const [from, to] = [indices[at], indices[at % 3 === 2 ? at - 2 : at + 1]];
    edges[at] = from * 2 ** 26 + to;
    opposites[at] = to * 2 ** 26 + from;
  }
  opposites.sort();
  return indices.length > 0 && edges.sort().every((edge, at) => edge === opposites[at]);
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
  return new Set(Array.from(indices, root)).size;
}

/** The area of cut faces that look into their piece instead of along their stated normal. */
export function backwardArea(mesh, interiorMaterial) {
  const cut = trianglesOf(mesh).filter(({ material }) => material === interiorMaterial);
  const normalAt = (vertex) => new Vector3().fromArray(mesh.attributes.normal.array, 3 * vertex);
  return sum(cut.map(({ corners, vertices }) => Math.max(0, -areaVector(corners).dot(normalAt(vertices[0])))));
}
