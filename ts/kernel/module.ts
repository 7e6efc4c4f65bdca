import instantiate from '../../wasm/spall.js';
import { checkOptions } from '../base/check.js';
import { SpallError } from '../base/error.js';

export interface InitOptions {
  /** Where to get the module instead of the copy built into the package. The file is exported as `spall/spall.wasm`. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
}

let memory: WebAssembly.Memory | undefined;
let loading: Promise<WebAssembly.Module> | undefined;
let crash: SpallError | undefined;

/** Loads the WebAssembly module. Await it once; everything after it is synchronous. Further calls cost nothing. */
export async function init(options: InitOptions = {}): Promise<void> {
  checkOptions('init()', options, ['wasm']);
  loading ??= load(options.wasm).catch((cause: unknown) => {
    loading = undefined;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new SpallError('init/failed', `Could not load Spall's WebAssembly module: ${reason}`, { cause });
  });
  await loading;
}

/** For a worker to make an instance of. Loads it if the game has not. */
export async function compiledModule(): Promise<WebAssembly.Module> {
  await init();
  return loading as Promise<WebAssembly.Module>;
}

async function load(source: InitOptions['wasm']): Promise<WebAssembly.Module> {
  const isAddress = typeof source === 'string' || source instanceof URL;
  const given = isAddress ? await download(source) : (source ?? (await unpackEmbedded()));
  const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
  memory = (await instantiate({ module_or_path: module })).memory;
  return module;
}

async function download(address: string | URL): Promise<BufferSource> {
  // Node's fetch reads no files. This way to its file system is one that bundlers leave alone.
  type Files = { readFileSync(path: string | URL): Uint8Array<ArrayBuffer> };
  const node = (globalThis as { process?: { getBuiltinModule?(name: 'fs'): Files } }).process;
  const files = /^(https?|data|blob):/.test(String(address)) ? undefined : node?.getBuiltinModule?.('fs');
  if (files) return files.readFileSync(String(address).startsWith('file:') ? new URL(address) : address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  return response.arrayBuffer();
}

async function unpackEmbedded(): Promise<ArrayBuffer> {
  const text = atob((await import('../../wasm/embedded.js')).default);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/** Runs `work` against the module, and turns what the module throws into a `SpallError`. */
export function callKernel<T>(work: () => T): T {
  if (!memory) throw new SpallError('init/not-ready', 'Spall is not loaded yet. Call "await init()" first.');
  if (crash) throw crash;
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown === 'string') {
      const gap = thrown.indexOf(' ');
      throw new SpallError(thrown.slice(0, gap), thrown.slice(gap + 1));
    }
    if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
    const message = "Spall's module ran out of memory or met a bug, and cannot be used until the page is reloaded.";
    crash = new SpallError('kernel/crashed', message, { cause: thrown });
    throw crash;
  }
}

/** The size of the module's memory, which grows and never shrinks. */
export function memoryBytes(): number {
  return memory?.buffer.byteLength ?? 0;
}

let floats = new Float32Array(0);
let words = new Uint32Array(0);

/** Growing the memory empties the old views. */
function refreshViews(): void {
  if (floats.length === 0 && memory) {
    floats = new Float32Array(memory.buffer);
    words = new Uint32Array(memory.buffer);
  }
}

/** Copies the array whose address and length, in words, are at `spans[at]`. */
export function copyFloats(spans: Uint32Array, at: number): Float32Array {
  refreshViews();
  return floats.slice(spans[at], spans[at] + spans[at + 1]);
}

export function copyWords(spans: Uint32Array, at: number): Uint32Array {
  return viewWords().slice(spans[at], spans[at] + spans[at + 1]);
}

/** All of the module's memory. Good only until the next call into the module. */
export function viewWords(): Uint32Array {
  refreshViews();
  return words;
}
