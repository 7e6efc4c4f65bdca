// Reads one three.js mesh as it is drawn: posed, morphed, and with every attribute as plain floats.
import {
  type BufferAttribute,
  type BufferGeometry,
  type InterleavedBufferAttribute,
  type Material,
  Matrix4,
  type Mesh,
  type SkinnedMesh,
  Vector3,
} from 'three';
import type { MeshAttribute, OutputMesh } from '../kernel/mesh-data.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

const SPENT_ON_THE_POSE = ['position', 'skinIndex', 'skinWeight'];

/** Groups index `materials`, which gains those that it lacks. */
export function readMesh(mesh: Mesh, materials: Material[]): OutputMesh {
  const { geometry } = mesh;
  const positions = readAttribute(geometry.attributes.position, 3).array;
  const attributes: OutputMesh['attributes'] = {};
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    if (SPENT_ON_THE_POSE.includes(name) || attribute.count < positions.length / 3 || 'meshPerAttribute' in attribute)
      continue;
    attributes[name] = readAttribute(attribute, attribute.itemSize, positions.length / 3);
    // Exporters write NaN for the normals and tangents of flat triangles, and such models still draw.
    const { array } = attributes[name];
    for (let at = 0; at < array.length; at++) if (!Number.isFinite(array[at])) array[at] = 0;
  }
  const read = { positions, attributes, ...readTriangles(mesh, materials) };
  applyMorphs(mesh, 'position', positions);
  if (attributes.normal) applyMorphs(mesh, 'normal', attributes.normal.array);
  if ((mesh as SkinnedMesh).skeleton && geometry.attributes.skinIndex) applySkin(mesh as SkinnedMesh, read);
  return read;
}

export function readAttribute(attribute: Attribute, itemSize: number, count = attribute.count): MeshAttribute {
  if (attribute.array instanceof Float32Array && !('data' in attribute) && attribute.itemSize === itemSize) {
    return { array: attribute.array.slice(0, count * itemSize), itemSize };
  }
  const array = new Float32Array(count * itemSize);
  // In older versions of three.js, only these four decode half floats.
  const getters = [attribute.getX, attribute.getY, attribute.getZ, attribute.getW];
  for (let component = 0; component < Math.min(itemSize, attribute.itemSize); component++) {
    const get = getters[component] ?? ((vertex: number) => attribute.getComponent(vertex, component));
    for (let vertex = 0; vertex < count; vertex++) array[vertex * itemSize + component] = get.call(attribute, vertex);
  }
  return { array, itemSize };
}

function readTriangles({ geometry, material }: Mesh, materials: Material[]): Pick<OutputMesh, 'indices' | 'groups'> {
  const { index, drawRange } = geometry;
  const end = Math.min((index ?? geometry.attributes.position).count, drawRange.start + drawRange.count);
  // three.js looks at groups only when there is an array of materials.
  const runs: BufferGeometry['groups'] = Array.isArray(material) ? geometry.groups : [{ start: 0, count: end }];
  const drawn = runs.flatMap((run) => {
    const used = Array.isArray(material) ? material[run.materialIndex ?? 0] : material;
    const from = Math.max(run.start, drawRange.start);
    const count = 3 * Math.floor((Math.min(run.start + run.count, end) - from) / 3);
    return used?.visible && count > 0 ? [{ from, count, used }] : [];
  });
  // An array keeps its order, so that a group's index means the same material as before.
  for (const listed of drawn.length > 0 ? [material].flat() : [])
    if (listed && !materials.includes(listed)) materials.push(listed);

  const indices = new Uint32Array(drawn.reduce((sum, { count }) => sum + count, 0));
  let start = 0;
  const groups = drawn.map(({ from, count, used }) => {
    for (let k = 0; k < count; k++) indices[start + k] = index ? index.getX(from + k) : from + k;
    start += count;
    return { start: start - count, count, materialIndex: materials.indexOf(used) };
  });
  return { indices, groups };
}

function applyMorphs(
  { geometry, morphTargetInfluences }: Mesh,
  name: 'position' | 'normal',
  values: Float32Array,
): void {
  if (!morphTargetInfluences?.some((influence) => influence !== 0)) return;
  const base = geometry.morphTargetsRelative ? undefined : values.slice();
  for (const [index, target] of (geometry.morphAttributes[name] ?? []).entries()) {
    const influence = morphTargetInfluences[index];
    const morphed = influence ? readAttribute(target, 3, values.length / 3).array : [];
    for (let at = 0; at < morphed.length; at++) values[at] += influence * (morphed[at] - (base?.[at] ?? 0));
  }
}

function applySkin(mesh: SkinnedMesh, { positions, attributes }: OutputMesh): void {
  const { bones, boneInverses } = mesh.skeleton;
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const unbind = mesh.bindMode === 'attached' ? mesh.matrixWorld.clone().invert() : mesh.bindMatrix.clone().invert();
  const boneMatrices = bones.map((bone, index) => {
    bone.updateWorldMatrix(true, false);
    return unbind.clone().multiply(bone.matrixWorld).multiply(boneInverses[index]).multiply(mesh.bindMatrix).elements;
  });
  const directions = [attributes.normal, attributes.tangent].filter(Boolean);
  const [blended, vector] = [new Matrix4(), new Vector3()];
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    blended.elements.fill(0);
    for (let slot = 0; slot < 4; slot++) {
      const [weight, bone] = [
        skinWeight.getComponent(vertex, slot),
        boneMatrices[skinIndex.getComponent(vertex, slot)],
      ];
      for (let k = 0; weight !== 0 && bone && k < 16; k++) blended.elements[k] += weight * bone[k];
    }
    blended.elements[15] = 1;
    vector
      .fromArray(positions, 3 * vertex)
      .applyMatrix4(blended)
      .toArray(positions, 3 * vertex);
    for (const { array, itemSize } of directions) {
      vector
        .fromArray(array, itemSize * vertex)
        .transformDirection(blended)
        .toArray(array, itemSize * vertex);
    }
  }
}
