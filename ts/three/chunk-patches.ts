import { Matrix4 } from 'three';
import type { MeshGroup, OutputMesh } from '../kernel/mesh-data.js';
import type { Instance } from '../structure/instance.js';
import type { Patch } from './batch-geometry.js';
import { withFlatNormals, withVertices } from './merge-meshes.js';
import { transformMesh } from './mesh-transform.js';

type Faces = [materialIndex: number, mesh: OutputMesh][];

/** By asset and scale. Props are small, and break by the dozen, so each fragment's faces are read only once. */
const ofProps = new WeakMap<object, Faces[]>();

/** Reads a prop's faces ahead of its break. */
export function prepareFaces(prop: Instance): void {
  if (!ofProps.has(prop.hulls)) chunkPatches(prop, new Array(prop.asset.leaves.length).fill(0), 0, () => false);
}

/** For each material index that is `wanted`, the leaves' triangles of it. `slots` has the pose slot of each leaf from `first` on, or -1 to leave it out. */
export function chunkPatches(
  instance: Instance,
  slots: readonly number[],
  first: number,
  wanted: (materialIndex: number) => boolean,
): Map<number, Patch[]> {
  const { plan, hulls } = instance;
  if (plan.prop && !ofProps.has(hulls)) ofProps.set(hulls, []);
  const kept = plan.prop && ofProps.get(hulls);
  const patches = new Map<number, Patch[]>();
  for (let leaf = first; leaf < first + slots.length; leaf++) {
    const slot = slots[leaf - first];
    if (slot < 0) continue;
    if (kept) kept[leaf] ??= facesOf(instance, leaf, () => true);
    for (const [index, mesh] of kept?.[leaf] ?? facesOf(instance, leaf, wanted)) {
      if (wanted(index) && !patches.get(index)?.push({ mesh, slot })) patches.set(index, [{ mesh, slot }]);
    }
  }
  return patches;
}

function facesOf({ asset, plan: { scale } }: Instance, leaf: number, wanted: (index: number) => boolean): Faces {
  // Baked in, because skinning would bend normals under an uneven scale.
  const stretch = new Matrix4().makeScale(scale.x, scale.y, scale.z);
  const whole = asset.mesh(asset.leaves[leaf]);
  return whole.groups
    .filter((group) => wanted(group.materialIndex))
    .map((group) => {
      const part = extract(whole, group);
      const mesh = part.attributes.normal ? part : withFlatNormals(part);
      transformMesh(mesh, stretch);
      return [group.materialIndex, mesh];
    });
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
