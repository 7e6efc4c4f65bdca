// The real models, by name, such as 'meshes/cube.glb'. Benchmarks may use this too, after a build.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ASSETS } from './shared-assets.js';

const { partsOf, readModel } = await (process.env.VITEST
  ? import('../../ts/cli/models/read-model.ts')
  : import('../../dist/cli/models/read-model.js'));

const namesIn = (folder) =>
  readdirSync(join(ASSETS, folder))
    .filter((file) => /\.(glb|gltf|obj|stl|ply)$/i.test(file))
    .sort()
    .map((file) => `${folder}/${file}`);

/** Empty without SPALL_ASSETS. */
export const MODELS = ASSETS ? ['meshes', 'vehicles'].flatMap(namesIn) : [];

export const modelPath = (name) => join(ASSETS, name);

/** `{ object, mesh, materials }`. Materials have no textures. */
export const loadModel = (name) => readModel(modelPath(name));

/** The whole model as MeshData. */
export const loadMesh = async (name) => (await loadModel(name)).mesh;

/** As three's loader gives it: for glTF, the scene. */
export const loadObject = async (name) => (await loadModel(name)).object;

/** `{ id, mesh }` for each node, as `assemble` takes them. */
export const loadParts = async (name) => partsOf(await loadModel(name));

/** What was measured of it by other tools, or undefined. */
export function factsOf(name) {
  const [folder, file] = name.split('/');
  return JSON.parse(readFileSync(join(ASSETS, 'facts.json'), 'utf8'))[folder][file];
}
