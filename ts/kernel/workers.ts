// Runs named jobs on a few workers, in the order that they came. A worker runs one job at a time.
import { SpallError } from '../base/error.js';
import { reportJob } from './job-spans.js';
import { compiledModule } from './module.js';
import { loadWorkerSource, startThread, type Thread } from './thread.js';
import { buffersIn, type JobReply } from './worker-messages.js';

export interface JobOptions {
  /** Aborting stops the worker at once, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Gets the share of the work that is done, rising from 0 to 1. If it throws, the work stops and rejects with that. */
  onProgress?: (share: number) => void;
}

interface Job {
  name: string;
  input: unknown;
  onProgress?: JobOptions['onProgress'];
  /** A feature's module, for a job that does not run on the core. */
  module?: WebAssembly.Module;
  /** It takes less time than starting a worker does. */
  isBrief?: boolean;
  resolve(output: unknown): void;
  reject(reason: unknown): void;
}

const MOST_WORKERS = 4;
/** A module's memory never shrinks, so a worker that has nothing to do is let go. */
const IDLE_MS = 5000;

const waiting: Job[] = [];
const workers = new Set<JobWorker>();
const holds = new Set<object>();
let ready: { source: string; module: WebAssembly.Module } | undefined;

/** The typed arrays in `input` move to the worker, so they must be the job's own. */
export function runJob<Output>(name: string, input: unknown, { signal, onProgress }: JobOptions): Promise<Output> {
  let abort: () => void;
  return new Promise<Output>((resolve, reject) => {
    signal?.throwIfAborted();
    const job: Job = { name, input, onProgress, resolve, reject };
    abort = () => cancel(job, signal?.reason);
    signal?.addEventListener('abort', abort);
    submit(job);
  }).finally(() => signal?.removeEventListener('abort', abort));
}

/**
 * For work of a millisecond or so. `input` is copied when a worker is free, and must not change until then.
 * Returns how to drop the job, which leaves its worker warm and calls neither function.
 */
export function runBriefJob<Output>(
  module: WebAssembly.Module,
  name: string,
  input: unknown,
  resolve: (output: Output) => void,
  reject: (reason: unknown) => void,
): () => void {
  const job: Job = { module, name, input, resolve, reject, isBrief: true };
  submit(job);
  return () => {
    if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
    job.input = undefined;
    job.resolve = job.reject = () => {};
  };
}

/** While any hold lasts, the last idle worker is not let go. It does not keep Node from exiting. */
export function holdWorker(): () => void {
  const hold = {};
  holds.add(hold);
  return () => holds.delete(hold);
}

function submit(job: Job): void {
  waiting.push(job);
  if (ready) dispatch();
  else {
    Promise.all([loadWorkerSource(), compiledModule()])
      .then(([source, module]) => {
        ready = { source, module };
        dispatch();
      })
      .catch((cause) => cancel(job, cause instanceof SpallError ? cause : workerFailure(cause)));
  }
}

function workerFailure(cause: unknown): SpallError {
  const reason = String((cause as Error)?.message ?? cause).replace(/\.$/, '');
  return new SpallError('worker/failed', `Spall's worker failed: ${reason}.`, { cause });
}

function cancel(job: Job, reason: unknown): void {
  if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
  job.reject(reason);
  [...workers].find((worker) => worker.job === job)?.stop();
}

function dispatch(): void {
  // One core is left for the game.
  const most = Math.max(1, Math.min(MOST_WORKERS, (globalThis.navigator?.hardwareConcurrency ?? 3) - 1));
  while (ready && waiting.length > 0) {
    let worker = [...workers].find(({ job }) => !job);
    const isOneSoonFree = waiting[0].isBrief && [...workers].some(({ job }) => job?.isBrief);
    if (!worker && (workers.size >= most || isOneSoonFree)) return;
    const job = waiting.shift() as Job;
    try {
      worker ??= new JobWorker(ready.source);
      worker.run(job, job.module ?? ready.module);
    } catch (cause) {
      cancel(job, workerFailure(cause));
    }
  }
}

class JobWorker {
  job: Job | undefined;
  private readonly thread: Thread;
  /** In traces. It is the lowest that no other worker has. */
  private track = 1;
  private sentAt = 0;
  private readonly loaded = new Set<WebAssembly.Module>();
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(source: string) {
    const onCrash = (reason: string): void => (this.job ? cancel(this.job, workerFailure(reason)) : this.stop());
    this.thread = startThread(source, (reply) => this.receive(reply), onCrash);
    while ([...workers].some(({ track }) => track === this.track)) this.track++;
    workers.add(this);
  }

  run(job: Job, module: WebAssembly.Module): void {
    clearTimeout(this.idleTimer);
    this.job = job;
    this.sentAt = performance.now();
    this.thread.setBusy(true);
    const request = { module: this.loaded.has(module) ? undefined : module, name: job.name, input: job.input };
    this.thread.post(request, job.isBrief ? [] : buffersIn(job.input));
  }

  /** The only way to interrupt a module that shares no memory. */
  stop(): void {
    this.job = undefined;
    this.thread.terminate();
    workers.delete(this);
    dispatch();
  }

  private receive(reply: JobReply): void {
    const { job } = this;
    if (!job) return;
    if (reply.type === 'progress') this.report(job, reply.share);
    else if (reply.type === 'failed') this.fail(job, new SpallError(reply.code, reply.message));
    else {
      this.noteTime(reply);
      if (job.module) this.loaded.add(job.module);
      job.resolve(reply.output);
      this.rest();
    }
  }

  /** Two threads' clocks drift apart while a machine sleeps, so the work is kept between its sending and its answer. */
  private noteTime({ scope, began, milliseconds }: JobReply & { type: 'done' }): void {
    const now = performance.now();
    const start = Math.max(this.sentAt, Math.min(began - performance.timeOrigin, now - milliseconds));
    reportJob(scope, start, Math.min(now, start + milliseconds), this.track);
  }

  private report(job: Job, share: number): void {
    try {
      job.onProgress?.(share);
    } catch (error) {
      cancel(job, error);
    }
  }

  private fail(job: Job, error: SpallError): void {
    job.reject(error);
    // After a crash, the worker's module is of no more use.
    if (error.code === 'worker/failed') this.stop();
    else this.rest();
  }

  private rest(): void {
    this.job = undefined;
    this.thread.setBusy(false);
    this.idleTimer = setTimeout(() => (holds.size > 0 && workers.size === 1 ? this.rest() : this.stop()), IDLE_MS);
    (this.idleTimer as { unref?(): void }).unref?.();
    dispatch();
  }
}
