import type { Counters } from '../../diagnostics/profiler.js';
import { buildBlocks, readBlocks } from '../../kernel/vehicle/blocks.js';
import { TIME_SLACK } from '../../physics/physics.js';
import { type Block, StandIns } from '../../physics/stand-ins/stand-ins.js';
import type { ColliderOwner } from '../../runtime/entity.js';
import type { Deformable, Follower } from '../deformable.js';
import { Build } from './build.js';
import { packGrid, packShapes } from './job.js';
import { BlockSystem } from './system.js';

const NO_BLOCKS: readonly Block[] = [];

/** The convex blocks that collide in place of one dented body's own shapes, and when to rebuild them. */
export class Blocks implements Follower {
  private readonly system: BlockSystem;
  private standIns: StandIns<ColliderOwner> | undefined;
  /** The build that the blocks came from, and the plan that it left. */
  private last: { nodes: Float32Array; plan: Uint32Array; tolerance: number; maxBlocks: number } | undefined;
  private running: Build | undefined;
  private startedAt = -Infinity;
  /** Whether nodes have moved since they were last held against the threshold, and what that was. */
  private hasChanged = false;
  private threshold = Number.NaN;
  private wasCleared = false;
  private readonly stats = { builds: 0, longestBuildMs: 0, waits: 0 };

  constructor(private readonly deformable: Deformable) {
    this.system = deformable.system.runtime.system(BlockSystem);
    this.system.add(this);
  }

  /** In the body's space, and empty while its own colliders serve. A rebuild makes a new list, of old and new blocks. */
  get list(): readonly Block[] {
    return this.standIns?.blocks ?? NO_BLOCKS;
  }

  changed(): void {
    this.hasChanged = true;
  }

  repaired(): void {
    this.wasCleared = true;
    this.hasChanged = false;
  }

  flush(): void {
    const { settings, physics } = this.system.runtime;
    const { wasCleared, deformable } = this;
    this.wasCleared = false;
    if (wasCleared) this.clear();
    if (!settings['collision.deform']) {
      if (this.standIns) this.startOver();
      return;
    }
    if (!deformable.isDamaged) return;

    const { body } = deformable;
    const isAsleep = body.type !== 'fixed' && body.movedAt < physics.step;
    const isOutdated = (!isAsleep || this.hasChanged || this.running) && this.standIns?.follow() === false;
    if (isOutdated) this.startOver();
    else if (this.running) this.finish(this.running);

    // The undented shapes must not serve for even one step: a restored wreck may be lying against a wall.
    if (wasCleared || isOutdated) this.start(false);
    else if (this.isDue()) this.system.line.add(this);
  }

  private isDue(): boolean {
    const { settings, physics } = this.system.runtime;
    if (!this.hasChanged && this.threshold === settings['collision.rebuildThreshold'] && !this.hasNewBudget())
      return false;
    const elapsed = (physics.step - this.startedAt) * physics.world.timestep;
    return elapsed >= settings['collision.rebuildInterval'] - TIME_SLACK;
  }

  private hasNewBudget(): boolean {
    const { last } = this;
    const { settings } = this.system.runtime;
    return (
      last !== undefined &&
      (last.tolerance !== settings['collision.blockTolerance'] || last.maxBlocks !== settings['collision.maxBlocks'])
    );
  }

  /** Returns whether there was anything to build. */
  start(isDeferred: boolean): boolean {
    const { deformable, system, last } = this;
    const { settings, physics } = system.runtime;
    const rigid = deformable.body.live;
    // A disabled body's colliders all read as disabled.
    if (!rigid?.isEnabled() || !settings['collision.deform']) return false;
    const began = performance.now();
    const nodes = deformable.readNodes();
    this.hasChanged = false;
    this.threshold = settings['collision.rebuildThreshold'];
    if (!this.hasNewBudget() && !hasMoved(nodes, last?.nodes, this.threshold)) return false;

    system.scopes.start.begin();
    if (this.list.length === 0) this.standIns = new StandIns<ColliderOwner>(physics, rigid, deformable);
    const { outlines } = this.standIns as StandIns<ColliderOwner>;
    const tolerance = settings['collision.blockTolerance'];
    const build = new Build({
      ...packShapes(outlines),
      ...packGrid(deformable.plan),
      nodes,
      plan: this.list.length > 0 && last?.tolerance === tolerance ? last.plan : new Uint32Array(),
      tolerance,
      maxBlocks: settings['collision.maxBlocks'],
    });
    this.startedAt = physics.step;
    if (isDeferred && outlines.length > 0) system.send(build);
    system.scopes.start.end();
    build.milliseconds = performance.now() - began;
    if (outlines.length === 0) return false;
    if (isDeferred) this.running = build;
    else this.finish(build);
    return true;
  }

  private finish(build: Build): void {
    const { scopes, totals } = this.system;
    const { stats } = this;
    const began = performance.now();
    this.running = undefined;
    const { plan, blocks } = readBlocks(build.words ?? this.buildHere(build));
    scopes.apply.begin();
    totals.blocksMade += this.standIns?.swap(blocks) ?? 0;
    scopes.apply.end();
    this.last = { ...build.job, plan };
    totals.builds++;
    stats.builds++;
    stats.longestBuildMs = Math.max(stats.longestBuildMs, build.milliseconds + performance.now() - began);
  }

  private buildHere(build: Build): Uint32Array {
    const { scopes, totals } = this.system;
    build.drop();
    if (build.isDeferred) {
      this.stats.waits++;
      totals.waits++;
      scopes.wait.begin();
    }
    scopes.clip.begin();
    const words = buildBlocks(build.job);
    scopes.clip.end();
    scopes.wait.end();
    return words;
  }

  /** Back to the game's own colliders. */
  private clear(): void {
    this.running?.drop();
    this.standIns?.withdraw();
    this.system.line.delete(this);
    this.running = this.standIns = this.last = undefined;
    this.startedAt = -Infinity;
  }

  private startOver(): void {
    this.clear();
    this.hasChanged = true;
  }

  dispose(): void {
    this.running?.drop();
    this.system.remove(this);
    if (this.standIns) this.deformable.system.defer(() => this.clear());
  }

  counters(): Counters {
    return { blocks: this.list.length, ...this.stats };
  }
}

/** Whether any node is past `threshold` from where it was, which with no `earlier` is its undented place. */
function hasMoved(nodes: Float32Array, earlier: Float32Array | undefined, threshold: number): boolean {
  for (let at = 0; at < nodes.length; at += 4) {
    let squared = 0;
    for (let axis = at; axis < at + 3; axis++) squared += (nodes[axis] - (earlier?.[axis] ?? 0)) ** 2;
    if (squared > threshold * threshold) return true;
  }
  return false;
}
