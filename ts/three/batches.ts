import type { Material, Object3D } from 'three';
import { Batch } from './batch.js';
import type { Patch, Span } from './batch-geometry.js';
import type { Bricks } from './bricks.js';
import { PoseTable } from './pose-table.js';

/** What, besides the material, two meshes must agree on to be drawn as one. */
export interface Look {
  castShadow: boolean;
  receiveShadow: boolean;
  renderOrder: number;
  layerMask: number;
}

export interface Drawn {
  batch: Batch;
  spans: Span[];
}

/** The view's batches, one for each material in use, and the poses that they share. */
export class Batches {
  readonly poses = new PoseTable();
  private readonly byKey = new Map<string, Batch>();
  private readonly walls = new Set<Bricks>();

  constructor(private readonly parent: Object3D) {}

  get count(): number {
    return this.byKey.size + this.walls.size;
  }

  /** The patches have the same attributes. There is at least one. */
  draw(material: Material, look: Look, patches: readonly Patch[]): Drawn {
    const { attributes } = patches[0].mesh;
    let key = `${material.uuid} ${look.castShadow} ${look.receiveShadow} ${look.renderOrder} ${look.layerMask}`;
    for (const name in attributes) key += ` ${name} ${attributes[name].itemSize}`;
    let batch = this.byKey.get(key);
    if (!batch) {
      const sizes = Object.entries(attributes).map(([name, { itemSize }]) => [name, itemSize]);
      batch = new Batch(material, Object.fromEntries(sizes), this.poses);
      this.byKey.set(key, batch);
      this.show(batch, material, look);
    }
    return { batch, spans: batch.addPatches(patches) };
  }

  erase({ batch, spans }: Drawn): void {
    batch.removePatches(spans);
    if (!batch.isEmpty) return;
    batch.free();
    for (const [key, other] of this.byKey) if (other === batch) this.byKey.delete(key);
  }

  drawBricks(bricks: Bricks, material: Material, look: Look): void {
    this.walls.add(bricks);
    this.show(bricks.mesh, material, look);
  }

  eraseBricks(bricks: Bricks): void {
    this.walls.delete(bricks);
    bricks.free();
  }

  private show(mesh: Object3D, material: Material, { layerMask, ...flags }: Look): void {
    Object.assign(mesh, flags, { name: `Spall ${material.name}`.trim() }).layers.mask = layerMask;
    this.parent.add(mesh);
  }

  refresh(): void {
    for (const bricks of this.walls) bricks.refresh();
    for (const batch of this.byKey.values()) batch.refresh();
    this.poses.update();
  }
}
