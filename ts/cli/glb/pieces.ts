// An asset's leaves as a GLB for Blender: one object for each, named by its part ID, with its origin at its centroid.
import { Box3, Vector3 } from 'three';
import type { Chunk } from '../../assets/asset.js';
import type { MeshAttribute, OutputMesh } from '../../kernel/mesh-data.js';
import { withVertices } from '../../three/merge-meshes.js';
import type { Made } from '../make-asset.js';
import { MaterialCopier, plainMaterial } from './materials.js';
import { GlbWriter, type Json } from './writer.js';

const UV_SETS = ['uv', 'uv1', 'uv2', 'uv3'];

export async function piecesToGlb({ asset, surfaces }: Made, warn: (message: string) => void): Promise<Uint8Array> {
  const writer = new GlbWriter();
  const copier = new MaterialCopier(writer, warn);
  const materials = new Map<number, number>();
  for (const { materialIndex: index } of asset.leaves.flatMap(({ mesh }) => mesh.groups)) {
    if (materials.has(index)) continue;
    const surface = index === asset.interiorMaterialIndex ? undefined : surfaces[index];
    const material = surface ? await copier.copy(surface) : plainMaterial('interior', [0.5, 0.48, 0.45, 1]);
    materials.set(index, writer.add('materials', material));
  }
  // glTF counts V from the top of an image, and the other formats from the bottom.
  const flipsV = (index: number): boolean => !surfaces[index]?.from?.model.parser;
  const nodes = asset.leaves.map((leaf) => {
    const origin = new Vector3().copy(leaf.centroid);
    const primitives = partsByMaterial(leaf).map(([index, part]) => ({
      attributes: writeAttributes(writer, part, origin, flipsV(index)),
      indices: writer.addIndices(part.indices),
      material: materials.get(index),
    }));
    const mesh = writer.add('meshes', { name: leaf.id, primitives });
    return writer.add('nodes', { name: leaf.id, mesh, translation: origin.toArray() });
  });
  return writer.finish(nodes);
}

/** Each group as a mesh of its own, whose arrays are copies. */
function partsByMaterial({ mesh }: Chunk): [number, OutputMesh][] {
  return mesh.groups.map(({ start, count, materialIndex }) => {
    const renumbered = new Map<number, number>();
    const indices = mesh.indices.slice(start, start + count).map((vertex) => {
      if (!renumbered.has(vertex)) renumbered.set(vertex, renumbered.size);
      return renumbered.get(vertex) as number;
    });
    return [materialIndex, withVertices(mesh, [...renumbered.keys()], indices)];
  });
}

function writeAttributes(writer: GlbWriter, mesh: OutputMesh, origin: Vector3, flipsV: boolean): Json {
  const positions = mesh.positions.map((value, at) => value - origin.getComponent(at % 3));
  const { min, max } = new Box3().setFromArray(positions);
  const written: Json = { POSITION: writer.addVertices(positions, 3, { min: min.toArray(), max: max.toArray() }) };
  const { normal, tangent, color } = mesh.attributes;
  if (normal?.itemSize === 3) written.NORMAL = writer.addVertices(normalized(normal), 3);
  if (normal && tangent?.itemSize === 4) written.TANGENT = writer.addVertices(normalized(tangent), 4);
  if (color?.itemSize === 3 || color?.itemSize === 4) {
    const clamped = color.array.map((value) => Math.min(1, Math.max(0, value)));
    written.COLOR_0 = writer.addVertices(clamped, color.itemSize);
  }
  for (const [set, name] of UV_SETS.entries()) {
    // The sets must be numbered with no gap.
    if (mesh.attributes[name]?.itemSize !== 2) break;
    const values = mesh.attributes[name].array.map((value, at) => (flipsV && at % 2 === 1 ? 1 - value : value));
    written[`TEXCOORD_${set}`] = writer.addVertices(values, 2);
  }
  for (const [name, { array, itemSize }] of Object.entries(mesh.attributes)) {
    if (name.startsWith('_') && itemSize <= 4) written[name.toUpperCase()] = writer.addVertices(array, itemSize);
  }
  return written;
}

/** glTF demands unit vectors, and a tangent whose fourth number is 1 or -1. */
function normalized({ array, itemSize }: MeshAttribute): Float32Array {
  const vector = new Vector3();
  for (let at = 0; at < array.length; at += itemSize) {
    if (vector.fromArray(array, at).lengthSq() === 0) vector.set(0, 1, 0);
    vector.normalize().toArray(array, at);
    if (itemSize === 4) array[at + 3] = array[at + 3] < 0 ? -1 : 1;
  }
  return array;
}
