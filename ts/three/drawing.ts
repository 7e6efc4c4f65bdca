import type { Color, Material } from 'three';
import type { Pose } from '../base/pose.js';
import { BRICK_ROW, findBricks } from '../kernel/masonry.js';
import type { Instance } from '../structure/instance.js';
import type { Patch } from './batch-geometry.js';
import type { Batches, Drawn, Look } from './batches.js';
import { Bricks } from './bricks.js';
import { chunkPatches } from './chunk-patches.js';
import type { Interiors } from './interiors.js';
import { surfaceColor } from './surface-color.js';

export interface Materials {
  /** By material index. Where there is none for the cut faces, the substance's is used. */
  materials: readonly (Material | undefined)[];
  lookOf(material: Material): Look;
}

/** Props share their fragments' faces, and so can share those faces dressed for a substance and outer materials. */
const dressed = new WeakMap<object, { key: string; mesh: Patch['mesh'] }>();
const withNoBricks = new WeakSet<object>();

/** The leaves of one destructible on the screen: bricks as instances, and the rest in the view's batches. */
export class Drawing {
  /** Each leaf's slot in the pose table, or -1 for a brick and for one that was already gone. */
  private readonly slots: number[] = [];
  /** For each leaf that is a brick, its wall and its number there. */
  private readonly wallOf: (Bricks | undefined)[];
  private readonly brickOf: Uint32Array;
  private readonly walls: Bricks[] = [];
  private readonly drawn: Drawn[] = [];
  private hasInterior = false;
  /** A chunk from deep inside takes the color of the whole. */
  private overall: Color | undefined;
  /** The color of a slot's outer faces, kept until the cut faces need it. */
  private tintOf: ((slot: number) => Color | undefined) | undefined;

  constructor(
    private readonly instance: Instance,
    private readonly appearance: Materials,
    private readonly batches: Batches,
    private readonly interiors: Interiors,
    /** Until the first break nothing can see the cut faces, except through glass, where they must not be seen. */
    hasInterior: boolean,
  ) {
    const { leaves } = instance.asset;
    this.wallOf = new Array(leaves.length).fill(undefined);
    this.brickOf = new Uint32Array(leaves.length);
    this.drawBricks();
    this.hasInterior = hasInterior;
    this.grow();
  }

  get leafCount(): number {
    return this.slots.length;
  }

  /** Takes on the leaves that it does not have yet. They are hidden until they are placed. */
  grow(): void {
    const { asset, pieceOf, fading, isIntact } = this.instance;
    const { interiorMaterial } = asset;
    const first = this.slots.length;
    if (!isIntact) this.showInterior();
    const isFading = new Set([...fading].flatMap((remnant) => [...remnant.leaves]));
    for (let leaf = first; leaf < pieceOf.length; leaf++) {
      const isSeen = pieceOf[leaf] || isFading.has(leaf);
      this.slots.push(this.wallOf[leaf] || !isSeen ? -1 : this.batches.poses.take());
    }
    const patches = this.patches((index) => this.hasInterior || index !== interiorMaterial, first);
    const cutFaces = patches.get(interiorMaterial);
    patches.delete(interiorMaterial);
    this.drawSurface(patches);
    this.drawInterior(cutFaces);
  }

  place(leaf: number, pose: Pose, size = 1): void {
    const wall = this.wallOf[leaf];
    if (wall) wall.place(this.brickOf[leaf], pose, size);
    else this.batches.poses.write(this.slots[leaf], pose, size);
  }

  hide(leaf: number): void {
    const wall = this.wallOf[leaf];
    if (wall) wall.hide(this.brickOf[leaf]);
    else if (this.slots[leaf] >= 0) this.batches.poses.hide(this.slots[leaf]);
  }

  showInterior(): void {
    if (this.hasInterior) return;
    this.hasInterior = true;
    const { interiorMaterial } = this.instance.asset;
    this.drawInterior(this.patches((index) => index === interiorMaterial).get(interiorMaterial));
  }

  erase(): void {
    for (const drawn of this.drawn) this.batches.erase(drawn);
    for (const wall of this.walls) this.batches.eraseBricks(wall);
    for (const slot of this.slots) if (slot >= 0) this.batches.poses.give(slot);
  }

  private patches(wanted: (materialIndex: number) => boolean, first = 0): Map<number, Patch[]> {
    return chunkPatches(this.instance, this.slots.slice(first), first, wanted);
  }

  private drawBricks(): void {
    const { materials, lookOf } = this.appearance;
    const { asset } = this.instance;
    if (withNoBricks.has(asset)) return;
    const table = findBricks(asset);
    if (table.length === 0) withNoBricks.add(asset);
    const rowsOf = new Map<Material, number[]>();
    for (let row = 0; row < table.length; row += BRICK_ROW) {
      const material = materials[table[row + 1]];
      if (!material) continue;
      if (!rowsOf.has(material)) rowsOf.set(material, []);
      rowsOf.get(material)?.push(row);
    }
    for (const [material, rows] of rowsOf) {
      const wall = new Bricks(table, rows, this.instance.plan.scale, material);
      this.walls.push(wall);
      this.batches.drawBricks(wall, material, lookOf(material));
      for (const [brick, row] of rows.entries()) {
        this.wallOf[table[row]] = wall;
        this.brickOf[table[row]] = brick;
      }
    }
  }

  private drawSurface(byMaterial: Map<number, Patch[]>): void {
    const { materials, lookOf } = this.appearance;
    for (const [index, patches] of byMaterial) {
      const material = materials[index] as Material;
      this.drawn.push(this.batches.draw(material, lookOf(material), patches));
    }
    if (materials[this.instance.asset.interiorMaterial]) return;
    let tints = this.hasInterior ? undefined : this.tintsOf(byMaterial);
    // Worked out now if the cut faces come later, so that the outer ones need not be kept. Else only when asked for.
    const surface = tints ? new Map() : byMaterial;
    this.tintOf = (slot) => {
      tints ??= this.tintsOf(surface);
      return tints.get(slot) ?? this.overall;
    };
  }

  /** The color of each slot's outer faces. */
  private tintsOf(byMaterial: Map<number, Patch[]>): Map<number, Color | undefined> {
    const bySlot = new Map<number, (Patch & { material: Material })[]>();
    for (const [index, patches] of byMaterial) {
      const material = this.appearance.materials[index] as Material;
      for (const patch of patches) bySlot.set(patch.slot, [...(bySlot.get(patch.slot) ?? []), { ...patch, material }]);
    }
    this.overall ??= surfaceColor([...bySlot.values()].flat().slice(0, 32));
    return new Map([...bySlot].map(([slot, own]) => [slot, surfaceColor(own)]));
  }

  private drawInterior(patches: Patch[] | undefined): void {
    const { tintOf } = this;
    if (this.hasInterior) this.tintOf = undefined;
    if (!patches) return;
    const { materials, lookOf } = this.appearance;
    const { name } = this.instance.plan.substance;
    const given = materials[this.instance.asset.interiorMaterial];
    const material = given ?? this.interiors.material(name);
    const key = name + materials.map((outer) => outer?.uuid).join();
    const dress = ({ mesh, slot }: Patch): Patch => {
      let known = dressed.get(mesh);
      if (known?.key !== key) known = { key, mesh: this.interiors.dress(name, mesh, tintOf?.(slot)) };
      if (this.instance.plan.prop) dressed.set(mesh, known);
      return { mesh: known.mesh, slot };
    };
    this.drawn.push(this.batches.draw(material, lookOf(material), given ? patches : patches.map(dress)));
  }
}
