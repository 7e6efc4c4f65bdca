import { type Color, SRGBColorSpace, type Texture, type Vector2 } from 'three';

type Pixels = { data: ArrayLike<number>; width: number; height: number };

/** Reads textures on the CPU. An image is drawn once, at no more than `side` texels a side. */
export class TexelReader {
  private readonly copies = new WeakMap<object, Pixels | undefined>();

  constructor(private readonly side: number) {}

  /** Returns whether the texture could be read. It changes `uv`. */
  read(map: Texture, uv: Vector2, out: Color): boolean {
    const pixels = this.pixelsOf(map.image);
    if (!pixels) return false;
    map.transformUv(uv);
    const [x, y] = [uv.x * pixels.width, uv.y * pixels.height].map(Math.floor);
    const at = 4 * (Math.min(y, pixels.height - 1) * pixels.width + Math.min(x, pixels.width - 1));
    const [r, g, b] = [0, 1, 2].map((channel) => pixels.data[at + channel] / 255);
    out.setRGB(r, g, b, map.colorSpace === SRGBColorSpace ? SRGBColorSpace : undefined);
    return !Number.isNaN(r);
  }

  private pixelsOf(image: unknown): Pixels | undefined {
    if (typeof image !== 'object' || image === null) return undefined;
    const { data, width, height } = image as Pixels;
    if (data) return data instanceof Uint8Array && data.length === 4 * width * height ? (image as Pixels) : undefined;
    if (!this.copies.has(image)) {
      this.copies.set(image, draw(image as CanvasImageSource, Math.min(width, this.side), Math.min(height, this.side)));
    }
    return this.copies.get(image);
  }
}

function draw(image: CanvasImageSource, width: number, height: number): Pixels | undefined {
  try {
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    context?.drawImage(image, 0, 0, width, height);
    return context?.getImageData(0, 0, width, height);
  } catch {
    // A compressed texture, an image from another origin, or no canvas at all.
    return undefined;
  }
}
