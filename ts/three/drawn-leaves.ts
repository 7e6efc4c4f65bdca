import type { Material } from 'three';
import { pushTo } from '../base/collections.js';
import type { Instance } from '../structure/instance.js';
import { type BatchGeometry, keep, type Patch, type Span } from './batch-geometry.js';
import type { Batches, Look } from './batches.js';
import { type BrickLayout, brickLayoutOf } from './brick-layout.js';
import type { Brick, Bricks } from './bricks.js';
import { type Bundle, bundle } from './bundle.js';
import { ChunkPatches } from './chunk-patches.js';
import { coveredTriangles } from './covered-faces.js';
import type { Interiors } from './interiors.js';
import { ALL, NO_RANGES, type Ranges, without } from './ranges.js';

export interface Materials {
  /** By material index. Where there is none for the cut faces, the substance's is used. */
  materials: readonly (Material | undefined)[];
  lookOf(material: Material): Look;
}

interface DrawnLeaf {
  readonly leaf: number;
  brick: Brick | undefined;
  readonly spans: Span[];
  /** The triangles that are not drawn yet. */
  covered: Ranges;
}

/** Stands for all the cut faces of a whole prop's fragment. */
const CUT_FACES: Ranges = [-3, 0];
/** A brick's first indices are those of its ends, top and bottom. */
const SIDE_INDICES = 24;

/** What can be seen of one destructible's leaves: bricks as instances, and the rest in the view's batches. */
export class DrawnLeaves {
  private readonly leaves: (DrawnLeaf | undefined)[] = [];
  /** Each leaf's in the pose table: -1 for a brick, and while nothing of it is drawn. A falling building reads them all. */
  private readonly slots: number[] = [];
  private readonly patches: ChunkPatches;
  private readonly bricks: BrickLayout;
  /** Whether some parts can be seen through and others cannot. */
  private readonly hasWindows: boolean;
  /** What has been worked out, and waits to be put in the batches. */
  private waiting: (() => void)[] | undefined;
  private readonly unbundled = new Map<number, [DrawnLeaf, Patch][]>();
  // These hold for one frame.
  private stores: BatchGeometry[] = [];
  private walls: Bricks[] = [];
  private fragments: Patch[][] | undefined;

  constructor(
    private readonly instance: Instance,
    private readonly appearance: Materials,
    private readonly batches: Batches,
    private readonly interiors: Interiors,
    waits: boolean,
  ) {
    const { materials } = appearance;
    this.patches = new ChunkPatches(instance, materials);
    this.bricks = brickLayoutOf(instance);
    this.hasWindows =
      instance.origin.isAuthored && materials.some(isClear) && materials.some((one) => one && !isClear(one));
    if (waits) this.waiting = [];
  }

  /** Call it in each frame before the first `show`. It ends any wait. */
  begin(): void {
    const { waiting = [] } = this;
    this.stores = [];
    this.walls = [];
    this.fragments = this.waiting = undefined;
    for (const add of waiting) add();
  }

  /**
   * Draws the faces of a leaf that are not drawn yet and have no neighbor against them. With no `isJoined` it is alone.
   * Returns whether it must be placed for that.
   */
  show(leaf: number, isJoined: ((other: number) => boolean) | undefined): boolean {
    const old = this.leaves[leaf];
    if (old?.covered.length === 0) return false;
    const drawn = old ?? { leaf, brick: undefined, spans: [], covered: NO_RANGES };
    while (this.slots.length <= leaf) this.slots.push(-1);
    this.leaves[leaf] = drawn;
    const { asset, plan, isIntact } = this.instance;
    const brickMaterial = this.bricks.materialOf[leaf];
    if (plan.prop && brickMaterial === undefined) {
      this.fragments ??= this.patches.ofProp();
      const patches = this.fragments[leaf];
      drawn.covered = isIntact ? CUT_FACES : NO_RANGES;
      for (let at = 0; at < patches.length; at++) {
        if (patches[at].materialIndex === asset.interiorMaterial ? !isIntact : !old) this.addPatch(drawn, patches[at]);
      }
      return true;
    }

    const covered = isJoined ? this.coveredOf(leaf, isJoined) : NO_RANGES;
    if (brickMaterial !== undefined) return this.showBrick(drawn, leaf, brickMaterial, covered);
    const bared = old && without(old.covered, covered);
    if (bared?.length === 0) return false;
    drawn.covered = bared ? without(drawn.covered, bared) : covered;
    const mesh = asset.peekMesh(asset.leaves[leaf]);
    for (const patch of this.patches.of(mesh, bared ?? without(ALL, covered))) this.addPatch(drawn, patch);
    return true;
  }

  private coveredOf(leaf: number, isJoined: (other: number) => boolean): Ranges {
    if (!this.hasWindows || this.isWindow(leaf)) return coveredTriangles(this.instance.asset, leaf, isJoined);
    return coveredTriangles(this.instance.asset, leaf, (other) => isJoined(other) && !this.isWindow(other));
  }

  private isWindow(leaf: number): boolean {
    const { asset } = this.instance;
    const { groups } = asset.peekMesh(asset.leaves[leaf]);
    return groups.some(({ materialIndex }) => isClear(this.appearance.materials[materialIndex]));
  }

  private addPatch(drawn: DrawnLeaf, patch: Patch): void {
    if (this.waiting) pushTo(this.unbundled, patch.materialIndex, [drawn, keep(patch)]);
    else drawn.spans.push(this.storeFor(patch).add(patch, this.slotOf(drawn)));
  }

  /** Call it once all that waits has been shown. */
  bundleWaiting(): void {
    for (const list of this.unbundled.values())
      this.waitWith(
        bundle(list.map(([, patch]) => patch)),
        list.map(([drawn]) => drawn),
      );
    this.unbundled.clear();
  }

  private waitWith({ patch, sizes }: Bundle, owners: readonly DrawnLeaf[]): void {
    this.waiting?.push(() => {
      const slots = owners.map((drawn) => this.slotOf(drawn));
      const spans = this.storeFor(patch).addAll(patch, sizes, slots);
      for (let at = 0; at < spans.length; at++) owners[at].spans.push(spans[at]);
    });
  }

  private storeFor(patch: Patch): BatchGeometry {
    const { materialIndex } = patch;
    if (!this.stores[materialIndex]) {
      const { materials, lookOf } = this.appearance;
      const material = materials[materialIndex] ?? this.interiors.material(this.instance.plan.substance.name);
      this.stores[materialIndex] = this.batches.storeFor(material, lookOf(material), patch);
    }
    return this.stores[materialIndex];
  }

  private slotOf({ leaf }: DrawnLeaf): number {
    if (this.slots[leaf] < 0) this.slots[leaf] = this.batches.poses.take();
    return this.slots[leaf];
  }

  /** A brick has all four of its sides or none, since instances cannot differ. */
  private showBrick(drawn: DrawnLeaf, leaf: number, materialIndex: number, covered: Ranges): boolean {
    const hasSides = !(covered[0] === 0 && covered[1] >= SIDE_INDICES);
    drawn.covered = hasSides ? NO_RANGES : covered;
    if (drawn.brick?.wall.hasSides === hasSides) return false;
    if (this.waiting?.push(() => this.showBrick(drawn, leaf, materialIndex, covered))) return false;
    const material = this.appearance.materials[materialIndex] as Material;
    const at = 2 * materialIndex + Number(hasSides);
    const size = this.bricks.sizes[materialIndex];
    this.walls[at] ??= this.batches.bricksFor(material, this.appearance.lookOf(material), size, hasSides);
    drawn.brick?.wall.remove(drawn.brick);
    drawn.brick = this.walls[at].add(leaf);
    return true;
  }

  has(leaf: number): boolean {
    return this.leaves[leaf] !== undefined;
  }

  place(leaves: Uint32Array, matrix: Float32Array): void {
    const { slots } = this;
    const { poses } = this.batches;
    for (let at = 0; at < leaves.length; at++) {
      const leaf = leaves[at];
      if (slots[leaf] >= 0) poses.put(slots[leaf], matrix);
      else {
        const brick = this.leaves[leaf]?.brick;
        brick?.wall.place(brick, matrix, this.bricks.placements, 16 * leaf);
      }
    }
  }

  remove(leaf: number): void {
    const drawn = this.leaves[leaf];
    if (!drawn) return;
    this.leaves[leaf] = undefined;
    drawn.brick?.wall.remove(drawn.brick);
    for (const span of drawn.spans) span.store.remove(span);
    if (this.slots[leaf] >= 0) this.batches.poses.give(this.slots[leaf]);
    this.slots[leaf] = -1;
  }

  erase(): void {
    for (let leaf = 0; leaf < this.leaves.length; leaf++) this.remove(leaf);
  }
}

function isClear(material: Material | undefined): boolean {
  if (!material) return false;
  const { transparent, alphaTest, alphaHash, visible, transmission, wireframe } = material as Material & {
    transmission?: number;
    wireframe?: boolean;
  };
  return Boolean(transparent || alphaTest || alphaHash || transmission || wireframe || !visible);
}
