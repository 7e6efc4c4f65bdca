// Small tiling textures for broken faces, made in code so that the package ships no images.
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';

const SIDE = 128;

/** A brightness from 0 to 1, for coordinates from 0 to 1. */
export type Grain = (u: number, v: number) => number;

function hash(x: number, y: number, seed: number): number {
  let bits = Math.imul(x + 1, 0x27d4eb2d) ^ Math.imul(y + 1, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/** Smooth noise with this many cells across and down. */
function noise(u: number, v: number, across: number, down = across): number {
  const [x, y] = [Math.floor(u * across), Math.floor(v * down)];
  const [s, t] = [u * across - x, v * down - y].map((f) => f * f * (3 - 2 * f));
  const row = (j: number): number => hash(x, j % down, across) * (1 - s) + hash((x + 1) % across, j % down, across) * s;
  return row(y) * (1 - t) + row(y + 1) * t;
}

export const sand: Grain = (u, v) => 0.62 + 0.1 * noise(u, v, 6) + 0.12 * noise(u, v, 24) + 0.16 * noise(u, v, 64);

export const pebbles: Grain = (u, v) => {
  const stone = 0.7 * noise(u, v, 14) + 0.3 * noise(u, v, 33);
  return sand(u, v) * (stone > 0.66 ? 0.68 : stone < 0.28 ? 1.1 : 0.92);
};

export const rock: Grain = (u, v) => 0.42 + 0.2 * noise(u, v, 4) + 0.18 * noise(u, v, 11) + 0.2 * noise(u, v, 47);

export const fibers: Grain = (u, v) => 0.52 + 0.22 * noise(u, v, 18, 2) + 0.26 * noise(u, v, 64, 5);

const painted = new Map<Grain, Uint8Array>();

/** It takes several milliseconds, the first time. */
export function texelsOf(grain: Grain): Uint8Array {
  const known = painted.get(grain);
  if (known) return known;
  const texels = new Uint8ClampedArray(4 * SIDE * SIDE).fill(255);
  for (let texel = 0; texel < SIDE * SIDE; texel++) {
    texels.fill(255 * grain((texel % SIDE) / SIDE, Math.floor(texel / SIDE) / SIDE), 4 * texel, 4 * texel + 3);
  }
  const bytes = new Uint8Array(texels.buffer);
  painted.set(grain, bytes);
  return bytes;
}

export function grainTexture(grain: Grain): DataTexture {
  const texture = new DataTexture(texelsOf(grain), SIDE, SIDE);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
