import instantiate from '../../wasm/spall.js';
import { checkOptions } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { fromBase64, Instance } from './instance.js';
import { unpackLzma } from './lzma.js';
import { joinStreams } from './streams.js';

export interface InitOptions {
  /** Where to get the module instead of the copy built into the package. The file is exported as `spall/spall.wasm`. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
}

const core = new Instance();
let loading: Promise<WebAssembly.Module> | undefined;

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
  core.attach((await instantiate({ module_or_path: module })).memory);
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

async function unpackEmbedded(): Promise<BufferSource> {
  return joinStreams(unpackLzma(fromBase64((await import('../../wasm/spall.embedded.js')).default)));
}

/** Runs `work` against the core module, and turns what it throws into a `SpallError`. */
export function callKernel<T>(work: () => T): T {
  assertReady();
  return core.call(work);
}

export function assertReady(): void {
  if (!core.memory) throw new SpallError('init/not-ready', 'Spall is not loaded yet. Call "await init()" first.');
}

/** All of the module's memory. Good only until the next call into it. */
export function viewBuffer(): ArrayBuffer {
  return core.viewBuffer();
}

export function viewWords(): Uint32Array {
  return core.viewWords();
}
