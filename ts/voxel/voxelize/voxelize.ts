import { checkOptions, invalid, POSITIVE, readBoolean, readNumber } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import { type Vec3, vecAt } from '../../base/vector.js';
import { checkMeshShape, type MeshData } from '../../kernel/mesh-data.js';
import { assertReady } from '../../kernel/module.js';
import { KernelGrid } from '../../kernel/voxel/grid.js';
import { setLayer } from '../../kernel/voxel/import.js';
import { type Triple, triple } from '../../kernel/voxel/placement.js';
import { type VoxelGrid, wrapGrid } from '../grid.js';
import { Cells, weightAt } from './cells.js';
import { findInterior } from './interior.js';
import { quantize } from './quantize.js';
import { traceSurface } from './surface.js';
import { addThinParts } from './thin-parts.js';

export interface VoxelizeOptions {
  /** In the mesh's units. Default: what `resolution` gives. */
  voxelSize?: number;
  /** Voxels along the longest side. Default 64. */
  resolution?: number;
  /** Whether the inside is filled. Default true. */
  solid?: boolean;
  /** The color, in sRGB as `0xrrggbb`, at a point of a triangle, given by how much each of its corners counts. */
  color?: (triangle: number, weights: readonly [number, number, number]) => number;
}

export interface Voxelized {
  /** Its `palette` holds the colors. */
  grid: VoxelGrid;
  voxelSize: number;
  /** The grid's low corner, in the mesh's space. */
  position: Vec3;
}

const MAX_CELLS = 2 ** 27;
const MAX_SIDE = 4096;
/** Float32 makes a box of ten voxels a little longer than that. */
const SLACK = 1e-3;
const COLOR = { min: 0, max: 0xffffff, integer: true };

/** Turns any mesh into voxels: closed or open, with overlapping shells or thin parts. */
export function voxelize(mesh: MeshData, options: VoxelizeOptions = {}): Voxelized {
  assertReady();
  checkOptions('voxelize()', options, ['voxelSize', 'resolution', 'solid', 'color']);
  checkMeshShape(mesh);
  const { color, solid = true } = options;
  readBoolean('solid', solid);
  if (color !== undefined && typeof color !== 'function') throw invalid('color', 'a function', color);
  const indices = mesh.indices ?? Uint32Array.from({ length: mesh.positions.length / 3 }, (_, index) => index);
  const { size, corner, voxelSize } = fit(boxOf(mesh.positions, indices), options);
  const points = Float64Array.from(mesh.positions, (value, at) => (value - corner[at % 3]) / voxelSize);
  const cells = new Cells(size, points, indices);

  const { surface, paint, palette } = paintSurface(cells, color);
  const filled = solid ? findInterior(cells) : new Uint8Array(cells.length);
  addThinParts(cells, filled, surface, paint);
  const grid = toGrid(cells, filled, paint);
  if (color) grid.palette = palette;
  return { grid, voxelSize, position: vecAt(corner, 0) };
}

function boxOf(positions: Float32Array, indices: ArrayLike<number>): Triple[] {
  if (indices.length === 0) throw new SpallError('mesh/empty', 'The mesh has no triangles.');
  const [low, high] = [triple(() => Infinity), triple(() => -Infinity)];
  for (let at = 0; at < indices.length; at++) {
    const vertex = indices[at];
    if (3 * vertex >= positions.length) {
      const message = `indices[${at}] is ${vertex}, but the mesh has ${positions.length / 3} vertices.`;
      throw new SpallError('mesh/index-out-of-range', message);
    }
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[3 * vertex + axis];
      if (!Number.isFinite(value))
        throw new SpallError('mesh/not-finite', `positions[${3 * vertex + axis}] is ${value}.`);
      low[axis] = Math.min(low[axis], value);
      high[axis] = Math.max(high[axis], value);
    }
  }
  return [low, high];
}

/** The grid is centered on the mesh, so that a symmetric model stays so, and no outer row is empty. */
function fit([low, high]: Triple[], options: VoxelizeOptions): { size: Triple; corner: Triple; voxelSize: number } {
  if (options.voxelSize !== undefined && options.resolution !== undefined) {
    throw new SpallError('options/invalid', 'Give voxelize() either voxelSize or resolution, not both.');
  }
  const extent = triple((i) => high[i] - low[i]);
  const resolution = readNumber('resolution', options.resolution ?? 64, { min: 1, max: MAX_SIDE, integer: true });
  const voxelSize = readNumber('voxelSize', options.voxelSize ?? (Math.max(...extent) || 1) / resolution, POSITIVE);
  const size = triple((i) => Math.max(1, Math.ceil(extent[i] / voxelSize - SLACK)));
  if (Math.max(...size) > MAX_SIDE || size[0] * size[1] * size[2] > MAX_CELLS) {
    const limits = `The limits are ${MAX_SIDE} a side and 512³ in all. Use larger voxels.`;
    throw new SpallError('limit/exceeded', `The mesh would span ${size.join(' × ')} voxels. ${limits}`);
  }
  return { size, voxelSize, corner: triple((i) => low[i] + (extent[i] - size[i] * voxelSize) / 2) };
}

/** The cells that the surface passes through, and a palette index for each. */
function paintSurface(
  cells: Cells,
  color: VoxelizeOptions['color'],
): { surface: number[]; paint: Uint8Array; palette: Uint8Array } {
  const [surface, colors]: number[][] = [[], []];
  const paint = new Uint8Array(cells.length);
  traceSurface(cells, (cell, triangle) => {
    if (paint[cell]) return;
    paint[cell] = 1;
    surface.push(cell);
    if (color)
      colors.push(readNumber('What color() returns', color(triangle, weightsNear(cells, cell, triangle)), COLOR));
  });
  const { palette, indexOf } = quantize(colors);
  for (const [at, value] of colors.entries()) paint[surface[at]] = indexOf.get(value) as number;
  return { surface, paint, palette };
}

const corners = /* @__PURE__ */ new Float64Array(9);
const normal = [0, 0, 0];

/** A point of the triangle near the cell's center. */
function weightsNear(cells: Cells, cell: number, triangle: number): Triple {
  cells.read(triangle, corners, normal);
  const w = cells.steepest(normal);
  const [u, v] = [(w + 1) % 3, (w + 2) % 3];
  const [atU, atV] = [cells.coordinate(cell, u) + 0.5, cells.coordinate(cell, v) + 0.5];
  const weights = triple((corner) => Math.max(0, Math.sign(normal[w]) * weightAt(corners, corner, u, v, atU, atV)));
  const sum = weights[0] + weights[1] + weights[2];
  return triple((corner) => (sum > 0 ? weights[corner] / sum : 1 / 3));
}

/** A voxel under the surface takes the color beside it, and one deep inside the last color along its row. */
function toGrid(cells: Cells, filled: Uint8Array, paint: Uint8Array): VoxelGrid {
  const { size, stride, neighbors } = cells;
  const grid = KernelGrid.empty(vecAt(size, 0));
  const layer = new Uint8Array(size[0] * size[1]);
  let index = 1;
  for (let z = 0; z < size[2]; z++) {
    for (let y = 0, at = 0; y < size[1]; y++) {
      for (let x = 0, cell = cells.first + y * stride[1] + z * stride[2]; x < size[0]; x++, cell++) {
        let near = paint[cell];
        for (let side = 0; filled[cell] && !near && side < 6; side++) near = paint[cell + neighbors[side]];
        index = near || index;
        layer[at++] = filled[cell] * index;
      }
    }
    setLayer(grid, z, layer);
  }
  return wrapGrid(grid);
}
