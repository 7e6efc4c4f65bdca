import { Color, type Material, type MeshStandardMaterial, SRGBColorSpace, type Texture, Vector2 } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';

const THUMBNAIL = 64;
const SAMPLES_PER_GROUP = 6;

type Pixels = { data: ArrayLike<number>; width: number; height: number };

const thumbnails = new WeakMap<object, Pixels | undefined>();

/** About the average color of a chunk's outer faces, or undefined if it has none. */
export function surfaceColor(meshes: readonly { mesh: OutputMesh; material: Material }[]): Color | undefined {
  const [sum, sample, uv] = [new Color(0, 0, 0), new Color(), new Vector2()];
  let count = 0;
  for (const { mesh, material } of meshes) {
    const { color, map, vertexColors } = material as MeshStandardMaterial;
    const { color: colors, uv: uvs } = mesh.attributes;
    for (let at = 0; at < mesh.indices.length; at += Math.ceil(mesh.indices.length / SAMPLES_PER_GROUP)) {
      const vertex = mesh.indices[at];
      if (!(map && uvs && readTexel(map, uv.fromArray(uvs.array, 2 * vertex), sample))) sample.setScalar(map ? 0.4 : 1);
      if (vertexColors && colors) sample.multiply(new Color().fromArray(colors.array, colors.itemSize * vertex));
      sum.add(color?.isColor ? sample.multiply(color) : sample);
      count++;
    }
  }
  return count > 0 ? sum.multiplyScalar(1 / count) : undefined;
}

function readTexel(map: Texture, uv: Vector2, out: Color): boolean {
  const pixels = readPixels(map.image);
  if (!pixels) return false;
  map.transformUv(uv);
  const [x, y] = [uv.x * pixels.width, uv.y * pixels.height].map(Math.floor);
  const at = 4 * (Math.min(y, pixels.height - 1) * pixels.width + Math.min(x, pixels.width - 1));
  const [r, g, b] = [0, 1, 2].map((channel) => pixels.data[at + channel] / 255);
  out.setRGB(r, g, b, map.colorSpace === SRGBColorSpace ? SRGBColorSpace : undefined);
  return !Number.isNaN(r);
}

function readPixels(image: unknown): Pixels | undefined {
  if (typeof image !== 'object' || image === null) return undefined;
  const { data, width, height } = image as Pixels;
  if (data) return data instanceof Uint8Array && data.length === 4 * width * height ? (image as Pixels) : undefined;
  if (!thumbnails.has(image)) thumbnails.set(image, thumbnail(image as CanvasImageSource));
  return thumbnails.get(image);
}

function thumbnail(image: CanvasImageSource): Pixels | undefined {
  try {
    const context = new OffscreenCanvas(THUMBNAIL, THUMBNAIL).getContext('2d', { willReadFrequently: true });
    context?.drawImage(image, 0, 0, THUMBNAIL, THUMBNAIL);
    return context?.getImageData(0, 0, THUMBNAIL, THUMBNAIL);
  } catch {
    // A compressed texture, an image from another origin, or no canvas at all.
    return undefined;
  }
}
