import type { Color, Material } from 'three';
import { blend, compose, identityPose, type Pose } from '../base/pose.js';
import type { Instance } from '../structure/instance.js';
import type { Piece } from '../structure/piece.js';
import type { Patch } from './batch-geometry.js';
import type { Batches, Drawn, Look } from './batches.js';
import { chunkPatches } from './chunk-patches.js';
import type { Interiors } from './interiors.js';
import type { Original } from './original.js';
import { surfaceColor } from './surface-color.js';

export interface Appearance {
  /** By material index. Where there is none for the cut faces, the substance's is used. */
  materials: readonly (Material | undefined)[];
  lookOf(material: Material): Look;
  original?: Original;
  onRelease?(): void;
}

const scratch = identityPose();

/** Draws one destructible: by its original while it is whole, and then by its chunks. */
export class Binding {
  private slots: number[] = [];
  private drawn: Drawn[] = [];
  private hasInterior = false;
  /** The color of each slot's outer faces, kept until the cut faces need it. */
  private tints = new Map<number, Color | undefined>();
  private layoutVersion = -1;
  /** The first step whose movement may not be fully drawn yet. */
  private drawnUpTo = 0;

  constructor(
    readonly instance: Instance,
    private readonly appearance: Appearance,
    private readonly batches: Batches,
    private readonly interiors: Interiors,
  ) {}

  update(step: number, alpha: number): void {
    const { instance, drawnUpTo } = this;
    const { original } = this.appearance;
    this.drawnUpTo = step;
    if (instance.isIntact && original?.canDraw) {
      if (this.slots.length > 0) this.erase();
      const piece = instance.pieceOf[0] as Piece;
      // A game that lends a body already moves its own mesh.
      if (piece.body.movedAt >= drawnUpTo && !piece.body.isLent)
        original.moveTo(poseOf(piece, step, alpha), instance.plan.scale);
      return;
    }

    if (!instance.isIntact) original?.setHidden(true);
    if (instance.pieces.size === 0) {
      this.erase();
      return;
    }
    const isNewLayout = this.layoutVersion !== instance.layoutVersion;
    if (isNewLayout) this.layOut();
    for (const piece of instance.pieces) {
      if (!isNewLayout && piece.body.movedAt < drawnUpTo) continue;
      const pose = poseOf(piece, step, alpha);
      for (const leaf of piece.leaves) this.batches.poses.write(this.slots[leaf], pose);
    }
  }

  private layOut(): void {
    const { instance, batches } = this;
    const { interiorMaterial } = instance.asset;
    this.layoutVersion = instance.layoutVersion;
    const needsSurface = this.slots.length === 0;
    // Until the first break nothing can see the cut faces, except through glass, where they must not be seen.
    const needsInterior = !this.hasInterior && !instance.isIntact;
    if (needsSurface) this.slots = Array.from(instance.asset.leaves, () => batches.poses.take());
    if (needsSurface || needsInterior) {
      const wanted = (index: number): boolean => (index === interiorMaterial ? needsInterior : needsSurface);
      const patches = chunkPatches(instance.asset, instance.plan.scale, this.slots, wanted);
      const cutFaces = patches.get(interiorMaterial);
      patches.delete(interiorMaterial);
      if (needsSurface) this.drawSurface(patches);
      if (cutFaces) this.drawInterior(cutFaces);
      this.hasInterior ||= needsInterior;
    }
    for (const [leaf, piece] of instance.pieceOf.entries()) if (!piece) batches.poses.hide(this.slots[leaf]);
  }

  private drawSurface(byMaterial: Map<number, Patch[]>): void {
    const { materials, lookOf } = this.appearance;
    const bySlot = new Map(this.slots.map((slot) => [slot, [] as (Patch & { material: Material })[]]));
    for (const [index, patches] of byMaterial) {
      const material = materials[index] as Material;
      this.drawn.push(this.batches.draw(material, lookOf(material), patches));
      for (const patch of patches) bySlot.get(patch.slot)?.push({ ...patch, material });
    }
    if (materials[this.instance.asset.interiorMaterial]) return;
    // A chunk from deep inside takes the color of the whole.
    const overall = surfaceColor([...bySlot.values()].flat().slice(0, 32));
    this.tints = new Map([...bySlot].map(([slot, own]) => [slot, surfaceColor(own) ?? overall]));
  }

  private drawInterior(patches: Patch[]): void {
    const { materials, lookOf } = this.appearance;
    const { name } = this.instance.plan.substance;
    const given = materials[this.instance.asset.interiorMaterial];
    const material = given ?? this.interiors.material(name);
    const dress = ({ mesh, slot }: Patch): Patch => ({
      mesh: this.interiors.dress(name, mesh, this.tints.get(slot)),
      slot,
    });
    this.drawn.push(this.batches.draw(material, lookOf(material), given ? patches : patches.map(dress)));
    this.tints.clear();
  }

  private erase(): void {
    for (const drawn of this.drawn.splice(0)) this.batches.erase(drawn);
    for (const slot of this.slots.splice(0)) this.batches.poses.give(slot);
    this.hasInterior = false;
    this.layoutVersion = -1;
  }

  release(): void {
    this.erase();
    this.appearance.original?.setHidden(false);
    this.appearance.onRelease?.();
  }
}

function poseOf({ body, offset }: Piece, step: number, alpha: number): Pose {
  const pose = body.movedAt === step && alpha < 1 ? blend(body.previous, body.pose, alpha, scratch) : body.pose;
  return compose(pose, offset, scratch);
}
