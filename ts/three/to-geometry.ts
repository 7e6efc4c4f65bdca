import { BufferAttribute, BufferGeometry, type Matrix4 } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';
import { withFlatNormals } from './merge-meshes.js';
import { transformMesh } from './mesh-transform.js';

/** It takes over the mesh's arrays, and moves them by `matrix`. */
export function toGeometry(given: OutputMesh, matrix: Matrix4): BufferGeometry {
  const mesh = given.attributes.normal ? given : withFlatNormals(given);
  transformMesh(mesh, matrix);
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(mesh.indices, 1));
  geometry.setAttribute('position', new BufferAttribute(mesh.positions, 3));
  for (const [name, { array, itemSize }] of Object.entries(mesh.attributes)) {
    geometry.setAttribute(name, new BufferAttribute(array, itemSize));
  }
  for (const { start, count, materialIndex } of given.groups) geometry.addGroup(start, count, materialIndex);
  return geometry;
}
