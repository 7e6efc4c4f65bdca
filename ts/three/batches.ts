import type { Material, Object3D, Vector3 } from 'three';
import { Batch, type Leftovers } from './batch.js';
import type { BatchGeometry, Patch } from './batch-geometry.js';
import { Bricks } from './bricks.js';
import { copyMaterial } from './material-copy.js';
import { PoseTable } from './pose-table.js';

/** What, besides the material, two meshes must agree on to be drawn as one. */
export interface Look {
  castShadow: boolean;
  receiveShadow: boolean;
  renderOrder: number;
  layerMask: number;
}

type Layout = Patch['attributes'];

const MOST_IDLE = 16;
/** Breaks come in bursts, so an empty batch keeps its buffers on the GPU for this many frames. */
const LINGERING = 300;

/** The view's batches, one for each material in use, and the poses that they share. */
export class Batches {
  readonly poses = new PoseTable();
  private readonly byKey = new Map<string, Batch | Bricks>();
  /** Of batches that were left empty, oldest first. */
  private readonly idle = new Map<string, Leftovers>();
  /** Since the last `refresh`. Many objects that break at once ask for the same few, and keys are dear to make. */
  private readonly asked: { material: Material; look: Look; attributes: Layout; store: BatchGeometry }[] = [];
  /** Undefined once a batch has taken it. */
  private readonly copies = new WeakMap<Material, Material | undefined>();
  private mayBreakMore = false;

  constructor(private readonly parent: Object3D) {}

  get count(): number {
    return this.byKey.size;
  }

  /** For patches with the attributes of this one. It is good until the next `refresh`. */
  storeFor(material: Material, look: Look, { attributes }: Patch): BatchGeometry {
    for (const known of this.asked) {
      if (known.material === material && isSameLook(known.look, look) && isSameLayout(known.attributes, attributes))
        return known.store;
    }
    let key = keyOf(material, look);
    for (const name in attributes) key += name + attributes[name].itemSize;
    let batch = this.byKey.get(key) as Batch | undefined;
    if (!batch) {
      const itemSizes = Object.fromEntries(Object.entries(attributes).map(([name, { itemSize }]) => [name, itemSize]));
      batch = new Batch(material, itemSizes, this.poses, this.idle.get(key) ?? { material: this.copyOf(material) });
      this.idle.delete(key);
      this.byKey.set(key, batch);
      this.show(batch, material, look);
    } else if (batch.emptyFrames > 0) this.parent.add(batch);
    batch.emptyFrames = 0;
    this.asked.push({ material, look, attributes, store: batch.store });
    return batch.store;
  }

  /** A copy takes a third of a millisecond, which the first break need not wait for. */
  copyAhead(material: Material): void {
    if (!this.copies.has(material)) this.copies.set(material, copyMaterial(material));
  }

  private copyOf(material: Material): Material {
    const copy = this.copies.get(material);
    this.copies.set(material, undefined);
    return copy ?? copyMaterial(material);
  }

  /** For bricks of about these proportions. It is good until the next `refresh`. */
  bricksFor(material: Material, look: Look, size: Vector3, hasSides: boolean): Bricks {
    const key =
      keyOf(material, look) + [size.y, size.z].map((side) => Math.round(2 * Math.log2(side / size.x))) + hasSides;
    if (!this.byKey.has(key)) {
      this.byKey.set(key, new Bricks(material, size, hasSides, (mesh) => this.show(mesh, material, look)));
    }
    return this.byKey.get(key) as Bricks;
  }

  private show(mesh: Object3D, material: Material, { layerMask, ...flags }: Look): void {
    Object.assign(mesh, flags, { name: `Spall ${material.name}`.trim() }).layers.mask = layerMask;
    this.parent.add(mesh);
  }

  /** Takes in the frame's changes, and frees the batches that are left empty. Their leftovers stay if more may break. */
  refresh(mayBreakMore: boolean): void {
    this.mayBreakMore = mayBreakMore;
    this.asked.length = 0;
    this.byKey.forEach(this.refreshOne);
    this.poses.update();
    while (this.idle.size > (mayBreakMore ? MOST_IDLE : 0)) {
      const [[key, { material }]] = this.idle;
      this.idle.delete(key);
      material.dispose();
    }
  }

  private readonly refreshOne = (batch: Batch | Bricks, key: string): void => {
    if (!batch.isEmpty) {
      batch.refresh();
      return;
    }
    if (batch instanceof Batch && this.mayBreakMore && batch.emptyFrames++ < LINGERING) {
      batch.removeFromParent();
      return;
    }
    this.byKey.delete(key);
    if (batch instanceof Bricks) batch.free();
    else this.idle.set(key, batch.free());
  };
}

function isSameLook(a: Look, b: Look): boolean {
  const isShadowedAlike = a.castShadow === b.castShadow && a.receiveShadow === b.receiveShadow;
  return isShadowedAlike && a.renderOrder === b.renderOrder && a.layerMask === b.layerMask;
}

function isSameLayout(a: Layout, b: Layout): boolean {
  for (const name in a) if (a[name].itemSize !== b[name]?.itemSize) return false;
  for (const name in b) if (!a[name]) return false;
  return true;
}

function keyOf(material: Material, look: Look): string {
  return `${(material as Material & { id: number }).id} ${Number(look.castShadow) + 2 * Number(look.receiveShadow)} ${look.renderOrder} ${look.layerMask} `;
}
