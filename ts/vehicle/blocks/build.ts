import type { BlockJob } from '../../kernel/vehicle/blocks.js';
import { vehicleModule } from '../../kernel/vehicle/module.js';
import { runBriefJob } from '../../kernel/workers.js';
import { type Cutouts, NO_CUTOUTS } from './cutouts.js';

/** One rebuild of a body's blocks, which a worker may be doing. */
export class Build {
  /** Set when the worker has answered. */
  words: Uint32Array | undefined;
  /** Of the main thread's time so far. */
  milliseconds = 0;
  isDeferred = false;
  private dropJob: (() => void) | undefined;

  constructor(
    readonly job: BlockJob,
    readonly cutouts: Cutouts = NO_CUTOUTS,
  ) {}

  /** The worker gets a copy, since the main thread must do the job itself if the worker is late. */
  send(hasWorker: boolean, onFailure: () => void): void {
    this.isDeferred = true;
    if (!hasWorker) return;
    const receive = (words: Uint32Array): void => {
      this.words = words;
    };
    this.dropJob = runBriefJob(vehicleModule.compiled, 'blocks', this.job, receive, onFailure);
  }

  drop(): void {
    this.dropJob?.();
  }
}
