import { type Color, type Material, Matrix4, type MeshStandardMaterial } from 'three';
import type { MeshAttribute, OutputMesh } from '../kernel/mesh-data.js';
import type { Instance } from '../structure/instance.js';
import type { Patch } from './batch-geometry.js';
import { dressInterior } from './interiors.js';
import { flatNormals, gatherItems } from './merge-meshes.js';
import { transformMesh } from './mesh-transform.js';
import { floats, words } from './slab.js';
import { surfaceColor } from './surface-color.js';

/** Of so many chunks, the color of the whole is taken. */
const SAMPLED_CHUNKS = 32;

/** By asset and scale, and then by first material. Props break by the dozen, so all copies share their patches. */
const ofProps = new WeakMap<object, WeakMap<Material, { stamp: number; substance: string; patches: Patch[][] }>>();

/** Makes the patches of one destructible's leaves. */
export class ChunkPatches {
  /** Baked in, because skinning would bend normals under an uneven scale. */
  private readonly stretch: Matrix4 | undefined;
  private overall: Color | undefined;

  constructor(
    private readonly instance: Instance,
    private readonly materials: readonly (Material | undefined)[],
  ) {
    const { x, y, z } = instance.plan.scale;
    if (x !== 1 || y !== 1 || z !== 1) this.stretch = new Matrix4().makeScale(x, y, z);
  }

  /** All of each fragment of a prop. */
  ofProp(): Patch[][] {
    const { asset, hulls, plan } = this.instance;
    const first = this.materials[0] as Material;
    const byMaterial = ofProps.get(hulls) ?? new WeakMap();
    const stamp = stampOf(this.materials);
    let known = byMaterial.get(first);
    if (known?.stamp !== stamp || known.substance !== plan.substance.name) {
      const patches = Array.from(asset.leaves, (chunk) => this.of(asset.peekMesh(chunk), [], false));
      known = { stamp, substance: plan.substance.name, patches };
      ofProps.set(hulls, byMaterial.set(first, known));
    }
    return known.patches;
  }

  /** Of the triangles of a leaf's mesh that are `listed`, in order, or else of all but those. */
  of(mesh: OutputMesh, listed: readonly number[], takesListed: boolean): Patch[] {
    const { asset, plan } = this.instance;
    const patches: Patch[] = [];
    let next = 0;
    for (const { start, count, materialIndex } of mesh.groups) {
      const corners = words(count);
      let end = 0;
      for (let at = start; at < start + count; at += 3) {
        const isListed = next < listed.length && 3 * listed[next] === at;
        if (isListed) next++;
        if (isListed === takesListed) for (let k = 0; k < 3; k++) corners[end++] = mesh.indices[at + k];
      }
      if (end === 0) continue;
      const isDressed = materialIndex === asset.interiorMaterial && !this.materials[materialIndex];
      const patch = extract(mesh, end < count ? corners.subarray(0, end) : corners, materialIndex, isDressed);
      if (this.stretch) transformMesh(patch, this.stretch);
      if (isDressed) dressInterior(plan.substance.name, patch, this.tintOf(mesh));
      patches.push(patch);
    }
    return patches;
  }

  /** A chunk from deep inside takes the color of the whole. */
  private tintOf(mesh: OutputMesh): Color | undefined {
    const own = surfaceColor([mesh], this.materials);
    if (own) return own;
    const { origin } = this.instance;
    this.overall ??= surfaceColor(
      Array.from(origin.leaves.subarray(0, SAMPLED_CHUNKS), (chunk) => origin.peekMesh(chunk)),
      this.materials,
    );
    return this.overall;
  }
}

/** Changes with whatever tints the cut faces, such as a texture that has loaded. */
function stampOf(materials: readonly (Material | undefined)[]): number {
  let stamp = 0;
  for (let at = 0; at < materials.length; at++) {
    const { id = -1, map, color } = (materials[at] ?? {}) as Partial<MeshStandardMaterial & { id: number }>;
    stamp += (at + 1) * (id + (map?.version ?? 0) / 7 + (color ? color.r / 11 + color.g / 13 + color.b / 17 : 0));
  }
  return stamp;
}

/** For each vertex of the mesh at hand, one more than its place in the patch. All zeros between calls. */
let places = new Uint32Array(1024);

/** `corners` become the patch's indices. */
function extract(mesh: OutputMesh, corners: Uint32Array, materialIndex: number, isBare: boolean): Patch {
  const { normal } = mesh.attributes;
  if (3 * places.length < mesh.positions.length) places = new Uint32Array(mesh.positions.length / 3);
  const vertices: number[] = [];
  for (let at = 0; at < corners.length; at++) {
    const vertex = corners[at];
    // Flat normals need a vertex for each corner.
    if (places[vertex] === 0 || !normal) places[vertex] = vertices.push(vertex);
    corners[at] = places[vertex] - 1;
  }
  for (let at = 0; at < vertices.length; at++) places[vertices[at]] = 0;

  const gather = (from: MeshAttribute): MeshAttribute =>
    gatherItems(from, vertices, floats(from.itemSize * vertices.length));
  const positions = gather({ array: mesh.positions, itemSize: 3 }).array;
  const attributes: Patch['attributes'] = {
    normal: normal ? gather(normal) : flatNormals(positions, floats(positions.length)),
  };
  if (!isBare) for (const name in mesh.attributes) attributes[name] ??= gather(mesh.attributes[name]);
  return { positions, indices: corners, attributes, materialIndex };
}
