// Takes a user's GLB, by a drop or a file dialog. The decoders come from the three package, and nothing is fetched.
import { Box3, Group, LoadingManager, type Object3D, Vector3, type WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { acceptFiles } from './file-drop.js';
import type { Stage } from './stage.js';

/** `use` gets the model `size` meters across, with its origin under its middle. It returns what to tell the user. */
export function acceptModels(stage: Stage, size: number, use: (model: Object3D) => string): void {
  acceptModelsAsTheyAre(stage, (model) => use(fitted(model, size)));
}

export function acceptModelsAsTheyAre(stage: Stage, use: (model: Object3D, fileName: string) => string): void {
  let loader: GLTFLoader | undefined;
  acceptFiles(stage.panel, 'a GLB', '.glb,.gltf', async (bytes, name) => {
    checkHeader(bytes);
    loader ??= createLoader(stage.renderer);
    const { scene } = await loader.parseAsync(bytes, '');
    return use(scene ?? new Group(), name);
  });
}

/** The loader's own errors for these speak of JSON and typed arrays. */
function checkHeader(bytes: ArrayBuffer): void {
  const start = new TextDecoder().decode(bytes.slice(0, 16));
  if (start.trimStart().startsWith('{')) return;
  if (!start.startsWith('glTF')) throw new Error('It is not a GLB file.');
  if (bytes.byteLength < 12 || bytes.byteLength < new DataView(bytes).getUint32(8, true))
    throw new Error('It is cut off.');
}

function createLoader(renderer: WebGLRenderer): GLTFLoader {
  const embeddedOnly = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    throw new Error(`It needs another file, "${url}". Export it as one GLB.`);
  });
  return new GLTFLoader(embeddedOnly)
    .setDRACOLoader(new DRACOLoader())
    .setKTX2Loader(new KTX2Loader().detectSupport(renderer))
    .setMeshoptDecoder(MeshoptDecoder);
}

function fitted(model: Object3D, size: number): Object3D {
  const box = new Box3().setFromObject(model, true);
  const scale = size / Math.max(...box.getSize(new Vector3()));
  if (!Number.isFinite(scale)) throw new Error('It has no mesh.');
  const resized = new Group().add(model);
  resized.scale.setScalar(scale);
  box.getCenter(resized.position).setY(box.min.y).multiplyScalar(-scale);
  return new Group().add(resized);
}
