import { describe, isObject, readNumber } from '../base/check.js';
import { SpallError } from '../base/error.js';

export interface MeshAttribute {
  array: Float32Array;
  itemSize: number;
}

/** A run of indices that share a material, as in three.js. */
export interface MeshGroup {
  start: number;
  count: number;
  materialIndex: number;
}

/** Triangles, counterclockwise from outside. */
export interface MeshData {
  positions: Float32Array;
  /** Without them, every three vertices are a triangle. Always set on output. */
  indices?: Uint16Array | Uint32Array;
  /** `normal`, `uv`, `color`, or any other. */
  attributes?: Record<string, MeshAttribute>;
  /** Always set on output. */
  groups?: MeshGroup[];
}

/** A mesh that Spall made. */
export type OutputMesh = Required<MeshData> & { indices: Uint32Array };

/** These repeat the module's own limits, to refuse a mesh before it is copied in. */
const MAX_TRIANGLES = 4_000_000;
const MAX_ATTRIBUTE_VALUES = 64_000_000;

const malformed = (message: string): SpallError => new SpallError('mesh/malformed', message);

function checkTriples(name: string, array: unknown, types: string[], what: string): void {
  const type = ArrayBuffer.isView(array) ? (array as Float32Array)[Symbol.toStringTag] : '';
  if (!types.includes(type))
    throw malformed(`${name} must be a ${types.join(' or a ')}, but it is ${describe(array)}.`);
  const { length } = array as Float32Array;
  if (length % 3 !== 0) throw malformed(`${name} has ${length} numbers, but ${what} takes three.`);
}

function checkLimit(what: string, count: number, limit: number): void {
  if (count > limit) throw new SpallError('limit/exceeded', `The mesh has ${count} ${what}. The limit is ${limit}.`);
}

/** Checks the types and sizes. The module checks the numbers. */
export function checkMeshShape(mesh: MeshData): void {
  if (!isObject(mesh)) throw malformed(`A mesh must be an object with positions, but it is ${describe(mesh)}.`);
  if ('isObject3D' in mesh || 'isBufferGeometry' in mesh) {
    throw malformed('This is a three.js object. Turn a mesh into MeshData with toMeshData() from "spall/three".');
  }
  checkTriples('positions', mesh.positions, ['Float32Array'], 'a vertex');
  const vertices = mesh.positions.length / 3;
  if (mesh.indices) checkTriples('indices', mesh.indices, ['Uint32Array', 'Uint16Array', 'Uint8Array'], 'a triangle');
  else if (vertices % 3 !== 0)
    throw malformed(`The mesh has no indices, and its ${vertices} vertices are not whole triangles.`);
  checkLimit('triangles', (mesh.indices?.length ?? vertices) / 3, MAX_TRIANGLES);
  checkLimit('vertices', vertices, 3 * MAX_TRIANGLES);

  let values = 0;
  for (const [name, attribute] of Object.entries(mesh.attributes ?? {})) {
    if (attribute?.array?.[Symbol.toStringTag] !== 'Float32Array') {
      throw malformed(`attributes.${name}.array must be a Float32Array, but it is ${describe(attribute?.array)}.`);
    }
    readNumber(`attributes.${name}.itemSize`, attribute.itemSize, { min: 1, max: 16, integer: true });
    values += attribute.array.length;
  }
  checkLimit('numbers in its attributes', values, MAX_ATTRIBUTE_VALUES);
  if (!Array.isArray(mesh.groups ?? []))
    throw malformed(`groups must be an array, but it is ${describe(mesh.groups)}.`);
}

/** Each group as its first triangle, its count of triangles and its material. */
export function packGroups(groups: MeshGroup[], indexCount: number): Uint32Array {
  const packed = groups.flatMap((group, index) => {
    const read = (key: keyof MeshGroup, value = group?.[key]): number =>
      readNumber(`groups[${index}].${key}`, value, { min: 0, max: 2 ** 32 - 1, integer: true });
    const start = read('start');
    // three.js writes Infinity for "to the end".
    const count = read('count', group.count === Infinity ? Math.max(0, indexCount - start) : group.count);
    if (start % 3 !== 0 || count % 3 !== 0) throw malformed(`groups[${index}] starts or ends inside a triangle.`);
    return [start / 3, count / 3, read('materialIndex', group.materialIndex ?? 0)];
  });
  return Uint32Array.from(packed);
}
