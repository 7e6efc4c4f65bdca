import type { Scope } from '../diagnostics/profiler.js';
import type { Entity } from '../runtime/entity.js';
import type { Hit } from '../runtime/hit.js';
import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';
import { unwrapGrid, type VoxelGrid } from './grid.js';
import { Hits } from './hits.js';
import type { Piece } from './piece.js';
import { VoxelReplicator } from './replication.js';
import { VoxelSaver } from './saving.js';
import { Shape } from './shape.js';
import { readVoxelOptions, type VoxelOptions } from './spawn-options.js';

/** Hears of pieces in a step's flush. A piece's grid is gone once `removed` returns. */
export interface Watcher {
  added(piece: Piece): void;
  /** The tiles within one voxel of an edit. Some may be empty. */
  changed(piece: Piece, tiles: Uint32Array): void;
  removed(piece: Piece): void;
}

/** Voxel shapes: edits become regions, and regions become bodies. */
export class VoxelSystem implements System {
  readonly shapes = new Set<Shape>();
  readonly hits = new Hits(this);
  readonly saver = new VoxelSaver(this);
  readonly replicator = new VoxelReplicator(this);
  readonly counters = { carved: 0, added: 0, crumbled: 0, hits: 0, patchesSearched: 0, boxesBuilt: 0 };
  private readonly calls: (() => void)[] = [];
  private readonly changed = new Set<Piece>();
  private readonly watchers = new Set<Watcher>();
  private readonly scopes: Record<'edits' | 'regions' | 'colliders', Scope>;

  constructor(readonly runtime: Runtime) {
    const { profiler } = runtime;
    this.scopes = {
      edits: profiler.scope('voxels.edits'),
      regions: profiler.scope('voxels.regions'),
      colliders: profiler.scope('voxels.colliders'),
    };
    profiler.addCounters('voxels', () => {
      const shapes = [...this.shapes];
      const pieces = shapes.reduce((sum, { live }) => sum + live.size, 0);
      return {
        shapes: shapes.length,
        pieces,
        count: shapes.reduce((sum, { count }) => sum + count, 0),
        ...this.counters,
      };
    });
  }

  spawn(grid: VoxelGrid, options: VoxelOptions): Shape {
    const { entities, physics } = this.runtime;
    physics.assertAlive();
    const kernel = unwrapGrid(grid);
    const plan = readVoxelOptions(options, grid.palette);
    if (typeof plan.body === 'object') this.handBack(plan.body.handle);
    const shape = new Shape(this, entities.readId(options.id), kernel, plan, options.userData);
    this.shapes.add(shape);
    entities.add(shape, options.id !== undefined);
    return shape;
  }

  remove(shape: Shape): void {
    this.shapes.delete(shape);
    this.runtime.entities.remove(shape);
  }

  /** It hears at once of the pieces that are there. Returns how to stop. */
  watch(watcher: Watcher): () => void {
    this.watchers.add(watcher);
    for (const { live } of this.shapes) for (const piece of live.values()) if (piece.isBuilt) watcher.added(piece);
    return () => this.watchers.delete(watcher);
  }

  queueCall(shape: Shape | undefined, call: () => void): void {
    if (shape) shape.hasCalls = true;
    this.calls.push(call);
  }

  noteChange(piece: Piece): void {
    this.changed.add(piece);
  }

  impact(hit: Hit): Entity[] {
    return this.hits.impact(hit);
  }

  commit(): void {
    if (this.calls.length === 0 && !this.hits.hasWork) return;
    this.scopes.edits.begin();
    this.hits.commit();
    for (const call of this.calls.splice(0)) call();
    this.scopes.edits.end();

    this.scopes.regions.begin();
    const least = this.runtime.settings['voxels.minPieceVoxels'];
    for (const shape of this.shapes) {
      shape.hasCalls = false;
      shape.growing.clear();
      for (const piece of shape.damage.unsettled.keys()) shape.damage.settle(piece, least);
    }
    this.scopes.regions.end();
  }

  flush(): void {
    if (this.changed.size > 0) {
      this.scopes.colliders.begin();
      const pieces = [...this.changed];
      this.changed.clear();
      for (const piece of pieces) if (piece.isRemoved) this.unbuild(piece);
      for (const piece of pieces) if (!piece.isRemoved) this.build(piece);
      for (const piece of pieces) if (piece.isRemoved) this.release(piece);
      this.scopes.colliders.end();
    }
    this.hits.flush();
  }

  hash(): string {
    const marks = [...this.shapes].map((shape) => {
      const pieces = [...shape.live.values()].map((piece) => `${piece.isLoose ? '-' : '+'}${piece.hash}`);
      return `${this.runtime.entities.isNamed(shape) ? shape.id : ''}:${pieces.sort().join('')};`;
    });
    return marks.sort().join('');
  }

  private build(piece: Piece): void {
    const { physics } = this.runtime;
    const { body, grid, shape, isBuilt } = piece;
    const touched = grid.takeChanged();
    if (isBuilt && touched.length === 0 && !body.drift) return;
    // The velocity that the game gave a new shape is that of its center of mass, which it does not have yet.
    if (isBuilt || body.isLent) body.captureDrift();
    if (!body.rigid) physics.create(body);
    if (body.isLent) shape.loan?.setSuspended(true);
    piece.colliders.update(isBuilt ? touched : grid.tiles());
    body.resumeDrift();
    if (piece.isLoose) physics.restIfIdle(body);
    piece.isBuilt = true;
    for (const watcher of this.watchers) {
      if (isBuilt) watcher.changed(piece, touched);
      else watcher.added(piece);
    }
    piece.parent = undefined;
  }

  /** A body that is lent anew must first be rid of the shape that was disposed since the last step. */
  private handBack(handle: number): void {
    for (const piece of this.changed) if (piece.isRemoved && piece.body.rigid?.handle === handle) this.unbuild(piece);
  }

  private unbuild({ body, colliders, shape }: Piece): void {
    const { physics } = this.runtime;
    const isHandedBack = body.isLent && !physics.isFreed;
    if (isHandedBack) body.captureDrift();
    colliders.remove();
    if (isHandedBack) {
      shape.loan?.setSuspended(false);
      body.resumeDrift();
    }
    physics.destroy(body);
  }

  private release(piece: Piece): void {
    if (piece.isBuilt) for (const watcher of this.watchers) watcher.removed(piece);
    piece.grid.free();
  }
}
