// A break needs hundreds of small arrays, and each one with a buffer of its own costs more than filling it.

/** In words. A slab is collected once no array in it is in use. */
const SLAB = 8192;

let buffer = new ArrayBuffer(0);
let used = 0;

/** Returns the byte at which the room begins in `buffer`. */
function reserve(count: number): number {
  if (4 * (used + count) > buffer.byteLength) {
    buffer = new ArrayBuffer(4 * Math.max(count, SLAB));
    used = 0;
  }
  used += count;
  return 4 * (used - count);
}

export function floats(count: number): Float32Array {
  const at = reserve(count);
  return new Float32Array(buffer, at, count);
}

export function words(count: number): Uint32Array {
  const at = reserve(count);
  return new Uint32Array(buffer, at, count);
}
