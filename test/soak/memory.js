// What the modules have in use. Their size would not do: it keeps the mark of the greatest need so far, and hides a leak in the rest.
import { initSync as core } from '../../wasm/spall.js';
import { initSync as vehicle } from '../../wasm/vehicle.js';
import { initSync as voxel } from '../../wasm/voxel.js';

const BLOCK = 1024;

/** Takes blocks until the memory has to grow, and gives them back. */
function inUse({ memory, __wbindgen_malloc: take, __wbindgen_free: give }) {
  const [size, blocks] = [memory.buffer.byteLength, []];
  while (memory.buffer.byteLength === size) blocks.push(take(BLOCK - 8, 1));
  for (const block of blocks) give(block, BLOCK - 8, 1);
  return size - BLOCK * (blocks.length - 1);
}

/** All three must have started, and then each gives its exports. */
export const bytesInUse = () => inUse(core()) + inUse(vehicle()) + inUse(voxel());
