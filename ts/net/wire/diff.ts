// Bytes told as copies from earlier bytes and what lies between them: LZ77, with the earlier bytes as its dictionary.
import { malformed, type Reader, type Writer } from '../../base/bytes.js';
import { MAX_STATE_BYTES } from './envelope.js';

export const NO_BYTES: Uint8Array = new Uint8Array();

/** A shorter copy costs more than it saves. One that does not go on from the last must pay for its offset too. */
const LEAST_COPY = 4;
const LEAST_JUMP = 6;

function matchLength(a: Uint8Array, atA: number, b: Uint8Array, atB: number): number {
  const most = Math.min(a.length - atA, b.length - atB);
  let length = 0;
  while (length < most && a[atA + length] === b[atB + length]) length++;
  return length;
}

function bucketOf(bytes: Uint8Array, at: number, shift: number): number {
  const word = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  return Math.imul(word ^ Math.imul(bytes[at + 4] | (bytes[at + 5] << 8), 0x85ebca6b), 0x9e3779b1) >>> shift;
}

export function writeDiff(writer: Writer, base: Uint8Array, bytes: Uint8Array): void {
  const shift = Math.clz32(base.length | 15);
  const places = new Int32Array(2 ** (32 - shift));
  for (let at = base.length - LEAST_JUMP; at >= 0; at--) places[bucketOf(base, at, shift)] = at;

  writer.whole(bytes.length);
  // Where the last copy ended, in each.
  let [done, baseDone] = [0, 0];
  for (let at = 0; at < bytes.length; ) {
    const aligned = baseDone + at - done;
    let from = aligned;
    let length = matchLength(base, from, bytes, at);
    if (length < LEAST_COPY) {
      from = at + LEAST_JUMP <= bytes.length ? places[bucketOf(bytes, at, shift)] : base.length;
      length = matchLength(base, from, bytes, at);
      if (length < LEAST_JUMP) {
        at++;
        continue;
      }
    }
    writer.bytes(bytes.subarray(done, at)).whole(2 * length + Number(from !== aligned));
    if (from !== aligned) writer.signed(from - aligned);
    at += length;
    [done, baseDone] = [at, from + length];
  }
  if (done < bytes.length) writer.bytes(bytes.subarray(done));
}

export function readDiff(reader: Reader, base: Uint8Array): Uint8Array {
  const total = reader.whole(MAX_STATE_BYTES);
  const parts: Uint8Array[] = [];
  for (let [done, from] = [0, 0]; done < total; ) {
    const between = reader.bytes();
    parts.push(between);
    done += between.length;
    if (done > total) throw malformed();
    if (done === total) break;
    const head = reader.whole(2 * (total - done + 1));
    const length = Math.floor(head / 2);
    from += between.length + (head % 2 === 1 ? reader.signed() : 0);
    if (from < 0 || from + length > base.length) throw malformed();
    parts.push(base.subarray(from, from + length));
    done += length;
    from += length;
  }
  return join(parts);
}

export function join(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
