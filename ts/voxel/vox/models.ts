import { vec } from '../../base/vector.js';
import { KernelGrid, TILE_SIDE } from '../../kernel/voxel/grid.js';
import { setListed } from '../../kernel/voxel/import.js';
import { chain, type Placement, shifted, type Triple, triple } from '../../kernel/voxel/placement.js';
import { type VoxelGrid, wrapGrid } from '../grid.js';
import { type ChunkReader, checkLimit, malformed } from './chunk-reader.js';

/** A voxel's coordinates are bytes. */
const MAX_SIDE = 256;
/** Exporters state the size of a whole scene, which in MagicaVoxel is no wider than this. More is a lie. */
const MAX_STATED_SIDE = 2000;
const MAX_MODELS = 65_536;
/** Over all models: about 300 MB for the tiles that hold voxels, and 64 MB for the lists of all. */
const MAX_FILLED_TILES = 65_536;
const MAX_SPANNED_TILES = 4_194_304;

/** A quarter turn about X: the file's Z becomes Y, and its Y becomes -Z. */
export const TO_Y_UP: Placement = { axis: [0, 2, 1], sign: [1, 1, -1], shift: [0, 0, 0] };
const TO_Z_UP: Placement = { axis: [0, 2, 1], sign: [1, -1, 1], shift: [0, 0, 0] };

/** The models of a file. They are all checked, in the file's own bytes, before any grid is made. */
export class Models {
  /** As the file states them, in its axes. They place the pivots. */
  readonly sizes: Triple[] = [];
  /** The sizes of the grids, in the file's axes. */
  private readonly extents: Triple[] = [];
  private readonly lists: Uint8Array[] = [];
  private readonly lastModelIn = new Int32Array((MAX_SIDE / TILE_SIDE) ** 3).fill(-1);
  private filledTiles = 0;
  private spannedTiles = 0;
  private promised = 1;

  readPack(chunk: ChunkReader): void {
    this.promised = Math.max(1, chunk.integer() >>> 0);
  }

  readSize(chunk: ChunkReader): void {
    if (this.sizes.length > this.lists.length) throw chunk.fault('follows another, with no voxels between them');
    const size = triple(() => chunk.integer());
    if (size.some((side) => side < 0 || side > MAX_STATED_SIDE)) {
      throw chunk.fault(`gives a size of ${size.join(' × ')}, but a side is from 0 to ${MAX_STATED_SIDE} voxels`);
    }
    checkLimit('models', this.sizes.push(size), MAX_MODELS);
  }

  readVoxels(chunk: ChunkReader): void {
    const model = this.lists.length;
    if (model === this.sizes.length) throw chunk.fault('has no SIZE chunk before it');
    const list = chunk.raw(4 * chunk.count('voxels', 4));
    // Exporters write a size of 0 for an empty model.
    const extent = triple((axis) => Math.min(MAX_SIDE, Math.max(1, this.sizes[model][axis])));
    this.spannedTiles += extent.reduce((tiles, side) => tiles * Math.ceil(side / TILE_SIDE), 1);
    checkLimit('tiles of 16³ voxels in the sizes of its models', this.spannedTiles, MAX_SPANNED_TILES);
    const back = extent[1] - 1;
    for (let at = 0; at < list.length; at += 4) {
      if (list[at + 3] === 0) continue;
      if (list[at] >= extent[0] || list[at + 1] > back || list[at + 2] >= extent[2]) {
        const voxel = list.subarray(at, at + 3).join(', ');
        throw chunk.fault(`has a voxel at (${voxel}), outside its model of ${extent.join(' × ')}`);
      }
      const tile = (list[at] >> 4) | (list[at + 2] & 0xf0) | (((back - list[at + 1]) & 0xf0) << 4);
      if (this.lastModelIn[tile] !== model) this.filledTiles++;
      this.lastModelIn[tile] = model;
    }
    checkLimit('tiles of 16³ that hold voxels', this.filledTiles, MAX_FILLED_TILES);
    this.extents.push(extent);
    this.lists.push(list);
  }

  checkComplete(): void {
    const promised = Math.max(this.promised, this.sizes.length);
    if (this.lists.length >= promised) return;
    throw malformed(`The .vox file has the voxels of ${this.lists.length} models, but should have ${promised}.`);
  }

  /** From a model's grid to the file's axes, about the corner that the scene graph places. */
  aboutPivot(model: number): Placement {
    const size = this.sizes[model];
    return chain(shifted(triple((i) => -(size[i] >> 1))), TO_Z_UP, shifted([0, 0, -this.extents[model][1]]));
  }

  toGrids(): VoxelGrid[] {
    return this.extents.map(([width, depth, height], model) => {
      const grid = KernelGrid.empty(vec(width, height, depth));
      setListed(grid, this.lists[model], chain(shifted([0, 0, depth]), TO_Y_UP));
      return wrapGrid(grid);
    });
  }
}
