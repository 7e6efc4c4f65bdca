// What passes between the main thread and a worker. The jobs themselves are in ts/worker/jobs.ts.

export interface JobRequest {
  /** Compiled on the main thread, and left out if the worker has it. Each has its own instance, so no memory is shared. */
  module: WebAssembly.Module | undefined;
  name: string;
  input: unknown;
}

export type JobReply =
  | { type: 'progress'; share: number }
  /** `began` is in milliseconds since 1970, since each thread's clock has an origin of its own. */
  | { type: 'done'; output: unknown; scope: string; began: number; milliseconds: number }
  | { type: 'failed'; code: string; message: string };

/** What Node's `worker_threads` and the code in a worker have in common. */
export interface NodePort {
  on(type: string, listener: (value: never) => void): void;
  postMessage(message: unknown, transfer?: Transferable[]): void;
}

interface NodeThreads {
  parentPort: NodePort | null;
  Worker: new (
    source: string,
    options: { eval: true; execArgv: string[] },
  ) => NodePort & { ref(): void; unref(): void; terminate(): void };
}

/** Undefined in a browser. This way to a built-in module is one that bundlers leave alone. */
export function nodeThreads(): NodeThreads | undefined {
  const node = (globalThis as { process?: { getBuiltinModule?(name: string): NodeThreads } }).process;
  return node?.getBuiltinModule?.('worker_threads');
}

/** The buffers of the typed arrays in `value`, which move to the other thread instead of being copied again. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}
