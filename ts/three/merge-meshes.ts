import { Triangle, Vector3 } from 'three';
import type { MeshAttribute, OutputMesh } from '../kernel/mesh-data.js';

/** One mesh of many. Where only some have an attribute, the others get a value that draws as its absence did. */
export function mergeMeshes(given: OutputMesh[]): OutputMesh {
  if (given.length === 1) return given[0];
  const hasNormals = given.some((mesh) => mesh.attributes.normal);
  const meshes = given.map((mesh) => (hasNormals && !mesh.attributes.normal ? withFlatNormals(mesh) : mesh));
  const vertexCount = meshes.reduce((sum, mesh) => sum + mesh.positions.length / 3, 0);
  const merged: OutputMesh = {
    positions: new Float32Array(3 * vertexCount),
    indices: new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0)),
    attributes: {},
    groups: [],
  };
  for (const name of new Set(meshes.flatMap((mesh) => Object.keys(mesh.attributes)))) {
    // No tangent is neutral. Without any, three.js derives them from the UVs.
    if (name === 'tangent' && !meshes.every((mesh) => mesh.attributes.tangent)) continue;
    const itemSize = meshes.reduce((most, mesh) => Math.max(most, mesh.attributes[name]?.itemSize ?? 0), 0);
    merged.attributes[name] = {
      array: new Float32Array(itemSize * vertexCount).fill(name === 'color' ? 1 : 0),
      itemSize,
    };
  }

  let [firstVertex, firstIndex] = [0, 0];
  for (const { positions, indices, attributes, groups } of meshes) {
    merged.positions.set(positions, 3 * firstVertex);
    for (let at = 0; at < indices.length; at++) merged.indices[firstIndex + at] = firstVertex + indices[at];
    for (const [name, attribute] of Object.entries(attributes)) {
      if (merged.attributes[name]) copyItems(attribute, merged.attributes[name], firstVertex);
    }
    merged.groups.push(...groups.map((group) => ({ ...group, start: firstIndex + group.start })));
    firstVertex += positions.length / 3;
    firstIndex += indices.length;
  }
  return merged;
}

function copyItems({ array, itemSize }: MeshAttribute, into: MeshAttribute, firstVertex: number): void {
  if (itemSize === into.itemSize) into.array.set(array, firstVertex * itemSize);
  else {
    for (let at = 0; at < array.length; at++) {
      into.array[(firstVertex + Math.floor(at / itemSize)) * into.itemSize + (at % itemSize)] = array[at];
    }
  }
}

/** The values that `vertices` name, in their order. */
export function gatherItems(
  { array, itemSize }: MeshAttribute,
  vertices: ArrayLike<number>,
  gathered: Float32Array = new Float32Array(itemSize * vertices.length),
): MeshAttribute {
  for (let vertex = 0; vertex < vertices.length; vertex++) {
    for (let k = 0; k < itemSize; k++) gathered[vertex * itemSize + k] = array[vertices[vertex] * itemSize + k];
  }
  return { array: gathered, itemSize };
}

/** The mesh with only these of its vertices, which `indices` already refer to by their new places. */
export function withVertices(mesh: OutputMesh, vertices: ArrayLike<number>, indices: Uint32Array): OutputMesh {
  const attributes = Object.entries(mesh.attributes).map(([name, attribute]) => [
    name,
    gatherItems(attribute, vertices),
  ]);
  const positions = gatherItems({ array: mesh.positions, itemSize: 3 }, vertices).array;
  return { positions, indices, attributes: Object.fromEntries(attributes), groups: mesh.groups };
}

/** As three.js shades a mesh that has no normals. */
export function withFlatNormals(mesh: OutputMesh): OutputMesh {
  const flat = withVertices(
    mesh,
    mesh.indices,
    mesh.indices.map((_, at) => at),
  );
  flat.attributes.normal = flatNormals(flat.positions, new Float32Array(flat.positions.length));
  return flat;
}

const [triangle, normal] = [new Triangle(), new Vector3()];

/** For triangles that share no vertex. */
export function flatNormals(positions: Float32Array, normals: Float32Array): MeshAttribute {
  for (let at = 0; at < normals.length; at += 9) {
    triangle.a.fromArray(positions, at);
    triangle.b.fromArray(positions, at + 3);
    triangle.c.fromArray(positions, at + 6);
    triangle.getNormal(normal);
    for (let k = 0; k < 3; k++) normal.toArray(normals, at + 3 * k);
  }
  return { array: normals, itemSize: 3 };
}
