// Tiling noise, and textures painted with it.
import { Color, DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping, SRGBColorSpace } from 'three';

export function hash(x: number, y: number, seed = 0): number {
  let bits = Math.imul(x + 11, 0x27d4eb2d) ^ Math.imul(y + 7, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits >>> 0) / 2 ** 32;
}

/** From 0 to 1, with this many cells across and down. */
export function noise(u: number, v: number, across: number, down = across): number {
  const x = Math.floor(u * across);
  const y = Math.floor(v * down);
  const s = ease(u * across - x);
  const t = ease(v * down - y);
  const row = (j: number): number => hash(x % across, j, across) * (1 - s) + hash((x + 1) % across, j, across) * s;
  return row(y % down) * (1 - t) + row((y + 1) % down) * t;
}

const ease = (share: number): number => share * share * (3 - 2 * share);

/** Four octaves of noise. */
export function clouds(u: number, v: number, across: number, down = across): number {
  let sum = 0;
  for (let octave = 1; octave <= 8; octave *= 2) sum += noise(u, v, across * octave, down * octave) / octave;
  return sum / 1.875;
}

type Field<T> = (u: number, v: number) => T;

/** A texture that runs from `dark` where `shade` is 0 to `light` where it is 1, except where it has a `coat` of RGB. */
export function paint(
  side: number,
  dark: number,
  light: number,
  shade: Field<number>,
  coat?: Field<number[] | false>,
): DataTexture {
  const [from, to] = [dark, light].map((hex) => new Color(hex).convertLinearToSRGB().toArray());
  const texels = new Uint8ClampedArray(4 * side * side).fill(255);
  for (let texel = 0; texel < side * side; texel++) {
    const u = ((texel % side) + 0.5) / side;
    const v = (Math.floor(texel / side) + 0.5) / side;
    const [share, paint] = [shade(u, v), coat?.(u, v)];
    for (let k = 0; k < 3; k++) {
      texels[4 * texel + k] = paint ? paint[k] * (0.7 + 0.4 * share) : 255 * (from[k] + share * (to[k] - from[k]));
    }
  }
  return Object.assign(tilingTexture(texels, side, side), { colorSpace: SRGBColorSpace });
}

export function tilingTexture(texels: Uint8ClampedArray, width: number, height: number): DataTexture {
  return Object.assign(new DataTexture(new Uint8Array(texels.buffer), width, height), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
    needsUpdate: true,
  });
}
