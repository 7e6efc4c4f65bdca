import { buildBlocks as buildInModule, outlineOf } from '../../../wasm/vehicle.js';
import type { Hull } from '../asset.js';
import { vehicleModule } from './module.js';

/** All that a build reads, as plain data, so that it gives the same bytes on any thread. */
export interface BlockJob {
  /** The lattice: its low corner and its high one, its nodes along X, Y and Z, and a copy of those. */
  bounds: Float64Array;
  counts: Uint32Array;
  nodes: Float32Array;
  /** All the shapes' corners, and the count of corners up to the end of each. */
  points: Float32Array;
  ends: Uint32Array;
  /** From the last build with these shapes and this tolerance, or empty. */
  plan: Uint32Array;
  tolerance: number;
  maxBlocks: number;
  /** The low and high corners of each box of the undented body that the blocks leave out. */
  holes: Float32Array;
  /** The last shapes are these many parts, whose dented hulls follow the blocks, and then these many obstacles. */
  parts: number;
  obstacles: number;
}

/** A place in the last build's list, for a block that has not moved, or else a new block. */
export type BuiltBlock = number | { shape: number; hull: Hull };

const NONE = 0xffffffff;

/** The corners of the hull of `points`, grown by `radius`. Empty if that is flat. */
export function outline(points: Float32Array, radius: number): Float32Array {
  return vehicleModule.call(() => outlineOf(points, radius));
}

export function buildBlocks(job: BlockJob): Uint32Array {
  const { points, ends, bounds, counts, nodes, plan, tolerance, maxBlocks, holes, parts, obstacles } = job;
  return vehicleModule.call(() =>
    buildInModule(points, ends, bounds, counts, nodes, plan, tolerance, maxBlocks, holes, parts, obstacles),
  );
}

/** Opens what `buildBlocks` gave. The hulls are copies, so that a kept one does not hold on to its whole build. */
export function readBlocks(words: Uint32Array): { plan: Uint32Array; blocks: BuiltBlock[] } {
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const blocks: BuiltBlock[] = [];
  for (let at = 1 + words[0]; at < words.length; ) {
    if (words[at] !== NONE) {
      blocks.push(words[at++]);
      continue;
    }
    const middle = at + 4 + words[at + 2];
    const end = middle + words[at + 3];
    blocks.push({
      shape: words[at + 1],
      hull: { points: floats.slice(at + 4, middle), indices: words.slice(middle, end) },
    });
    at = end;
  }
  return { plan: words.slice(1, 1 + words[0]), blocks };
}
