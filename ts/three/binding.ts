import type { Instance } from '../structure/instance.js';
import type { Piece } from '../structure/piece.js';
import type { Batches } from './batches.js';
import { brickLayoutOf } from './brick-layout.js';
import { ChunkPatches } from './chunk-patches.js';
import { type Allowance, Drawing, poseOf } from './drawing.js';
import { DrawnLeaves, type Materials } from './drawn-leaves.js';
import type { Interiors } from './interiors.js';
import type { Original } from './original.js';

export interface Appearance extends Materials {
  original?: Original;
  onRelease?(): void;
}

/** The faces of more leaves than this are worked out ahead of the first break. */
const FEW_LEAVES = 64;

/** Draws one destructible: by its original while it is whole, and then by its chunks. */
export class Binding {
  private drawing: Drawing | undefined;
  private drawnBody: object;
  /** The first step whose movement may not be fully drawn yet. */
  private drawnUpTo = 0;
  /** An original does not follow its body while it is in no scene, and must catch up when it is added. */
  private isOriginalBehind: boolean;

  constructor(
    readonly instance: Instance,
    private readonly appearance: Appearance,
    private readonly batches: Batches,
    private readonly interiors: Interiors,
    /** The view's bindings that may have something new to draw. It looks at no others. */
    private readonly awake: Set<Binding>,
  ) {
    this.isOriginalBehind = !appearance.original?.canDraw;
    this.drawnBody = instance.body;
    instance.watchers.push(this);
    appearance.original?.watch(() => this.wake());
    this.wake();
    this.prepareBreak();
  }

  wake(): void {
    this.awake.add(this);
    if (this.drawing) this.drawing.hasStirred = true;
  }

  /** Better now than in the frame of the first break, which may be of many props or of a large building. */
  private prepareBreak(): void {
    const { instance } = this;
    const { asset, origin, plan } = instance;
    const { materials, original } = this.appearance;
    if (!materials[asset.interiorMaterial]) this.batches.copyAhead(this.interiors.material(plan.substance.name));
    if (plan.isLive) for (const material of materials) if (material) this.batches.copyAhead(material);
    brickLayoutOf(instance);
    // So many triangles would take long even to copy, so they wait hidden in the batches.
    const isHeavy = origin.isDivided;
    if (plan.prop) new ChunkPatches(instance, materials).ofProp();
    else if (original && (isHeavy || asset.leaves.length > FEW_LEAVES)) {
      const drawing = this.draw(!isHeavy);
      drawing.lay();
      drawing.leaves.bundleWaiting();
      this.batches.refresh(true);
    }
  }

  /** Returns whether it must be updated in the next frame too, even if nothing wakes it. */
  update(step: number, alpha: number, allowance: Allowance): boolean {
    const { instance, drawnUpTo } = this;
    const { original } = this.appearance;
    this.drawnUpTo = step;
    // A respawn brings back leaves that are gone, and covers faces that were bare.
    if (this.drawnBody !== instance.body) this.erase();
    this.drawnBody = instance.body;
    if (instance.isIntact && original) {
      const piece = instance.pieceOf[0] as Piece;
      const { body } = piece;
      original.show();
      // A game that lends a body already moves its own mesh.
      if ((body.movedAt >= drawnUpTo || this.isOriginalBehind) && !body.isLent)
        original.moveTo(poseOf(piece, step, alpha), instance.plan.scale);
      this.isOriginalBehind = !original.canDraw;
      if (original.canDraw) {
        if (this.drawing?.isShown) this.erase();
        return !body.isLent && body.movedAt >= step - 1;
      }
    }

    if (!instance.isIntact) original?.hide();
    if (instance.pieces.size + instance.fading.size > 0) {
      return (
        (this.drawing ?? this.draw(false)).update(step, alpha, drawnUpTo, allowance) >= step - 1 ||
        instance.fading.size > 0
      );
    }
    this.erase();
    return false;
  }

  private draw(waits: boolean): Drawing {
    const { instance } = this;
    this.drawing = new Drawing(
      instance,
      new DrawnLeaves(instance, this.appearance, this.batches, this.interiors, waits),
    );
    return this.drawing;
  }

  private erase(): void {
    this.drawing?.leaves.erase();
    this.drawing = undefined;
  }

  release(): void {
    const { watchers } = this.instance;
    watchers.splice(watchers.indexOf(this), 1);
    this.awake.delete(this);
    this.erase();
    this.appearance.original?.leave();
    this.appearance.onRelease?.();
  }
}
