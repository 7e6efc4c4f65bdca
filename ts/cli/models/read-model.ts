// Model files are read by three's loaders and by toMeshData, so a cooked asset fits the same file in a game.
import { extname } from 'node:path';
import { type BufferGeometry, type Material, Matrix4, Mesh, MeshStandardMaterial, type Object3D } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { SpallError } from '../../base/error.js';
import type { OutputMesh } from '../../kernel/mesh-data.js';
import { type Fragments, readFragments } from '../../three/fragments.js';
import { toMeshData } from '../../three/to-mesh-data.js';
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

/** Its nodes as the view reads an artist's fragments, colliders included, but with the material indices of the whole. */
export function partsOf({ object, materials, parser }: Model): Fragments['parts'] {
  // A name is what tells a node from the meshes that GLTFLoader makes for each of its materials.
  object.traverse((node) => {
    if (parser?.associations.get(node)?.nodes !== undefined) node.userData.name ??= '';
  });
  const fragments = readFragments(object, true, new Matrix4());
  for (const group of fragments.parts.flatMap(({ mesh }) => mesh.groups)) {
    group.materialIndex = materials.indexOf(fragments.materials[group.materialIndex]);
  }
  return fragments.parts;
}
