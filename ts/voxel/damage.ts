import { add, times, type Vec3, vec } from '../base/vector.js';
import type { Edit } from '../kernel/voxel/edits.js';
import type { Crumbs, Effect, KernelPiece } from '../kernel/voxel/piece.js';
import type { DestructionEvents } from '../runtime/events.js';
import { EVERYWHERE } from './brushes.js';
import { centerOfCrumbs, sendCue, throwCrumbs } from './effects.js';
import { MAIN, type Piece } from './piece.js';
import type { Shape } from './shape.js';

export interface Cause {
  /** A client is not told. */
  readonly position?: Vec3;
  readonly instigator?: unknown;
}

export type CrumbleCause = DestructionEvents['crumble']['cause'];
export const CRUMBLE_CAUSES: readonly CrumbleCause[] = ['budget', 'lifetime', 'damage', 'retired'];

/** What a journal's entry does. It goes on with a piece's key, and then what that step takes. */
export const STEP = { edit: 0, settle: 1, crumble: 2, drop: 3 } as const;

/** A tool may carve in every step, so it throws far fewer than a hit. */
const CRUMBS_OF_A_CARVE = 8;

/** Commits every change to one shape. The same steps give the same pieces, so a server sends only the steps. */
export class Damage {
  nextKey = MAIN + 1;
  hasBroken = false;
  /** The steps that no client has been sent. Undefined if they must be sent the whole state. */
  journal: (readonly number[])[] | undefined = [];
  /** The pieces that were edited and not yet searched, each with the last cause. */
  readonly unsettled = new Map<Piece, Cause>();

  constructor(private readonly shape: Shape) {}

  edit(piece: Piece, edit: Edit, cause: Cause): Effect | undefined {
    if (piece.isRemoved) return undefined;
    const { shape } = this;
    const effect = piece.grid.edit(edit, piece.isAnchored, shape.matter);
    const { removed, added, painted, faces } = effect;
    if (removed.count + added + painted + faces === 0) return effect;
    this.note(piece, STEP.edit, edit);
    this.unsettled.set(piece, cause);
    const { counters } = shape.system;
    counters.carved += removed.count;
    counters.added += added;
    if (removed.count === 0) return effect;
    const position = cause.position ?? centerOfCrumbs(piece, removed);
    const { instigator } = cause;
    shape.runtime.events.emit('damage', {
      entity: shape,
      position: { ...position },
      amount: removed.count,
      instigator,
    });
    throwCrumbs(piece, removed, position, effect.joules > 0 ? Infinity : CRUMBS_OF_A_CARVE);
    return effect;
  }

  /** Makes a piece of each region that the edits have parted, and crumbs of those with fewer than `least` voxels. */
  settle(piece: Piece, least: number): void {
    const { shape } = this;
    const cause = this.unsettled.get(piece) ?? {};
    this.unsettled.delete(piece);
    if (piece.isRemoved) return;
    this.note(piece, STEP.settle, [least]);
    if (shape.plan.support) {
      const { regions, crumbs, patches } = piece.grid.split(piece.isAnchored, least);
      shape.system.counters.patchesSearched += patches;
      if (crumbs.count > 0) this.reportCrumbs(piece, crumbs, 'damage', true);
      if (regions.length > 0) this.release(piece, regions, cause);
    } else piece.grid.stayWhole();

    const mayGo = !piece.isAnchored && !piece.body.isLent;
    if (mayGo && piece.grid.count < Math.max(1, piece.isLoose ? least : 0)) this.crumble(piece, 'damage');
  }

  crumble(piece: Piece, cause: CrumbleCause): void {
    if (piece.isRemoved) return;
    const { shape } = this;
    this.note(piece, STEP.crumble, [CRUMBLE_CAUSES.indexOf(cause)]);
    const fades = cause === 'lifetime' && shape.runtime.debris.fade(piece.body);
    const crumbs = piece.grid.asCrumbs();
    if (crumbs.count > 0) this.reportCrumbs(piece, crumbs, cause, !fades);
    if (!fades) sendCue('crumble', piece, piece.body.pose.position);
    shape.drop(piece);
  }

  noteDrop(piece: Piece): void {
    this.note(piece, STEP.drop, []);
  }

  /** Its state has changed in a way that no steps tell. */
  noteRestore(): void {
    this.unsettled.clear();
    if (!this.shape.runtime.link) return;
    this.journal = undefined;
    this.shape.runtime.link.changed(this.shape);
  }

  private note(piece: Piece, step: number, numbers: readonly number[]): void {
    const { shape } = this;
    const { link, entities } = shape.runtime;
    piece.forget();
    shape.system.noteChange(piece);
    if (!link || shape.isDisposed) return;
    if (!link.isClient && entities.isNamed(shape)) this.journal?.push([step, piece.key, ...numbers]);
    link.changed(shape);
  }

  private release(parent: Piece, regions: readonly KernelPiece[], { position, instigator }: Cause): void {
    const { shape } = this;
    const [pose, drift] = [parent.pose(), parent.body.readDrift()];
    const pieces = regions.map((grid) => {
      const { min = vec(), max = min } = grid.measure(shape.matter) ?? {};
      const { x, y, z } = times(add(min, max), 0.5);
      const piece = shape.placeLoose(this.nextKey++, grid, vec(Math.ceil(x), Math.ceil(y), Math.ceil(z)), pose);
      piece.parent = parent;
      piece.body.drift = drift;
      return piece;
    });
    const largest = pieces.reduce((best, piece) => (piece.grid.count > best.grid.count ? piece : best));
    const place = position ?? largest.body.pose.position;
    const { events } = shape.runtime;
    if (events.isHeard('break')) {
      const parts = pieces.map(partOf);
      events.emit('break', { entity: shape, parts, first: !this.hasBroken, position: { ...place }, instigator });
    }
    this.hasBroken = true;
    sendCue('break', largest, place);
  }

  private reportCrumbs(piece: Piece, crumbs: Crumbs, cause: CrumbleCause, areThrown: boolean): void {
    const { shape } = this;
    const position = centerOfCrumbs(piece, crumbs);
    const mass = crumbs.counts.reduce((sum, count, index) => sum + count * shape.masses[index], 0);
    const parts = [crumbs.sample.subarray(0, 3).join()];
    shape.system.counters.crumbled += crumbs.count;
    shape.runtime.events.emit('crumble', { entity: shape, parts, mass, position, cause, voxels: crumbs.count });
    if (areThrown) throwCrumbs(piece, crumbs);
  }
}

/** A voxel of the piece, named as `pick` names it. */
function partOf(piece: Piece): string {
  return piece.partAt(piece.body.pose.position, EVERYWHERE) ?? '';
}
