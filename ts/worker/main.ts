// The entry of a worker. scripts/embed-worker.mjs bundles it into wasm/worker.js.
import { SpallError } from '../base/error.js';
import { buffersIn, type JobReply, type JobRequest, nodeThreads } from '../kernel/worker-messages.js';
import { JOBS } from './jobs.js';

/** Progress is sent in steps of at least this share. */
const LEAST_STEP = 0.01;

const parent = 'postMessage' in globalThis ? undefined : nodeThreads()?.parentPort;

function reply(message: JobReply): void {
  if (parent) parent.postMessage(message, buffersIn(message));
  else postMessage(message, { transfer: buffersIn(message) });
}

async function serve({ module, name, input }: JobRequest): Promise<void> {
  let reported = -1;
  const report = (share: number): void => {
    if (share < reported + LEAST_STEP) return;
    reported = share;
    reply({ type: 'progress', share });
  };
  try {
    const { scope, load, run } = JOBS[name];
    if (module) await load(module);
    const start = performance.now();
    const output = run(input as never, report);
    reply({
      type: 'done',
      output,
      scope,
      began: performance.timeOrigin + start,
      milliseconds: performance.now() - start,
    });
  } catch (error) {
    const isRefusal = error instanceof SpallError && error.code !== 'kernel/crashed';
    if (isRefusal) reply({ type: 'failed', code: error.code, message: error.message });
    else {
      const reason = (error as Error).cause ?? error;
      const message = `Spall's worker ran out of memory or met a bug: ${reason}.`;
      reply({ type: 'failed', code: 'worker/failed', message });
    }
  }
}

if (parent) parent.on('message', serve);
else addEventListener('message', (event) => serve(event.data));
