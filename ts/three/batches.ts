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

/** All that is kept for one way of drawing a material. */
interface Kind {
  readonly material: Material;
  /** None while only the material's copy has been made. */
  look?: Look;
  /** The attributes of a batch, or the proportions of bricks. */
  shape?: string;
  /** None while it is idle. */
  mesh?: Batch | Bricks;
  leftovers?: Leftovers;
}

const MOST_IDLE = 16;
/** Breaks come in bursts, so an empty batch keeps its buffers on the GPU for this many frames. */
const LINGERING = 300;

/** The view's batches, one for each material in use, and the poses that they share. */
export class Batches {
  readonly poses = new PoseTable();
  /** The idle ones among them are in the order in which they became so. */
  private readonly kinds: Kind[] = [];

  constructor(private readonly parent: Object3D) {}

  get count(): number {
    return this.kinds.filter(({ mesh }) => mesh).length;
  }

  /** For patches with the attributes of this one. It is good until the next `refresh`. */
  storeFor(material: Material, look: Look, { attributes }: Patch): BatchGeometry {
    let shape = '';
    for (const name in attributes) shape += name + attributes[name].itemSize;
    const kind = this.kindOf(material, look, shape);
    let batch = kind.mesh as Batch | undefined;
    if (!batch) {
      const itemSizes = Object.fromEntries(Object.entries(attributes).map(([name, { itemSize }]) => [name, itemSize]));
      batch = new Batch(material, itemSizes, this.poses, kind.leftovers ?? { material: copyMaterial(material) });
      kind.mesh = batch;
      kind.leftovers = undefined;
      this.show(batch, material, look);
    } else if (batch.emptyFrames > 0) this.parent.add(batch);
    batch.emptyFrames = 0;
    return batch.store;
  }

  /** For bricks of about these proportions. It is good until the next `refresh`. */
  bricksFor(material: Material, look: Look, size: Vector3, hasSides: boolean): Bricks {
    const shape = `${[size.y, size.z].map((side) => Math.round(2 * Math.log2(side / size.x)))}${hasSides}`;
    const kind = this.kindOf(material, look, shape);
    kind.mesh ??= new Bricks(material, size, hasSides, (mesh) => this.show(mesh, material, look));
    return kind.mesh as Bricks;
  }

  /** A copy takes a fifth of a millisecond, which the first break need not wait for. */
  copyAhead(material: Material): void {
    if (this.kinds.some((kind) => kind.material === material)) return;
    this.kinds.push({ material, leftovers: { material: copyMaterial(material) } });
  }

  private kindOf(material: Material, look: Look, shape: string): Kind {
    const { kinds } = this;
    const fits = (kind: Kind): boolean =>
      kind.material === material && (!kind.look || (kind.shape === shape && isSameLook(kind.look, look)));
    const kind = kinds.find(fits) ?? kinds[kinds.push({ material }) - 1];
    kind.look = look;
    kind.shape = shape;
    return kind;
  }

  private show(mesh: Object3D, material: Material, { layerMask, ...flags }: Look): void {
    Object.assign(mesh, flags, { name: `Spall ${material.name}`.trim() }).layers.mask = layerMask;
    this.parent.add(mesh);
  }

  /** Takes in the frame's changes, and frees the batches that are left empty. Their leftovers stay if more may break. */
  refresh(mayBreakMore: boolean): void {
    const { kinds } = this;
    let excess = mayBreakMore ? -MOST_IDLE : 0;
    for (const { mesh } of kinds) if (!mesh) excess++;
    for (let at = 0; at < kinds.length; at++) {
      const kind = kinds[at];
      const { mesh } = kind;
      if (!mesh) {
        if (excess-- > 0) kinds.splice(at--, 1)[0].leftovers?.material.dispose();
      } else if (!mesh.isEmpty) mesh.refresh();
      else if (mesh instanceof Batch && mayBreakMore && mesh.emptyFrames++ < LINGERING) mesh.removeFromParent();
      else {
        kinds.splice(at--, 1);
        const leftovers = mesh.free() as Leftovers | undefined;
        if (leftovers && mayBreakMore) kinds.push({ ...kind, mesh: undefined, leftovers });
        else leftovers?.material.dispose();
      }
    }
    this.poses.update();
  }
}

function isSameLook(a: Look, b: Look): boolean {
  const isShadowedAlike = a.castShadow === b.castShadow && a.receiveShadow === b.receiveShadow;
  return isShadowedAlike && a.renderOrder === b.renderOrder && a.layerMask === b.layerMask;
}
