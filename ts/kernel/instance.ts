import { SpallError } from '../base/error.js';

const memories: WebAssembly.Memory[] = [];

/** The size of all the modules' memory, which grows and never shrinks. */
export function memoryBytes(): number {
  return memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** One WebAssembly module as it runs: the guard around calls into it, and views of its memory. */
export class Instance {
  memory: WebAssembly.Memory | undefined;
  private crash: SpallError | undefined;
  private buffer = new ArrayBuffer(0);
  private floats = new Float32Array(0);
  private words = new Uint32Array(0);

  attach(memory: WebAssembly.Memory): void {
    this.memory = memory;
    memories.push(memory);
  }

  /** Runs `work`, and turns what the module throws into a `SpallError`. */
  call<T>(work: () => T): T {
    if (this.crash) throw this.crash;
    try {
      return work();
    } catch (thrown) {
      if (typeof thrown === 'string') {
        const gap = thrown.indexOf(' ');
        throw new SpallError(thrown.slice(0, gap), thrown.slice(gap + 1));
      }
      if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
      const message = "Spall's module ran out of memory or met a bug, and cannot be used until the page is reloaded.";
      this.crash = new SpallError('kernel/crashed', message, { cause: thrown });
      throw this.crash;
    }
  }

  /** Copies the array whose address and length, in words, are at `spans[at]`. */
  copyFloats(spans: Uint32Array, at: number): Float32Array {
    return this.viewFloats().slice(spans[at], spans[at] + spans[at + 1]);
  }

  copyWords(spans: Uint32Array, at: number): Uint32Array {
    return this.viewWords().slice(spans[at], spans[at] + spans[at + 1]);
  }

  /** All of the memory. Good only until the next call into the module. */
  viewWords(): Uint32Array {
    // Growing the memory empties the old views.
    if (this.words.length === 0 && this.memory) this.words = new Uint32Array(this.memory.buffer);
    return this.words;
  }

  /** The same. A view is made sooner from this than by `subarray`. */
  viewBuffer(): ArrayBuffer {
    if (this.buffer.byteLength === 0 && this.memory) this.buffer = this.memory.buffer;
    return this.buffer;
  }

  viewFloats(): Float32Array {
    if (this.floats.length === 0 && this.memory) this.floats = new Float32Array(this.memory.buffer);
    return this.floats;
  }
}
