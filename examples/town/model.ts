import { VoxelGrid } from 'spall/voxel';
import { hash } from '../stage/noise.js';
import type { Shades } from './palette.js';

/** A palette index for each voxel. */
export type Pattern = (x: number, y: number, z: number) => number;
export type Triple = [number, number, number];

export const AIR: Shades = [0];

const pick = (shades: Shades, a: number, b: number, c: number): number =>
  shades[Math.floor(hash(a, b, c) * shades.length)];

/** Blocks of one shade each, laid in a running bond. */
export function blocks(shades: Shades, length: number, height: number): Pattern {
  return (x, y, z) => {
    const course = Math.floor(y / height);
    const along = (at: number): number => Math.floor((at + (course % 2) * (length >> 1)) / length);
    return pick(shades, along(x), course, along(z));
  };
}

export const boards =
  (shades: Shades): Pattern =>
  (_x, y) =>
    shades[(y >> 1) % shades.length];

export const stripes =
  (a: Shades, b: Shades): Pattern =>
  (x) =>
    ((x >> 2) % 2 ? a : b)[0];

/** A grid, with the few tools that the town is built with. */
export class Model extends VoxelGrid {
  box([x, y, z]: Triple, [width, height, depth]: Triple, fill: Shades | Pattern): this {
    if (Array.isArray(fill)) this.fill([x, y, z], [x + width - 1, y + height - 1, z + depth - 1], fill[0]);
    else this.where([x, y, z], [width, height, depth], () => true, fill);
    return this;
  }

  /** Four walls. */
  ring([x, y, z]: Triple, [width, height, depth]: Triple, thickness: number, fill: Shades | Pattern): this {
    for (const at of [z, z + depth - thickness]) this.box([x, y, at], [width, height, thickness], fill);
    for (const at of [x, x + width - thickness]) this.box([at, y, z], [thickness, height, depth], fill);
    return this;
  }

  /** Fills the voxels of a box that pass a test. */
  where([x, y, z]: Triple, [width, height, depth]: Triple, test: (...voxel: Triple) => boolean, fill: Pattern): this {
    for (let k = Math.max(0, z); k < Math.min(z + depth, this.size.z); k++)
      for (let j = Math.max(0, y); j < Math.min(y + height, this.size.y); j++)
        for (let i = Math.max(0, x); i < Math.min(x + width, this.size.x); i++)
          if (test(i, j, k)) this.set(i, j, k, fill(i, j, k));
    return this;
  }

  /** A flat ring about the middle of the grid. */
  disk(y: number, outer: number, inner: number, fill: Pattern): this {
    const { x: width, z: depth } = this.size;
    const isIn = (x: number, _y: number, z: number): boolean => {
      const radius = Math.hypot(x + 0.5 - width / 2, z + 0.5 - depth / 2);
      return radius < outer && radius >= inner;
    };
    return this.where([0, y, 0], [width, 1, depth], isIn, fill);
  }

  /** A staircase of voxels that share faces. */
  line(from: Triple, to: Triple, fill: Shades): this {
    const at: Triple = [...from];
    const left = (axis: number): number => (to[axis] - at[axis]) / (to[axis] - from[axis]) || 0;
    for (this.set(...at, fill[0]); left(0) + left(1) + left(2) > 0; this.set(...at, fill[0])) {
      const axis = [0, 1, 2].reduce((a, b) => (left(b) > left(a) ? b : a));
      at[axis] += Math.sign(to[axis] - at[axis]);
    }
    return this;
  }
}
