import { type Color, type Material, Matrix4, type MeshStandardMaterial } from 'three';
import type { MeshAttribute, OutputMesh } from '../kernel/mesh-data.js';
import type { Instance } from '../structure/instance.js';
import { keep, type Patch } from './batch-geometry.js';
import { dressInterior } from './interiors.js';
import { flatNormals, gatherItems } from './merge-meshes.js';
import { transformMesh } from './mesh-transform.js';
import { ALL, type Ranges } from './ranges.js';
import { floats, words } from './slab.js';
import { surfaceColor } from './surface-color.js';

/** Of so many chunks, the color of the whole is taken. */
const SAMPLED_CHUNKS = 32;
/** So few values are copied faster one by one. */
const SHORT_RUN = 48;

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
      const patches = Array.from(asset.leaves, (chunk) => this.of(asset.peekMesh(chunk), ALL).map(keep));
      known = { stamp, substance: plan.substance.name, patches };
      ofProps.set(hulls, byMaterial.set(first, known));
    }
    return known.patches;
  }

  /** Of some of the triangles of a leaf's mesh. They share what they can with it, until they are kept. */
  of(mesh: OutputMesh, ranges: Ranges): Patch[] {
    const { asset, plan } = this.instance;
    const patches: Patch[] = [];
    for (const { start, count, materialIndex } of mesh.groups) {
      const corners = pick(mesh.indices, ranges, start, start + count);
      if (!corners) continue;
      const isDressed = materialIndex === asset.interiorMaterial && !this.materials[materialIndex];
      const patch = extract(mesh, corners, materialIndex, isDressed);
      if (this.stretch) transformMesh(keep(patch), this.stretch);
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

/** The indices that are in `ranges`, between `start` and `end`. */
function pick(indices: Uint32Array, ranges: Ranges, start: number, end: number): Uint32Array | undefined {
  let count = 0;
  for (let at = 0; at < ranges.length; at += 2)
    count += Math.max(0, Math.min(ranges[at + 1], end) - Math.max(ranges[at], start));
  if (count === 0) return undefined;
  if (count === end - start) return indices.subarray(start, end);
  const corners = words(count);
  for (let at = 0, to = 0; at < ranges.length; at += 2) {
    const first = Math.max(ranges[at], start);
    const last = Math.min(ranges[at + 1], end);
    if (last - first > SHORT_RUN) corners.set(indices.subarray(first, last), to);
    else for (let from = first; from < last; from++) corners[to + from - first] = indices[from];
    to += Math.max(0, last - first);
  }
  return corners;
}

/** For each vertex of the mesh at hand, one more than its place in the patch. All zeros between calls. */
let places = new Uint32Array(1024);

/** Returns the vertices that `corners` use, and gives `renumbered` their places in that list. */
function listUsed(corners: Uint32Array, renumbered: Uint32Array, end: number, mayShare: boolean): number[] {
  if (places.length < end) places = new Uint32Array(end);
  const vertices: number[] = [];
  for (let at = 0; at < corners.length; at++) {
    const vertex = corners[at];
    if (places[vertex] === 0 || !mayShare) places[vertex] = vertices.push(vertex);
    renumbered[at] = places[vertex] - 1;
  }
  for (let at = 0; at < vertices.length; at++) places[vertices[at]] = 0;
  return vertices;
}

function extract(mesh: OutputMesh, corners: Uint32Array, materialIndex: number, isBare: boolean): Patch {
  const { normal } = mesh.attributes;
  let first = corners[0] | 0;
  let last = first;
  for (let at = 0; at < corners.length; at++) {
    const vertex = corners[at] | 0;
    if (vertex < first) first = vertex;
    // The highest so far changes at every few corners, and a branch on that would be a guess.
    const above = vertex - last;
    last += above & ~(above >> 31);
  }
  const end = last + 1;
  // A run of vertices that is mostly in use is taken whole. Flat normals need a vertex for each corner.
  const isRun = normal && 3 * (end - first) <= 2 * corners.length;
  const indices = isRun ? corners : words(corners.length);
  const vertices = isRun ? undefined : listUsed(corners, indices, end, normal !== undefined);
  const gather = (from: MeshAttribute): MeshAttribute => {
    const { array, itemSize } = from;
    if (vertices) return gatherItems(from, vertices, floats(itemSize * vertices.length));
    return { array: array.subarray(itemSize * first, itemSize * end), itemSize };
  };
  const positions = gather({ array: mesh.positions, itemSize: 3 }).array;
  const attributes: Patch['attributes'] = {
    normal: normal ? gather(normal) : flatNormals(positions, floats(positions.length)),
  };
  if (!isBare) for (const name in mesh.attributes) attributes[name] ??= gather(mesh.attributes[name]);
  return { positions, indices, attributes, materialIndex, base: isRun ? first : 0, isKept: !isRun };
}
