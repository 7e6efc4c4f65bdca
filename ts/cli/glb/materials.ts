// A glTF material is copied as its file has it, extensions and all. Only the indices of its textures change.
import type { MeshStandardMaterial } from 'three';
import { isObject } from '../../base/check.js';
import { readBytes, reasonOf } from '../files.js';
import type { Surface } from '../make-asset.js';
import { readUri } from '../models/gltf.js';
import type { Model } from '../models/read-model.js';
import type { GlbWriter, Json } from './writer.js';

const IMAGE_TYPES: [signature: RegExp, mimeType: string][] = [
  [/^.PNG/s, 'image/png'],
  [/^\xff\xd8/, 'image/jpeg'],
  [/^RIFF....WEBP/s, 'image/webp'],
  [/^.KTX 20/s, 'image/ktx2'],
  [/^....ftypavif/s, 'image/avif'],
];

export function plainMaterial(name: string, baseColorFactor: number[], more: Json = {}): Json {
  return { name, pbrMetallicRoughness: { baseColorFactor, metallicFactor: 0, roughnessFactor: 0.9, ...more } };
}

export class MaterialCopier {
  /** Textures and images that are in the new file already. Undefined for one that could not be read. */
  private readonly copied = new Map<string, number | undefined>();

  constructor(
    private readonly writer: GlbWriter,
    private readonly warn: (message: string) => void,
  ) {}

  async copy({ name, from }: Surface): Promise<Json> {
    if (!from) return plainMaterial(name, [0.45, 0.16, 0.1, 1]);
    const { model, material } = from;
    if (!model.parser) return this.convert(material as MeshStandardMaterial);
    const index = model.parser.associations.get(material)?.materials;
    return index === undefined ? {} : ((await this.remap(model, model.parser.json.materials[index])) as Json);
  }

  private async convert({ name, color, opacity, map }: MeshStandardMaterial): Promise<Json> {
    const source = map ? await this.image(map.name, () => readBytes(map.name), 2) : undefined;
    const baseColorTexture = source === undefined ? undefined : { index: this.writer.add('textures', { source }) };
    const factor = [...color.toArray(), opacity].map((value) => Math.min(1, Math.max(0, value || 0)));
    return { ...plainMaterial(name, factor, { baseColorTexture }), alphaMode: opacity < 1 ? 'BLEND' : undefined };
  }

  /** Gives undefined for a reference to a texture that could not be read. */
  private async remap(model: Model, value: unknown, key = ''): Promise<unknown> {
    if (!isObject(value) || key === 'extras') return value;
    const copy: Json = {};
    for (const [field, inner] of Object.entries(value)) {
      if (key === 'extensions') this.noteExtension(model, field);
      copy[field] = await this.remap(model, inner, field);
    }
    if (!/texture$/i.test(key) || typeof value.index !== 'number') return copy;
    copy.index = await this.texture(model, value.index);
    return copy.index === undefined ? undefined : copy;
  }

  private noteExtension({ parser }: Model, name: string): void {
    this.writer.extensionsUsed.add(name);
    if (parser?.json.extensionsRequired?.includes(name)) this.writer.extensionsRequired.add(name);
  }

  private texture(model: Model, index: number): Promise<number | undefined> {
    return this.once(`${model.path}, texture ${index}`, async () => {
      const { textures, samplers } = model.parser?.json ?? {};
      const texture = (await this.remap(model, textures[index])) as Json;
      // WebP and KTX2 images are named by extensions.
      const holders = [texture, ...Object.values((texture.extensions ?? {}) as Record<string, Json>)];
      for (const holder of holders.filter(({ source }) => source !== undefined)) {
        holder.source = await this.gltfImage(model, holder.source as number);
        if (holder.source === undefined) return undefined;
      }
      if (texture.sampler !== undefined)
        texture.sampler = this.writer.add('samplers', samplers[texture.sampler as number]);
      return this.writer.add('textures', texture);
    });
  }

  private gltfImage({ parser, path }: Model, index: number): Promise<number | undefined> {
    const { uri, bufferView, name } = parser?.json.images[index] ?? {};
    const read = async (): Promise<Uint8Array> =>
      uri ? readUri(uri, path) : new Uint8Array(await parser?.getDependency('bufferView', bufferView));
    return this.image(`${path}, image ${index}`, read, IMAGE_TYPES.length, name);
  }

  /** Only the first `types` of image are taken: without an extension, glTF has PNG and JPEG. */
  private image(
    key: string,
    read: () => Promise<Uint8Array>,
    types: number,
    name?: string,
  ): Promise<number | undefined> {
    return this.once(key, async () => {
      const bytes = await read();
      const start = String.fromCharCode(...bytes.subarray(0, 12));
      const mimeType = IMAGE_TYPES.slice(0, types).find(([signature]) => signature.test(start))?.[1];
      if (!mimeType) throw new Error('it is in a format that glTF does not have');
      return this.writer.add('images', { name, mimeType, bufferView: this.writer.addView(bytes) });
    });
  }

  private async once(key: string, add: () => Promise<number | undefined>): Promise<number | undefined> {
    const skip = (error: unknown): undefined => void this.warn(`The GLB goes without ${key}: ${reasonOf(error)}.`);
    if (!this.copied.has(key)) this.copied.set(key, await add().catch(skip));
    return this.copied.get(key);
  }
}
