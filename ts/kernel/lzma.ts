// Unpacks the embedded module. LZMA (Igor Pavlov) makes it a fifth smaller than gzip, the best that a browser unpacks.
// It reads only what the build wrote: a known size, lc 3, lp 0 and pb 2.

const HEADER_BYTES = 13;
// Where each group of probabilities starts.
const IS_MATCH = 0;
const IS_REPEAT = 48;
const IS_NOT_LAST = 60;
const IS_NOT_SECOND = 72;
const IS_NOT_THIRD = 84;
const IS_LONG = 96;
const SLOTS = 144;
const NEAR = 400;
const ALIGN = 528;
const LENGTHS = 544;
const REPEAT_LENGTHS = 866;
const LITERALS = 1188;

class RangeDecoder {
  private readonly odds = new Uint16Array(LITERALS + 8 * 0x300).fill(1024);
  private at = HEADER_BYTES + 5;
  // Both are unsigned, but kept as signed so that engines hold them in integer registers.
  private range = -1;
  private code: number;

  constructor(private readonly packed: Uint8Array) {
    this.code = new DataView(packed.buffer, packed.byteOffset).getInt32(HEADER_BYTES + 1);
  }

  private refill(): void {
    if (this.range >>> 24 !== 0) return;
    this.range <<= 8;
    this.code = (this.code << 8) | this.packed[this.at++];
  }

  bit(index: number): number {
    const odds = this.odds[index];
    const bound = Math.imul(this.range >>> 11, odds);
    const bit = this.code >>> 0 >= bound >>> 0 ? 1 : 0;
    this.range = bit ? (this.range - bound) | 0 : bound;
    if (bit) this.code = (this.code - bound) | 0;
    this.odds[index] = bit ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    this.refill();
    return bit;
  }

  /** Bits that are as likely 0 as 1. */
  plain(count: number): number {
    let value = 0;
    for (let left = count; left > 0; left--) {
      this.range >>>= 1;
      const bit = this.code >>> 0 >= this.range ? 1 : 0;
      if (bit) this.code = (this.code - this.range) | 0;
      value = 2 * value + bit;
      this.refill();
    }
    return value;
  }

  tree(start: number, count: number, isLowFirst = false): number {
    let node = 1;
    let lowFirst = 0;
    for (let place = 0; place < count; place++) {
      node = 2 * node + this.bit(start + node);
      lowFirst |= (node & 1) << place;
    }
    return isLowFirst ? lowFirst : node - (1 << count);
  }

  /** `expected` is the byte that the last match would have copied, or -1 after a literal. */
  literal(previous: number, expected: number): number {
    const start = LITERALS + 0x300 * (previous >> 5);
    let node = 1;
    for (let place = 7, agrees = expected >= 0; place >= 0; place--) {
      const guess = (expected >> place) & 1;
      const bit = this.bit(start + node + (agrees ? 0x100 * (1 + guess) : 0));
      agrees &&= bit === guess;
      node = 2 * node + bit;
    }
    return node & 0xff;
  }

  length(start: number, phase: number): number {
    if (!this.bit(start)) return 2 + this.tree(start + 2 + 8 * phase, 3);
    return this.bit(start + 1) ? 18 + this.tree(start + 66, 8) : 10 + this.tree(start + 34 + 8 * phase, 3);
  }

  distance(length: number): number {
    const slot = this.tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return 1 + slot;
    const count = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) << count;
    if (slot < 14) return 1 + base + this.tree(NEAR + base - slot, count, true);
    return 1 + base + 16 * this.plain(count - 4) + this.tree(ALIGN, 4, true);
  }
}

export function unpackLzma(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const out = new Uint8Array(new DataView(packed.buffer, packed.byteOffset).getUint32(5, true));
  const input = new RangeDecoder(packed);
  const recent = [1, 1, 1, 1];
  // Under 7, the last thing read was a literal.
  let state = 0;
  for (let at = 0; at < out.length; ) {
    const phase = at & 3;
    if (!input.bit(IS_MATCH + 4 * state + phase)) {
      out[at] = input.literal(at > 0 ? out[at - 1] : 0, state < 7 ? -1 : out[at - recent[0]]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length = 1;
    if (!input.bit(IS_REPEAT + state)) {
      length = input.length(LENGTHS, phase);
      promote(recent, 3, input.distance(length));
      state = state < 7 ? 7 : 10;
    } else {
      const rank =
        input.bit(IS_NOT_LAST + state) && 1 + (input.bit(IS_NOT_SECOND + state) && 1 + input.bit(IS_NOT_THIRD + state));
      const isLong = rank > 0 || input.bit(IS_LONG + 4 * state + phase);
      promote(recent, rank, recent[rank]);
      if (isLong) length = input.length(REPEAT_LENGTHS, phase);
      state = state >= 7 ? 11 : isLong ? 8 : 9;
    }
    for (const end = at + length; at < end; at++) out[at] = out[at - recent[0]];
  }
  return out;
}

/** Puts `distance` first, in place of the one at `rank`. */
function promote(recent: number[], rank: number, distance: number): void {
  for (let at = rank; at > 0; at--) recent[at] = recent[at - 1];
  recent[0] = distance;
}
