import { invalid, readNumber, readVector } from '../base/check.js';
import { disposedError, SpallError } from '../base/error.js';
import { AXIS_NAMES, type Vec3, type Vec3Like } from '../base/vector.js';
import { KernelGrid } from '../kernel/voxel/grid.js';
import type { Palette } from './palette.js';

const MAX_SIDE = 4096;
const WHOLE = { integer: true, min: -1e9, max: 1e9 };

let kernelOf: (grid: VoxelGrid) => KernelGrid;

/** A sparse grid of palette indices, where 0 is empty. A shape takes a copy, so one grid can be spawned many times. */
export class VoxelGrid {
  /** Voxels along each axis. */
  readonly size: Readonly<Vec3>;
  /** What its shapes start from. The `palette` of `spawnVoxels` goes over it, field by field. */
  palette: Palette | undefined;
  #kernel: KernelGrid | undefined;

  static {
    kernelOf = (grid) => grid.#alive();
  }

  constructor(size: Vec3Like) {
    const given: unknown = size;
    this.#kernel =
      given instanceof KernelGrid
        ? given
        : KernelGrid.empty(readWholeVector('size', size, { integer: true, min: 1, max: MAX_SIDE }));
    this.size = Object.freeze(this.#kernel.size);
  }

  /** Voxels that are not empty. */
  get count(): number {
    return this.#alive().count;
  }

  /** 0 outside the grid. */
  get(x: number, y: number, z: number): number {
    return isInside(this.size, x, y, z) ? this.#alive().get(x, y, z) : 0;
  }

  set(x: number, y: number, z: number, paletteIndex: number): void {
    checkVoxel(this.size, x, y, z);
    this.#alive().set(x, y, z, readPaletteIndex(paletteIndex));
  }

  /** Sets the box from `min` to `max`, both included. What lies outside the grid is left out. */
  fill(min: Vec3Like, max: Vec3Like, paletteIndex: number): void {
    const [low, high] = [readWholeVector('min', min, WHOLE), readWholeVector('max', max, WHOLE)];
    this.#alive().fill(low, high, readPaletteIndex(paletteIndex));
  }

  /** Shapes that were spawned from it keep working. */
  dispose(): void {
    this.#kernel?.free();
    this.#kernel = undefined;
  }

  #alive(): KernelGrid {
    if (!this.#kernel) throw disposedError('This voxel grid');
    return this.#kernel;
  }
}

/** The public face of a grid that the module made. */
export function wrapGrid(kernel: KernelGrid): VoxelGrid {
  return new VoxelGrid(kernel as unknown as Vec3Like);
}

export function unwrapGrid(grid: VoxelGrid): KernelGrid {
  if (!(grid instanceof VoxelGrid)) throw invalid('The grid', 'a VoxelGrid', grid);
  return kernelOf(grid);
}

function readPaletteIndex(index: number): number {
  return (index & 255) === index ? index : readNumber('paletteIndex', index, { integer: true, min: 0, max: 255 });
}

/** Throws unless the coordinates are whole numbers. */
export function isInside(size: Vec3, x: number, y: number, z: number): boolean {
  if (!(Number.isInteger(x) && Number.isInteger(y) && Number.isInteger(z))) {
    readWholeVector('The voxel', [x, y, z], { integer: true });
  }
  return x >= 0 && y >= 0 && z >= 0 && x < size.x && y < size.y && z < size.z;
}

export function checkVoxel(size: Vec3, x: number, y: number, z: number): void {
  if (isInside(size, x, y, z)) return;
  const message = `The voxel (${x}, ${y}, ${z}) is outside the grid of ${size.x} × ${size.y} × ${size.z}.`;
  throw new SpallError('voxels/out-of-range', message);
}

function readWholeVector(name: string, value: Vec3Like, range: Parameters<typeof readNumber>[2]): Vec3 {
  const vector = readVector(name, value);
  for (const axis of AXIS_NAMES) readNumber(`${name}.${axis}`, vector[axis], range);
  return vector;
}
