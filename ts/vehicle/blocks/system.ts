import type { Scope } from '../../diagnostics/profiler.js';
import { holdWorker } from '../../kernel/workers.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { System } from '../../runtime/system.js';
import { Looks } from '../looks.js';
import type { Blocks } from './blocks.js';
import { Build } from './build.js';
import { rehearsal } from './job.js';

const RULES = [
  'collision.deform',
  'collision.rebuildThreshold',
  'collision.blockTolerance',
  'collision.maxBlocks',
] as const;

/** What all bodies' blocks share: the worker, and the line of those that wait to be rebuilt. */
export class BlockSystem implements System {
  readonly members = new Set<Blocks>();
  /** Oldest first. */
  readonly line = new Set<Blocks>();
  /** Those whose parts are held for a build. They go first. */
  readonly urgent = new Set<Blocks>();
  readonly scopes: Record<'clip' | 'cut' | 'start' | 'wait' | 'apply', Scope>;
  readonly totals = { builds: 0, waits: 0, blocksMade: 0 };
  /** Rises with each change of a setting that may call for a rebuild. */
  rules = 0;
  /** The steps in which a build last landed, and last left the line. */
  landedAt = -1;
  private startedAt = -Infinity;
  /** Whether the line has not been empty since the last crowd. */
  private hasBacklog = false;
  private lastRules: readonly unknown[] = [];
  /** A page may forbid workers. Every deferred build is then a wait. */
  private hasWorkerFailed = false;
  private releaseWorker: (() => void) | undefined;

  constructor(readonly runtime: Runtime) {
    const { profiler } = runtime;
    this.scopes = {
      clip: profiler.scope('collision.clip'),
      cut: profiler.scope('collision.cut'),
      start: profiler.scope('collision.start'),
      wait: profiler.scope('collision.wait'),
      apply: profiler.scope('collision.apply'),
    };
    profiler.addCounters('collision', () => ({
      blocks: [...this.members].reduce((sum, member) => sum + member.list.length, 0),
      queued: new Set([...this.urgent, ...this.line]).size,
      ...this.totals,
    }));
  }

  add(member: Blocks): void {
    this.members.add(member);
    this.tendWorker();
  }

  remove(member: Blocks): void {
    this.members.delete(member);
    this.leaveLine(member);
    this.tendWorker();
  }

  leaveLine(member: Blocks): void {
    this.line.delete(member);
    this.urgent.delete(member);
  }

  send(build: Build): void {
    build.send(!this.hasWorkerFailed, () => {
      this.hasWorkerFailed = true;
    });
  }

  commit(): void {
    const { settings } = this.runtime;
    let same = 0;
    while (same < RULES.length && settings[RULES[same]] === this.lastRules[same]) same++;
    if (same === RULES.length) return;
    this.lastRules = RULES.map((name) => settings[name]);
    this.rules++;
  }

  /** Runs after the bodies' own flush, since this system is made after theirs. */
  flush(): void {
    this.tendWorker();
    const isEmpty = this.line.size + this.urgent.size === 0;
    const isCrowded = !isEmpty && this.runtime.system(Looks).isCrowded;
    this.hasBacklog = isCrowded || (this.hasBacklog && !isEmpty);
    if (isEmpty) return;
    const { physics, settings } = this.runtime;
    let left = this.hasBacklog ? 1 : settings['collision.buildsPerStep'] || Infinity;
    if (isCrowded && this.startedAt === physics.step - 1) return;
    for (const member of new Set([...this.urgent, ...this.line])) {
      if (left === 0) break;
      this.leaveLine(member);
      if (!member.start(settings['collision.deferFrames'] > 0)) continue;
      this.startedAt = physics.step;
      left--;
    }
  }

  /** In a crowd, builds land in every other step, and parts get their bodies in the steps between. */
  get isStepTaken(): boolean {
    return this.landedAt === this.runtime.physics.step && this.runtime.system(Looks).isCrowded;
  }

  /** A worker takes several frames to start, so one is kept ready for the first crash. */
  private tendWorker(): void {
    const { settings } = this.runtime;
    const isWanted = this.members.size > 0 && settings['collision.deform'] && settings['collision.deferFrames'] > 0;
    if (isWanted === (this.releaseWorker !== undefined)) return;
    this.releaseWorker?.();
    this.releaseWorker = isWanted ? holdWorker() : undefined;
    if (isWanted) this.send(new Build(rehearsal()));
  }
}
