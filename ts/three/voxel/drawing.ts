import { type Camera, type Object3D, Vector3 } from 'three';
import type { Destruction } from '../../destruction.js';
import type { Scope } from '../../diagnostics/profiler.js';
import { Runtime } from '../../runtime/runtime.js';
import type { Piece } from '../../voxel/piece.js';
import { VoxelSystem } from '../../voxel/system.js';
import type { Feature } from '../features.js';
import { DrawnPiece } from './drawn-piece.js';
import { Pages } from './pages.js';

/** Writing this many quads takes about as long as finding the faces of a tile. */
const QUADS_PER_TILE = 256;

const eye = new Vector3();

/** Draws every voxel piece of a destruction. */
export class VoxelDrawing implements Feature {
  private readonly runtime: Runtime;
  private readonly pages: Pages;
  private readonly drawn = new Map<Piece, DrawnPiece>();
  /** Since the last frame, each with the drawing of what it broke from. */
  private readonly arrived = new Map<DrawnPiece, DrawnPiece | undefined>();
  /** Since the last frame. Their meshes may still pass to the pieces that they broke into. */
  private readonly departed = new Map<Piece, DrawnPiece>();
  private readonly behind = new Set<DrawnPiece>();
  private readonly fading = new Set<DrawnPiece>();
  private readonly scope: Scope;
  private readonly stops: (() => void)[];
  private drawnUpTo = 0;
  private tilesMeshed = 0;

  constructor(view: Object3D, destruction: Destruction) {
    this.runtime = Runtime.of(destruction);
    this.pages = new Pages(view);
    const { profiler } = this.runtime;
    this.scope = profiler.scope('voxels.mesh');
    this.stops = [
      this.runtime.system(VoxelSystem).watch(this),
      profiler.addCounters('voxels', () => {
        const tilesWaiting = [...this.behind].reduce((sum, { stale }) => sum + stale.size, 0);
        return { ...this.pages.counters(), tilesMeshed: this.tilesMeshed, tilesWaiting };
      }),
    ];
  }

  added(piece: Piece): void {
    const drawing = new DrawnPiece(piece, this.pages);
    this.drawn.set(piece, drawing);
    this.arrived.set(drawing, piece.parent && (this.drawn.get(piece.parent) ?? this.departed.get(piece.parent)));
    this.changed(piece, piece.grid.tiles());
  }

  changed(piece: Piece, keys: Uint32Array): void {
    const drawing = this.drawn.get(piece);
    if (!drawing) return;
    for (const key of keys) drawing.stale.add(key);
    this.behind.add(drawing);
  }

  removed(piece: Piece): void {
    const drawing = this.drawn.get(piece);
    if (!drawing) return;
    this.drawn.delete(piece);
    this.behind.delete(drawing);
    // With no frame since it came, there is nothing to pass on or to fade.
    if (this.arrived.delete(drawing)) drawing.dispose();
    else if (this.runtime.debris.fades.has(piece.body)) {
      drawing.prepareToFade();
      this.fading.add(drawing);
    } else this.departed.set(piece, drawing);
  }

  update(camera: Camera, alpha: number): void {
    if (this.behind.size > 0) {
      this.scope.begin();
      this.catchUp(eye.setFromMatrixPosition(camera.matrixWorld));
      this.scope.end();
    }
    if (this.departed.size > 0) {
      for (const drawing of this.departed.values()) drawing.dispose();
      this.departed.clear();
    }
    const { step } = this.runtime.physics;
    for (const drawing of this.drawn.values()) drawing.move(this.drawnUpTo, step, alpha);
    for (const drawing of this.fading) {
      if (drawing.piece.body.opacity > 0) drawing.move(this.drawnUpTo, step, alpha);
      else {
        this.fading.delete(drawing);
        drawing.dispose();
      }
    }
    this.drawnUpTo = step;
    this.pages.refresh();
  }

  /** A new shape is drawn whole. Tiles that changed are rebuilt nearest first, as far as the budget goes. */
  private catchUp(eye: Vector3): void {
    for (const [drawing, parent] of this.arrived) {
      if (parent) continue;
      this.tilesMeshed += drawing.stale.size;
      for (const key of drawing.stale) drawing.rebuild(key);
    }
    const waiting = [...this.behind].flatMap((drawing) => {
      const distanceTo = drawing.distancesFrom(eye);
      return Array.from(drawing.stale, (key) => ({ drawing, key, distance: distanceTo(key) }));
    });
    // What came away must have taken its meshes before they are erased, and erasing costs next to nothing.
    for (const [drawing, parent] of this.arrived) if (parent) drawing.inherit(parent, !this.drawn.has(parent.piece));
    this.arrived.clear();

    let budget = this.runtime.settings['voxels.tilesPerFrame'];
    for (const { drawing, key } of waiting.sort((a, b) => a.distance - b.distance)) {
      if (drawing.eraseIfEmpty(key) || budget <= 0) continue;
      budget -= 1 + Math.floor(drawing.rebuild(key) / QUADS_PER_TILE);
      this.tilesMeshed++;
    }
    for (const drawing of this.behind) if (drawing.stale.size === 0) this.behind.delete(drawing);
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.pages.dispose();
  }
}
