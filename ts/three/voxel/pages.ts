import { MeshStandardMaterial, type Object3D } from 'three';
import { PoseTable } from '../pose-table.js';
import { Page, type Patch } from './page.js';
import { PaletteAtlas } from './palette-atlas.js';
import type { Style } from './quads.js';

/** What stands has pages of its own, since their bounds hold and can be culled. */
export type PageKind = 'standing' | 'moving' | 'glass';

/** All that the pieces of one view share. */
export class Pages {
  readonly poses = new PoseTable();
  readonly atlas: PaletteAtlas;
  private readonly materials: Record<PageKind, MeshStandardMaterial>;
  private readonly byKind: Record<PageKind, Page[]> = { standing: [], moving: [], glass: [] };
  private readonly lists = Object.values(this.byKind);

  constructor(private readonly parent: Object3D) {
    const solid = new MeshStandardMaterial({ vertexColors: true, roughness: 1, metalness: 1, emissive: 0xffffff });
    const glass = Object.assign(solid.clone(), { transparent: true, depthWrite: false });
    this.materials = { standing: solid, moving: solid, glass };
    this.atlas = new PaletteAtlas([solid, glass]);
  }

  counters(): Record<string, number> {
    const pages = this.lists.flat().filter(({ patches }) => patches.size > 0);
    const words = pages.flatMap(({ patches }) => [...patches]).reduce((sum, { quads }) => sum + quads.length, 0);
    return { pages: pages.length, quads: words / 2 };
  }

  place(kind: PageKind, quads: Uint32Array, key: number, style: Style, slot: number): Patch {
    const pages = this.byKind[kind];
    for (let index = 0; ; index++) {
      const patch = (pages[index] ?? this.addPage(kind)).place(quads, key, style, slot);
      if (patch) return patch;
    }
  }

  private addPage(kind: PageKind): Page {
    const page = new Page(this.materials[kind], this.poses);
    page.name = `${kind} voxels`;
    page.frustumCulled = kind === 'standing';
    page.castShadow = kind !== 'glass';
    page.receiveShadow = true;
    this.byKind[kind].push(page);
    this.parent.add(page);
    return page;
  }

  /** Keeps one page of each kind, so that debris that comes and goes allocates nothing. */
  refresh(): void {
    for (const pages of this.lists) {
      for (let index = pages.length - 1; index >= 0; index--) {
        if (index > 0 && pages[index].patches.size === 0) pages.splice(index, 1)[0].free();
        else pages[index].refresh();
      }
    }
    this.poses.update();
  }

  dispose(): void {
    for (const page of this.lists.flatMap((pages) => pages.splice(0))) page.free();
    for (const material of new Set(Object.values(this.materials))) material.dispose();
    this.atlas.dispose();
    this.poses.dispose();
  }
}
