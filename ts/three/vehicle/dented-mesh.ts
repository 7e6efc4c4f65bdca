// Dents a mesh on the CPU, as the shader draws it.
import { BufferAttribute, BufferGeometry, type Material, Matrix3, type Matrix4, Mesh, Vector3 } from 'three';
import type { OutputMesh } from '../../kernel/mesh-data.js';
import { mergeMeshes } from '../merge-meshes.js';
import { transformMesh } from '../mesh-transform.js';
import { placedCopies } from '../to-mesh-data.js';
import type { DentField } from './dent-field.js';

/** A plain mesh with new geometry and the same materials: posed, dented if there are `dents`, and moved by `matrix`. */
export function bakeMesh(source: Mesh, matrix: Matrix4, dents?: { field: DentField; toBody: Matrix4 }): Mesh {
  const materials: Material[] = [];
  const data = mergeMeshes(placedCopies(source, dents?.toBody ?? matrix, materials));
  if (dents) {
    dentVertices(data, dents.field);
    transformMesh(data, dents.toBody.clone().invert().premultiply(matrix));
  }
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(data.indices, 1));
  geometry.setAttribute('position', new BufferAttribute(data.positions, 3));
  for (const [name, { array, itemSize }] of Object.entries(data.attributes))
    geometry.setAttribute(name, new BufferAttribute(array, itemSize));
  const hasMany = Array.isArray(source.material);
  if (hasMany) geometry.groups = data.groups;
  const { name, castShadow, receiveShadow, renderOrder } = source;
  return Object.assign(new Mesh(geometry, hasMany ? materials : source.material), {
    name,
    castShadow,
    receiveShadow,
    renderOrder,
  });
}

/** The mesh is in the body's space. */
function dentVertices({ positions, attributes: { normal, tangent } }: OutputMesh, field: DentField): void {
  const [point, vector, bend] = [new Vector3(), new Vector3(), new Matrix3()];
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    point.fromArray(positions, 3 * vertex);
    field
      .displacementAt(point, vector)
      .add(point)
      .toArray(positions, 3 * vertex);
    if (!normal) continue;
    field.bendAt(point, bend);
    if (tangent) turn(tangent.array, tangent.itemSize * vertex, bend);
    if (bend.determinant() > 0) turn(normal.array, normal.itemSize * vertex, bend.invert().transpose());
  }
}

const direction = new Vector3();

function turn(directions: Float32Array, at: number, matrix: Matrix3): void {
  direction.fromArray(directions, at).applyNormalMatrix(matrix).toArray(directions, at);
}
