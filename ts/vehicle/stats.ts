import type { Counters } from '../diagnostics/profiler.js';

export interface AtlasStats {
  /** In use, of `capacity`. */
  slots: number;
  capacity: number;
  queued: number;
  evicted: number;
  uploaded: number;
}

/** Of all views together. With none, there are no counters. */
export function atlasCounters(atlases: Iterable<() => AtlasStats>): Counters {
  const sums: Counters = {};
  for (const read of atlases)
    for (const [name, value] of Object.entries(read())) sums[name] = (sums[name] ?? 0) + value;
  return sums;
}

export function atlasLine({ slots, capacity, queued, evicted, uploaded }: Counters): string {
  if (capacity === undefined) return 'no atlas';
  return `slots ${slots}/${capacity}, queued ${queued}, evicted ${evicted}, uploaded ${uploaded}`;
}
