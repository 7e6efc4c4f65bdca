import { type JobReply, type JobRequest, nodeThreads } from './worker-messages.js';

/** A browser's worker or Node's. */
export interface Thread {
  post(request: JobRequest, transfer: ArrayBuffer[]): void;
  /** Only a busy thread keeps Node from exiting. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}

let sourceUrl: string | undefined;

/**
 * The worker's code comes as text, which needs no help from a bundler, no file beside the game's, and no HTTP header.
 * It is fetched only when a game first needs a worker.
 */
export async function loadWorkerSource(): Promise<string> {
  return (await import('../../wasm/worker.js')).default;
}

export function startThread(
  source: string,
  onReply: (reply: JobReply) => void,
  onCrash: (reason: string) => void,
): Thread {
  const node = typeof Worker === 'undefined' ? nodeThreads() : undefined;
  if (node) {
    const worker = new node.Worker(source, { eval: true, execArgv: [] });
    worker.on('message', onReply);
    worker.on('error', (error: Error) => onCrash(error.message));
    return {
      post: (request, transfer) => worker.postMessage(request, transfer),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  }
  sourceUrl ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(sourceUrl, { name: 'spall' });
  worker.onmessage = (event) => onReply(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    onCrash(event.message || 'it did not start. A Content-Security-Policy must allow "worker-src blob:"');
  };
  return {
    post: (request, transfer) => worker.postMessage(request, transfer),
    setBusy: () => {},
    terminate: () => worker.terminate(),
  };
}
