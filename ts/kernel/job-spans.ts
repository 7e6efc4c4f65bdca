// How the profilers learn of work that is no one destruction's, as in workers. A game with no workers leaves out workers.ts.

export interface JobWatcher {
  /** The times are on the main thread's clock. `track` is 0 for that thread, and counts the workers from 1. */
  noteJob(scope: string, began: number, ended: number, track: number): void;
}

/** Weak, so that a destruction that was never disposed can still be collected. */
export const jobWatchers = new Set<WeakRef<JobWatcher>>();

export function reportJob(...span: Parameters<JobWatcher['noteJob']>): void {
  for (const reference of jobWatchers) {
    const watcher = reference.deref();
    if (watcher) watcher.noteJob(...span);
    else jobWatchers.delete(reference);
  }
}
