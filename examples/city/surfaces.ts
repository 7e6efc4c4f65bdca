// One texture for the whole city, so that a building is one draw call. It is pale, and vertices give the color.
import { Color, type DataTexture, MeshStandardMaterial } from 'three';
import { once } from '../props/materials.js';
import { hash, noise, tilingTexture } from '../stage/noise.js';

/** Each surface is a square of this many meters. They lie one above the other, and repeat sideways. */
export const TILE = 4;
const TEXELS = 256;

type Shade = (u: number, v: number) => number;

const grit: Shade = (u, v) => hash(u * TEXELS, v * TEXELS) - 0.5;
const stains: Shade = (u, v) => 0.6 * noise(u, v, 5) + 0.4 * noise(u, v, 23, 6) - 0.5;

/** Units in rows, each of its own shade. Odd rows are shifted by `shift` of a unit. */
function laid(across: number, rows: number, shift: number, joint: number, variety: number): Shade {
  return (u, v) => {
    const row = Math.floor(v * rows);
    const along = u * across + shift * (row % 2);
    const isJoint = ((v * rows) % 1) * TEXELS < rows || (along % 1) * TEXELS < across;
    const unit = 0.78 + variety * (hash(Math.floor(along) % across, row) - 0.5);
    return (isJoint ? joint : unit) + 0.22 * stains(u, v) + 0.08 * grit(u, v);
  };
}

const SURFACES = {
  plain: (u, v) => 0.86 + 0.14 * stains(u, v) + 0.04 * grit(u, v),
  brick: laid(12, 32, 0.5, 1, 0.42),
  ashlar: laid(4, 8, 0.5, 0.42, 0.14),
  concrete: laid(2, 4, 0, 0.6, 0.07),
  paving: laid(4, 4, 0, 0.5, 0.12),
  tiles: laid(12, 16, 0.5, 0.3, 0.3),
  rough: (u, v) => 0.78 + 0.16 * (noise(u, v, 12) - 0.5) + 0.24 * grit(u, v),
} satisfies Record<string, Shade>;

const NAMES = Object.keys(SURFACES);

export interface Finish {
  /** Where its surface starts in the texture, and how much of that one meter takes. */
  band: [start: number, meter: number];
  color: Color;
}

export function finish(surface: keyof typeof SURFACES, color: number): Finish {
  return { band: [NAMES.indexOf(surface) / NAMES.length, 1 / (TILE * NAMES.length)], color: new Color(color) };
}

/** From a shade for each texel, or its red, green and blue. They are linear, from 0 to 1. */
export function texture(width: number, height: number, at: (u: number, v: number) => number | number[]): DataTexture {
  const texels = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let texel = 0; texel < width * height; texel++) {
    const value = at(((texel % width) + 0.5) / width, (Math.floor(texel / width) + 0.5) / height);
    for (let k = 0; k < 3; k++) texels[4 * texel + k] = 255 * (typeof value === 'number' ? value : value[k]);
  }
  return tilingTexture(texels, width, height);
}

const atlas = once(() => {
  const shades: Shade[] = Object.values(SURFACES);
  return texture(TEXELS, TEXELS * NAMES.length, (u, v) =>
    shades[Math.floor(v * NAMES.length)](u, (v * NAMES.length) % 1),
  );
});

const byTint = new Map<number, MeshStandardMaterial>();

export function cityMaterial(tint = 0xffffff): MeshStandardMaterial {
  const material =
    byTint.get(tint) ?? new MeshStandardMaterial({ color: tint, map: atlas(), vertexColors: true, roughness: 0.88 });
  byTint.set(tint, material);
  return material;
}
