// Model files are read by three's loaders and by toMeshData, so a cooked asset fits the same file in a game.
import { extname } from 'node:path';
import { type BufferGeometry, type Material, Mesh, MeshStandardMaterial, type Object3D } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { SpallError } from '../../base/error.js';
import { decodeText } from '../../base/text.js';
import type { OutputMesh } from '../../kernel/mesh-data.js';
import { mergeMeshes } from '../../three/merge-meshes.js';
import { placedCopies, toMeshData, visibleMeshes } from '../../three/to-mesh-data.js';
import { readBytes, reasonOf } from '../files.js';
import { isGlb, parseGltf } from './gltf.js';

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
  // One loose edge or point would make OBJLoader take its whole object for lines.
  obj: (bytes) => ({ object: new OBJLoader().parse(decodeText(bytes).replace(/^[ \t]*[lp][ \t].*$/gm, '')) }),
  stl: (bytes) => {
    const geometry = new STLLoader().parse(bytes.buffer);
    // Many exporters write zeros for them.
    geometry.computeVertexNormals();
    return meshOf(geometry);
  },
  ply: (bytes) => meshOf(new PLYLoader().parse(bytes.buffer)),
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
    return { path, format, ...loaded, ...toMeshData(loaded.object) };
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
