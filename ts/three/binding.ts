import { blend, compose, identityPose, type Pose } from '../base/pose.js';
import type { Instance } from '../structure/instance.js';
import type { Piece, Remnant } from '../structure/piece.js';
import type { Batches } from './batches.js';
import { prepareFaces } from './chunk-patches.js';
import { Drawing, type Materials } from './drawing.js';
import { shrink } from './fading.js';
import type { Interiors } from './interiors.js';
import type { Original } from './original.js';

export interface Appearance extends Materials {
  original?: Original;
  onRelease?(): void;
}

const scratch = identityPose();

/** Draws one destructible: by its original while it is whole, and then by its chunks. */
export class Binding {
  private drawing: Drawing | undefined;
  /** The leaves that each piece had when it was last drawn, and the piece that each leaf was drawn with. */
  private readonly leavesOf = new Map<Piece, Uint32Array>();
  private drawnWith: (Piece | undefined)[] = [];
  /** The fading pieces that are on the screen. */
  private readonly faded = new Set<Remnant>();
  private drawnBody: object | undefined;
  private layoutVersion = -1;
  /** The first step whose movement may not be fully drawn yet. */
  private drawnUpTo = 0;
  /** An original does not follow its body while it is in no scene, and must catch up when it is added. */
  private isOriginalBehind: boolean;

  constructor(
    readonly instance: Instance,
    private readonly appearance: Appearance,
    private readonly batches: Batches,
    private readonly interiors: Interiors,
  ) {
    this.isOriginalBehind = !appearance.original?.canDraw;
    this.prepareBreak();
    if (!this.isHeavy || !appearance.original) return;
    this.draw(true);
    batches.refresh();
  }

  /** Better now than in the frame of the first break, which may be of many props. */
  private prepareBreak(): void {
    const { asset, plan } = this.instance;
    if (plan.prop) prepareFaces(this.instance);
    if (!this.appearance.materials[asset.interiorMaterial]) this.interiors.material(plan.substance.name);
  }

  /** Such a mesh would take many frames' time to draw anew at its first hit, so its chunks wait hidden. */
  private get isHeavy(): boolean {
    return this.instance.origin.tree.hasSharedIds;
  }

  update(step: number, alpha: number): void {
    const { instance, drawnUpTo } = this;
    const { original } = this.appearance;
    this.drawnUpTo = step;
    // A drawing lacks the leaves that were gone when it was made, and a respawn brings them back.
    if (this.drawnBody !== instance.body) this.erase();
    this.drawnBody = instance.body;
    if (instance.isIntact && original) {
      const piece = instance.pieceOf[0] as Piece;
      original.show();
      // A game that lends a body already moves its own mesh.
      if ((piece.body.movedAt >= drawnUpTo || this.isOriginalBehind) && !piece.body.isLent)
        original.moveTo(poseOf(piece, step, alpha), instance.plan.scale);
      this.isOriginalBehind = !original.canDraw;
      if (original.canDraw) {
        if (!this.isHeavy || this.layoutVersion >= 0) this.erase();
        return;
      }
    }

    if (!instance.isIntact) original?.hide();
    if (instance.pieces.size + instance.fading.size === 0) {
      this.erase();
      return;
    }
    const drawing = this.drawing ?? this.draw(!instance.isIntact);
    if (drawing.leafCount < instance.pieceOf.length) drawing.grow();
    if (!instance.isIntact) drawing.showInterior();
    const isNewLayout = this.layoutVersion !== instance.layoutVersion;
    this.layoutVersion = instance.layoutVersion;
    if (isNewLayout) this.hideLostLeaves(drawing);
    if (instance.fading.size + this.faded.size > 0) this.drawFading(drawing, step, alpha);
    for (const piece of instance.pieces) {
      const hasMoved = piece.body.movedAt >= drawnUpTo;
      const hasChanged = isNewLayout && !this.leavesOf.has(piece);
      if (!hasMoved && !hasChanged) continue;
      if (hasChanged) this.leavesOf.set(piece, piece.leaves);
      const pose = poseOf(piece, step, alpha);
      for (const leaf of piece.leaves) {
        if (hasMoved || this.drawnWith[leaf] !== piece) drawing.place(leaf, pose);
        this.drawnWith[leaf] = piece;
      }
    }
  }

  private drawFading(drawing: Drawing, step: number, alpha: number): void {
    const { fading, pieceOf } = this.instance;
    for (const piece of this.faded) {
      if (fading.has(piece)) continue;
      this.faded.delete(piece);
      for (const leaf of piece.leaves) if (!pieceOf[leaf]) drawing.hide(leaf);
    }
    for (const piece of fading) {
      this.faded.add(piece);
      const pose = poseOf(piece, step, alpha);
      const size = shrink(pose, piece.body.opacity, piece.measure);
      for (const leaf of piece.leaves) drawing.place(leaf, pose, size);
    }
  }

  private draw(hasInterior: boolean): Drawing {
    const { pieceOf } = this.instance;
    const drawing = new Drawing(this.instance, this.appearance, this.batches, this.interiors, hasInterior);
    this.drawnBody = this.instance.body;
    for (const [leaf, piece] of pieceOf.entries()) if (!piece) drawing.hide(leaf);
    this.drawnWith = pieceOf.map(() => undefined);
    this.drawing = drawing;
    return drawing;
  }

  /** Looks only at the leaves of pieces that have changed, and forgets those pieces. */
  private hideLostLeaves(drawing: Drawing): void {
    const { pieces, pieceOf } = this.instance;
    for (const [piece, leaves] of this.leavesOf) {
      if (piece.leaves === leaves && pieces.has(piece)) continue;
      this.leavesOf.delete(piece);
      for (const leaf of leaves) {
        if (pieceOf[leaf]) continue;
        drawing.hide(leaf);
        this.drawnWith[leaf] = undefined;
      }
    }
  }

  private erase(): void {
    if (!this.drawing) return;
    this.drawing.erase();
    this.drawing = undefined;
    this.leavesOf.clear();
    this.faded.clear();
    this.drawnWith = [];
    this.layoutVersion = -1;
  }

  release(): void {
    this.erase();
    this.appearance.original?.show();
    this.appearance.onRelease?.();
  }
}

function poseOf({ body, offset }: Remnant, step: number, alpha: number): Pose {
  const pose = body.movedAt === step && alpha < 1 ? blend(body.previous, body.pose, alpha, scratch) : body.pose;
  return compose(pose, offset, scratch);
}
