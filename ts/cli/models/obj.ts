import { dirname, resolve } from 'node:path';
import { type Object3D, Texture } from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { decodeText } from '../../base/text.js';
import { readBytes } from '../files.js';
import { checkDecimalPoints } from './numbers.js';

export async function parseObj(bytes: Uint8Array, path: string): Promise<Object3D> {
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  checkDecimalPoints(text, /^[ \t]*v[nt]?[ \t][^#\n]*,/m);
  const loader = new OBJLoader();
  const library = /^[ \t]*mtllib[ \t]+(.*\S)/m.exec(text)?.[1];
  const materials = library && (await readMaterials(beside(path, library)));
  if (materials) loader.setMaterials(materials);
  // One loose edge or point would make OBJLoader take its whole object for lines, and it reads a comment as numbers.
  return loader.parse(
    text.replace(/^[ \t]*[lp][ \t].*$/gm, '').replace(/^([ \t]*(?:v[nt]?|f)[ \t][^#\n]*)#.*/gm, '$1'),
  );
}

const beside = (path: string, name: string): string => resolve(dirname(path), name.replaceAll('\\', '/'));

/** Many an OBJ travels without its library. A texture is not loaded: its name is the path of its image. */
async function readMaterials(path: string): Promise<MTLLoader.MaterialCreator | undefined> {
  const bytes = await readBytes(path).catch(() => undefined);
  if (!bytes) return undefined;
  const materials = new MTLLoader().parse(decodeText(bytes), '');
  materials.loadTexture = (name) => Object.assign(new Texture(), { name: beside(path, name) });
  return materials;
}
