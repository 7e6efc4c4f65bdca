import { Matrix4 } from 'three';
import type { Vec3 } from '../base/vector.js';
import type { KernelAsset } from '../kernel/asset.js';
import type { MeshGroup, OutputMesh } from '../kernel/mesh-data.js';
import type { Patch } from './batch-geometry.js';
import { withFlatNormals, withVertices } from './merge-meshes.js';
import { transformMesh } from './mesh-transform.js';

/** For each material index that is `wanted`, the leaves' triangles of it. `slots` has each leaf's pose slot, or -1 to leave it out. */
export function chunkPatches(
  asset: KernelAsset,
  scale: Vec3,
  slots: readonly number[],
  wanted: (materialIndex: number) => boolean,
): Map<number, Patch[]> {
  // Baked in, because skinning would bend normals under an uneven scale.
  const stretch = new Matrix4().makeScale(scale.x, scale.y, scale.z);
  const patches = new Map<number, Patch[]>();
  for (const [leaf, chunk] of asset.leaves.entries()) {
    if (slots[leaf] < 0) continue;
    const whole = asset.mesh(chunk);
    for (const group of whole.groups.filter((group) => wanted(group.materialIndex))) {
      const part = extract(whole, group);
      const mesh = part.attributes.normal ? part : withFlatNormals(part);
      transformMesh(mesh, stretch);
      if (!patches.has(group.materialIndex)) patches.set(group.materialIndex, []);
      patches.get(group.materialIndex)?.push({ mesh, slot: slots[leaf] });
    }
  }
  return patches;
}

function extract(mesh: OutputMesh, { start, count }: MeshGroup): OutputMesh {
  const placeOf = new Int32Array(mesh.positions.length / 3).fill(-1);
  const vertices: number[] = [];
  const indices = mesh.indices.slice(start, start + count);
  for (let at = 0; at < count; at++) {
    if (placeOf[indices[at]] < 0) placeOf[indices[at]] = vertices.push(indices[at]) - 1;
    indices[at] = placeOf[indices[at]];
  }
  return withVertices(mesh, vertices, indices);
}
