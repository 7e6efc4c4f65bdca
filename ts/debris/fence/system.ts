import { normalize, subtract, times } from '../../base/vector.js';
import type { Scope } from '../../diagnostics/profiler.js';
import type { KernelAsset } from '../../kernel/asset.js';
import type { Entity } from '../../runtime/entity.js';
import type { Hit } from '../../runtime/hit.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { System } from '../../runtime/system.js';
import { Commit } from '../../structure/commit.js';
import type { Blow } from '../../structure/props/commands.js';
import { harmOf, quotaOf } from '../../structure/props/rules.js';
import { StructureSystem } from '../../structure/system.js';
import { Approaches } from './approach.js';
import { Changes } from './changes.js';
import { type FenceOptions, readFenceOptions } from './options.js';
import { FenceRecords } from './records.js';
import { Row } from './row.js';
import type { Tile } from './tile.js';

/** Fences. A whole unit is a box in a shared collider, and becomes a prop only to break. */
export class FenceSystem implements System {
  readonly rows = new Set<Row>();
  /** The tiles whose colliders are out of date. */
  readonly stale = new Set<Tile>();
  readonly structures: StructureSystem;
  readonly saver = new FenceRecords(this);
  readonly replicator = this.saver;
  private readonly watchful = new Set<Row>();
  private readonly approaches: Approaches;
  private readonly queued: [Row, (changes: Changes) => void][] = [];
  private readonly scopes: Record<'check' | 'break' | 'colliders', Scope>;
  private tilesBuilt = 0;

  constructor(readonly runtime: Runtime) {
    const { profiler } = runtime;
    this.structures = runtime.system(StructureSystem);
    this.approaches = new Approaches(runtime);
    this.scopes = {
      check: profiler.scope('fences.check'),
      break: profiler.scope('fences.break'),
      colliders: profiler.scope('fences.colliders'),
    };
    profiler.addCounters('fences', () => ({
      fences: this.rows.size,
      units: [...this.rows].reduce((sum, row) => sum + row.count, 0),
      broken: [...this.rows].reduce((sum, row) => sum + row.brokenUnits().length, 0),
      checks: this.approaches.searches,
      tilesBuilt: this.tilesBuilt,
    }));
  }

  add(asset: KernelAsset, options: FenceOptions): Row {
    const { entities, physics } = this.runtime;
    physics.assertAlive();
    const plan = readFenceOptions(options, asset);
    const row = new Row(this, entities.readId(options.id), asset, plan, options.userData);
    asset.retain();
    this.rows.add(row);
    if (plan.approach) this.watchful.add(row);
    for (const tile of row.tiles) this.stale.add(tile);
    entities.add(row, options.id !== undefined);
    return row;
  }

  remove(row: Row): void {
    for (const fragments of row.rubble.values()) fragments.dispose();
    for (const tile of row.tiles) this.stale.add(tile);
    this.rows.delete(row);
    this.watchful.delete(row);
    this.runtime.entities.remove(row);
    row.asset.release();
  }

  queue(row: Row, work: (changes: Changes) => void): void {
    this.queued.push([row, work]);
  }

  queueHarm(row: Row, unit: number, amount: number, blow: Blow): void {
    this.queue(row, (changes) => changes.harm(unit, amount, blow));
  }

  impact(hit: Hit): Entity[] {
    return [...this.rows].filter((row) => {
      if (hit.target && hit.target !== row) return false;
      const units = row.layout.near(hit.position, hit.radius).filter((unit) => !row.isBroken(unit));
      if (units.length > 0) this.queueHit(row, units, hit);
      return units.length > 0;
    });
  }

  private queueHit(row: Row, units: number[], hit: Hit): void {
    const { position, direction, impulse, instigator } = hit;
    const { rules, unit: plan } = row.plan;
    const amount = row.canBreak ? harmOf(rules, hit) : 0;
    row.calls++;
    this.queue(row, (changes) => {
      const strength = harmOf(rules, hit) * rules.joulesPerHealth || impulse;
      const cue = { event: 'hit', substance: row.substanceName, strength, position, entity: row, chips: plan.chips };
      this.runtime.cues.send({ ...cue, size: Math.min(row.layout.half.x, row.layout.half.y) });
      for (const unit of amount > 0 ? units : []) {
        const way = direction ?? normalize(subtract(row.layout.boxes[unit].position, position));
        changes.harm(unit, amount, { instigator, velocity: times(way, impulse / (units.length * row.unitMass)) });
      }
    });
  }

  commit(): void {
    if (!this.runtime.isClient) this.decide();
    if (this.queued.length === 0) return;
    this.scopes.break.begin();
    const byRow = new Map<Row, Changes>();
    for (const [row, work] of this.queued.splice(0)) {
      if (row.isDisposed) continue;
      if (!byRow.has(row)) byRow.set(row, new Changes(row));
      row.calls = 0;
      work(byRow.get(row) as Changes);
    }
    const { settings } = this.runtime;
    const commit = new Commit(this.structures);
    for (const [{ asset, plan }, changes] of byRow) {
      const room = settings[quotaOf(plan.rules)];
      changes.finish(commit, 1 + (room + settings['debris.maxFading']) / asset.leaves.length);
    }
    commit.finish();
    this.scopes.break.end();
  }

  /** What happens by itself: breaks on approach, and respawns. */
  private decide(): void {
    if (this.watchful.size > 0) {
      this.scopes.check.begin();
      this.approaches.step(this.watchful);
      this.scopes.check.end();
    }
    for (const row of this.rows) {
      if (row.respawns.isEmpty) continue;
      for (const unit of row.respawns.advance(this.runtime.physics.world.timestep)) {
        this.queue(row, (changes) => changes.set(unit, 0));
      }
    }
  }

  flush(): void {
    if (this.stale.size === 0) return;
    this.scopes.colliders.begin();
    for (const tile of this.stale) tile.rebuild();
    this.tilesBuilt += this.stale.size;
    this.stale.clear();
    this.scopes.colliders.end();
  }

  afterStep(): void {
    for (const { rubble } of this.rows) {
      if (rubble.size === 0) continue;
      for (const [unit, fragments] of rubble) {
        if (fragments.pieces.size + fragments.fading.size === 0 && rubble.delete(unit)) fragments.dispose();
      }
    }
  }

  hash(): string {
    const marks = [...this.rows].map((row) => {
      return `${this.runtime.entities.isNamed(row) ? row.id : ''}:${this.saver.write(row).join()};`;
    });
    return marks.sort().join('');
  }
}
