import { dirname, resolve } from 'node:path';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { decodeText } from '../../base/text.js';
import { readBytes } from '../files.js';
import { dracoLoader } from './draco.js';

export const isGlb = (bytes: Uint8Array): boolean => decodeText(bytes.subarray(0, 4)) === 'glTF';

/** Loads as a game's GLTFLoader does, but with buffers from the disk, and no textures. */
export function parseGltf(bytes: Uint8Array<ArrayBuffer>, path: string): Promise<GLTF> {
  if (isGlb(bytes) && (bytes.length < 12 || new DataView(bytes.buffer).getUint32(8, true) > bytes.length)) {
    throw new Error('it is cut off');
  }
  return new GLTFLoader()
    .setDRACOLoader(dracoLoader as unknown as DRACOLoader)
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => {
      readFromDisk(parser, path);
      return { name: 'spall' };
    })
    .parseAsync(isGlb(bytes) ? bytes.buffer : decodeText(bytes), '');
}

function readFromDisk(parser: GLTFParser, path: string): void {
  const loadEmbedded = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const { uri } = parser.json.buffers[index];
    return uri === undefined ? loadEmbedded(index) : (await readUri(uri, path)).buffer;
  };
  Object.assign(parser, { assignTexture: async () => null });
}

/** What a URI in the glTF file at `path` names. Nothing is fetched from the network. */
export async function readUri(uri: string, path: string): Promise<Uint8Array<ArrayBuffer>> {
  if (uri.startsWith('data:')) return new Uint8Array(Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64'));
  if (/^([a-z]+:)?\/\//i.test(uri)) throw new Error(`it needs ${uri}, which is not a file beside it`);
  return readBytes(resolve(dirname(path), unescapeUri(uri).replaceAll('\\', '/')));
}

/** Some exporters write a file's name as it is, percent signs and all. */
function unescapeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
