// How the profilers learn of work in workers. It stands apart from workers.ts, which a game with no workers leaves out.

export interface JobWatcher {
  /** The times are on the main thread's clock. `track` counts the workers from 1. */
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
