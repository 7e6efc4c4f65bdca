import { invalid } from '../../base/check.js';
import { chain, shifted, toMatrix } from '../../kernel/voxel/placement.js';
import type { VoxelGrid } from '../grid.js';
import type { PaletteEntry } from '../palette.js';
import { chunksOf } from './chunks.js';
import { defaultColors, readColors } from './colors.js';
import { type Materials, readMaterial, readOldMaterial } from './materials.js';
import { Models, TO_Y_UP } from './models.js';
import { type Leaf, SceneGraph } from './scene-graph.js';

/** A model, where the file's scene puts it at the first frame. */
export interface VoxInstance {
  /** An index into `models`. */
  model: number;
  /** By its own node, a group above it, or a layer. */
  hidden: boolean;
  /** Its own name, or that of the nearest group that has one, or `''`. */
  name: string;
  /** From the model's grid to the scene, both in voxels with Y up, for `Matrix4.fromArray`. It may mirror. */
  transform: number[];
}

export interface VoxScene {
  /** With Y up. Each has the file's colors and materials as its `palette`. */
  models: VoxelGrid[];
  /** 256 RGBA colors, with index `i` at byte `4 i`. */
  palette: Uint8Array;
  instances: VoxInstance[];
}

/** Reads a MagicaVoxel file. */
export function loadVox(bytes: Uint8Array | ArrayBuffer): VoxScene {
  const [models, graph] = [new Models(), new SceneGraph()];
  const materials: Materials = {};
  let palette = defaultColors();
  for (const chunk of chunksOf(readBytes(bytes))) {
    if (chunk.id === 'PACK') models.readPack(chunk);
    else if (chunk.id === 'SIZE') models.readSize(chunk);
    else if (chunk.id === 'XYZI') models.readVoxels(chunk);
    else if (chunk.id === 'RGBA') palette = readColors(chunk);
    else if (chunk.id === 'MATL') readMaterial(chunk, materials);
    else if (chunk.id === 'MATT') readOldMaterial(chunk, materials);
    else if (chunk.id === 'LAYR') graph.readLayer(chunk);
    else if (chunk.id === 'nTRN' || chunk.id === 'nGRP' || chunk.id === 'nSHP') graph.readNode(chunk);
  }
  models.checkComplete();
  const leaves = graph.isEmpty ? [standingAlone(models)] : graph.leaves(models.sizes.length);
  const instances = leaves.map(({ model, hidden, name, placement }) => {
    return { model, hidden, name, transform: toMatrix(chain(TO_Y_UP, placement, models.aboutPivot(model))) };
  });
  const [grids, entries] = [models.toGrids(), entriesOf(palette, materials)];
  for (const grid of grids) grid.palette = entries;
  return { models: grids, palette, instances };
}

function readBytes(bytes: Uint8Array | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes?.[Symbol.toStringTag] === 'ArrayBuffer') return new Uint8Array(bytes);
  throw invalid('The file', 'a Uint8Array or an ArrayBuffer', bytes);
}

/** In a file with no scene graph, further models are frames of an animation. The first stands on the origin. */
function standingAlone({ sizes }: Models): Leaf {
  return { model: 0, name: '', hidden: false, placement: shifted([0, 0, sizes[0][2] >> 1]) };
}

/** MagicaVoxel takes no notice of a color's alpha: glass is a material. */
function entriesOf(colors: Uint8Array, materials: Materials): Record<number, PaletteEntry> {
  const view = new DataView(colors.buffer);
  const entries: Record<number, PaletteEntry> = {};
  for (let index = 1; index < 256; index++)
    entries[index] = { color: view.getUint32(4 * index) >>> 8, ...materials[index] };
  return entries;
}
