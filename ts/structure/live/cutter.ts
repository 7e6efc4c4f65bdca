import type { Scope } from '../../diagnostics/profiler.js';
import type { CutJob, CutPlan, ForkedAsset } from '../../kernel/fork.js';
import type { Craters } from '../body-builder.js';
import type { Commit } from '../commit.js';
import type { Instance } from '../instance.js';
import type { StructureSystem } from '../system.js';
import type { Command } from '../transactions.js';
import { forkOf, grow } from './growth.js';

export interface Cut extends CutPlan {
  readonly instance: Instance;
}

/** With this many commands waiting, a collision no longer asks for a cut, so rubble cannot keep the cutter busy. */
const MOST_BEHIND = 4;
/** Making the pieces' colliders and buffers costs about this share of cutting them. */
const GRAFT_SHARE = 0.6;

interface Waiting {
  readonly command: Command;
  readonly cuts: Iterator<Cut> | undefined;
  /** The work of its last graft. */
  grafted?: number;
  running?: { job: CutJob; cut: Cut; asset: ForkedAsset; work: number };
}

/** Applies commands in order, each once its cuts are made. What passes the step's budget waits, and so do the commands behind it. */
export class Cutter {
  private waiting: Waiting[] = [];
  private budget = 0;
  private left = 0;
  private readonly scopes: Record<'cut' | 'graft', Scope>;
  private readonly totals = { cuts: 0, triangles: 0 };

  constructor(private readonly system: StructureSystem) {
    const { profiler } = system.runtime;
    this.scopes = { cut: profiler.scope('fracture.cut'), graft: profiler.scope('fracture.graft') };
    profiler.addCounters('fracture', () => ({ ...this.totals, waiting: this.waiting.length }));
  }

  get hasWork(): boolean {
    return this.waiting.length > 0;
  }

  get isBehind(): boolean {
    return this.waiting.length >= MOST_BEHIND;
  }

  run(commands: readonly Command[], commit: Commit): void {
    if (!this.hasWork && !commands.some((command) => command.cuts)) {
      for (const command of commands) command.apply(commit);
      return;
    }
    this.left = this.budget = this.system.runtime.settings['live.budget'] || Infinity;
    const blocked = new Set<Instance>();
    const all = [...this.waiting, ...commands.map((command) => ({ command, cuts: command.cuts?.() }))];
    this.waiting = all.filter((entry: Waiting) => {
      const { instances } = entry.command;
      if (!instances.some((instance) => blocked.has(instance)) && this.cut(entry)) {
        entry.command.apply(commit);
        return false;
      }
      for (const instance of instances) blocked.add(instance);
      entry.command.onWait?.();
      return true;
    });
    for (const { command } of all) for (const instance of command.instances) instance.isBeingCut = false;
    for (const { command } of this.waiting)
      for (const instance of command.instances) instance.isBeingCut ||= !command.isCollision;
  }

  /** Returns whether all its cuts are made. */
  private cut(entry: Waiting): boolean {
    for (;;) {
      if (!entry.running) {
        const { value: cut, done } = entry.cuts?.next() ?? { done: true };
        if (done) return !(this.isLarge(entry.grafted) && this.left < this.budget);
        const asset = forkOf(cut.instance);
        entry.running = { job: asset.startCut(cut), cut, asset, work: 0 };
      }
      const { job, cut, asset } = entry.running;
      const { instance } = cut;
      if (instance.isDisposed || instance.asset !== asset) job.drop();
      else {
        if (this.left <= 0) return false;
        this.scopes.cut.begin();
        const work = job.advance(this.left);
        this.scopes.cut.end();
        this.left -= work;
        this.totals.triangles += work;
        entry.running.work += work;
        if (!job.isDone) return false;
        const graft = GRAFT_SHARE * entry.running.work;
        // It cannot be divided, so a step that has done nothing else takes it at any size.
        if (graft > this.left && this.left < this.budget) return false;
        this.left -= graft;
        entry.grafted = graft;
        this.scopes.graft.begin();
        job.finish();
        const craters: Craters = new Map();
        if (grow(instance, true, craters)) this.totals.cuts++;
        // Half of what a blade parts stays as it is.
        if (this.isLarge(graft) && cut.style !== 'blade') this.system.islands.builder.postpone(craters, instance);
        this.scopes.graft.end();
      }
      entry.running = undefined;
    }
  }

  /** Breaking the pieces loose costs as much again as their graft, and after a large one has a step of its own. */
  private isLarge(graft = 0): boolean {
    return graft > this.budget / 2;
  }

  dispose(): void {
    for (const { running } of this.waiting.splice(0)) running?.job.drop();
  }
}
