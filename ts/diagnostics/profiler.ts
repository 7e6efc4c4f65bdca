import { type JobWatcher, jobWatchers } from '../kernel/job-spans.js';
import type { Settings } from '../settings/definitions.js';
import { type Trace, trackName } from './trace.js';

export interface ScopeStats {
  calls: number;
  totalMs: number;
  lastMs: number;
  maxMs: number;
}

/** A browser keeps each measure until it is cleared, though its panel has taken a copy. */
const MEASURES_KEPT = 1000;

/** A named stage whose time is added up. Make it once, and call `begin` and `end` around the work. */
export class Scope {
  readonly stats: ScopeStats = { calls: 0, totalMs: 0, lastMs: 0, maxMs: 0 };
  private started = Number.NaN;
  private measures = 0;

  constructor(
    private readonly profiler: Profiler,
    private readonly name: string,
  ) {}

  begin(): void {
    if (this.profiler.isTiming) this.started = performance.now();
  }

  end(): void {
    if (Number.isNaN(this.started)) return;
    this.note(this.started, performance.now(), 0);
    this.started = Number.NaN;
  }

  note(start: number, end: number, track: number): void {
    const { stats, profiler, name } = this;
    stats.lastMs = end - start;
    stats.calls++;
    stats.totalMs += stats.lastMs;
    stats.maxMs = Math.max(stats.maxMs, stats.lastMs);
    profiler.trace?.add([name, track, start, end]);
    if (!profiler.settings['profiler.performancePanel']) return;
    if (++this.measures % MEASURES_KEPT === 0) performance.clearMeasures(name);
    const devtools = { dataType: 'track-entry', trackGroup: 'Spall', track: trackName(track) };
    performance.measure(name, { start, end, detail: { devtools } });
  }

  reset(): void {
    Object.assign(this.stats, { calls: 0, totalMs: 0, lastMs: 0, maxMs: 0 });
  }
}

export type Counters = Record<string, number>;

/** Scopes and counters, both in groups: a scope is named `group.stage`. */
export class Profiler implements JobWatcher {
  /** For the groups whose line in the console is more than a list of their counters. */
  readonly wordings = new Map<string, (counters: Counters) => string>();
  readonly scopes = new Map<string, Scope>();
  /** The one that is being recorded. */
  trace: Trace | undefined;
  private readonly counterSources = new Set<readonly [group: string, read: () => Counters]>();
  private readonly reference = new WeakRef(this);

  constructor(readonly settings: Readonly<Settings>) {
    jobWatchers.add(this.reference);
  }

  get isTiming(): boolean {
    const { settings } = this;
    return settings['profiler.enabled'] || settings['profiler.performancePanel'] || this.trace !== undefined;
  }

  scope(name: `${string}.${string}`): Scope {
    const scope = this.scopes.get(name) ?? new Scope(this, name);
    this.scopes.set(name, scope);
    return scope;
  }

  noteJob(scope: `${string}.${string}`, began: number, ended: number, track: number): void {
    if (this.isTiming) this.scope(scope).note(began, ended, track);
  }

  /** `read` runs only when someone asks for stats. Sources in one group add up. Returns how to remove it. */
  addCounters(group: string, read: () => Counters): () => void {
    const source = [group, read] as const;
    this.counterSources.add(source);
    return () => this.counterSources.delete(source);
  }

  readScopes(): Record<string, ScopeStats> {
    return Object.fromEntries([...this.scopes].map(([name, scope]) => [name, { ...scope.stats }]));
  }

  readCounters(isWanted: (group: string) => boolean = () => true): Record<string, Counters> {
    const groups: Record<string, Counters> = {};
    for (const [group, read] of this.counterSources) {
      if (!isWanted(group)) continue;
      groups[group] ??= {};
      for (const [name, value] of Object.entries(read())) groups[group][name] = (groups[group][name] ?? 0) + value;
    }
    return groups;
  }

  dispose(): void {
    jobWatchers.delete(this.reference);
    this.trace = undefined;
  }
}
