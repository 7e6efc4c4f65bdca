import { Reader } from '../../base/bytes.js';
import { SpallError } from '../../base/error.js';

export type Dictionary = ReadonlyMap<string, string>;

export const malformed = (message: string): SpallError => new SpallError('file/malformed', message);

export function checkLimit(what: string, count: number, limit: number): void {
  if (count > limit)
    throw new SpallError('limit/exceeded', `The .vox file has over ${limit} ${what}, which is the limit.`);
}

/** Longer names are cut short. */
const MAX_TEXT_BYTES = 4096;
const MAX_PAIRS = 4096;
const NO_PAIRS: Dictionary = new Map();

let decoder: TextDecoder | undefined;

/** Reads the content of one chunk, and refuses to read past it. */
export class ChunkReader extends Reader {
  /** `start` is where the chunk's header is in the file. */
  constructor(
    content: Uint8Array,
    readonly id: string,
    private readonly start: number,
  ) {
    super(content);
  }

  fault(what: string): SpallError {
    return malformed(`The .vox file's ${this.id} chunk at byte ${this.start} ${what}.`);
  }

  protected override failure(): SpallError {
    return this.fault('is too short for what it must hold');
  }

  integer(): number {
    return this.fixed(4) | 0;
  }

  /** It may be NaN. */
  float(): number {
    return new Float32Array(Uint32Array.of(this.fixed(4)).buffer)[0];
  }

  /** The number of items that follow, each of at least `itemBytes`. */
  count(what: string, itemBytes: number): number {
    const count = this.integer() >>> 0;
    const room = Math.floor(this.left / itemBytes);
    if (count > room) throw this.fault(`claims ${count} ${what}, but has room for ${room}`);
    return count;
  }

  override text(): string {
    decoder ??= new TextDecoder();
    // The decoder takes no view of shared memory.
    return decoder.decode(this.raw(this.count('bytes of text', 1)).slice(0, MAX_TEXT_BYTES));
  }

  dictionary(): Dictionary {
    const count = this.count('attributes', 8);
    if (count === 0) return NO_PAIRS;
    checkLimit('attributes in one list', count, MAX_PAIRS);
    const pairs = new Map<string, string>();
    for (let pair = 0; pair < count; pair++) pairs.set(this.text(), this.text());
    return pairs;
  }
}
