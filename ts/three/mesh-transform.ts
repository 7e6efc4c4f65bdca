import { Matrix3, type Matrix4, Vector3 } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';

const vector = new Vector3();

/** Moves a mesh's vertices and turns its normals and tangents, in place. A mirror keeps the faces looking out. */
export function transformMesh(mesh: Omit<OutputMesh, 'groups'>, matrix: Matrix4): void {
  if (matrix.elements.every((value, index) => value === (index % 5 === 0 ? 1 : 0))) return;
  const { positions, indices, attributes } = mesh;
  const isMirrored = matrix.determinant() < 0;
  for (let at = 0; at < positions.length; at += 3)
    vector.fromArray(positions, at).applyMatrix4(matrix).toArray(positions, at);

  if (attributes.normal?.itemSize === 3) {
    const [normals, normalMatrix] = [attributes.normal.array, new Matrix3().getNormalMatrix(matrix)];
    for (let at = 0; at < normals.length; at += 3)
      vector.fromArray(normals, at).applyNormalMatrix(normalMatrix).toArray(normals, at);
  }
  if (attributes.tangent?.itemSize === 4) {
    const tangents = attributes.tangent.array;
    for (let at = 0; at < tangents.length; at += 4) {
      vector.fromArray(tangents, at).transformDirection(matrix).toArray(tangents, at);
      if (isMirrored) tangents[at + 3] *= -1;
    }
  }
  for (let at = 0; isMirrored && at < indices.length; at += 3)
    [indices[at + 1], indices[at + 2]] = [indices[at + 2], indices[at + 1]];
}
