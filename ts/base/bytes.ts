// Bytes for the network and for saves. Numbers are little-endian, and whole ones take seven bits a byte, lowest first.
import { SpallError } from './error.js';

let malformedError: SpallError | undefined;

/** Always the same one, since a stack trace costs far more than the message that a flood is made of. */
export function malformed(): SpallError {
  malformedError ??= new SpallError('net/malformed', 'The message is malformed.');
  return malformedError;
}

export class Writer {
  length = 0;
  private buffer = new Uint8Array(256);

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const grown = new Uint8Array(2 * (this.length + count));
    grown.set(this.buffer);
    this.buffer = grown;
  }

  /** In `size` bytes, 6 at most. */
  fixed(value: number, size: number): this {
    this.reserve(size);
    let rest = value;
    for (let left = size; left > 0; left--, rest = Math.floor(rest / 256)) this.buffer[this.length++] = rest;
    return this;
  }

  /** From 0 up to 2 ** 49. */
  whole(value: number): this {
    this.reserve(8);
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.buffer[this.length++] = rest | 128;
    this.buffer[this.length++] = rest;
    return this;
  }

  signed(value: number): this {
    return this.whole(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** With no length before them. */
  raw(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  bytes(bytes: Uint8Array): this {
    return this.whole(bytes.length).raw(bytes);
  }

  text(text: string): this {
    return this.bytes(new TextEncoder().encode(text));
  }

  floats(values: ArrayLike<number>): this {
    return this.raw(new Uint8Array(Float32Array.from(values).buffer));
  }

  /** Valid until the next write. */
  view(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** A copy of what was written. The writer is then empty. */
  take(): Uint8Array<ArrayBuffer> {
    const bytes = this.buffer.slice(0, this.length);
    this.length = 0;
    return bytes;
  }
}

/** Each method reads what its twin in `Writer` wrote, or throws. */
export class Reader {
  private at = 0;

  constructor(private readonly buffer: Uint8Array) {}

  /** What is thrown when the bytes run out or are out of range. A file's reader names its file. */
  protected failure(): SpallError {
    return malformed();
  }

  get left(): number {
    return this.buffer.length - this.at;
  }

  fixed(size: number): number {
    if (size > this.left) throw this.failure();
    let value = 0;
    for (let index = size - 1; index >= 0; index--) value = value * 256 + this.buffer[this.at + index];
    this.at += size;
    return value;
  }

  /** It must be below `end`. */
  whole(end = Infinity): number {
    for (let [value, scale] = [0, 1]; scale < 2 ** 49 && this.left > 0; scale *= 128) {
      const byte = this.buffer[this.at++];
      value += (byte & 127) * scale;
      if (value >= end) break;
      if (byte < 128) return value;
    }
    throw this.failure();
  }

  signed(): number {
    const value = this.whole();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }

  /** A view, not a copy. */
  raw(length = this.left): Uint8Array {
    if (length > this.left) throw this.failure();
    this.at += length;
    return this.buffer.subarray(this.at - length, this.at);
  }

  bytes(): Uint8Array {
    return this.raw(this.whole());
  }

  text(): string {
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.bytes());
  }

  /** All are finite. */
  floats(count: number): Float32Array {
    const values = new Float32Array(new Uint8Array(this.raw(4 * count)).buffer);
    if (!values.every(Number.isFinite)) throw this.failure();
    return values;
  }

  /** A count, and then that many items of at least a byte each. */
  list<T>(readItem: () => T): T[] {
    return Array.from({ length: this.whole(this.left) }, readItem);
  }
}
