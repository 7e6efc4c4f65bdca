// Turns the module's quads into vertices.
import { tileCorner } from '../../kernel/voxel/grid.js';

/** The light that is left at each level of shade. */
const LIGHT = [255, 178, 132, 92];
/** In voxels. Quads overlap by this, or the background would sparkle through where a corner meets an edge. */
const OVERLAP = 1 / 1024;
/** A quad's corners, as `u + 2 v`, counterclockwise from the positive side. */
const AROUND = [0, 1, 3, 2];

export interface Vertices {
  position: Float32Array;
  normal: Int8Array;
  uv: Float32Array;
  color: Uint8Array;
}

/** What the quads of one piece have in common. */
export interface Style {
  readonly voxelSize: number;
  /** Its palette's row in the atlas. */
  readonly row: number;
  /** By palette index, from 0 to 255. */
  readonly alphas: Uint8Array;
}

const paletteIndexOf = (quads: Uint32Array, quad: number): number => quads[2 * quad + 1] & 255;

/** Writes four vertices a quad, from the quad `first` on. Their triangles are 0 1 2 and 0 2 3. */
export function writeQuads(to: Vertices, first: number, quads: Uint32Array, key: number, style: Style): void {
  const { position, normal, uv, color } = to;
  const { voxelSize, row, alphas } = style;
  const { x, y, z } = tileCorner(key);
  const origin = [x, y, z];
  let vertex = 4 * first;
  for (let at = 0; at < quads.length; at += 2) {
    const place = quads[at];
    const index = quads[at + 1] & 255;
    const shades = quads[at + 1] >> 8;
    const isPositive = (place >> 20) & 1;
    const w = place >> 21;
    const u = w === 2 ? 0 : w + 1;
    const v = 3 - w - u;
    const lowU = origin[u] + (place & 15) - OVERLAP;
    const lowV = origin[v] + ((place >> 4) & 15) - OVERLAP;
    const depth = origin[w] + ((place >> 8) & 15) + isPositive;
    const width = ((place >> 12) & 15) + 1 + 2 * OVERLAP;
    const height = ((place >> 16) & 15) + 1 + 2 * OVERLAP;
    // The diagonal joins the lighter corners, so that a dark one stays a corner and is not drawn out to a streak.
    const start = (shades & 3) + (shades >> 6) > ((shades >> 2) & 3) + ((shades >> 4) & 3) ? 1 : 0;
    for (let step = 0; step < 4; step++, vertex++) {
      const corner = AROUND[(isPositive ? start + step : start - step) & 3];
      position[3 * vertex + u] = (lowU + (corner & 1) * width) * voxelSize;
      position[3 * vertex + v] = (lowV + (corner >> 1) * height) * voxelSize;
      position[3 * vertex + w] = depth * voxelSize;
      normal[3 * vertex + u] = 0;
      normal[3 * vertex + v] = 0;
      normal[3 * vertex + w] = 254 * isPositive - 127;
      uv[2 * vertex] = (index + 0.5) / 256;
      uv[2 * vertex + 1] = row + 0.5;
      const light = LIGHT[(shades >> (2 * corner)) & 3];
      color[4 * vertex] = light;
      color[4 * vertex + 1] = light;
      color[4 * vertex + 2] = light;
      color[4 * vertex + 3] = alphas[index];
    }
  }
}

/** The quads that cannot be seen through, and those that can. */
export function splitByClearness(quads: Uint32Array, alphas: Uint8Array): [Uint32Array, Uint32Array] {
  let clearWords = 0;
  for (let quad = 0; 2 * quad < quads.length; quad++) if (alphas[paletteIndexOf(quads, quad)] < 255) clearWords += 2;
  if (clearWords === 0) return [quads, quads.subarray(0, 0)];
  const [sorted, border] = [new Uint32Array(quads.length), quads.length - clearWords];
  const ends = [0, border];
  for (let at = 0; at < quads.length; at += 2) {
    const side = alphas[paletteIndexOf(quads, at / 2)] < 255 ? 1 : 0;
    sorted[ends[side]++] = quads[at];
    sorted[ends[side]++] = quads[at + 1];
  }
  return [sorted.subarray(0, border), sorted.subarray(border)];
}
