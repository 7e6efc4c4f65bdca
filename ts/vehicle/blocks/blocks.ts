import { TIME_SLACK } from '../../base/time.js';
import type { Counters } from '../../diagnostics/profiler.js';
import type { Hull } from '../../kernel/asset.js';
import { type BlockJob, buildBlocks, readBlocks } from '../../kernel/vehicle/blocks.js';
import { type Block, StandIns } from '../../physics/stand-ins/stand-ins.js';
import type { ColliderOwner } from '../../runtime/entity.js';
import type { Deformable } from '../deformable.js';
import type { Follower } from '../follower.js';
import { Build } from './build.js';
import { type Carver, type Cutouts, NO_CUTOUTS } from './cutouts.js';
import { packGrid, packShapes } from './job.js';
import { BlockSystem } from './system.js';

const NO_BLOCKS: readonly Block[] = [];
const UNSETTLED = -1;

/** The convex blocks that collide in place of one dented body's own shapes, and when to rebuild them. */
export class Blocks implements Follower {
  carver: Carver | undefined;
  /** The step in whose flush its colliders last changed. */
  changedAt = -1;
  readonly system: BlockSystem;
  private standIns: StandIns<ColliderOwner> | undefined;
  /** The build that the blocks came from, and the plan that it left. */
  private last: BlockJob | undefined;
  private running: Build | undefined;
  private startedAt = -Infinity;
  /** Whether nodes have moved since they were last held against the threshold, and what that was. */
  private hasChanged = false;
  private threshold = Number.NaN;
  private wasCleared = false;
  private isRecutDue = false;
  /** The system's rules under which nothing was left to do, while that holds. */
  private settledUnder = UNSETTLED;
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
    this.settledUnder = UNSETTLED;
    this.hasChanged = true;
  }

  /** Has the carver's cutouts built in, whatever the threshold and the interval. */
  recut(): void {
    this.settledUnder = UNSETTLED;
    this.isRecutDue = true;
  }

  repaired(): void {
    this.settledUnder = UNSETTLED;
    this.wasCleared = true;
    this.hasChanged = false;
  }

  flush(): void {
    const { rules, runtime } = this.system;
    const { body } = this.deformable;
    const isAsleep = body.movedAt < runtime.physics.step && body.type !== 'fixed';
    if (isAsleep && this.settledUnder === rules) return;
    this.settledUnder = this.tend(isAsleep) ? rules : UNSETTLED;
  }

  /** Returns whether nothing is left to do. */
  private tend(isAsleep: boolean): boolean {
    const { settings } = this.system.runtime;
    const { wasCleared, deformable } = this;
    this.wasCleared = false;
    if (wasCleared) this.clear();
    if (!settings['collision.deform']) {
      if (this.standIns) this.startOver();
      return true;
    }
    if (!deformable.isDamaged && !this.carver?.hasHoles) {
      if (this.standIns) this.clear();
      return true;
    }

    const isOutdated = (!isAsleep || this.hasChanged || this.running) && this.standIns?.follow() === false;
    if (isOutdated) this.startOver();
    else if (this.running) this.finish(this.running);

    // The undented shapes must not serve for even one step: a restored wreck may be lying against a wall.
    if (wasCleared || isOutdated) this.start(false);
    else if (this.isRecutDue) this.system.urgent.add(this);
    else if (!this.isStale()) return true;
    else if (this.hasWaited()) this.system.line.add(this);
    return false;
  }

  private isStale(): boolean {
    const { settings } = this.system.runtime;
    return this.hasChanged || this.threshold !== settings['collision.rebuildThreshold'] || this.hasNewBudget();
  }

  private hasWaited(): boolean {
    const { settings, physics } = this.system.runtime;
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
    const isRecut = this.isRecutDue && (last !== undefined || this.carver?.hasHoles);
    this.isRecutDue = false;
    if (!isRecut && !this.hasNewBudget() && !hasMoved(nodes, last?.nodes, this.threshold)) return false;

    system.scopes.start.begin();
    if (this.list.length === 0) this.standIns = new StandIns<ColliderOwner>(physics, rigid, deformable);
    const { outlines } = this.standIns as StandIns<ColliderOwner>;
    const tolerance = settings['collision.blockTolerance'];
    const cutouts = this.readCutouts();
    const shapes = packShapes(outlines, cutouts);
    const planHolds = last?.tolerance === tolerance && last.holes.every((value, at) => value === shapes.holes[at]);
    const plan = this.list.length > 0 && planHolds ? last.plan : new Uint32Array();
    const maxBlocks = settings['collision.maxBlocks'];
    const build = new Build({ ...shapes, ...packGrid(deformable.plan), nodes, plan, tolerance, maxBlocks }, cutouts);
    const isEmpty = shapes.ends.length === 0;
    this.startedAt = physics.step;
    if (isDeferred && !isEmpty) system.send(build);
    system.scopes.start.end();
    build.milliseconds = performance.now() - began;
    if (isEmpty) return false;
    if (isDeferred) this.running = build;
    else this.finish(build);
    return true;
  }

  private readCutouts(): Cutouts {
    if (!this.carver?.hasHoles) return NO_CUTOUTS;
    const { cut } = this.system.scopes;
    cut.begin();
    const cutouts = this.carver.cutouts();
    cut.end();
    return cutouts;
  }

  private finish(build: Build): void {
    const { scopes, totals } = this.system;
    const { stats } = this;
    const began = performance.now();
    this.running = undefined;
    const { plan, blocks } = readBlocks(build.words ?? this.buildHere(build));
    const { job, cutouts } = build;
    const firstPart = job.ends.length - job.parts - job.obstacles;
    const hulls: Hull[] = [];
    for (let block = blocks.at(-1); typeof block === 'object' && block.shape >= firstPart; block = blocks.at(-1)) {
      hulls[block.shape - firstPart] = block.hull;
      blocks.pop();
    }
    scopes.apply.begin();
    totals.blocksMade += this.standIns?.swap(blocks) ?? 0;
    scopes.apply.end();
    this.changedAt = this.system.landedAt = this.system.runtime.physics.step;
    if (cutouts !== NO_CUTOUTS) {
      scopes.cut.begin();
      cutouts.land(hulls, job.nodes);
      scopes.cut.end();
    }
    this.last = { ...job, plan };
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
    this.system.leaveLine(this);
    this.isRecutDue = true;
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
