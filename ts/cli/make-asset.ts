// Makes an asset of a model file, or of a recipe and the model files that it names.
import { dirname, resolve } from 'node:path';
import type { Material } from 'three';
import { assemble } from '../assets/assemble.js';
import type { Asset } from '../assets/asset.js';
import type { FractureOptions } from '../assets/fracture.js';
import { fractureAsync } from '../assets/fracture-async.js';
import { SpallError } from '../base/error.js';
import { buildRecipe } from '../recipe/load-recipe.js';
import { readRecipe } from '../recipe/read-recipe.js';
import { readBytes } from './files.js';
import { type Model, partsOf, readModel } from './models/read-model.js';
import type { Terminal } from './terminal.js';

/** An outer material. Masonry's has only a name. */
export interface Surface {
  name: string;
  from?: { model: Model; material: Material };
}

export interface Made {
  asset: Asset;
  /** By material index. */
  surfaces: (Surface | undefined)[];
  /** The files that were read. */
  inputs: string[];
}

export const isRecipe = (path: string): boolean => /\.jsonc?$/i.test(path);

const surfacesOf = (model: Model): Surface[] =>
  model.materials.map((material) => ({ name: material.name, from: { model, material } }));

/** With `parts`, each of the model's nodes is one chunk. */
export async function fromModel(
  path: string,
  options: FractureOptions,
  parts: { gap?: number } | undefined,
  terminal: Terminal,
): Promise<Made> {
  terminal.progress(`Reading ${path}`);
  const model = await readModel(path);
  if (parts) terminal.progress('Finding bonds');
  const asset = parts
    ? assemble(partsOf(model), { ...options, ...parts })
    : await fractureAsync(model.mesh, { ...options, onProgress: (share) => terminal.progress('Cutting', share) });
  return { asset, surfaces: surfacesOf(model), inputs: [path] };
}

/** A mesh's name is the path of its file, from the recipe's folder. */
export async function fromRecipe(path: string, terminal: Terminal): Promise<Made> {
  terminal.progress(`Reading ${path}`);
  const bytes = await readBytes(path);
  try {
    const recipe = readRecipe(bytes);
    const models = new Map<string, Model>();
    for (const [index, source] of recipe.sources.entries()) {
      if (source.type !== 'mesh' || models.has(source.mesh)) continue;
      const reading = readModel(resolve(dirname(path), source.mesh.replaceAll('\\', '/')));
      const locate = (error: unknown): never =>
        recipe.within(`sources[${index}]`, () => {
          throw error;
        });
      models.set(source.mesh, await reading.catch(locate));
    }
    const meshes = Object.fromEntries([...models].map(([name, { mesh }]) => [name, mesh]));
    const { asset, firstMaterials } = buildRecipe(recipe, meshes, (share) => terminal.progress('Building', share));
    const surfaces: Made['surfaces'] = [];
    for (const [index, source] of recipe.sources.entries()) {
      const own = source.type === 'mesh' ? surfacesOf(models.get(source.mesh) as Model) : [{ name: source.id }];
      for (const [offset, surface] of own.entries()) surfaces[firstMaterials[index] + offset] ??= surface;
    }
    return { asset, surfaces, inputs: [path, ...[...models.values()].map((model) => model.path)] };
  } catch (error) {
    throw error instanceof SpallError ? new SpallError(error.code, `${path}: ${error.message}`) : error;
  }
}
