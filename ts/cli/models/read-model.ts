// Model files are read by three's loaders and by toMeshData, so a cooked asset fits the same file in a game.
import { extname } from 'node:path';
import { type BufferGeometry, type Material, Mesh, MeshStandardMaterial, type Object3D } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { SpallError } from '../../base/error.js';
import type { OutputMesh } from '../../kernel/mesh-data.js';
import { mergeMeshes } from '../../three/merge-meshes.js';
import { placedCopies, toMeshData, visibleMeshes } from '../../three/to-mesh-data.js';
import { readBytes, reasonOf } from '../files.js';
import { isGlb, parseGltf } from './gltf.js';
import { parseObj } from './obj.js';
import { parsePly } from './ply.js';
import { parseStl } from './stl.js';

export interface Model {
  path: string;
  format: string;
  /** Its materials have no textures. */
  object: Object3D;
  /** All of it, in the space of `object`. */
  mesh: OutputMesh;
  materials: Material[];
  /** For glTF, the way back to the file's own materials and images. */
  parser?: GLTFParser;
}

type Loaded = Pick<Model, 'object' | 'parser'>;
type Reader = (bytes: Uint8Array<ArrayBuffer>, path: string) => Loaded | Promise<Loaded>;

const readGltf: Reader = async (bytes, path) => {
  const { scene, parser } = await parseGltf(bytes, path);
  if (!scene) throw new Error('it has no scene');
  return { object: scene, parser };
};

const READERS: Record<string, Reader> = {
  glb: readGltf,
  gltf: readGltf,
  obj: async (bytes, path) => ({ object: await parseObj(bytes, path) }),
  stl: (bytes) => meshOf(parseStl(bytes)),
  ply: (bytes) => meshOf(parsePly(bytes)),
};

function meshOf(geometry: BufferGeometry): Loaded {
  return { object: new Mesh(geometry, new MeshStandardMaterial({ vertexColors: geometry.hasAttribute('color') })) };
}

export async function readModel(path: string): Promise<Model> {
  const bytes = await readBytes(path);
  const format = isGlb(bytes) ? 'glb' : extname(path).slice(1).toLowerCase();
  if (!Object.hasOwn(READERS, format)) {
    throw new SpallError('model/unsupported', `${path} is not a GLB, glTF, OBJ, STL or PLY file. Export it as GLB.`);
  }
  try {
    if (bytes.length === 0) throw new Error('it is empty');
    const loaded = await READERS[format](bytes, path);
    const { mesh, materials } = toMeshData(loaded.object);
    const vertices = mesh.positions.length / 3;
    if (!mesh.positions.every(Number.isFinite) || mesh.indices.some((index) => index >= vertices)) {
      throw new Error('a face uses a vertex that is missing, or is not three numbers');
    }
    return { path, format, ...loaded, mesh, materials };
  } catch (cause) {
    const message = `Cannot read ${path} as ${format.toUpperCase()}: ${reasonOf(cause)}.`;
    throw new SpallError('model/malformed', message, { cause });
  }
}

/** A mesh for each node that has one, in the space of the whole and with its material indices. IDs are unique. */
export function partsOf({ object, materials, parser }: Model): { id: string; mesh: OutputMesh }[] {
  const byNode = new Map<Object3D, OutputMesh[]>();
  for (const { mesh, matrix } of visibleMeshes(object)) {
    // GLTFLoader makes a node with several materials into a group of meshes.
    const isPrimitive = parser && parser.associations.get(mesh)?.nodes === undefined;
    const node = (isPrimitive && mesh.parent) || mesh;
    const drawn = placedCopies(mesh, matrix, materials).filter(({ indices }) => indices.length > 0);
    if (drawn.length > 0) byNode.set(node, [...(byNode.get(node) ?? []), ...drawn]);
  }
  const ids = new Set<string>();
  return [...byNode].map(([node, meshes], index) => {
    let id = node.name || String(index);
    while (ids.has(id)) id += `_${index}`;
    ids.add(id);
    return { id, mesh: mergeMeshes(meshes) };
  });
}
