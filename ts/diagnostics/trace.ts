// Records scopes and bookmarks, and writes them in Chrome's trace-event format.

/** Past this many, each new event takes the place of the oldest. */
export const MAX_TRACE_EVENTS = 500_000;

/** A bookmark has no end. Track 0 is the thread that steps. */
type Entry = readonly [name: string, track: number, began: number, ended?: number];

export class Trace {
  count = 0;
  private readonly entries: Entry[] = [];

  constructor(private readonly limit = MAX_TRACE_EVENTS) {}

  add(entry: Entry): void {
    this.entries[this.count++ % this.limit] = entry;
  }

  write(): string {
    const { entries, count } = this;
    const oldest = count % this.limit;
    // A scope ends after those inside it, so the reverse order breaks a coarse clock's ties in the outer one's favor.
    const events = [...entries.slice(oldest), ...entries.slice(0, oldest)]
      .reverse()
      .map(toEvent)
      .sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0));
    const tracks = [...new Set([1, ...events.map(({ tid }) => tid)])];
    const label = (what: string, tid: number, name: string): object => {
      return { name: `${what}_name`, ph: 'M', ts: 0, pid: 1, tid, args: { name } };
    };
    return JSON.stringify({
      traceEvents: [
        label('process', 1, 'Spall'),
        ...tracks.map((tid) => label('thread', tid, trackName(tid - 1))),
        ...events,
      ],
      displayTimeUnit: 'ms',
      otherData: { droppedEvents: count - entries.length },
    });
  }
}

export const trackName = (track: number): string => (track > 0 ? `Worker ${track}` : 'Main');

/** Eighths add up exactly, so no rounding makes a scope seem to outlast the one around it. */
const toMicroseconds = (milliseconds: number): number => Math.round(8000 * milliseconds) / 8;

function toEvent([name, track, began, ended]: Entry): { ts: number; tid: number; dur?: number } {
  const ts = toMicroseconds(began);
  const kind =
    ended === undefined
      ? { cat: 'bookmark', ph: 'i', s: 'g' }
      : { cat: name.split('.')[0], ph: 'X', dur: toMicroseconds(ended) - ts };
  const event = { name, ...kind, ts, pid: 1, tid: track + 1 };
  return event;
}
