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

export interface NewBlock {
  shape: number;
  hull: Hull;
  /** Its center, and then its half sizes. */
  box: number[];
}

/** A place in the last build's list, for a block that has not moved, or else a new block. */
export type BuiltBlock = number | NewBlock;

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

/** Opens what `buildBlocks` gave. The hulls are views of one copy, so that a kept one does not hold on to the plan. */
export function readBlocks(answer: Uint32Array): { plan: Uint32Array; blocks: BuiltBlock[] } {
  const words = answer.slice(1 + answer[0]);
  const floats = new Float32Array(words.buffer);
  const blocks: BuiltBlock[] = [];
  for (let at = 0; at < words.length; ) {
    if (words[at] !== NONE) {
      blocks.push(words[at++]);
      continue;
    }
    const middle = at + 10 + words[at + 2];
    const end = middle + words[at + 3];
    blocks.push({
      shape: words[at + 1],
      hull: { points: floats.subarray(at + 10, middle), indices: words.subarray(middle, end) },
      box: [floats[at + 4], floats[at + 5], floats[at + 6], floats[at + 7], floats[at + 8], floats[at + 9]],
    });
    at = end;
  }
  return { plan: answer.slice(1, 1 + answer[0]), blocks };
}
