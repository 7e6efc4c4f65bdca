import { Color, type InstancedMesh, type LOD, type Material, Matrix4, type Mesh, type Object3D } from 'three';
import { invalid } from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { OutputMesh } from '../kernel/mesh-data.js';
import { mergeMeshes } from './merge-meshes.js';
import { transformMesh } from './mesh-transform.js';
import { readMesh } from './read-mesh.js';

/**
 * All the visible meshes of an object as one, in the object's own space, posed and morphed as they are now.
 * The groups' material indices refer to `materials`.
 */
export function toMeshData(object: Object3D): { mesh: OutputMesh; materials: Material[] } {
  if (!object?.isObject3D) throw invalid('The object', 'a THREE.Object3D, such as a Mesh or a loaded scene', object);
  object.updateWorldMatrix(true, true);
  const materials: Material[] = [];
  const meshes = visibleMeshes(object).flatMap(({ mesh, matrix }) => placedCopies(mesh, matrix, materials));
  const drawn = meshes.filter((mesh) => mesh.indices.length > 0);
  if (drawn.length === 0) throw new SpallError('mesh/empty', 'The object has no visible mesh with a triangle in it.');
  return { mesh: mergeMeshes(drawn), materials };
}

/** Matrices are chained from the top down, not taken from the world's, so that clones give the same bytes. */
export function visibleMeshes(node: Object3D, matrix = new Matrix4()): { mesh: Mesh; matrix: Matrix4 }[] {
  const finest = (node as LOD).isLOD ? (node as LOD).levels[0]?.object : undefined;
  const children = finest ? [finest] : node.children.filter((child) => child.visible);
  const below = children.flatMap((child) => visibleMeshes(child, matrix.clone().multiply(child.matrix)));
  const mesh = node as Mesh;
  return mesh.isMesh && mesh.geometry.attributes.position ? [{ mesh, matrix }, ...below] : below;
}

export function placedCopies(mesh: Mesh, matrix: Matrix4, materials: Material[]): OutputMesh[] {
  if ('isBatchedMesh' in mesh) {
    throw new SpallError('mesh/malformed', 'A BatchedMesh cannot be read. Pass the meshes that it was made from.');
  }
  const instanced = (mesh as InstancedMesh).isInstancedMesh ? (mesh as InstancedMesh) : undefined;
  return Array.from({ length: instanced?.count ?? 1 }, (_, index) => {
    const [copy, placement] = [readMesh(mesh, materials), new Matrix4()];
    instanced?.getMatrixAt(index, placement);
    transformMesh(copy, placement.premultiply(matrix));
    if (instanced?.instanceColor) tint(copy, new Color().fromBufferAttribute(instanced.instanceColor, index));
    // An instance scaled to nothing is the usual way to hide one.
    return placement.determinant() === 0 ? { ...copy, indices: new Uint32Array() } : copy;
  });
}

function tint({ positions, attributes }: OutputMesh, color: Color): void {
  attributes.color ??= { array: new Float32Array(positions.length).fill(1), itemSize: 3 };
  const [{ array, itemSize }, factors] = [attributes.color, [color.r, color.g, color.b, 1]];
  for (let at = 0; at < array.length; at++) array[at] *= factors[at % itemSize];
}
