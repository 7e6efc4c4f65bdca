import type { Settings } from '../settings/definitions.js';

export interface ScopeStats {
  calls: number;
  totalMs: number;
  lastMs: number;
  maxMs: number;
}

/** A named stage whose time is added up. Make it once, and call `begin` and `end` around the work. */
export class Scope {
  readonly stats: ScopeStats = { calls: 0, totalMs: 0, lastMs: 0, maxMs: 0 };
  private started = Number.NaN;

  constructor(private readonly settings: Readonly<Settings>) {}

  begin(): void {
    if (this.settings['profile.enabled']) this.started = performance.now();
  }

  end(): void {
    if (Number.isNaN(this.started)) return;
    const { stats } = this;
    stats.lastMs = performance.now() - this.started;
    stats.calls++;
    stats.totalMs += stats.lastMs;
    stats.maxMs = Math.max(stats.maxMs, stats.lastMs);
    this.started = Number.NaN;
  }
}

export type Counters = Record<string, number>;

/** Scopes and counters, both in groups: a scope is named `group.stage`. */
export class Profiler {
  /** For the groups whose line in the console is more than a list of their counters. */
  readonly wordings = new Map<string, (counters: Counters) => string>();
  private readonly scopes = new Map<string, Scope>();
  private readonly counterSources = new Set<readonly [group: string, read: () => Counters]>();

  constructor(private readonly settings: Readonly<Settings>) {}

  scope(name: `${string}.${string}`): Scope {
    const scope = this.scopes.get(name) ?? new Scope(this.settings);
    this.scopes.set(name, scope);
    return scope;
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

  readCounters(): Record<string, Counters> {
    const groups: Record<string, Counters> = {};
    for (const [group, read] of this.counterSources) {
      groups[group] ??= {};
      for (const [name, value] of Object.entries(read())) groups[group][name] = (groups[group][name] ?? 0) + value;
    }
    return groups;
  }
}
