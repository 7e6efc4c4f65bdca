import { BufferAttribute, BufferGeometry } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';

/** One chunk's triangles of one material, and the slot of its pose. */
export interface Patch {
  readonly mesh: OutputMesh;
  readonly slot: number;
}

/** Where a patch is in a batch. */
export interface Span {
  readonly slot: number;
  firstVertex: number;
  readonly vertexCount: number;
  firstIndex: number;
  readonly indexCount: number;
}

const GROWTH = 2;
/** So that the first cut of a heavy mesh does not have to move all of it. */
const SPARE = 1.25;

/** Many patches in one geometry. Adding one uploads only its own range. */
export class BatchGeometry {
  geometry = new BufferGeometry();
  readonly spans = new Set<Span>();
  private readonly names: string[];
  private vertexEnd = 0;
  private indexEnd = 0;
  private liveVertices = 0;
  private liveIndices = 0;

  constructor(private readonly itemSizes: Record<string, number>) {
    this.names = Object.keys(itemSizes).filter((name) => name !== 'skinIndex' && name !== 'skinWeight');
    this.repack(0, 0);
  }

  add(patches: readonly Patch[]): Span[] {
    const vertices = patches.reduce((sum, { mesh }) => sum + mesh.positions.length / 3, 0);
    const indices = patches.reduce((sum, { mesh }) => sum + mesh.indices.length, 0);
    if (
      this.vertexEnd + vertices > this.geometry.attributes.position.count ||
      this.indexEnd + indices > this.index.count
    ) {
      this.repack(vertices, indices);
    }
    for (const attribute of Object.values(this.geometry.attributes))
      upload(attribute as BufferAttribute, this.vertexEnd, vertices);
    upload(this.index, this.indexEnd, indices);
    const spans = patches.map((patch) => this.append(patch));
    this.geometry.setDrawRange(0, this.indexEnd);
    return spans;
  }

  remove(spans: readonly Span[]): void {
    for (const span of spans) {
      this.spans.delete(span);
      this.liveVertices -= span.vertexCount;
      this.liveIndices -= span.indexCount;
      this.index.array.fill(0, span.firstIndex, span.firstIndex + span.indexCount);
      upload(this.index, span.firstIndex, span.indexCount);
    }
    if (this.liveIndices < this.indexEnd / 2) this.repack(0, 0);
  }

  private get index(): BufferAttribute {
    return this.geometry.index as BufferAttribute;
  }

  private append({ mesh, slot }: Patch): Span {
    const [firstVertex, firstIndex, vertexCount] = [this.vertexEnd, this.indexEnd, mesh.positions.length / 3];
    const { attributes } = this.geometry;
    const { position, skinIndex, skinWeight } = attributes;
    position.array.set(mesh.positions, 3 * firstVertex);
    for (const name of this.names)
      attributes[name].array.set(mesh.attributes[name].array, this.itemSizes[name] * firstVertex);
    skinIndex.array.fill(slot, 4 * firstVertex, 4 * (firstVertex + vertexCount));
    for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) skinWeight.array[4 * vertex] = 255;
    const indices = this.index.array;
    for (let at = 0; at < mesh.indices.length; at++) indices[firstIndex + at] = firstVertex + mesh.indices[at];

    const span = { slot, firstVertex, vertexCount, firstIndex, indexCount: mesh.indices.length };
    this.spans.add(span);
    this.vertexEnd += vertexCount;
    this.indexEnd += span.indexCount;
    this.liveVertices += vertexCount;
    this.liveIndices += span.indexCount;
    return span;
  }

  /** Moves what is live to the front of new buffers, which have room for this much more. */
  private repack(moreVertices: number, moreIndices: number): void {
    const [old, packed] = [this.geometry, new BufferGeometry()];
    const capacity = Math.ceil(GROWTH * this.liveVertices + SPARE * moreVertices);
    for (const [name, itemSize] of Object.entries({ ...this.itemSizes, position: 3, skinIndex: 4 })) {
      packed.setAttribute(name, new BufferAttribute(new Float32Array(itemSize * capacity), itemSize));
    }
    packed.setAttribute('skinWeight', new BufferAttribute(new Uint8Array(4 * capacity), 4, true));
    const indices = new Uint32Array(3 * Math.ceil((GROWTH * this.liveIndices + SPARE * moreIndices) / 3));
    packed.setIndex(new BufferAttribute(indices, 1));

    // With no holes, everything stays where it is.
    const isDense = old.index !== null && this.liveVertices === this.vertexEnd;
    if (isDense) {
      for (const [name, { array, itemSize }] of Object.entries(old.attributes)) {
        packed.attributes[name].array.set(array.subarray(0, itemSize * this.vertexEnd));
      }
      indices.set(this.index.array.subarray(0, this.indexEnd));
    } else [this.vertexEnd, this.indexEnd] = [0, 0];
    for (const span of isDense ? [] : this.spans) {
      for (const [name, { array, itemSize }] of Object.entries(old.attributes)) {
        const items = array.subarray(itemSize * span.firstVertex, itemSize * (span.firstVertex + span.vertexCount));
        packed.attributes[name].array.set(items, itemSize * this.vertexEnd);
      }
      const [from, shift] = [this.index.array, this.vertexEnd - span.firstVertex];
      for (let at = 0; at < span.indexCount; at++) indices[this.indexEnd + at] = from[span.firstIndex + at] + shift;
      [span.firstVertex, span.firstIndex] = [this.vertexEnd, this.indexEnd];
      this.vertexEnd += span.vertexCount;
      this.indexEnd += span.indexCount;
    }
    packed.setDrawRange(0, this.indexEnd);
    old.dispose();
    this.geometry = packed;
  }
}

function upload(attribute: BufferAttribute, first: number, count: number): void {
  attribute.addUpdateRange(first * attribute.itemSize, count * attribute.itemSize);
  attribute.needsUpdate = true;
}
