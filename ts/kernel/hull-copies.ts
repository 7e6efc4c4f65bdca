import { viewBuffer } from './module.js';

export interface Hull {
  readonly points: Float32Array;
  readonly indices: Uint32Array;
}

/** Room for about as many hulls as one hit makes. */
const BLOCK_BYTES = 16_384;
const NO_ROOM = new ArrayBuffer(0);

/** Copies one asset's hulls out of the module. They share buffers, since one costs more to make than a hull to copy. */
export class HullCopies {
  private block = NO_ROOM;
  private used = 0;

  /** `spans` has the address and length of each one's points and indices. */
  receive(spans: Uint32Array): Hull[] {
    const memory = viewBuffer();
    const hulls: Hull[] = [];
    for (let at = 0; at < spans.length; at += 4) {
      const size = 4 * (spans[at + 1] + spans[at + 3]);
      if (this.used + size > this.block.byteLength) {
        this.block = new ArrayBuffer(Math.max(size, BLOCK_BYTES));
        this.used = 0;
      }
      const points = new Float32Array(this.block, this.used, spans[at + 1]);
      const indices = new Uint32Array(this.block, this.used + points.byteLength, spans[at + 3]);
      points.set(new Float32Array(memory, 4 * spans[at], points.length));
      indices.set(new Uint32Array(memory, 4 * spans[at + 2], indices.length));
      this.used += size;
      hulls.push({ points, indices });
    }
    return hulls;
  }
}
