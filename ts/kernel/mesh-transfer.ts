import { MeshInput } from '../../wasm/spall.js';
import { checkMeshShape, type MeshData, type MeshGroup, type OutputMesh, packGroups } from './mesh-data.js';
import { viewBuffer, viewWords } from './module.js';
import { type RepairOptions, readRepair } from './repair.js';

/** The names and item sizes of a mesh's attributes, in the module's order. */
export type Layout = readonly (readonly [name: string, itemSize: number])[];

export function layoutOf(mesh: MeshData): Layout {
  // Sorted, so that the order of an object's keys cannot change a hash.
  const names = Object.keys(mesh.attributes ?? {}).sort();
  return names.map((name) => [name, mesh.attributes?.[name].itemSize ?? 0]);
}

/** Copies a mesh into the module. Pass the result straight to a call that takes it. */
export function sendMesh(mesh: MeshData, repair?: RepairOptions): MeshInput {
  checkMeshShape(mesh);
  const setRepair = repair === undefined ? undefined : readRepair(repair);
  const groups = packGroups(mesh.groups ?? [], mesh.indices?.length ?? mesh.positions.length / 3);
  // The copy widens 16-bit indices.
  const input = new MeshInput(mesh.positions, mesh.indices as Uint32Array | undefined, groups);
  for (const [name, itemSize] of layoutOf(mesh)) {
    input.addAttribute(name, itemSize, mesh.attributes?.[name].array as Float32Array);
  }
  setRepair?.(input);
  return input;
}

/** One of the meshes that `spans` lists, with no copy. It is good only until the next call into the module. */
export function peekMesh(spans: Uint32Array, index: number, layout: Layout): OutputMesh {
  const at = index * 2 * (3 + layout.length);
  const memory = viewBuffer();
  const words = viewWords();
  const attributes: OutputMesh['attributes'] = {};
  for (let slot = 0; slot < layout.length; slot++) {
    attributes[layout[slot][0]] = {
      array: new Float32Array(memory, 4 * spans[at + 6 + 2 * slot], spans[at + 7 + 2 * slot]),
      itemSize: layout[slot][1],
    };
  }
  const groups: MeshGroup[] = [];
  for (let word = spans[at + 4]; word < spans[at + 4] + spans[at + 5]; word += 3) {
    groups.push({ start: 3 * words[word], count: 3 * words[word + 1], materialIndex: words[word + 2] });
  }
  const positions = new Float32Array(memory, 4 * spans[at], spans[at + 1]);
  return { positions, indices: new Uint32Array(memory, 4 * spans[at + 2], spans[at + 3]), attributes, groups };
}

/** A copy. Its arrays share one buffer, since a buffer costs more to make than a small mesh does to copy. */
export function receiveMesh(spans: Uint32Array, index: number, layout: Layout): OutputMesh {
  const mesh = peekMesh(spans, index, layout);
  const { positions, indices, attributes } = mesh;
  let end = positions.byteLength + indices.byteLength;
  let size = end;
  for (let slot = 0; slot < layout.length; slot++) size += attributes[layout[slot][0]].array.byteLength;
  const buffer = new ArrayBuffer(size);
  mesh.positions = new Float32Array(buffer, 0, positions.length);
  mesh.positions.set(positions);
  mesh.indices = new Uint32Array(buffer, positions.byteLength, indices.length);
  mesh.indices.set(indices);
  for (let slot = 0; slot < layout.length; slot++) {
    const attribute = attributes[layout[slot][0]];
    const { array } = attribute;
    attribute.array = new Float32Array(buffer, end, array.length);
    attribute.array.set(array);
    end += array.byteLength;
  }
  return mesh;
}
